//! How a game ended on the board.

use serde::{Deserialize, Serialize};

use crate::board::side::Side;
use crate::format::Verdict;

/// The rule that ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Ending {
    /// A side was in check, and had no legal move.
    Checkmate,
    /// A side had no legal move, and was not in check. Not every game calls that a draw.
    Stalemate,
    /// A royal piece was taken.
    RoyalCaptured,
    /// A side lost its last piece.
    AllCaptured,
    /// A piece reached squares that decide the game.
    GoalReached,
    /// A position occurred too often.
    Repetition,
    /// Too many moves went by without one that the game counts as progress.
    NoProgress,
    /// Neither side had the pieces to win.
    InsufficientMaterial,
    /// No piece could ever come to take another.
    ArmiesCannotMeet,
    /// A side ran out of a kind of piece.
    Extinction,
    /// A side gave the number of checks that wins.
    Checks,
    /// A side got its pieces in a row or a block.
    Line,
    /// Every square held a piece.
    BoardFull,
    /// Two passes came in a row.
    BothPassed,
    /// A side repeated the position by checking with every move.
    PerpetualCheck,
    /// A side mated with a drop that may not give mate.
    DropMate,
    /// The moves that were allowed for mating ran out, as in makruk.
    Counting,
    /// A side repeated the position by chasing one piece, as in xiangqi.
    Chasing,
    /// The royal pieces were left facing each other, as in janggi.
    Bikjang,
    /// A side castled or lost the right to, in a game that is won by castling.
    Castling,
}

/// The end of a game: who won, if anyone, and by which rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Side>,
    /// The rule that decided it.
    pub ending: Ending,
}

impl Outcome {
    pub(crate) const fn win(winner: Side, ending: Ending) -> Outcome {
        Outcome { winner: Some(winner), ending }
    }

    pub(crate) const fn draw(ending: Ending) -> Outcome {
        Outcome { winner: None, ending }
    }

    /// `1-0`, `0-1` or `1/2-1/2`.
    pub const fn score(self) -> &'static str {
        match self.winner {
            Some(Side::White) => "1-0",
            Some(Side::Black) => "0-1",
            None => "1/2-1/2",
        }
    }
}

impl Verdict {
    pub(crate) fn outcome(self, side: Side, ending: Ending) -> Outcome {
        match self {
            Verdict::Draw => Outcome::draw(ending),
            Verdict::Loss => Outcome::win(!side, ending),
            Verdict::Win => Outcome::win(side, ending),
        }
    }
}
