//! Long-lived connections: how many there may be, who goes first, and when one must close.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use futures_util::future::{BoxFuture, Fuse, FutureExt};
use parking_lot::Mutex;
use tokio::sync::{Notify, watch};
use tokio::time::Instant;

use super::Site;
use super::credentials::Caller;
use crate::problem::Result;
use crate::protocol::Problem;
use crate::store::{StoreResult, rows, sql};

/// Those without a seat come in one by one, which leaves the machine to the players.
const ONLOOKER_GAP: Duration = Duration::from_millis(1);
const LONGEST_WAIT: Duration = Duration::from_secs(20);
/// An admin's command reaches a running server only through the store.
const RECHECK_EVERY: Duration = Duration::from_secs(10);

pub(crate) struct Doors {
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
    site: Arc<Site>,
    credential: Option<watch::Receiver<()>>,
}

impl Doors {
    pub(super) fn new(most: usize) -> Doors {
        Doors {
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
pub(crate) async fn admit(site: &Arc<Site>, caller: Option<&Caller>, seated: bool) -> Result<Pass> {
    let doors = &site.doors;
    let full = || Problem::unavailable("The server is full. Try again in a minute.");
    let room = if seated { doors.most } else { doors.most - doors.most.div_ceil(10) };
    let others = doors.open.fetch_add(1, Relaxed);
    let mut pass = Pass { site: site.clone(), credential: None };
    if others >= room {
        return Err(full());
    }
    if !seated {
        tokio::time::sleep_until(doors.take_turn().ok_or_else(full)?).await;
    }
    if let Some(caller) = caller {
        let mut credentials = doors.credentials.lock();
        pass.credential =
            Some(credentials.entry(caller.credential.clone()).or_default().subscribe());
    }
    Ok(pass)
}

impl Pass {
    /// Completes when the connection must close: the node stops, or its session or token ends.
    /// Keep it from one message to the next, as joining the list of those who wait is costly.
    pub fn ended(&self) -> Ended {
        let (site, credential) = (self.site.clone(), self.credential.clone());
        let revoked = async {
            match credential {
                Some(mut credential) => credential.changed().await.unwrap_or_default(),
                None => std::future::pending().await,
            }
        };
        let ended = async move {
            tokio::select! { () = site.stopped() => {}, () = revoked => {} }
        };
        ended.boxed().fuse()
    }
}

pub(crate) type Ended = Fuse<BoxFuture<'static, ()>>;

impl Drop for Pass {
    fn drop(&mut self) {
        self.site.doors.open.fetch_sub(1, Relaxed);
    }
}

/// Waits a while, then closes the connections whose session or token has ended.
pub(super) async fn close_revoked(site: &Site) -> StoreResult<()> {
    let doors = &site.doors;
    let _ = tokio::time::timeout(RECHECK_EVERY, doors.recheck.notified()).await;
    let in_use = {
        let mut credentials = doors.credentials.lock();
        credentials.retain(|_, sender| sender.receiver_count() > 0);
        rows(credentials.keys().map(|hash| (hash,)))
    };
    let query = "SELECT value ->> 0 FROM ROWS
                 WHERE (SELECT user_id FROM credentials WHERE hash = value ->> 0) IS NULL";
    let ended: HashSet<String> =
        site.store.column(sql!(query, in_use)).await?.into_iter().collect();
    doors.credentials.lock().retain(|hash, _| !ended.contains(hash));
    Ok(())
}
