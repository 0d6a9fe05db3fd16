//! Carries hints between nodes over NATS. Nothing depends on their arriving.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use async_nats::connection::State;
use async_nats::{Client, ConnectOptions};
use futures_util::StreamExt;
use tokio::sync::mpsc;

use super::Node;
use super::pubsub::Hint;
use crate::Error;
use crate::store::json;

const SUBJECT: &str = "khagan.hints.1";
const WAITING_HINTS: usize = 20_000;
const HINTS_A_MESSAGE: usize = 200;

#[derive(Default)]
pub(crate) struct Nats {
    link: OnceLock<(Client, mpsc::Sender<Hint>)>,
}

impl Nats {
    pub fn publish(&self, hint: impl FnOnce() -> Hint) {
        if let Some((_, outbox)) = self.link.get() {
            // With the outbox full, the other nodes learn of it by polling.
            let _ = outbox.try_send(hint());
        }
    }

    pub fn is_connected(&self) -> bool {
        self.link.get().is_some_and(|(client, _)| client.connection_state() == State::Connected)
    }
}

pub(crate) async fn start(node: &Arc<Node>) -> Result<(), Error> {
    let Some(url) = &node.config.nats else { return Ok(()) };
    let failed = |cause: String| Error(format!("cannot use NATS (--nats): {cause}"));
    let servers =
        url.split(',').map(str::parse).collect::<Result<Vec<async_nats::ServerAddr>, _>>();
    let servers = servers.map_err(|cause| failed(cause.to_string()))?;
    let mut options = ConnectOptions::new()
        .no_echo()
        .retry_on_initial_connect()
        .ping_interval(Duration::from_secs(5))
        .reconnect_delay_callback(|tries| Duration::from_millis(100 * tries.min(10) as u64));
    if let Some(server) = servers.first()
        && let (Some(user), Some(password)) = (server.username(), server.password())
    {
        options = options.user_and_password(user.to_owned(), password.to_owned());
    }
    let client = options.connect(servers).await.map_err(|cause| failed(cause.to_string()))?;
    let (outbox, waiting) = mpsc::channel(WAITING_HINTS);
    node.nats.link.get_or_init(|| (client.clone(), outbox));
    node.spawn(send(client.clone(), waiting));
    node.spawn(receive(node.clone(), client));
    Ok(())
}

async fn send(client: Client, mut waiting: mpsc::Receiver<Hint>) {
    let mut hints = Vec::new();
    while waiting.recv_many(&mut hints, HINTS_A_MESSAGE).await > 0 {
        if let Err(error) = client.publish(SUBJECT, json(&hints).into()).await {
            tracing::warn!(%error, "hints were lost");
        }
        hints.clear();
    }
}

async fn receive(node: Arc<Node>, client: Client) {
    let mut messages = match client.subscribe(SUBJECT).await {
        Ok(messages) => messages,
        Err(error) => return tracing::error!(%error, "cannot listen to other nodes"),
    };
    while let Some(message) = messages.next().await {
        match serde_json::from_slice::<Vec<Hint>>(&message.payload) {
            Ok(hints) => hints.iter().for_each(|hint| node.hear(hint)),
            Err(error) => tracing::debug!(%error, "skipped hints from another release"),
        }
    }
}
