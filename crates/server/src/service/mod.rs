//! What the site does, whichever transport asks. Nothing here knows of HTTP or sockets.

pub(crate) mod accounts;
pub(crate) mod arena;
pub(crate) mod armoury;
pub(crate) mod balance;
mod bell;
pub(crate) mod bots;
mod bus;
mod chores;
pub(crate) mod credentials;
pub(crate) mod designs;
pub(crate) mod doors;
mod draft;
mod hand_over;
pub(crate) mod hub;
pub(crate) mod limits;
pub(crate) mod lobby;
pub(crate) mod metrics;
pub(crate) mod opening;
mod pairing;
pub(crate) mod passwords;
pub(crate) mod personal_data;
pub(crate) mod play;
pub(crate) mod presence;
pub(crate) mod profiles;
pub(crate) mod pulse;
mod rulebook;
pub(crate) mod study;
pub(crate) mod tables;
pub(crate) mod watch;
pub(crate) mod workshop;
pub(crate) mod zen;
mod zen_queue;

use std::sync::Arc;

use crate::store::Store;
use crate::{Config, Error, ids};

/// One node's share of the site.
pub(crate) struct Site {
    pub config: Config,
    pub store: Store,
    /// New with each start.
    pub node: i64,
    pub pulse: pulse::Pulse,
    pub rulebook: rulebook::Rulebook,
    pub workshop: workshop::Workshop,
    pub tables: tables::Tables,
    pub hub: hub::Hub,
    pub bus: bus::Bus,
    pub presence: presence::Presence,
    pub lobby: lobby::Feed,
    pub zen: zen::Pool,
    pub limits: limits::Limits,
    pub doors: doors::Doors,
    pub metrics: metrics::Metrics,
    stopping: tokio::sync::watch::Sender<bool>,
}

impl Site {
    pub async fn start(config: Config, store: Store) -> Result<Arc<Site>, Error> {
        let site = Arc::new(Site {
            node: ids::number(),
            pulse: pulse::Pulse::new(&store),
            rulebook: rulebook::Rulebook::default(),
            workshop: workshop::Workshop::default(),
            tables: tables::Tables::default(),
            hub: hub::Hub::default(),
            bus: bus::Bus::default(),
            presence: presence::Presence::default(),
            lobby: lobby::Feed::default(),
            zen: zen::Pool::new(config.zen_threads, config.nets.clone()),
            limits: limits::Limits::new(config.rate_limits),
            doors: doors::Doors::new(config.max_sockets),
            metrics: metrics::Metrics::default(),
            stopping: tokio::sync::watch::Sender::new(false),
            config,
            store,
        });
        chores::start(&site).await?;
        bus::start(&site).await?;
        Ok(site)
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
    fn spawn(self: &Arc<Site>, task: impl Future<Output = ()> + Send + 'static) {
        let site = self.clone();
        tokio::spawn(async move {
            tokio::select! { biased; () = site.stopped() => {}, () = task => {} }
        });
    }
}
