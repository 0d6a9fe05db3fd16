//! How well Zen plays.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use khagan_rules::Game;
use serde::{Deserialize, Serialize};

use crate::Limits;

/// How well Zen plays. Each level wins most of its games against the one before it.
///
/// ```
/// # use khagan_zen::Level;
/// assert_eq!("calm".parse::<Level>()?, Level::Calm);
/// assert_eq!("8".parse::<Level>()?, Level::Master);
/// # Ok::<(), khagan_zen::UnknownLevel>(())
/// ```
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Level {
    /// A relaxed club beginner.
    Calm,
    /// Searches up to 300 positions a move, but on most moves is as careless as Calm.
    Casual,
    /// Searches up to 900 positions, and is careless on two moves in five.
    Steady,
    /// Searches up to 2,500 positions, and is careless on one move in four.
    Keen,
    /// Searches up to 9,000 positions, and is careless on one move in six.
    Sharp,
    /// Searches up to 30,000 positions, and is careless on one move in nine.
    Strong,
    /// Searches up to 60,000 positions, and is careless on one move in seventeen.
    Expert,
    /// Full strength.
    #[default]
    Master,
}

impl Level {
    /// From the weakest to the strongest.
    pub const ALL: [Level; 8] = {
        use Level::*;
        [Calm, Casual, Steady, Keen, Sharp, Strong, Expert, Master]
    };

    /// From 1 to 8.
    pub fn number(self) -> u8 {
        self as u8 + 1
    }

    /// The inverse of [`Level::number`]: `None` unless it is from 1 to 8.
    pub fn from_number(number: u8) -> Option<Level> {
        Level::ALL.into_iter().find(|level| level.number() == number)
    }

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
        fmt::Debug::fmt(self, f)
    }
}

/// A name that is no level of Zen's.
#[derive(Clone, Debug, thiserror::Error)]
#[error("there is no level {0:?}: expected 1 to 8, or one of {names}", names = Level::ALL.map(|it| it.to_string()).join(", "))]
pub struct UnknownLevel(String);

/// Reads a name in any case, or a number.
impl FromStr for Level {
    type Err = UnknownLevel;

    fn from_str(name: &str) -> Result<Level, UnknownLevel> {
        let is_named = |level: &Level| {
            level.to_string().eq_ignore_ascii_case(name) || name.parse() == Ok(level.number())
        };
        Level::ALL.into_iter().find(is_named).ok_or_else(|| UnknownLevel(name.to_owned()))
    }
}
