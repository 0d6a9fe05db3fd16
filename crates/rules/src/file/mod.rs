//! Variant files: their keys, as a designer writes them, before any check.
//!
//! Every switch is off by default, because `key = false` removes an inherited key.

pub(crate) mod draft;
mod error;
pub(crate) mod guide;
mod hands;
mod ordered;
mod per_side;
pub(crate) mod read;
pub(crate) mod region;
mod wins;

use serde::Deserialize;

pub use error::FileError;
pub(crate) use error::{Fault, fault, suggest};
pub(crate) use hands::{Explosions, Flips, Hands, Passing, Placing};
pub(crate) use ordered::Ordered;
pub(crate) use per_side::PerSide;
pub(crate) use wins::{Axis, Extinction, GoalTiming, Guarding, Line, RepetitionWinner, Tiebreak};

use crate::Side;
use crate::view::Shade;

/// The newest version of the format that this release reads.
pub(crate) const FORMAT: u32 = 1;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Description {
    pub format: Option<u32>,
    pub extends: Option<String>,
    pub title: Option<String>,
    pub hook: String,
    pub summary: Vec<String>,
    pub credits: String,
    pub featured: bool,
    /// What PGN's `Variant` tag calls the game, each name with the options that it stands for.
    pub pgn_names: Ordered<crate::Options>,
    pub start: Option<String>,
    pub sides: Sides,
    pub pieces: Ordered<Piece>,
    pub en_passant: Option<PerSide<String>>,
    pub castling: Option<Castling>,
    pub swap: Option<Swap>,
    pub duel: Option<Duel>,
    /// Pieces in hand, which a player may drop instead of moving.
    pub hands: Option<Hands>,
    /// A player who can capture must do so.
    pub must_capture: bool,
    /// No move may give check.
    pub checks_forbidden: bool,
    /// No move may leave the two royal pieces on one rank or file with nothing between them,
    /// except a capture en passant.
    pub royals_cannot_face: bool,
    /// When a player who has a piece on the board may pass. Two passes in a row draw.
    pub passing: Option<PerSide<Passing>>,
    /// Each capture also removes the capturing piece and every piece next to its square.
    pub explosions: Option<Explosions>,
    /// Which enemy pieces change sides when a piece arrives on a square.
    pub flips: Option<Flips>,
    pub ends: Ends,
    pub clocks: Clocks,
    pub draft: Option<draft::Draft>,
    pub collection: Option<draft::Collection>,
    pub captured_box: bool,
    pub options: Ordered<GameOption>,
    /// The rules page's own words, its examples, and the lesson.
    pub guide: guide::Guide,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Sides {
    pub white: SideLook,
    pub black: SideLook,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SideLook {
    pub name: Option<String>,
    pub shade: Option<Shade>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Piece {
    pub name: Option<String>,
    pub icon: Option<String>,
    pub description: Option<String>,
    pub group: Option<String>,
    pub price: Option<u16>,
    pub nicknames: Vec<String>,
    pub moves: Option<String>,
    pub side: Option<Side>,
    pub royal: Option<Royal>,
    pub pawn: bool,
    pub double_step: Option<PerSide<String>>,
    pub first_move_from: Option<PerSide<String>>,
    pub confined_to: Option<PerSide<String>>,
    /// Squares on which it may not be dropped, or end a move without promoting. It still attacks
    /// them.
    pub cannot_stop_on: Option<PerSide<String>>,
    /// A pawn that never captures en passant.
    pub no_en_passant: bool,
    pub promotes: Option<Promotes>,
    /// Nothing may promote to this piece while its side has this many on the board.
    pub promotion_limit: Option<u8>,
    /// The squares on which it may be dropped, instead of those of `hands.drop-on`.
    pub drop_on: Option<PerSide<String>>,
    /// It may not be dropped on a file where its side already has this many.
    pub most_per_file: Option<u8>,
    /// A player who gives checkmate by dropping it loses the game.
    pub drop_mate_loses: bool,
    #[serde(rename = "super")]
    pub super_move: Option<Super>,
    pub copies: Option<Copies>,
}

/// How a royal piece loses the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Royal {
    Checkmate,
    Capture,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Promotes {
    pub to: PerSide<Vec<String>>,
    pub on: Option<PerSide<String>>,
    /// For a player whom an option leaves none of `to`.
    pub otherwise: Option<String>,
    /// The player may leave the piece as it is.
    #[serde(default)]
    pub optional: bool,
    /// A move that starts on those squares promotes too, wherever it ends.
    #[serde(default)]
    pub also_leaving: bool,
    /// Only a capture promotes.
    #[serde(default)]
    pub only_capturing: bool,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Super {
    pub name: String,
    pub moves: String,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Copies {
    pub enemy_pieces: Vec<String>,
    pub locks_on_rank: Option<u8>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Castling {
    pub with: String,
    /// The letters of further pieces that can take the rook's part.
    #[serde(default)]
    pub also_with: Vec<String>,
    /// The letter of the piece that takes the king's part, for a side with no royal piece.
    pub king: Option<String>,
    /// Where the king lands: towards the a-file, then away from it.
    pub king_files: Option<[String; 2]>,
    #[serde(default)]
    pub from_any_file: bool,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Swap {
    pub pieces: [String; 2],
    #[serde(default)]
    pub under_attack: bool,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Duel {
    pub pieces: Vec<String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Ends {
    pub capture_all: bool,
    pub goal: Option<Goal>,
    /// The game ends when a side runs out of a kind of piece.
    pub extinction: Option<Extinction>,
    /// A side wins by giving this many checks. To give the sides different numbers, write them in
    /// `start` after the en passant field, as `3+5`.
    pub checks: Option<u8>,
    /// The game ends when a side gets its pieces in a row or a block.
    pub line: Option<Line>,
    /// The game is drawn when every square holds a piece.
    pub full_board: bool,
    /// The result for a side that is checkmated. The default is a loss.
    pub checkmate: Option<Verdict>,
    pub stalemate: Verdict,
    /// The result of `stalemate` is for the side with fewer pieces, whichever cannot move. With
    /// equal numbers it is a draw.
    pub stalemate_counts_pieces: bool,
    pub repetition: Option<u8>,
    /// Who wins when a position has occurred `repetition` times. The default is a draw.
    pub repetition_goes_to: Option<RepetitionWinner>,
    /// A side that gave check with each of its moves in a repetition loses.
    pub perpetual_check_loses: bool,
    /// Who wins instead of a draw by stalemate, repetition, no progress, passes or a full board.
    pub draws_go_to: Option<Tiebreak>,
    pub no_progress: Option<NoProgress>,
    pub insufficient_material: Option<Material>,
    pub armies_cannot_meet: bool,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Goal {
    pub pieces: PerSide<Vec<String>>,
    pub squares: PerSide<String>,
    /// How many of the pieces must be there at once. The default is 1.
    pub count: Option<u8>,
    /// One of them is enough if every square of the goal holds some piece.
    #[serde(default)]
    pub or_blocked: bool,
    /// When a side that stands on its goal wins. The default is at once.
    #[serde(default)]
    pub wins: GoalTiming,
}

/// A result, for the side that it happens to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Verdict {
    #[default]
    Draw,
    Loss,
    Win,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct NoProgress {
    /// Moves by each side that draw the game. Without it, they are only counted.
    pub moves: Option<u16>,
    pub reset_by: Vec<Progress>,
    /// The letters of the pieces that `pawn-move` is about. The default is those with
    /// `pawn = true`.
    pub pawns: Option<Vec<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Progress {
    Capture,
    /// A pawn's move, unless it could move straight back.
    PawnMove,
    Promotion,
    /// A piece is dropped from the hand.
    Drop,
}

/// Which armies count as unable to win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Material {
    /// A royal piece alone.
    BareRoyal,
    /// Those too, and the knights and bishops that cannot give mate in chess.
    Orthodox,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Clocks {
    pub first_move: Option<draft::FirstMove>,
    pub offer: Vec<String>,
    pub default: Option<String>,
}

/// A setting of the table: either `choices`, each a patch to the file, or a list that `limits`
/// one `side`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct GameOption {
    pub title: Option<String>,
    pub default: Option<String>,
    pub choices: Ordered<toml::Table>,
    pub limits: Option<Limited>,
    pub side: Option<Side>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Limited {
    Promotions,
    Supers,
}
