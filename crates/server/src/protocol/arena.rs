//! A club's events. Routes and types call each an arena, whatever its format.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{DraftSettings, NewDraft, Player, SeasonSummary, TableSummary};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum EventFormat {
    /// Whoever is free is paired, until the time is up.
    #[default]
    Arena,
    /// So many rounds, each between players on like scores.
    Swiss,
    /// Everyone meets everyone.
    RoundRobin,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, ts(optional_fields))]
pub struct NewArena {
    pub name: String,
    /// One of the site's games, or a saved one.
    pub game: String,
    /// `minutes+seconds`, or byoyomi such as `10+3x30`. An event of rounds may have days, as `3d`.
    pub clock: String,
    /// Without it, an arena.
    pub format: Option<EventFormat>,
    /// For an arena: how long people are paired for, from 1 to 720.
    pub minutes: Option<u32>,
    /// For a Swiss: from 1 to 30.
    pub rounds: Option<u32>,
    /// Between rounds, up to a week. Without it, 30.
    pub break_seconds: Option<u32>,
    /// Each pairing is of two games, with the sides swapped.
    pub two_games: Option<bool>,
    /// The date on which it starts by itself.
    pub starts_at: Option<i64>,
    pub options: Option<BTreeMap<String, String>>,
    /// Every piece is open, unless this asks for collections. Guests then cannot join.
    pub draft: Option<NewDraft>,
    /// Without it, games are rated if they can be.
    pub rated: Option<bool>,
    /// The code of one of the host's seasons.
    pub season: Option<String>,
    /// Any random text. Sending it again gives the same arena, with the new settings unless it has begun.
    pub key: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ArenaView {
    /// Six capitals and digits, read without regard to case.
    pub code: String,
    pub name: String,
    pub format: EventFormat,
    pub game: String,
    /// Set for a game from the workshop.
    pub title: Option<String>,
    pub clock: String,
    pub options: BTreeMap<String, String>,
    pub draft: Option<DraftSettings>,
    /// Games between two members are rated.
    pub rated: bool,
    pub two_games: bool,
    /// 0 in an event of rounds.
    pub minutes: u32,
    /// The last that has been paired.
    pub round: u32,
    /// 0 in an arena, and in a round robin until it begins.
    pub rounds: u32,
    pub starts_at: Option<i64>,
    pub created_at: i64,
    pub host: String,
    /// Their account is gone, so anyone may start it.
    pub host_has_left: bool,
    pub notice: String,
    pub season: Option<SeasonSummary>,
    pub phase: ArenaPhase,
    /// It is between two rounds.
    pub resting: bool,
    /// Until an arena's end, or until the next round.
    pub left_ms: i64,
    pub takes_newcomers: bool,
    pub cut_short: Option<CutShort>,
    /// Best first.
    pub standings: Vec<Standing>,
    /// The names of those whom the host has removed.
    pub removed: Vec<String>,
    /// Its games in progress.
    pub tables: Vec<TableSummary>,
}

/// An event in a list.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ArenaSummary {
    pub code: String,
    pub name: String,
    pub format: EventFormat,
    pub game: String,
    /// Set for a game from the workshop.
    pub title: Option<String>,
    pub clock: String,
    pub minutes: u32,
    pub phase: ArenaPhase,
    pub hosting: bool,
    pub starts_at: Option<i64>,
    pub created_at: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum ArenaPhase {
    /// People may join, and it has not yet started.
    Gathering,
    Running,
    /// Nobody else is paired. Games in progress still count.
    Over,
}

/// Why an event ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum CutShort {
    Host,
    /// Those who were left could not be paired within the rules.
    NoPairing,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Standing {
    /// From 1. Those who are level share one.
    pub place: u32,
    pub player: Player,
    /// Two for a win, one for a draw. A bye is a win.
    pub points: i64,
    /// Buchholz in a Swiss, Sonneborn–Berger in a round robin, and 0 in an arena.
    pub tie_break: i64,
    pub wins: i64,
    pub draws: i64,
    pub losses: i64,
    /// They have asked not to be paired, or have missed a first move.
    pub paused: bool,
    /// It gets no more games: the account is gone, or was a guest's that has joined another line's.
    pub closed: bool,
    /// The table at which they are playing.
    pub table: Option<String>,
    /// A game of theirs is paired, and has yet to begin.
    pub due: bool,
    /// They have this round's bye.
    pub bye: bool,
}

/// What only an event's host can do. Each can be sent twice with no harm.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "t", rename_all = "camelCase")]
pub enum HostOrder {
    /// Takes a player out of the standings, and keeps them from joining again.
    Remove {
        name: String,
    },
    Readmit {
        name: String,
    },
    /// To so many minutes or rounds in all.
    Extend {
        to: u32,
    },
    /// Ends the break after this round.
    NextRound {
        after: u32,
    },
    /// No further game begins.
    Finish,
    /// Changes what a finished game counts as in the standings.
    Correct {
        game: String,
        outcome: GameScore,
    },
    /// An empty text takes the notice away.
    Notice {
        text: String,
    },
    /// Sets the date of the start, or leaves that to the host.
    Schedule {
        at: Option<i64>,
    },
    /// Puts it in one of the host's seasons, or in none.
    Season {
        code: Option<String>,
    },
}

/// Who gets a game's points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum GameScore {
    White,
    Black,
    Draw,
    /// Nobody.
    Void,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum PairingState {
    /// It has no table yet.
    Due,
    Playing,
    Played,
    /// It had a table, at which a player made no first move.
    Missed,
    /// A player was paused or gone, so it had no table.
    Forfeit,
    Bye,
    /// By a moderator.
    Annulled,
}

/// One game of an event.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EventGame {
    /// Its table's, if it has one.
    pub id: String,
    /// 0 in an arena.
    pub round: u32,
    pub white: Player,
    /// None in a bye.
    pub black: Option<Player>,
    pub state: PairingState,
    pub outcome: Option<GameScore>,
    /// What it was, if the host has corrected it.
    pub original: Option<GameScore>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EventGames {
    pub games: Vec<EventGame>,
    /// The `before` of an arena's next page.
    pub next: Option<String>,
}
