//! How long Zen thinks.

use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Clock {
    pub remaining: Duration,
    pub increment: Duration,
}

/// When a search ends: at the first limit that it meets.
///
/// With no limit at all, Zen thinks as at an untimed table, for at most a second and a half.
///
/// ```
/// # use std::time::Duration;
/// # use khagan_zen::Limits;
/// let quick = Limits::default().move_time(Duration::from_millis(200)).depth(12);
/// let blitz = Limits::default().clock(Duration::from_secs(180), Duration::from_secs(2));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub(crate) move_time: Option<Duration>,
    pub(crate) clock: Option<Clock>,
    pub(crate) moves_to_go: Option<u32>,
    pub(crate) overhead: Option<Duration>,
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    /// No new iteration begins after this many nodes.
    pub(crate) soft_nodes: Option<u64>,
    /// The search ends once it has a mate in this many moves.
    pub(crate) mate: Option<u32>,
    pub(crate) infinite: bool,
}

impl Limits {
    /// Thinks until it is stopped, or has nothing left to search.
    pub fn infinite() -> Limits {
        Limits { infinite: true, ..Limits::default() }
    }

    /// Thinks for at most this long.
    #[must_use]
    pub fn move_time(self, time: Duration) -> Limits {
        Limits { move_time: Some(time), ..self }
    }

    /// Shares out the clock of the side to move.
    #[must_use]
    pub fn clock(self, remaining: Duration, increment: Duration) -> Limits {
        Limits { clock: Some(Clock { remaining, increment }), ..self }
    }

    /// Keeps this much of the clock back for each move to reach the table.
    #[must_use]
    pub fn overhead(self, overhead: Duration) -> Limits {
        Limits { overhead: Some(overhead), ..self }
    }

    /// Looks at most this many plies ahead, before extensions.
    #[must_use]
    pub fn depth(self, plies: u32) -> Limits {
        Limits { depth: Some(plies), ..self }
    }

    /// Visits at most this many positions.
    #[must_use]
    pub fn nodes(self, nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..self }
    }

    /// Whether the amount of work is given, so that the result can be reproduced.
    pub(crate) fn counts_work(&self) -> bool {
        self.depth.or(self.mate).is_some() || self.nodes.or(self.soft_nodes).is_some()
    }
}
