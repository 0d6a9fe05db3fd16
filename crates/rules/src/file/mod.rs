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
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Description {
    /// The version of the file format. The only one is 1.
    pub format: Option<u32>,
    /// The id of a game from which this file inherits whatever it does not say.
    pub extends: Option<String>,
    /// The game's name. The default is its id.
    pub title: Option<String>,
    /// One line for its card on the home page.
    pub hook: String,
    /// The rules in about three lines, shown before a first game.
    pub summary: Vec<String>,
    /// Who made the game.
    pub credits: String,
    /// Lists it ahead of the other games.
    pub featured: bool,
    /// What PGN's `Variant` tag calls the game, each name with the options that it stands for.
    pub pgn_names: Ordered<crate::Options>,
    /// The starting position, as a FEN. It also sets the board's size, from 3×3 to 12×10.
    pub start: Option<String>,
    /// What the sides are called, and how they are drawn.
    pub sides: Sides,
    /// The pieces, at most 32, each under its capital letter. A promoted form may be "+" and a
    /// letter.
    pub pieces: Ordered<Piece>,
    /// The skipped squares on which a double step can be taken en passant. Without it, none can.
    pub en_passant: Option<PerSide<String>>,
    /// Lets the royal piece castle, where `start` gives the right.
    pub castling: Option<Castling>,
    /// Lets two pieces of one side change places, as a move.
    pub swap: Option<Swap>,
    /// When one piece on each side is all that is left, neither may return to a square that it has
    /// left, except to capture.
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
    /// How the game ends, besides the loss of a royal piece.
    pub ends: Ends,
    /// The clocks that a table offers.
    pub clocks: Clocks,
    /// Lets the players choose their armies before the game.
    pub draft: Option<draft::Draft>,
    /// Lets accounts earn and unlock the pieces of the draft.
    pub collection: Option<draft::Collection>,
    /// Shows captured pieces in a box beside the board.
    pub captured_box: bool,
    /// Settings that a table may choose, at most 12, each under its name.
    pub options: Ordered<GameOption>,
    /// The rules page's own words, its examples, and the lesson.
    pub guide: guide::Guide,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Sides {
    /// The side with capital letters.
    pub white: SideLook,
    /// The side with small letters.
    pub black: SideLook,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SideLook {
    /// Its name as it stands inside a sentence, such as "the Horde".
    pub name: Option<String>,
    /// The colour of its pieces.
    pub shade: Option<Shade>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Piece {
    /// What it is called. The default is its letter.
    pub name: Option<String>,
    /// Its picture: one of the names in `web/icons.txt`. Without one, it is a lettered disc.
    pub icon: Option<String>,
    /// How it moves, in your words. The default is made from `moves`.
    pub description: Option<String>,
    /// A class that it belongs to. A draft's Supers are shared out by class.
    pub group: Option<String>,
    /// What it costs in a draft, and what capturing it earns.
    pub price: Option<u16>,
    /// Names for the pieces of this kind in `start`, from their owner's left. Each follows its
    /// piece.
    pub nicknames: Vec<String>,
    /// How it moves and captures, in Betza notation. "" is no move at all.
    pub moves: Option<String>,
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
    /// Squares on which it may not be dropped, or end a move without promoting. It still attacks
    /// them.
    pub cannot_stop_on: Option<PerSide<String>>,
    /// A pawn that never captures en passant.
    pub no_en_passant: bool,
    /// What it turns into, and where.
    pub promotes: Option<Promotes>,
    /// Nothing may promote to this piece while its side has this many on the board.
    pub promotion_limit: Option<u8>,
    /// The squares on which it may be dropped, instead of those of `hands.drop-on`.
    pub drop_on: Option<PerSide<String>>,
    /// It may not be dropped on a file where its side already has this many.
    pub most_per_file: Option<u8>,
    /// A player who gives checkmate by dropping it loses the game.
    pub drop_mate_loses: bool,
    /// An extra move that a piece of this kind may hold, and make once. A FEN's `supers=` says
    /// which do.
    #[serde(rename = "super")]
    pub super_move: Option<Super>,
    /// It moves and captures as the last of certain pieces that the enemy moved. A side has one
    /// such piece at most.
    pub copies: Option<Copies>,
}

/// How a royal piece loses the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Royal {
    /// It may not be left under attack, and checkmate loses.
    Checkmate,
    /// There is no check, and its capture loses.
    Capture,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Promotes {
    /// The letters of the pieces that it may become.
    pub to: PerSide<Vec<String>>,
    /// The squares on which it promotes. The default is the last rank.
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
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Super {
    /// What the move is called.
    pub name: String,
    /// The move, in Betza notation. It may share no square with the piece's ordinary moves.
    pub moves: String,
    /// Its worth, from which a collection works out what unlocking it costs. By default its piece's.
    pub price: Option<u16>,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Copies {
    /// The letters of the pieces whose moves it takes on. Castling counts as the rook's move.
    pub enemy_pieces: Vec<String>,
    /// Moving onto this rank, counted from its own side, fixes its power for the rest of the game.
    pub locks_on_rank: Option<u8>,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Castling {
    /// The letter of the piece that takes the rook's part.
    pub with: String,
    /// The letters of further pieces that can take the rook's part.
    #[serde(default)]
    pub also_with: Vec<String>,
    /// The letter of the piece that takes the king's part, for a side with no royal piece.
    pub king: Option<String>,
    /// Where the king lands: towards the a-file, then away from it.
    pub king_files: Option<[String; 2]>,
    /// King and rook may start on any files, as in Chess960. UCI then names the rook's square.
    #[serde(default)]
    pub from_any_file: bool,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Swap {
    /// The two letters. The move is written from the first one's square.
    pub pieces: [String; 2],
    /// They may swap even while one of them is attacked.
    #[serde(default)]
    pub under_attack: bool,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Duel {
    /// The letters of the pieces that duel.
    pub pieces: Vec<String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Ends {
    /// A side with no pieces left loses.
    pub capture_all: bool,
    /// A side wins by bringing a piece to certain squares.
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
    /// The result for a side that has no legal move and is not in check. The default is a draw.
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

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Goal {
    /// The letters of the pieces that count.
    pub pieces: PerSide<Vec<String>>,
    /// The squares that they must reach.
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
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Verdict {
    #[default]
    Draw,
    Loss,
    Win,
}

#[derive(Clone, Debug, Deserialize)]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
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
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Material {
    /// A royal piece alone.
    BareRoyal,
    /// Those too, and the knights and bishops that cannot give mate in chess.
    Orthodox,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Clocks {
    /// Extra time for each player's first move, after which their clock runs.
    pub first_move: Option<draft::FirstMove>,
    /// The only clocks that two people may play online, such as "5+3" (minutes, and seconds more
    /// for each move) or "none". The default is any.
    pub offer: Vec<String>,
    /// The clock that a new table starts with.
    pub default: Option<String>,
}

/// A setting of the table: either `choices`, each a patch to the file, or a list that `limits`
/// one `side`.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct GameOption {
    /// What the table's form calls it.
    pub title: Option<String>,
    /// The name of the choice that holds unless the table picks another.
    pub default: Option<String>,
    /// Each choice under its name, with the keys of this file that it changes.
    #[cfg_attr(test, schemars(with = "Ordered<serde_json::Map<String, serde_json::Value>>"))]
    pub choices: Ordered<toml::Table>,
    /// Instead of choices, the option is a list of letters, or `none`, that limits this.
    pub limits: Option<Limited>,
    /// The side that `limits` applies to.
    pub side: Option<Side>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Limited {
    /// The pieces that may be promoted to.
    Promotions,
    /// The pieces that keep a Super when a pawn promotes to them.
    Supers,
}
