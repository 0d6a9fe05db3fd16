//! Positions away from a table: analysis, review and PGN.

use std::collections::BTreeMap;

use khagan_rules::view::MoveView;
use serde::{Deserialize, Serialize};

/// A position, as the moves that lead to it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(optional_fields))]
pub struct PositionQuery {
    /// A game's id. Give this or `table`.
    pub game: Option<String>,
    /// The text of a variant file, in place of `game`.
    pub source: Option<String>,
    pub options: Option<BTreeMap<String, String>>,
    /// A table, whose rules and options then hold. So do its start and moves, unless given here.
    pub table: Option<String>,
    pub fen: Option<String>,
    /// UCI or SAN. They may go on after a draw that leaves legal moves, and `0000` is a null move.
    pub moves: Option<Vec<String>>,
}

/// How good a position is for White.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Evaluation {
    /// The points that White can expect, from 0 to 1. Once the game is over, it is all there is.
    pub expects: f32,
    pub centipawns: Option<i32>,
    /// A forced win in this many moves, negative if it is Black's.
    pub mate: Option<i32>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BestLine {
    pub evaluation: Evaluation,
    pub moves: Vec<LineMove>,
}

/// A move in one of Zen's lines.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LineMove {
    #[serde(flatten)]
    pub view: MoveView,
    /// Its side made the move before it too.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub again: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AnalysisView {
    pub depth: u32,
    pub nodes: u64,
    /// The best first. None once the game is over.
    pub lines: Vec<BestLine>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Fault {
    Inaccuracy,
    Mistake,
    Blunder,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ReviewedMove {
    /// How many moves came before it.
    pub ply: u32,
    pub before: Evaluation,
    pub after: Evaluation,
    /// The expected points that it gave away.
    pub loss: f32,
    pub fault: Option<Fault>,
    /// It changed who has the upper hand.
    pub turning_point: bool,
    /// For a fault, the best play in its place.
    pub better: Vec<LineMove>,
    /// The id of the puzzle that it has become for its player, who asked for the review.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub missed_win: Option<String>,
}

/// A game with its variations and annotations.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameRecord {
    /// Without `moves`.
    pub start: PositionQuery,
    pub tags: Vec<(String, String)>,
    /// The comment before the first move.
    pub intro: String,
    /// `1-0`, `0-1` or `1/2-1/2`.
    pub result: Option<String>,
    /// Each comes after its parent. Of those with one parent, the first continues the line.
    pub moves: Vec<RecordedMove>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(optional_fields))]
pub struct RecordedMove {
    /// The index of the move that it follows. None for a first move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<u32>,
    pub uci: String,
    pub san: String,
    /// The move in the game's own notation, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub native: Option<String>,
    /// Its side made the move before it too.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub again: bool,
    /// The comment before the variation that it begins.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub intro: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comment: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nags: Option<Vec<u8>>,
    /// What its player's clock showed afterwards.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ms: Option<u64>,
}

/// What a PGN file held.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ImportedGames {
    pub games: Vec<GameRecord>,
    /// For each game that could not be read: which, where and why.
    pub errors: Vec<String>,
    /// The file goes on, past what the page takes at once.
    pub more: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ExportedGames {
    pub pgn: String,
}
