//! Reports, and what moderators do about them.

use serde::{Deserialize, Serialize};

use super::TableSummary;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum ReportReason {
    Abuse,
    Cheating,
    /// Losing on purpose, or letting the clock run.
    Unsporting,
    Name,
    Other,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NewReport {
    pub reason: ReportReason,
    pub text: String,
    /// A game of the reported player's.
    #[cfg_attr(test, ts(optional))]
    pub table: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub id: i64,
    pub by: String,
    pub subject: String,
    pub reason: ReportReason,
    pub text: String,
    pub table: Option<String>,
    pub closed: bool,
    pub created_at: i64,
}

/// A report with its evidence.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReportView {
    pub report: Report,
    pub table: Option<TableSummary>,
    /// Only if whoever reported played that game: nobody else can show its chat to a moderator.
    pub chat: Option<Vec<QuotedLine>>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct QuotedLine {
    pub by: String,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum ActKind {
    Mute,
    Unmute,
    Ban,
    Unban,
    Annul,
    CloseReport,
    TakeDown,
    AddModerator,
    RemoveModerator,
}

/// A line of the moderators' log.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct LoggedAct {
    pub id: i64,
    /// Null for `khagan admin`.
    pub by: Option<String>,
    pub kind: ActKind,
    /// The player, or null once they have left the site.
    pub subject: Option<String>,
    /// A mute's hours, an annulled table's id, a report's id, a design's title or a blocked name.
    pub target: String,
    pub note: String,
    pub created_at: i64,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NewSanction {
    #[serde(flatten)]
    pub sanction: Sanction,
    /// Why, for the log.
    pub note: String,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Sanction {
    Mute { hours: u32 },
    Unmute,
    Ban,
    Unban,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Annulment {
    /// The player on whose account they are annulled, who must have played them all. Without it, the
    /// log names each game's winner, or its White.
    #[cfg_attr(test, ts(optional))]
    pub player: Option<String>,
    pub tables: Vec<String>,
    pub note: String,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReportClosing {
    pub note: String,
}

/// What a moderator sees of a player, banned or not.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Conduct {
    pub name: String,
    pub banned: bool,
    pub moderator: bool,
    pub muted_until: Option<i64>,
    /// The newest 30 of each.
    pub reports: Vec<Report>,
    pub acts: Vec<LoggedAct>,
    pub games: Vec<TableSummary>,
}

/// What waits for a moderator.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Duties {
    /// Counted up to 100.
    pub open_reports: i64,
}
