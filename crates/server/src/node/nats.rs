//! Carries hints between nodes over NATS. Nothing depends on their arriving.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use async_nats::connection::State;
use async_nats::{Client, ConnectOptions, ServerAddr, Subject, Subscriber};
use futures_util::StreamExt;
use percent_encoding::percent_decode_str;
use tokio::sync::mpsc;

use super::Node;
use super::pubsub::Hint;
use crate::Error;
use crate::store::json;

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

/// Fails unless NATS lets this node in. From then on, it reconnects by itself.
pub(crate) async fn start(node: &Arc<Node>) -> Result<(), Error> {
    let Some(urls) = &node.config.nats else { return Ok(()) };
    // Other sites, and copies of this one, may be on the same NATS.
    let subject = Subject::from(format!("khagan.hints.2.{}", node.store.replica_id()));
    let joined = join(urls, subject.clone()).await;
    let (client, messages) =
        joined.map_err(|cause| Error(format!("cannot use NATS (--nats): {cause}")))?;
    let (outbox, waiting) = mpsc::channel(WAITING_HINTS);
    node.nats.link.get_or_init(|| (client.clone(), outbox));
    node.spawn(send(client, subject, waiting));
    node.spawn(receive(node.clone(), messages));
    Ok(())
}

async fn join(urls: &str, subject: Subject) -> Result<(Client, Subscriber), async_nats::Error> {
    let servers = urls.split(',').map(str::parse).collect::<Result<Vec<ServerAddr>, _>>()?;
    let decode = |text| percent_decode_str(text).decode_utf8().map(String::from);
    let proof = servers.iter().find_map(|server| Some((server.username()?, server.password())));
    let options = match proof {
        Some((user, Some(password))) => {
            ConnectOptions::with_user_and_password(decode(user)?, decode(password)?)
        }
        Some((token, None)) => ConnectOptions::with_token(decode(token)?),
        None => ConnectOptions::new(),
    };
    let client = options
        .no_echo()
        .ping_interval(Duration::from_secs(5))
        .reconnect_delay_callback(|tries| Duration::from_millis(100 * tries.min(10) as u64))
        .connect(servers)
        .await?;
    let messages = client.subscribe(subject).await?;
    Ok((client, messages))
}

async fn send(client: Client, subject: Subject, mut waiting: mpsc::Receiver<Hint>) {
    let mut hints = Vec::new();
    while waiting.recv_many(&mut hints, HINTS_A_MESSAGE).await > 0 {
        if let Err(error) = client.publish(subject.clone(), json(&hints).into()).await {
            tracing::warn!(%error, "hints were lost");
        }
        hints.clear();
    }
}

async fn receive(node: Arc<Node>, mut messages: Subscriber) {
    while let Some(message) = messages.next().await {
        match serde_json::from_slice::<Vec<Hint>>(&message.payload) {
            Ok(hints) => hints.iter().for_each(|hint| node.hear(hint)),
            Err(error) => tracing::debug!(%error, "skipped hints from another release"),
        }
    }
}
