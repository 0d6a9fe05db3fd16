//! Variant files: the keys that every game has, as a designer writes them, before any check.
//! Each mechanism describes its own.
//!
//! Every switch is off by default, because `key = false` removes an inherited key.

pub(crate) mod draft;
mod error;
pub(crate) mod guide;
pub(crate) mod keys;
pub(crate) mod look;
mod ordered;
mod per_side;
pub(crate) mod read;
pub(crate) mod region;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use error::FileError;
pub(crate) use error::{Fault, fault, suggest};
pub(crate) use ordered::Ordered;
pub(crate) use per_side::PerSide;

use crate::Side;
use keys::is_default;

/// The newest version of the format that this release reads.
pub(crate) const FORMAT: u32 = 1;

/// Option names and their values. One that is left out has its default.
pub type Options = BTreeMap<String, String>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Common {
    /// The version of the file format. The only one is 1.
    pub format: Option<u32>,
    /// The id of a game from which this file inherits whatever it does not say.
    pub extends: Option<String>,
    /// The game's name. The default is its id.
    pub title: Option<String>,
    /// One line for its card on the home page.
    #[serde(skip_serializing_if = "is_default")]
    pub hook: String,
    /// The rules in about three lines, shown before a first game.
    #[serde(skip_serializing_if = "is_default")]
    pub summary: Vec<String>,
    /// Who made the game.
    #[serde(skip_serializing_if = "is_default")]
    pub credits: String,
    /// The group that the catalogue lists it in, such as "Shogi".
    pub family: Option<String>,
    /// Lists it ahead of the other games.
    pub featured: bool,
    /// What PGN's `Variant` tag calls the game, each name with the options that it stands for.
    #[serde(skip_serializing_if = "is_default")]
    pub pgn_names: Ordered<Options>,
    /// A way of writing moves that players may type and choose to see, beside SAN.
    pub notation: Option<Notation>,
    /// The starting position, as a FEN. It also sets the board's size, from 3×3 to 12×10.
    pub start: Option<String>,
    /// What the sides are called, and how they are drawn.
    #[serde(skip_serializing_if = "is_default")]
    pub sides: Sides,
    /// The pieces, at most 32, each under its capital letter. A promoted form may be "+" and a
    /// letter.
    pub pieces: Ordered<Piece>,
    /// How the game ends, besides the loss of a royal piece.
    pub ends: Ends,
    /// The clocks that a table offers.
    #[serde(skip_serializing_if = "is_default")]
    pub clocks: Clocks,
    /// Lets the players choose their armies before the game.
    pub draft: Option<draft::Draft>,
    /// Lets accounts earn and unlock the pieces of the draft.
    pub collection: Option<draft::Collection>,
    /// Shows captured pieces in a box beside the board.
    pub captured_box: bool,
    /// Settings that a table may choose, at most 12, each under its name.
    #[serde(skip_serializing_if = "is_default")]
    pub options: Ordered<GameOption>,
    /// The rules page's own words, its examples, and the lesson.
    #[serde(skip_serializing_if = "is_default")]
    pub guide: guide::Guide,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Sides {
    /// The side with capital letters.
    #[serde(skip_serializing_if = "is_default")]
    pub white: SideLook,
    /// The side with small letters.
    #[serde(skip_serializing_if = "is_default")]
    pub black: SideLook,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SideLook {
    /// Its name as it stands inside a sentence, such as "the Horde".
    pub name: Option<String>,
    /// The colour of its pieces.
    pub shade: Option<Shade>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Piece {
    /// What it is called. The default is its letter.
    pub name: Option<String>,
    /// Its picture: one of the names in `web/icons.txt`. Without one, it is a lettered disc.
    pub icon: Option<String>,
    /// The letter that other programs write for it in a move, such as "H" for a promoted bishop.
    pub also_written: Option<String>,
    /// How it moves, in your words. The default is made from `moves`.
    pub description: Option<String>,
    /// A class that it belongs to. A draft's Supers are shared out by class.
    pub group: Option<String>,
    /// What it costs in a draft, and what capturing it earns.
    pub price: Option<u16>,
    /// Names for the pieces of this kind in `start`, from their owner's left. Each follows its
    /// piece.
    #[serde(skip_serializing_if = "is_default")]
    pub nicknames: Vec<String>,
    /// How it moves and captures, in Betza notation. "" is no move at all.
    pub moves: Option<String>,
    /// It cannot mate a bare king by itself, whatever it promotes to. `insufficient-material =
    /// "too-weak"` takes the file's word for that.
    pub minor: bool,
    /// The only side that has this piece.
    pub side: Option<Side>,
    /// Makes it the piece that its side must keep. A side has one at most.
    pub royal: Option<Royal>,
    /// It is a pawn: it can take en passant, and its moves can count as progress.
    pub pawn: bool,
    /// The squares from which a pawn may go two empty squares in one line: straight ahead if it can
    /// step that way, else diagonally.
    pub double_step: Option<PerSide<String>>,
    /// The squares from which its `i` moves may be made. The default is those of `double-step`.
    pub first_move_from: Option<PerSide<String>>,
    /// The only squares that it may move to or attack.
    pub confined_to: Option<PerSide<String>>,
}

/// How a royal piece loses the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Royal {
    /// It may not be left under attack, and checkmate loses.
    Checkmate,
    /// There is no check, and its capture loses.
    Capture,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Ends {
    /// A side with no pieces left loses.
    pub capture_all: bool,
    /// The result for a side that is checkmated. The default is a loss.
    pub checkmate: Option<Verdict>,
    /// The result for a side that has no legal move and is not in check. The default is a draw.
    #[serde(skip_serializing_if = "is_default")]
    pub stalemate: Verdict,
    /// The result of `stalemate` is for the side with fewer pieces, whichever cannot move. With
    /// equal numbers it is a draw.
    pub stalemate_counts_pieces: bool,
    /// The game ends when one position has occurred this many times.
    pub repetition: Option<u8>,
    /// Who wins when a position has occurred `repetition` times. The default is a draw.
    pub repetition_goes_to: Option<RepetitionWinner>,
    /// A side that gave check with each of its moves in a repetition loses.
    pub perpetual_check_loses: bool,
    /// Who wins instead of a draw by stalemate, repetition, no progress, passes or a full board.
    pub draws_go_to: Option<Tiebreak>,
    /// The game is drawn when nothing has happened for a while.
    pub no_progress: Option<NoProgress>,
    /// Which armies cannot win. The game is drawn when neither can, and so is a flag against one
    /// that cannot.
    pub insufficient_material: Option<Material>,
    /// The game is drawn when no Super is left and no piece could ever attack an enemy piece, even
    /// on an empty board.
    pub armies_cannot_meet: bool,
}

/// A result, for the side that it happens to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Verdict {
    #[default]
    Draw,
    Loss,
    Win,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct NoProgress {
    /// Moves by each side that draw the game. Without it, they are only counted.
    pub moves: Option<u16>,
    /// What starts the count again.
    pub reset_by: Vec<Progress>,
    /// The letters of the pieces that `pawn-move` is about. The default is those with
    /// `pawn = true`.
    pub pawns: Option<Vec<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Progress {
    Capture,
    /// A pawn's move, unless it could move straight back.
    PawnMove,
    Promotion,
    /// A piece is dropped.
    Drop,
}

/// Which armies count as unable to win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Material {
    /// A royal piece alone.
    BareRoyal,
    /// Those too, and the knights and bishops that cannot give mate in chess.
    Orthodox,
    // The two above lapse beside a rule that could make them wrong. The rest are taken as written,
    // once no piece can come from a hand.
    /// No piece that could ever get at the enemy's royal piece.
    NoAttacker,
    /// As `orthodox`, and also when all pieces but the royal ones are bound to one colour, or are a
    /// single `minor` piece.
    TooWeak,
    /// With explosions: a lone king, rook or bishop or two knights against a bare king, and bishops
    /// that can never meet.
    NoBlast,
    /// Where losing every piece wins: a bishop or a last knight that can never be captured.
    Uncapturable,
}

/// A game's own way of writing moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Notation {
    /// `P-76`, `Bx22+`, `S*34`: files and ranks are counted from the top right.
    Shogi,
    /// `C2=5`, `H8+7`: files are counted from each player's right.
    Xiangqi,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Clocks {
    /// Extra time for each player's first move, after which their clock runs.
    pub first_move: Option<draft::FirstMove>,
    /// The only clocks that two people may play online, such as "5+3" (minutes, and seconds more
    /// for each move), "10+3x30" (byoyomi: then 3 periods of 30 seconds) or "none". The default is any.
    #[serde(skip_serializing_if = "is_default")]
    pub offer: Vec<String>,
    /// The clock that a new table starts with.
    pub default: Option<String>,
}

/// A setting of the table: either `choices`, each a patch to the file, or a list that `limits`
/// one `side`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct GameOption {
    /// What the table's form calls it.
    pub title: Option<String>,
    /// The name of the choice that holds unless the table picks another.
    pub default: Option<String>,
    /// Each choice under its name, with the keys of this file that it changes.
    #[cfg_attr(test, schemars(with = "Ordered<serde_json::Map<String, serde_json::Value>>"))]
    #[serde(skip_serializing_if = "is_default")]
    pub choices: Ordered<toml::Table>,
    /// Instead of choices, the option is a list of letters, or `none`, that limits this.
    pub limits: Option<Limited>,
    /// The side that `limits` applies to.
    pub side: Option<Side>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Limited {
    /// The pieces that may be promoted to.
    Promotions,
    /// The pieces that keep a Super when a pawn promotes to them.
    Supers,
}

/// Who wins by repetition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum RepetitionWinner {
    /// The player whose move repeats the position.
    Repeater,
    /// The other player.
    Opponent,
    /// White, whoever repeats.
    White,
    /// Black, whoever repeats.
    Black,
}

/// Who wins a game that would be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Tiebreak {
    /// Always White.
    White,
    /// Always Black.
    Black,
    /// The side with more pieces on the board. With equal numbers it stays a draw.
    MorePieces,
}

/// How a side's pieces are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Shade {
    // Hidden from the tests, which would copy it into the reference of variant files.
    #[cfg_attr(not(test), doc = "As White's are in chess.")]
    Light,
    #[cfg_attr(not(test), doc = "As Black's are in chess.")]
    Dark,
}
