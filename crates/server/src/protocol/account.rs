//! People, their accounts and their records.

use serde::{Deserialize, Serialize};

use super::TableSummary;

/// Someone in a seat or in a list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Player {
    pub name: String,
    pub kind: PlayerKind,
    /// Members have one. At a table, it is the rating when they sat down.
    pub rating: Option<i32>,
    /// Zen has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub level: Option<super::ZenLevel>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum PlayerKind {
    Guest,
    Member,
    /// An account that a program plays.
    Bot,
    /// Zen.
    Computer,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Session {
    pub me: Player,
    /// What links for other people begin with. Without it, they use the page's own origin.
    pub address: Option<String>,
}

#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Credentials {
    pub name: String,
    pub password: String,
}

#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PasswordChange {
    pub old: String,
    pub new: String,
}

#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AccountDeletion {
    /// Empty for a guest.
    pub password: String,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NewToken {
    pub label: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct TokenInfo {
    pub id: String,
    pub label: String,
    pub created_at: i64,
    /// Only in the answer that makes the token.
    pub secret: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Profile {
    pub player: Player,
    pub created_at: i64,
    pub online: bool,
    pub records: Vec<Record>,
    pub strengths: Vec<Strength>,
    pub zen_wins: Vec<ZenWin>,
    /// What the viewer has chosen about them.
    pub relation: Option<Relation>,
    /// The newest games, 30 at most.
    pub games: Vec<TableSummary>,
}

/// A player's results in one game, against people and against Zen.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Record {
    pub game: String,
    pub wins: i64,
    pub draws: i64,
    pub losses: i64,
}

/// A player's Glicko-2 rating in one game. A newcomer's is 1500.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Strength {
    pub game: String,
    pub strength: i32,
    pub deviation: i32,
    /// It rests on too few games, or on games too long ago.
    pub provisional: bool,
    pub games: i64,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StrengthPoint {
    pub strength: i32,
    /// A date.
    pub at: i64,
}

/// A strength as a game has left it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StrengthChange {
    pub strength: i32,
    pub change: i32,
    pub provisional: bool,
}

/// The highest level that a player has beaten in one game, from its own start and with no take-back.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ZenWin {
    pub game: String,
    pub level: super::ZenLevel,
    pub table: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Relation {
    Follow,
    Block,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NewRelation {
    pub relation: Relation,
}

/// Those whom someone follows, the ones who are on first, and those whom they block.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct People {
    pub following: Vec<Followed>,
    pub blocked: Vec<Player>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Followed {
    pub player: Player,
    pub online: bool,
    /// The table of a game that they have open, and that anyone may watch.
    pub playing: Option<String>,
}
