//! What a search found.

use std::fmt;
use std::time::Duration;

use khagan_rules::Move;

use crate::search::value::{WIN, is_decisive};

/// How good a position is for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// An estimate, in hundredths of a chess pawn.
    Centipawns(i32),
    /// A forced win, by any of the game's rules, in this many moves. Negative for a loss.
    Mate(i32),
}

/// The centipawns that multiply the odds of winning by *e*.
pub(crate) const ODDS_SCALE: f32 = 300.0;

impl Score {
    pub(crate) fn from_value(value: i32) -> Score {
        if is_decisive(value) {
            Score::Mate(value.signum() * ((WIN - value.abs() + 1) / 2))
        } else {
            Score::Centipawns(value)
        }
    }

    /// The points that the side to move can expect, from 0 to 1.
    pub fn expectation(self) -> f32 {
        match self {
            Score::Centipawns(value) => 1.0 / (1.0 + (-value as f32 / ODDS_SCALE).exp()),
            Score::Mate(moves) => f32::from(moves > 0),
        }
    }
}

/// As UCI writes it: `cp 25` or `mate -3`.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Score::Centipawns(value) => write!(f, "cp {value}"),
            Score::Mate(moves) => write!(f, "mate {moves}"),
        }
    }
}

/// A move, with the best play that follows it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// What its first move is worth to the side that makes it.
    pub score: Score,
    /// Never empty.
    pub moves: Vec<Move>,
}

/// The state of a search.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The last depth that was searched to its end, in plies.
    pub depth: u32,
    /// The longest line that was looked at.
    pub selective_depth: u32,
    /// The positions that have been visited.
    pub nodes: u64,
    /// How long it has taken so far.
    pub time: Duration,
    /// The best line first. Empty only when the game is over.
    pub lines: Vec<Line>,
}

impl Analysis {
    /// The first move of the best line, or `None` if the game is over.
    pub fn best_move(&self) -> Option<Move> {
        self.lines.first().map(|line| line.moves[0])
    }

    /// The score of the best line, or `None` if the game is over.
    pub fn score(&self) -> Option<Score> {
        self.lines.first().map(|line| line.score)
    }
}
