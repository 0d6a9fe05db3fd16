//! What a page or a terminal needs to show a game without knowing any rule.
//!
//! Squares are names such as `e4` or `j10`. Letters are upper case for both sides, and a special
//! form's begins with `+`. Pairs are White's, then Black's.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::board::side::Side;
use crate::engine::outcome::Outcome;
use crate::format::Options;
use crate::format::draft::PriceLimit;
pub use crate::format::look::{BoardStyle, Ink, Token};
pub use crate::format::{Notation, Shade};

/// What a list of games says of one. It is known without compiling the rules.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct GameCard {
    /// The name by which programs ask for it, such as `orda-mirror`.
    pub id: String,
    /// Its name as players see it.
    pub title: String,
    /// One line that makes someone want to play.
    pub hook: String,
    /// The group that it is listed in, such as `Shogi`.
    pub family: Option<String>,
    /// Listed ahead of the other games.
    pub featured: bool,
    /// A side sees only a part of the board.
    pub fog: bool,
    /// The players may choose their armies.
    pub drafts: bool,
    /// What PGN's `Variant` tag calls it under its default options.
    #[serde(skip)]
    #[cfg_attr(feature = "typescript", ts(skip))]
    pub pgn_names: Vec<String>,
}

/// How a board and its pieces are drawn.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Look {
    /// Checked squares, plain squares or lines.
    pub style: BoardStyle,
    /// Set if pieces are drawn as their characters, unless the player prefers pictures.
    pub token: Option<Token>,
    /// The colour of each side's characters.
    pub inks: [Ink; 2],
    /// A river runs across the middle.
    pub river: bool,
    /// The lowest and the highest corner of each rectangle that has its two diagonals drawn.
    pub palaces: Vec<[String; 2]>,
    /// The squares that are marked as a goal.
    pub hill: Vec<String>,
    /// Where each side's pieces promote.
    pub zones: [Vec<String>; 2],
    /// The first file lies next to the last.
    pub wraps: bool,
}

/// What a move places on a square, such as a duck.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct WallInfo {
    /// What sentences call it.
    pub name: String,
    /// A name in the game-icons family.
    pub icon: Option<String>,
}

/// A game as its file describes it, under one choice of options.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct GameInfo {
    /// The name by which programs ask for it, such as `orda-mirror`.
    pub id: String,
    /// Its name as players see it.
    pub title: String,
    /// One line that makes someone want to play.
    pub hook: String,
    /// The rules in about three lines, for a first game.
    pub summary: Vec<String>,
    /// Who made the game.
    pub credits: String,
    /// The group that it is listed in, such as `Shogi`.
    pub family: Option<String>,
    /// Listed ahead of the other games.
    pub featured: bool,
    /// The board's width.
    pub files: u8,
    /// The board's height.
    pub ranks: u8,
    /// How to draw the board and the pieces.
    pub look: Look,
    /// Its own way of writing moves.
    pub notation: Option<Notation>,
    /// Each table draws its own start.
    pub shuffles: bool,
    /// Set if moves place walls.
    pub wall: Option<WallInfo>,
    /// The usual first position, before any draft or shuffle.
    pub start_fen: String,
    /// The pieces of that position.
    pub start: Vec<PieceView>,
    /// The squares that no piece can enter or pass.
    pub walls: Vec<String>,
    /// Pieces can be held in hand.
    pub drops: bool,
    /// A player may sometimes pass.
    pub passes: bool,
    /// A side sees only a part of the board.
    pub fog: bool,
    /// A piece's first move may leave one from the hand on its square.
    pub gating: bool,
    /// How many moves a turn may have.
    pub moves_per_turn: u8,
    /// What White and Black are called, and how they are drawn.
    pub sides: [SideInfo; 2],
    /// Each kind of piece, once for both sides.
    pub pieces: Vec<PieceInfo>,
    /// What may be chosen before a game.
    pub options: Vec<OptionInfo>,
    /// The time controls that its file suggests.
    pub clocks: ClockInfo,
    /// Captured pieces go in a box beside the board.
    pub captured_box: bool,
    /// The titles of its lesson's tasks.
    pub tasks: Vec<String>,
    /// Set if armies are chosen before the game.
    pub draft: Option<DraftInfo>,
    /// How even the sides are. Of those that fit a table, the last counts.
    pub odds: Vec<Odds>,
}

/// How a game presents White or Black.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SideInfo {
    /// As it stands inside a sentence: `White`, `the Horde`, `Bold`.
    pub name: String,
    /// Whether its pieces are light or dark.
    pub shade: Shade,
}

