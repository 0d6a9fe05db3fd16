//! Making and finding tables.

use std::collections::BTreeMap;
use std::sync::Arc;

use khagan_rules::Side;
use khagan_rules::view::{GameCard, Token};
use khagan_zen::Level;
use serde::{Deserialize, Serialize};

use super::{ArenaView, Offer, Phase, Player, Settings, TableResult};

/// One of the site's games in the list of them. Its `GameInfo` says the rest.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ListedGame {
    #[serde(flatten)]
    pub card: GameCard,
    /// A piece that tells it from the others.
    pub emblem: Option<Emblem>,
    /// It can be rated, as it is built in.
    pub rated: bool,
}

/// A piece as its game draws it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Emblem {
    Picture { icon: String },
    Written { token: Token, character: char },
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, ts(optional_fields))]
pub struct NewTable {
    pub game: String,
    /// A table of that game. The rules that it began with are played, whatever has become of their file.
    pub rules_of: Option<String>,
    pub opponent: Opponent,
    /// The creator's side. Without it, chance decides.
    pub side: Option<Side>,
    /// `minutes+seconds`, byoyomi such as `10+3x30`, days a move such as `3d`, or `none`. Without it,
    /// the game's default.
    pub clock: Option<String>,
    /// Without it, the game is rated if it can be.
    pub rated: Option<bool>,
    pub fen: Option<String>,
    pub options: Option<BTreeMap<String, String>>,
    pub draft: Option<super::NewDraft>,
    /// Any random text, made once for each form. Sending the same one again gives the same table.
    pub key: Option<String>,
    /// The keys of up to 8 earlier requests from the same form, whose answers never came. A table
    /// that one of them made is closed, unless another person has sat down at it.
    pub replaces: Option<Vec<String>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Opponent {
    /// An open table, shown in the lobby.
    #[default]
    Anyone,
    /// Takes a seat at an open table with these settings, or else opens one.
    Quick,
    /// Whoever is sent the link.
    Friend,
    /// A challenge by name.
    Named {
        name: String,
    },
    Zen {
        level: ZenLevel,
    },
    /// Two people at one screen.
    Local,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum ZenLevel {
    Calm,
    Casual,
    Steady,
    Keen,
    Sharp,
    Strong,
    Expert,
    Master,
}

impl ZenLevel {
    /// In the order of [`Level::ALL`].
    const ALL: [ZenLevel; Level::ALL.len()] = {
        use ZenLevel::*;
        [Calm, Casual, Steady, Keen, Sharp, Strong, Expert, Master]
    };

    pub(crate) fn from_number(number: u8) -> Option<ZenLevel> {
        ZenLevel::ALL.into_iter().find(|it| it.level().number() == number)
    }

    pub(crate) fn level(self) -> Level {
        Level::ALL[self as usize]
    }
}

/// The answer to making a table.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Created {
    pub id: String,
}

/// A table in a list.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct TableSummary {
    pub id: String,
    pub settings: Settings,
    pub phase: Phase,
    pub players: [Option<Player>; 2],
    /// The name of the person who is challenged.
    pub invited: Option<String>,
    /// The side to move, while the game is on.
    pub turn: Option<Side>,
    /// The turns that have been played, by both sides.
    pub ply: u32,
    /// Those that wait for an answer.
    pub offers: Vec<Offer>,
    pub result: Option<TableResult>,
    /// In one's own list, the date by which the next move of a game over days is due.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub due_at: Option<i64>,
    pub created_at: i64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Lobby {
    /// Tables with a free seat, the viewer's own among them.
    pub open: Vec<TableSummary>,
    /// Games to watch.
    pub playing: Vec<TableSummary>,
    /// How many people are connected.
    pub online: i64,
}

/// What concerns one person.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Mine {
    pub me: Player,
    /// Their open tables and games in progress.
    pub tables: Vec<TableSummary>,
    /// Challenges that wait for their answer.
    pub challenges: Vec<TableSummary>,
    /// Those of their latest finished games in which a rematch is on offer, by either player.
    pub rematches: Vec<TableSummary>,
    /// Set for a moderator.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub moderator: Option<super::Duties>,
    /// A date.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub muted_until: Option<i64>,
}

/// From the server on the site's socket. A list is sent on connecting and whenever it changes.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "t", rename_all = "camelCase")]
pub enum SiteMessage {
    Lobby(Lobby),
    Mine(Arc<Mine>),
    /// Sent on connecting, and whenever a change would not do.
    Arena(Box<ArenaView>),
    /// What has changed in the `ArenaView` since the last of these, or `arena`.
    ArenaChange {
        patch: super::patch::Patch,
    },
    /// In place of `mine`, when the caller is nobody, as after their session has ended.
    SignedOut,
    /// Sent every 5 seconds, so that silence means a lost connection.
    Beat,
}
