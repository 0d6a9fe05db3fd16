//! Events that are added up.

use serde::{Deserialize, Serialize};

use super::{ArenaSummary, Player};

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(optional_fields))]
pub struct NewSeason {
    pub name: String,
    /// Any random text. Sending it again gives the same season, with the new name.
    pub key: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SeasonSummary {
    pub code: String,
    pub name: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SeasonView {
    pub code: String,
    pub name: String,
    pub host: String,
    pub hosting: bool,
    /// The earliest first.
    pub events: Vec<ArenaSummary>,
    /// Best first.
    pub standings: Vec<SeasonStanding>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct SeasonStanding {
    /// From 1. Those on equal points share one.
    pub place: u32,
    pub player: Player,
    pub points: i64,
    pub wins: i64,
    pub draws: i64,
    pub losses: i64,
    /// Their points in each of the season's events, or nothing where they have no result.
    pub by_event: Vec<Option<i64>>,
}