/// A kind of piece, and how to show it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PieceInfo {
    /// Its letter in FEN and SAN, by which other views name it.
    pub letter: String,
    /// What sentences call it.
    pub name: String,
    /// A name in the game-icons family. Without one, the piece is a lettered disc.
    pub icon: Option<String>,
    /// What is written on it, for each side.
    pub characters: Option<[String; 2]>,
    /// The game is lost with it, by checkmate or by capture.
    pub royal: bool,
    /// How it moves and captures, in words.
    pub description: String,
    /// The class that it belongs to, such as `pawn-like` or `Admins`.
    pub group: Option<String>,
    /// What it costs in a draft.
    pub price: Option<u16>,
    /// The squares that it reaches, for drawing its moves.
    pub diagram: Vec<DiagramMark>,
    /// The extra move that a piece of this kind may hold and make once.
    #[serde(rename = "super")]
    pub super_move: Option<SuperInfo>,
    /// The letters of the pieces whose moves it can take on.
    pub copies: Vec<String>,
}

/// An extra move that a piece may hold, and make once.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SuperInfo {
    /// What sentences call it.
    pub name: String,
    /// The move, in words.
    pub description: String,
    /// The squares that it reaches.
    pub diagram: Vec<DiagramMark>,
}

/// A square that a piece reaches on an empty board, up to three files and ranks away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct DiagramMark {
    /// Files to its owner's right.
    pub right: i8,
    /// Ranks away from its owner.
    pub forward: i8,
    /// It may go there when the square is empty.
    pub moves: bool,
    /// It may capture there.
    pub captures: bool,
    /// The line goes on beyond the diagram.
    pub onward: bool,
}

/// Something that the players may choose before a game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct OptionInfo {
    /// Its key among a game's options.
    pub key: String,
    /// A label for it.
    pub title: String,
    /// The value that it has unless another is chosen.
    pub default: String,
    /// The values on offer. Empty for an option that takes a list of piece letters or `none`.
    pub choices: Vec<String>,
    /// The letters that such a list may hold.
    pub letters: Vec<String>,
}

/// Clocks are `minutes+seconds`, such as `5+3`, byoyomi such as `10+3x30`, or `none`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ClockInfo {
    /// The only clocks that two people may play online. Empty when any may be used.
    pub offer: Vec<String>,
    /// The one to suggest first.
    pub default: String,
}

/// One position of a game, with what led to it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PositionView {
    /// Moves played so far.
    pub ply: u32,
    /// The position as text, from which a new game can begin.
    pub fen: String,
    /// The side to move.
    pub turn: Side,
    /// Every piece on the board that the viewer may see.
    pub pieces: Vec<PieceView>,
    /// The letters of the pieces that each side has lost, in the order of their capture.
    pub lost: [Vec<String>; 2],
    /// The letters of the pieces that each side holds for dropping.
    pub hands: [Vec<String>; 2],
    /// The squares that the viewer may not see.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<Vec<String>>", optional))]
    pub hidden: Vec<String>,
    /// The walls that moves have placed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<Vec<String>>", optional))]
    pub walls: Vec<String>,
    /// Unset before the first move.
    pub last_move: Option<MoveView>,
    /// The squares of royal pieces in check.
    pub checks: Vec<String>,
    /// The squares that each side may not go back to in a duel.
    pub visited: [Vec<String>; 2],
    /// Every legal move; none once the game is over.
    pub moves: Vec<MoveView>,
    /// For each piece of the side that waits, the squares that it might reach on its next turn.
    pub premoves: BTreeMap<String, Vec<String>>,
    /// The line under the board: what the last move changed and what is on offer now.
    pub notes: Vec<Note>,
    /// What the move before the last one changed, for a player whom the reply left no time to read.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub recap: Option<Recap>,
    /// Pairs of the mover's own pieces: to put the first on the second is to try a swap or
    /// castling that is not legal now.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<Vec<[String; 2]>>", optional))]
    pub partners: Vec<[String; 2]>,
    /// For each piece of the side to move that has no legal move, why.
    pub stuck: BTreeMap<String, Note>,
    /// Set once the game is over.
    pub outcome: Option<Outcome>,
}

impl PositionView {
    pub(crate) fn empty(turn: Side) -> PositionView {
        PositionView {
            ply: 0,
            fen: String::new(),
            turn,
            pieces: Vec::new(),
            lost: Default::default(),
            hands: Default::default(),
            hidden: Vec::new(),
            walls: Vec::new(),
            last_move: None,
            checks: Vec::new(),
            visited: Default::default(),
            moves: Vec::new(),
            premoves: BTreeMap::new(),
            notes: Vec::new(),
            recap: None,
            partners: Vec::new(),
            stuck: BTreeMap::new(),
            outcome: None,
        }
    }

    /// Takes out what only this side knows of its own pieces.
    pub(crate) fn withhold(&mut self, side: Side) {
        self.hands[side].clear();
        self.visited[side].clear();
        for piece in self.pieces.iter_mut().filter(|piece| piece.side == side) {
            (piece.origin, piece.nickname) = (None, None);
        }
    }
}

/// A piece on the board.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PieceView {
    /// Where it stands.
    pub square: String,
    /// Its owner.
    pub side: Side,
    /// Which of the game's `pieces` it is.
    pub letter: String,
    /// Tells one piece from another throughout a game: its square in the first position, or `@`
    /// and the ply of its drop. Left out while it is the same as `square`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub origin: Option<String>,
    /// The name that the game gives to this one piece.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub nickname: Option<String>,
    /// Set for a piece that copies others.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub power: Option<PowerView>,
    /// It holds its Super, unspent.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<bool>", optional))]
    pub has_super: bool,
}

