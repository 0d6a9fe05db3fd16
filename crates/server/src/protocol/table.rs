//! One table, from its first seat to its result.

use std::collections::BTreeMap;
use std::sync::Arc;

use khagan_rules::view::{GameInfo, MoveMark, MoveView, Note, PositionView};
use khagan_rules::{Ending, Side};
use serde::{Deserialize, Serialize};

use super::patch::Patch;
use super::{DraftChoice, DraftSettings, DraftView, Player, Problem, ZenLevel};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    pub game: String,
    /// Set for a game from the workshop, which no list of games names.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub title: Option<String>,
    pub kind: TableKind,
    /// `minutes+seconds`, byoyomi such as `10+3x30`, days a move such as `3d`, or `none`.
    pub clock: String,
    pub rated: bool,
    /// The start, when it is not the game's own. One that is drawn by lot is the game's own.
    pub fen: Option<String>,
    /// The options that differ from the game's defaults.
    pub options: BTreeMap<String, String>,
    /// The code of the arena that it is part of.
    pub arena: Option<String>,
    /// Set if armies are chosen before the game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub draft: Option<DraftSettings>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum TableKind {
    Lobby,
    Friend,
    Challenge,
    Arena,
    Zen,
    Local,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Phase {
    /// A seat is free.
    Open,
    Playing,
    Over,
}

/// A table as one viewer may see it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct TableView {
    pub id: String,
    /// The number of the table's last event.
    pub seq: u32,
    /// The number of the last event that changed the position. Moves and offers name it.
    pub step: u32,
    pub settings: Settings,
    pub phase: Phase,
    pub players: [Option<Player>; 2],
    pub invited: Option<String>,
    /// The viewer's seats: none for a spectator, both at one screen.
    pub you: Vec<Side>,
    pub start_fen: String,
    pub moves: Vec<PlayedMove>,
    pub clock: Option<ClockView>,
    /// Set while the table is `playing` but its armies or Supers are still being chosen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub draft: Option<DraftView>,
    pub offers: Vec<Offer>,
    /// The last offer that was turned down, by an answer or a move, until its maker moves.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub declined: Option<Offer>,
    /// What the viewer may do now, beside moving and answering offers.
    pub can: Vec<Action>,
    pub connected: [bool; 2],
    pub result: Option<TableResult>,
    /// The table of the rematch, once it is agreed.
    pub rematch: Option<String>,
    /// Only for two people who play each other.
    pub chat: Option<Chat>,
    pub created_at: i64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlayedMove {
    /// Empty for a move that the viewer may not see, whose `san` is `?`.
    pub uci: String,
    pub san: String,
    /// The move in the game's own notation, if it has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub native: Option<String>,
    /// Its player's `ClockView.ms` afterwards.
    pub ms: Option<i64>,
    /// Its side made the move before it too.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub again: bool,
}

/// The clocks at the moment of sending.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ClockView {
    /// All that each side has left before its flag falls, its periods of byoyomi included.
    pub ms: [i64; 2],
    pub running: Option<Side>,
    /// Time that passes before the running clock starts to fall.
    pub grace_ms: i64,
    pub initial_ms: i64,
    pub increment_ms: i64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub byoyomi: Option<Byoyomi>,
    /// Each turn has this many days, which is also `initial_ms`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub days: Option<u8>,
}

