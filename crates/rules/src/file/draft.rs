//! The keys of `[draft]` and `[collection]`.

use serde::Deserialize;

use super::Ordered;
use crate::Side;
use crate::draft::PriceLimit;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Draft {
    pub seconds: u16,
    pub price_limit: Option<PriceLimit>,
    /// Set-ups for a side whose `start` costs more than the table's limit.
    #[serde(default)]
    pub cheaper_starts: Vec<String>,
    pub areas: Ordered<Area>,
    pub supers: Option<Supers>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Area {
    pub title: Option<String>,
    pub side: Side,
    pub squares: String,
    pub pieces: Vec<String>,
    /// Its pieces count toward the price limit.
    #[serde(default)]
    pub priced: bool,
    /// Squares may be emptied, down to this many pieces.
    pub fewest_pieces: Option<u8>,
    pub most_replaced: Option<u8>,
    pub most_of_one_kind: Option<u8>,
    pub extra: Option<Extra>,
}

/// The part of an area that is there only against a strong enemy.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Extra {
    pub name: Option<String>,
    pub squares: String,
    pub when_enemy_spends: u16,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Supers {
    pub seconds: u16,
    /// Each says how many Supers may go to each `group` of pieces.
    pub mixes: Vec<Ordered<u8>>,
    #[serde(default)]
    pub most_of_one_kind: Ordered<u8>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Collection {
    pub starts_with: Vec<String>,
    pub piece_costs_price_times: u16,
    pub super_costs: Option<u16>,
}

/// Time for a first move, after which the clock starts by itself.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct FirstMove {
    pub seconds: u8,
    #[serde(default)]
    pub plus_per_minute: u8,
}
