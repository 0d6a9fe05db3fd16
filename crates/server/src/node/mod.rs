//! What every subject needs of the process that it runs in.

mod blocking;
pub(crate) mod connections;
pub(crate) mod limits;
pub(crate) mod metrics;
pub(crate) mod nats;
pub(crate) mod presence;
pub(crate) mod pubsub;
pub(crate) mod site_clock;

use std::sync::Arc;

use crate::store::Store;
use crate::{Config, ids};

pub(crate) use blocking::{aside, blocking};

/// One of the servers that run a site.
pub(crate) struct Node {
    pub config: Config,
    pub store: Store,
    /// New with each start.
    pub id: i64,
    pub clock: site_clock::SiteClock,
    pub pubsub: pubsub::PubSub,
    pub nats: nats::Nats,
    pub presence: presence::Presence,
    pub limits: limits::Limits,
    pub connections: connections::Connections,
    pub metrics: metrics::Metrics,
    table_listener: Arc<dyn pubsub::TableListener>,
    stopping: tokio::sync::watch::Sender<bool>,
}

impl Node {
    pub fn new(
        config: Config,
        store: Store,
        table_listener: Arc<dyn pubsub::TableListener>,
    ) -> Node {
        Node {
            id: ids::number(),
            clock: site_clock::SiteClock::new(&store),
            pubsub: pubsub::PubSub::default(),
            nats: nats::Nats::default(),
            presence: presence::Presence::default(),
            limits: limits::Limits::new(config.rate_limits),
            connections: connections::Connections::new(config.max_sockets),
            metrics: metrics::Metrics::default(),
            stopping: tokio::sync::watch::Sender::new(false),
            table_listener,
            config,
            store,
        }
    }

    pub fn stop(&self) {
        self.stopping.send_replace(true);
    }

    /// Completes once the node has been told to stop.
    pub async fn stopped(&self) {
        // The sender is in `self`, so waiting cannot fail.
        let _ = self.stopping.subscribe().wait_for(|stopping| *stopping).await;
    }

    /// Runs a task in the background until the node stops.
    pub fn spawn(self: &Arc<Node>, task: impl Future<Output = ()> + Send + 'static) {
        let node = self.clone();
        tokio::spawn(async move {
            tokio::select! { biased; () = node.stopped() => {}, () = task => {} }
        });
    }
}