impl PieceView {
    pub(crate) fn plain(square: String, side: Side, letter: String) -> PieceView {
        PieceView {
            square,
            side,
            letter,
            origin: None,
            nickname: None,
            power: None,
            has_super: false,
        }
    }
}

/// The state of a copying piece: dormant (no letter), active or locked.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PowerView {
    /// The piece that it moves as now.
    pub letter: Option<String>,
    /// It keeps this power, whatever is played.
    pub locked: bool,
}

/// A move, as text and as squares to draw.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct MoveView {
    /// As programs write it, such as `g1f3`.
    pub uci: String,
    /// As people write it, such as `Nf3`.
    pub san: String,
    /// A square, or for a drop the piece's letter and `@`.
    pub from: String,
    /// The square that a player would put the piece on.
    pub to: String,
    /// The mark to draw it with.
    pub kind: MoveMark,
    /// It takes an enemy piece.
    pub capture: bool,
    /// The letter of the piece that it promotes to, is dropped as, or leaves behind.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub promotion: Option<String>,
    /// The move in the game's own [`Notation`].
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub native: Option<String>,
    /// In a list of legal moves, the squares on one of which it must go on to place a wall: `uci`
    /// and `san` then lack that square at their ends. In a move that was played, its wall.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<Vec<String>>", optional))]
    pub walls: Vec<String>,
    /// Why it loses at once, though it looks like a win. A page asks before it plays it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub warning: Option<String>,
}

/// The moves that are drawn with a mark of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum MoveMark {
    /// It needs no mark.
    Plain,
    /// The king moves together with a rook.
    Castle,
    /// It takes a piece that has just stepped past its second square.
    EnPassant,
    /// Two pieces of one side change places.
    Swap,
    /// It spends the piece's Super.
    Super,
    /// It locks a copying piece's power.
    Lock,
    /// It brings a piece from the hand onto the board.
    Drop,
    /// It leaves a piece from the hand on its first square.
    Gate,
    /// Its two squares are the same, and nothing moves.
    Pass,
}

/// An earlier move, and its news.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Recap {
    /// The move that it is about.
    pub san: String,
    /// What that move changed.
    pub text: String,
}

/// A sentence for the player, and what to draw with it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Note {
    /// Plain text, with no markup.
    pub text: String,
    /// Lines of attack, from the attacker to its target.
    pub lines: Vec<[String; 2]>,
    /// Other squares that the sentence is about.
    pub squares: Vec<String>,
}

impl Note {
    /// A sentence with nothing to draw.
    pub fn new(text: String) -> Note {
        Note { text, ..Note::default() }
    }
}

/// A game's draft, as its file describes it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct DraftInfo {
    /// How long the players have to choose their armies.
    pub seconds: u16,
    /// Set if Supers are given out after the armies are chosen.
    pub supers_seconds: Option<u16>,
    /// Set if a table chooses how much an army may cost.
    pub price_limit: Option<PriceLimit>,
    /// The sides that have anything to choose.
    pub sides: Vec<Side>,
    /// The sides that the price limit binds.
    pub priced: Vec<Side>,
    /// Accounts unlock its pieces with pawnpoints.
    pub collection: bool,
}

/// A measured balance, and the tables that it is true of.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Odds {
    /// Those that are not the defaults.
    pub options: Options,
    /// The lowest and the highest price limit.
    pub price_limits: Option<[u16; 2]>,
    /// It was measured between new accounts, which own few pieces.
    pub collection: bool,
    /// Unset if the sides are about even.
    pub harder: Option<Side>,
    /// The tables in words, or nothing for the usual one.
    pub when: String,
    /// The verdict and the score, in a sentence.
    pub text: String,
}

/// A section of a rules page.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Topic {
    /// Its heading.
    pub title: String,
    /// Its paragraphs.
    pub text: Vec<String>,
}

/// What a copying piece becomes, from each of its states, after each kind of enemy move.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PowerChart {
    /// The copying piece.
    pub letter: String,
    /// The side to draw it for.
    pub side: Side,
    /// The chart's columns.
    pub moves: Vec<ChartMove>,
    /// The chart's rows, the dormant state first.
    pub states: Vec<ChartState>,
}

/// A kind of enemy move, to which a copying piece may react.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ChartMove {
    /// The name of the piece that moves, or `Castling`.
    pub label: String,
    /// The piece to draw for it.
    pub letter: String,
}

/// One state of a copying piece, and where each kind of enemy move takes it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ChartState {
    /// Such as `Dormant`, `Rook` or `Locked Rook`.
    pub label: String,
    /// How to draw the piece in it.
    pub power: PowerView,
    /// For each of the chart's moves, the index of the state that follows, and why.
    pub results: Vec<(u32, String)>,
}
