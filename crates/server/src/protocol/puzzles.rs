//! Puzzles. A solution stays on the server until it has been found or asked for.

use std::collections::BTreeMap;

use khagan_rules::Side;
use khagan_rules::view::{PieceView, PositionView};
use serde::{Deserialize, Serialize};

/// One game's puzzles, as one solver stands with them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PuzzleOverview {
    pub count: u32,
    pub mining: Mining,
    pub standing: PuzzleStanding,
    pub daily: Option<PuzzleCard>,
    pub themes: Vec<ThemeProgress>,
    /// Those that are still to be solved first, and then the newest.
    pub missed_wins: Vec<PuzzleCard>,
    /// The latest first.
    pub recent: Vec<PuzzleResult>,
}

/// Whether the server is looking for more of a game's puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Mining {
    Searching,
    /// It has used this hour's time, or has too many other games to search.
    Resting,
    /// The game has all that it will get.
    Done,
    /// The host has turned it off.
    Off,
    /// The game is a design that is only being tried out.
    Unsaved,
    /// The game hides a part of the board.
    Impossible,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PuzzleStanding {
    /// On the scale of a puzzle's difficulty.
    pub level: i32,
    pub tried: u32,
    /// At the first try, with no help.
    pub solved: u32,
    /// The days in a row, up to today or yesterday, whose puzzle they have finished.
    pub streak: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PuzzleCard {
    pub id: String,
    pub turn: Side,
    pub pieces: Vec<PieceView>,
    pub walls: Vec<String>,
    /// They have played it to its end.
    pub done: bool,
    pub origin: Option<PuzzleOrigin>,
}

/// Where a win was missed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PuzzleOrigin {
    pub table: String,
    /// How many moves came before it.
    pub ply: u32,
    /// The SAN of the move that was made.
    pub played: String,
    /// The table's date.
    pub date: i64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PuzzleTheme {
    pub key: String,
    pub title: String,
    pub about: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ThemeProgress {
    #[serde(flatten)]
    pub theme: PuzzleTheme,
    pub count: u32,
    pub done: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PuzzleResult {
    pub id: String,
    pub outcome: PuzzleOutcome,
    /// What it did to their level.
    pub change: i32,
}

/// How the first try at a puzzle went. No later one counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum PuzzleOutcome {
    Solved,
    Failed,
    /// They took a hint, which leaves their level alone.
    Helped,
}

/// A puzzle to solve.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PuzzleView {
    pub id: String,
    pub options: BTreeMap<String, String>,
    pub position: PositionView,
    /// It is today's.
    pub daily: bool,
    pub origin: Option<PuzzleOrigin>,
    /// The theme that was asked for.
    pub theme: Option<PuzzleTheme>,
    pub standing: PuzzleStanding,
    /// Set if they have tried it before.
    pub result: Option<PuzzleResult>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PuzzleTry {
    /// The moves of the solution so far, with their replies.
    pub moves: Vec<String>,
    pub step: PuzzleStep,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "t", rename_all = "camelCase")]
pub enum PuzzleStep {
    Move { uci: String },
    Hint,
    Solution,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PuzzleAnswer {
    pub verdict: PuzzleVerdict,
    /// After the move and each reply, or after each move that was left of the solution.
    pub positions: Vec<PositionView>,
    /// Where the next move comes from: a square, or a piece in hand.
    pub hint: Option<String>,
    /// Once it is over.
    pub themes: Vec<PuzzleTheme>,
    pub difficulty: Option<u16>,
    pub standing: PuzzleStanding,
    pub result: Option<PuzzleResult>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum PuzzleVerdict {
    /// There is more to find.
    Right,
    Wrong,
    Solved,
    Hinted,
    Shown,
}
