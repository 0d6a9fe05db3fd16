//! Keeps site time: a clock that all nodes share, and that stops when the site does.
//!
//! Every node stores a sign of life each second. Site time advances by the gap between two signs,
//! as the database's clock measures it. A gap that is too long or negative, or that follows a failed
//! write, is an outage and advances nothing. That one rule covers a crash, a store that is down or
//! full, a sleeping laptop and a system clock that jumps.

use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::RwLock;
use tokio::sync::{Notify, watch};

use super::Node;
use crate::problem::Result;
use crate::protocol::Problem;
use crate::store::nodes::{self, Reading};
use crate::store::{PATIENCE, Store, StoreError, StoreResult, too_slow};
use crate::time::{Ms, Outage, SECOND};

/// A longer silence is an outage, or the death of a node.
pub(crate) const LONGEST_SILENCE: Ms = 3 * SECOND;
/// Past this, a node does not trust its own reckoning until it has stored another sign of life.
const TRUSTED_FOR: Duration = Duration::from_millis(2500);
/// The time that a query may take, when comparing two clocks.
const SLACK: Ms = 100;
const OUTAGES_KEPT: usize = 200;

pub(crate) struct SiteClock {
    state: RwLock<State>,
    /// Whether the last try at storing a sign of life worked. It is sent after every try.
    up: watch::Sender<bool>,
    hurry: Notify,
    interval: Duration,
}

#[derive(Clone)]
struct State {
    site_time: Ms,
    read_at: Instant,
    outages: Arc<[Outage]>,
    /// The oldest of the other nodes' last signs of life.
    horizon: Ms,
}

/// The row in the database.
#[derive(Clone, Debug, PartialEq)]
struct Stored {
    site_time: Ms,
    wall_time: i64,
    outages: Vec<Outage>,
}

impl Stored {
    /// `most` is how long ago this node stored its own last sign, by a clock that cannot jump.
    fn advance(&mut self, wall_time: i64, most: Ms, interrupted: bool) {
        let gap = wall_time - self.wall_time;
        self.wall_time = wall_time;
        if !interrupted && (-SLACK..=LONGEST_SILENCE).contains(&gap) {
            self.site_time += gap.clamp(0, most + SLACK);
            return;
        }
        let number = self.outages.last().map_or(1, |last| last.number + 1);
        self.outages.push(Outage { number, at: self.site_time });
        if self.outages.len() > OUTAGES_KEPT {
            self.outages.remove(0);
        }
    }
}

impl SiteClock {
    pub fn new(store: &Store) -> SiteClock {
        let state =
            State { site_time: 0, read_at: Instant::now(), outages: [].into(), horizon: Ms::MAX };
        SiteClock {
            state: RwLock::new(state),
            // A site of one node was down until now. A shared one may have been running.
            up: watch::Sender::new(store.is_shared()),
            hurry: Notify::new(),
            interval: Duration::from_millis(if store.is_shared() { 500 } else { 1000 }),
        }
    }

    pub fn now(&self) -> Ms {
        let state = self.state.read();
        state.site_time + state.read_at.elapsed().min(TRUSTED_FOR).as_millis() as Ms
    }

    pub fn outages(&self) -> Arc<[Outage]> {
        self.state.read().outages.clone()
    }

    pub fn last_outage(&self) -> Outage {
        self.state.read().outages.last().copied().unwrap_or(Outage { number: 0, at: 0 })
    }

    /// Every other node is known to have been alive until then. Past it, a player who seems to be
    /// out of time may only have been cut off.
    pub fn horizon(&self) -> Ms {
        self.state.read().horizon
    }

    pub fn is_up(&self) -> bool {
        *self.up.borrow()
    }

    /// Up, and lately so: a store that has gone silent takes a while to fail a try.
    pub fn is_healthy(&self) -> bool {
        self.is_up() && self.state.read().read_at.elapsed() < TRUSTED_FOR
    }

    /// Site time, when it is sure that no outage has gone uncounted.
    pub async fn certain_now(&self, store: &Store) -> Result<Ms> {
        match self.is_up() && self.is_sure(store) {
            true => Ok(self.now()),
            false => Box::pin(self.after_a_beat(store)).await,
        }
    }

    fn is_sure(&self, store: &Store) -> bool {
        self.state.read().read_at.elapsed() < TRUSTED_FOR && !store.has_write_failure()
    }

    async fn after_a_beat(&self, store: &Store) -> Result<Ms> {
        let mut beats = self.up.subscribe();
        while *beats.borrow_and_update() {
            if self.is_sure(store) {
                return Ok(self.now());
            }
            self.hurry.notify_one();
            if tokio::time::timeout(Duration::from_secs(5), beats.changed()).await.is_err() {
                break;
            }
        }
        Err(Problem::store_down())
    }

    /// Waits until the next sign of life is due.
    pub async fn rest(&self) {
        let pause = if self.is_up() { self.interval } else { self.interval / 4 };
        let _ = tokio::time::timeout(pause, self.hurry.notified()).await;
    }
}

/// Stores a sign of life. Returns whether the other nodes had taken this one for dead.
pub(crate) async fn beat(node: &Node) -> StoreResult<bool> {
    let interrupted = node.store.has_write_failure() || !node.clock.is_up();
    let result = loop {
        match try_beat(node, interrupted).await {
            Err(StoreError::Conflict) => continue,
            result => break result,
        }
    };
    if interrupted && result.is_ok() {
        node.store.take_write_failure();
    }
    node.clock.up.send_replace(result.is_ok());
    result
}

async fn try_beat(node: &Node, interrupted: bool) -> StoreResult<bool> {
    let Reading { beat, site_time, wall_time, outages, wall_now, horizon, is_listed } =
        node.store.read_clock(node.id).await?;
    let read_at = Instant::now();
    let mut stored = Stored { site_time, wall_time, outages };
    let since_mine = (read_at - node.clock.state.read().read_at).as_millis() as Ms;
    stored.advance(wall_now, if is_listed { since_mine } else { LONGEST_SILENCE }, interrupted);
    let Stored { site_time, outages, .. } = stored;
    let save = nodes::save_beat(node.id, beat, site_time, wall_now, &outages);
    // A disk that hangs gives no error of its own.
    let saved = tokio::time::timeout(PATIENCE, node.store.write(save)).await;
    saved.map_err(|_| too_slow())??;
    let horizon = horizon.unwrap_or(Ms::MAX);
    *node.clock.state.write() = State { site_time, read_at, outages: outages.into(), horizon };
    Ok(!is_listed)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::time::HOUR;

    fn after(gap: Ms, interrupted: bool) -> (Ms, usize) {
        let mut stored = Stored { site_time: 5000, wall_time: 9 * HOUR, outages: Vec::new() };
        stored.advance(9 * HOUR + gap, 1000, interrupted);
        assert!(stored.outages.iter().all(|outage| outage.at == 5000));
        (stored.site_time - 5000, stored.outages.len())
    }

    #[test]
    fn site_time_follows_a_steady_clock() {
        assert_eq!(after(1000, false), (1000, 0));
    }

    #[test]
    fn silence_failure_and_jumps_are_outages_that_take_no_time() {
        for (gap, interrupted) in [(HOUR, false), (-HOUR, false), (200, true)] {
            assert_eq!(after(gap, interrupted), (0, 1));
        }
    }

    #[test]
    fn a_small_jump_is_cut_to_the_time_that_really_passed() {
        assert_eq!(after(2900, false), (1000 + SLACK, 0));
    }
}
