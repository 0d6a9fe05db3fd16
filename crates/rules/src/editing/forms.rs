//! What the workshop's forms show of a file, and the edits that they send.

use serde::{Deserialize, Serialize};

use crate::board::side::Side;
use crate::view::{DiagramMark, PieceView, SideInfo};

/// What forms show of a file, with all that it inherits.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Sheet {
    /// The game's name as players see it.
    pub title: String,
    /// One line that makes someone want to play.
    pub hook: String,
    /// The board's width.
    pub files: u8,
    /// The board's height.
    pub ranks: u8,
    /// What White and Black are called, and how they are drawn.
    pub sides: [SideInfo; 2],
    /// The pieces of the first position.
    pub start: Vec<PieceView>,
    /// Each kind of piece that the file defines or inherits.
    pub pieces: Vec<SheetPiece>,
    /// The rules that are on.
    pub switches: Vec<Switch>,
    /// `draw`, `loss` or `win`, for the side that has no move.
    pub stalemate: String,
    /// How many checks win.
    pub checks: Option<u8>,
    /// The squares that no piece can enter.
    pub walls: Vec<String>,
    /// How many times loading the file compiles its rules.
    pub compilations: u32,
}

/// What forms show of one kind of piece.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct SheetPiece {
    /// The key under `[pieces]` by which edits name it.
    pub letter: String,
    /// What sentences call it.
    pub name: String,
    /// A name in the game-icons family.
    pub icon: Option<String>,
    /// In Betza notation.
    pub moves: String,
    /// The squares that `moves` reaches.
    pub diagram: Vec<DiagramMark>,
    /// False if it has moves that [`Edit::Draw`] would lose, such as hops.
    pub drawable: bool,
    /// `checkmate` or `capture`.
    pub royal: Option<String>,
    /// It counts as a pawn, in notation and in rules about pawns.
    pub pawn: bool,
    /// It has squares from which it may step twice.
    pub double_step: bool,
    /// The letters of the pieces that it may become.
    pub promotes_to: Vec<String>,
    /// It wins the game by reaching the goal.
    pub wins_on_goal: bool,
}

/// A rule that is on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Switch {
    /// The royal piece may castle.
    Castling,
    /// A piece that has just stepped twice may be taken on the square that it passed.
    EnPassant,
    /// A side loses when all its pieces are captured.
    CaptureAll,
    /// A position that keeps coming back ends the game. Turned on, it takes three times.
    Repetition,
    /// A long run of idle moves draws. Turned on, it is 50 with no capture or pawn move.
    NoProgress,
    /// A side that can capture has to.
    MustCapture,
}

/// The squares that one click on a diagram stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Symmetry {
    /// All that it can be turned or mirrored into.
    Every,
    /// The square, and its twin on the other side of the piece's file.
    LeftAndRight,
    /// That square alone.
    Single,
}

/// A click on a piece's diagram. It adds that way of going, or takes it away if it is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Stroke {
    /// Files to its owner's right.
    pub right: i8,
    /// Ranks away from its owner.
    pub forward: i8,
    /// It goes on along the same line until it is blocked.
    pub slides: bool,
    /// It may go there when the square is empty.
    pub moves: bool,
    /// It may capture there.
    pub captures: bool,
    /// Which other squares the click stands for.
    pub symmetry: Symmetry,
}

/// One change that a form makes to a file. Pieces are named by their upper-case letters.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "t", rename_all = "camelCase")]
#[non_exhaustive]
pub enum Edit {
    /// Renames the game.
    Title {
        /// Blank to remove the file's title.
        text: String,
    },
    /// Sets the line that makes someone want to play.
    Hook {
        /// The whole line.
        text: String,
    },
    /// Each army stays at its own edge, and the squares that rules name go with it.
    Resize {
        /// The new width.
        files: u8,
        /// The new height.
        ranks: u8,
    },
    /// Puts a piece into the first position, in place of any that is there.
    Put {
        /// A name such as `e4`.
        square: String,
        /// Its owner.
        side: Side,
        /// Its kind.
        letter: String,
    },
    /// With no `to`, the piece leaves the board.
    Shift {
        /// The square that it is on.
        from: String,
        /// The square that it goes to.
        to: Option<String>,
    },
    /// Black's army becomes the mirror image of White's.
    Mirror,
    /// Defines a piece that has no moves yet.
    AddPiece {
        /// A capital letter that no piece has.
        letter: String,
    },
    /// Takes a kind of piece out of the file, the first position and every list.
    RemovePiece {
        /// The kind that goes.
        letter: String,
    },
    /// Renames a piece.
    Name {
        /// The piece.
        letter: String,
        /// What sentences are to call it.
        text: String,
    },
    /// Chooses a piece's picture.
    Icon {
        /// The piece.
        letter: String,
        /// A name in the game-icons family, or none for a lettered disc.
        icon: Option<String>,
    },
    /// Replaces all of a piece's moves.
    Moves {
        /// The piece.
        letter: String,
        /// In Betza notation.
        text: String,
    },
    /// Changes a piece's moves by a click on its diagram.
    Draw {
        /// A piece that is [drawable](SheetPiece::drawable).
        letter: String,
        /// The click.
        stroke: Stroke,
    },
    /// Has a piece count as a pawn, or no longer.
    Pawn {
        /// The piece.
        letter: String,
        /// It is to be a pawn.
        on: bool,
    },
    /// Lets a piece step twice from where others do, or else from its second rank.
    DoubleStep {
        /// The piece.
        letter: String,
        /// False takes the double step away.
        on: bool,
    },
    /// Changes the list of what a piece may become.
    Promotion {
        /// The piece that promotes.
        letter: String,
        /// The piece that it would become.
        to: String,
        /// True adds that choice, and false removes it.
        on: bool,
    },
    /// Makes one kind of piece royal, and no other, to be checkmated or else `captured`.
    Royal {
        /// None leaves the game with no royal piece.
        letter: Option<String>,
        /// It may be left under attack, and its capture ends the game.
        captured: bool,
    },
    /// This kind of piece wins on the goal. A new goal is the far rank.
    Goal {
        /// None removes the goal.
        letter: Option<String>,
    },
    /// Giving this many checks wins.
    Checks {
        /// None removes the rule.
        count: Option<u8>,
    },
    /// Decides a position in which the side to move has no move.
    Stalemate {
        /// `draw`, `loss` or `win`, for that side.
        result: String,
    },
    /// Turns a rule on or off.
    Switch {
        /// Which one.
        rule: Switch,
        /// The game is to have it.
        on: bool,
    },
}
