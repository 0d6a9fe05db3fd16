//! How hard and how long Zen thinks.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use khagan_rules::Game;
use serde::{Deserialize, Serialize};

/// How well Zen plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Level {
    /// A relaxed club beginner.
    Calm,
    /// Full strength.
    #[default]
    Master,
}

impl Level {
    /// How long a move should seem to take, thinking included. The caller waits it out, so that
    /// no search thread sleeps.
    pub fn pause(self, game: &Game, limits: Limits) -> Duration {
        if self == Level::Master {
            return Duration::ZERO;
        }
        let choices = game.legal_moves().len().min(40) as u64;
        let natural = Duration::from_millis(350 + fastrand::u64(0..=25 * choices));
        let by_clock = limits.clock.map_or(natural, |clock| clock.remaining / 200);
        natural.min(by_clock).min(limits.move_time.map_or(natural, |time| time / 2))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Level::Calm => "Calm",
            Level::Master => "Master",
        })
    }
}

/// A name that is no level of Zen's.
#[derive(Clone, Debug, thiserror::Error)]
#[error("there is no level {0:?}: expected Calm or Master")]
pub struct UnknownLevel(String);

impl FromStr for Level {
    type Err = UnknownLevel;

    fn from_str(name: &str) -> Result<Level, UnknownLevel> {
        match name.to_ascii_lowercase().as_str() {
            "calm" => Ok(Level::Calm),
            "master" => Ok(Level::Master),
            _ => Err(UnknownLevel(name.to_owned())),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Clock {
    pub remaining: Duration,
    pub increment: Duration,
}

/// When a search ends: at the first limit that it meets.
///
/// With no limit at all, Zen thinks as at an untimed table, for at most a second and a half.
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
