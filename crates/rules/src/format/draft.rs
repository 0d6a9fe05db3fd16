//! The keys of `[draft]` and `[collection]`.

use serde::{Deserialize, Serialize};

use super::Ordered;
use super::keys::is_default;
use crate::Side;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Draft {
    /// How long the players have to choose their armies.
    pub seconds: u16,
    /// The limits that a table may set on the price of the `priced` areas.
    pub price_limit: Option<PriceLimit>,
    /// Set-ups for a side whose `start` costs more than the table's limit. It gets the first that
    /// fits, or else the last with its dearest pieces traded down.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cheaper_starts: Vec<String>,
    /// The parts of the board that a player fills, each under a name.
    pub areas: Ordered<Area>,
    /// A second stage, in which the players give out Supers.
    pub supers: Option<Supers>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Area {
    /// What the page calls it.
    pub title: Option<String>,
    /// Whose area it is.
    pub side: Side,
    /// Its squares.
    pub squares: String,
    /// The letters of the pieces that may stand there.
    pub pieces: Vec<String>,
    /// Its pieces count toward the price limit.
    #[serde(default)]
    pub priced: bool,
    /// Squares may be emptied, down to this many pieces.
    pub fewest_pieces: Option<u8>,
    /// How many of its starting pieces may be replaced.
    pub most_replaced: Option<u8>,
    /// How many of the replacements may be of one kind.
    pub most_of_one_kind: Option<u8>,
    /// A part of it that is there only against a strong enemy.
    pub extra: Option<Extra>,
}

/// The part of an area that is there only against a strong enemy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Extra {
    /// What the page calls it.
    pub name: Option<String>,
    /// Its squares.
    pub squares: String,
    /// It is there when the enemy's army costs this much or more.
    pub when_enemy_spends: u16,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Supers {
    /// How long the players have to give them out.
    pub seconds: u16,
    /// Each says how many Supers may go to each `group` of pieces.
    pub mixes: Vec<Ordered<u8>>,
    /// For each `group`, how many pieces of one kind may hold a Super.
    #[serde(default, skip_serializing_if = "is_default")]
    pub most_of_one_kind: Ordered<u8>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Collection {
    /// The letters of the pieces that a new account owns.
    pub starts_with: Vec<String>,
    /// A player who does not own all of the default army is lent the last of `cheaper-starts` instead.
    #[serde(default)]
    pub lends_last_start: bool,
    /// Unlocking a piece or a Super costs its `price` times this.
    pub piece_costs_price_times: u16,
    /// One cost for unlocking any Super, whatever its `price`.
    pub super_costs: Option<u16>,
}

/// Time for a first move, after which the clock starts by itself.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct FirstMove {
    /// The seconds that every clock gives.
    pub seconds: u8,
    /// Seconds more for each minute of the clock.
    #[serde(default, skip_serializing_if = "is_default")]
    pub plus_per_minute: u8,
}

/// The price limits that a table may set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PriceLimit {
    /// The lowest limit.
    pub least: u16,
    /// The highest limit.
    pub most: u16,
    /// The limit unless the table sets another.
    pub default: u16,
}
