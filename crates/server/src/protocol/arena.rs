//! Club nights.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Player, TableSummary};

#[derive(Clone, Debug, Deserialize, TS)]
#[non_exhaustive]
pub struct NewArena {
    pub name: String,
    pub game: String,
    /// `minutes+seconds`.
    pub clock: String,
    /// How long people are paired for, from 1 to 720.
    pub minutes: u32,
    /// Any random text. Sending the same one again gives the same arena.
    #[ts(optional)]
    pub key: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ArenaView {
    /// Six capitals and digits, read without regard to case.
    pub code: String,
    pub name: String,
    pub game: String,
    pub clock: String,
    pub minutes: u32,
    pub host: String,
    pub phase: ArenaPhase,
    pub left_ms: i64,
    /// Best first.
    pub standings: Vec<Standing>,
    /// Its games in progress.
    pub tables: Vec<TableSummary>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum ArenaPhase {
    /// People may join, and the host has not yet started it.
    Gathering,
    Running,
    /// Nobody else is paired. Games in progress still count.
    Over,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[non_exhaustive]
pub struct Standing {
    pub player: Player,
    /// Two for a win, one for a draw.
    pub points: i64,
    pub wins: i64,
    pub draws: i64,
    pub losses: i64,
    /// They have asked not to be paired.
    pub paused: bool,
    /// The table at which they are playing.
    pub table: Option<String>,
}