/// Periods that follow the main time. A turn that ends within one does not use it up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Byoyomi {
    pub periods: u8,
    pub period_ms: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Offer {
    pub kind: OfferKind,
    pub by: Side,
    /// The number of its event, which an answer names.
    pub seq: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum OfferKind {
    Draw,
    TakeBack,
    Rematch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Action {
    Join,
    Decline,
    SeatZen,
    CallOff,
    Resign,
    Claim,
    Draw,
    TakeBack,
    Rematch,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct TableResult {
    pub winner: Option<Side>,
    pub reason: Reason,
    /// The rule that ended it, when the reason is `board`.
    pub ending: Option<Ending>,
    /// A sentence that says who won and why.
    pub text: String,
    /// Set for a rated game.
    pub rating_change: Option<[i32; 2]>,
    /// The ratings after that change. Games stored by earlier releases have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub ratings: Option<[i32; 2]>,
    /// What each side has earned at a collection table.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub pawnpoints: Option<[u32; 2]>,
    /// The players' strengths in this game, after a rated one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub strengths: Option<[super::StrengthChange; 2]>,
    /// A moderator has taken the result back, and the game reads as called off.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub annulled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Reason {
    Board,
    Resignation,
    Time,
    Abandonment,
    Agreement,
    /// No result: the table was closed, or the game was called off before both had moved.
    CalledOff,
    /// No result: the challenge was turned down.
    Declined,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Chat {
    pub lines: Vec<ChatLine>,
    /// Who has turned it off. Nobody can write while either has.
    pub off: [bool; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ChatLine {
    pub by: Side,
    pub text: String,
}

/// From a client, on a table's socket or by POST. Sending one twice does it once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "t", rename_all = "camelCase")]
pub enum Command {
    /// `uci` may be SAN or the game's own notation too. `after` is the view's `step`.
    Move {
        uci: String,
        after: u32,
    },
    /// Zen takes back and plays again at once, and at one screen every offer is taken at once.
    Offer {
        kind: OfferKind,
        after: u32,
    },
    /// `offer` is the offer's `seq`.
    Answer {
        offer: u32,
        accept: bool,
    },
    /// At one screen, the side to move resigns.
    Resign,
    /// Closes one's open table, or calls the game off before both have moved.
    CallOff,
    /// Wins an untimed game whose opponent has not moved for 14 days.
    Claim,
    /// Takes the free seat, or accepts a challenge.
    Join,
    /// Turns a challenge down.
    Decline,
    /// Gives the free seat at one's own table to Zen.
    SeatZen {
        level: ZenLevel,
    },
    /// `key` is any number that is new for each line, so that a resent line shows once.
    Say {
        text: String,
        #[cfg_attr(test, ts(optional))]
        key: Option<u32>,
    },
    Chat {
        on: bool,
    },
    /// `side` is needed only at one screen.
    Draft {
        #[serde(flatten)]
        choice: DraftChoice,
        #[cfg_attr(test, ts(optional))]
        side: Option<Side>,
    },
}

/// A table with its present position.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(optional_fields))]
pub struct TableState {
    pub table: TableView,
    pub position: PositionView,
    /// In a socket's first state, and again if the table's options change.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub info: Option<GameInfo>,
}

/// What has changed at a table since the socket's last state or change.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(optional_fields))]
pub struct TableChange {
    /// The `seq` of the view that it applies to.
    pub after: u32,
    /// Of the `TableView`.
    pub table: Patch,
    /// Of the `PositionView`. It also empties `moves`, `premoves`, `partners` and `stuck`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<Arc<Patch>>,
    /// The new position's `moves`, for the player to move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Vec<ShortMove>>,
    /// Its `partners`, for the same player, if it has any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub partners: Option<Vec<[String; 2]>>,
    /// Its `premoves`, for the player who waits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub premoves: Option<BTreeMap<String, Vec<String>>>,
}

/// A `MoveView` as `uci`, `san`, `from`, `to`, `kind`, `capture` and `promotion`. A plain move that
/// neither captures nor promotes has only the first four. One with `native`, `walls` or `warning`
/// has those three too.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum ShortMove {
    Plain(String, String, String, String),
    Marked(String, String, String, String, MoveMark, bool, Option<String>),
    Whole(
        String,
        String,
        String,
        String,
        MoveMark,
        bool,
        Option<String>,
        Option<String>,
        Vec<String>,
        Option<String>,
    ),
}

impl From<MoveView> for ShortMove {
    fn from(view: MoveView) -> ShortMove {
        let MoveView {
            uci, san, from, to, kind, capture, promotion, native, walls, warning, ..
        } = view;
        match (kind, capture, &promotion) {
            _ if native.is_some() || !walls.is_empty() || warning.is_some() => ShortMove::Whole(
                uci, san, from, to, kind, capture, promotion, native, walls, warning,
            ),
            (MoveMark::Plain, false, None) => ShortMove::Plain(uci, san, from, to),
            _ => ShortMove::Marked(uci, san, from, to, kind, capture, promotion),
        }
    }
}

/// From the server on a table's socket.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "t", rename_all = "camelCase")]
pub enum TableMessage {
    /// Sent on connecting, and whenever a change would not do. It replaces all that came before.
    State(Box<TableState>),
    Change(Box<TableChange>),
    /// The socket's own command was refused and changed nothing.
    Refused {
        #[serde(flatten)]
        problem: Problem,
        /// For an illegal move, the reason with what to draw.
        note: Option<Note>,
        /// The server cannot save games, and the clocks stand still until the next state.
        halted: bool,
    },
    /// Sent at least every 5 seconds, so that silence means a lost connection.
    Beat,
}
