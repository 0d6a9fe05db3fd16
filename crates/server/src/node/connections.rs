//! Long-lived connections: how many there may be, who goes first, and when one must close.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use futures_util::future::{BoxFuture, Fuse, FutureExt};
use parking_lot::Mutex;
use tokio::sync::{Notify, watch};
use tokio::time::Instant;

use super::Node;
use crate::problem::Result;
use crate::protocol::Problem;
use crate::store::StoreResult;
use crate::user::Caller;

/// Those without a seat come in one by one, which leaves the machine to the players.
const ONLOOKER_GAP: Duration = Duration::from_millis(1);
const LONGEST_WAIT: Duration = Duration::from_secs(20);
/// An admin's command reaches a running server only through the store.
const RECHECK_EVERY: Duration = Duration::from_secs(10);

pub(crate) struct Connections {
    most: usize,
    open: AtomicUsize,
    /// When the next one without a seat may come in.
    next_turn: Mutex<Instant>,
    /// The credentials in use. Dropping a sender closes its connections.
    credentials: Mutex<HashMap<String, watch::Sender<()>>>,
    pub(super) recheck: Notify,
}

/// The right to hold one connection.
pub(crate) struct Pass {
    node: Arc<Node>,
    credential: Option<watch::Receiver<()>>,
}

impl Connections {
    pub fn new(most: usize) -> Connections {
        Connections {
            most,
            open: AtomicUsize::new(0),
            next_turn: Mutex::new(Instant::now()),
            credentials: Mutex::default(),
            recheck: Notify::new(),
        }
    }

    fn take_turn(&self) -> Option<Instant> {
        let (mut next, now) = (self.next_turn.lock(), Instant::now());
        let turn = Some(now.max(*next)).filter(|turn| *turn < now + LONGEST_WAIT)?;
        *next = turn + ONLOOKER_GAP;
        Some(turn)
    }

    pub fn open(&self) -> usize {
        self.open.load(Relaxed)
    }

    pub async fn emptied(&self) {
        while self.open() > 0 {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    }
}

/// The last tenth of the room is kept for seated players, and they never queue.
pub(crate) async fn admit(node: &Arc<Node>, caller: Option<&Caller>, seated: bool) -> Result<Pass> {
    let connections = &node.connections;
    let full = || Problem::unavailable("The server is full. Try again in a minute.");
    let room =
        if seated { connections.most } else { connections.most - connections.most.div_ceil(10) };
    let others = connections.open.fetch_add(1, Relaxed);
    let mut pass = Pass { node: node.clone(), credential: None };
    if others >= room {
        return Err(full());
    }
    if !seated {
        tokio::time::sleep_until(connections.take_turn().ok_or_else(full)?).await;
    }
    if let Some(caller) = caller {
        let mut credentials = connections.credentials.lock();
        pass.credential =
            Some(credentials.entry(caller.credential.clone()).or_default().subscribe());
    }
    Ok(pass)
}

impl Pass {
    /// Completes when the connection must close: the node stops, or its session or token ends.
    /// Keep it from one message to the next, as joining the list of those who wait is costly.
    pub fn ended(&self) -> Ended {
        let (node, credential) = (self.node.clone(), self.credential.clone());
        let revoked = async {
            match credential {
                Some(mut credential) => credential.changed().await.unwrap_or_default(),
                None => std::future::pending().await,
            }
        };
        let ended = async move {
            tokio::select! { () = node.stopped() => {}, () = revoked => {} }
        };
        ended.boxed().fuse()
    }
}

pub(crate) type Ended = Fuse<BoxFuture<'static, ()>>;

impl Drop for Pass {
    fn drop(&mut self) {
        self.node.connections.open.fetch_sub(1, Relaxed);
    }
}

/// Waits a while, then closes the connections whose session or token has ended.
pub(crate) async fn close_revoked(node: &Node) -> StoreResult<()> {
    let connections = &node.connections;
    let _ = tokio::time::timeout(RECHECK_EVERY, connections.recheck.notified()).await;
    let in_use = {
        let mut credentials = connections.credentials.lock();
        credentials.retain(|_, sender| sender.receiver_count() > 0);
        credentials.keys().cloned().collect::<Vec<_>>()
    };
    let ended = node.store.ended_credentials(&in_use).await?;
    connections.credentials.lock().retain(|hash, _| !ended.contains(hash));
    Ok(())
}
