//! The two kinds of time.
//!
//! Dates are the system's. Everything that a player can lose by is in *site time*, which stands
//! still while the site is down and takes no notice of the system clock being set.

use std::time::{SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

/// Milliseconds: a length of time, or a moment in site time.
pub(crate) type Ms = i64;

pub(crate) const SECOND: Ms = 1000;
pub(crate) const MINUTE: Ms = 60 * SECOND;
pub(crate) const HOUR: Ms = 60 * MINUTE;
pub(crate) const DAY: Ms = 24 * HOUR;
/// Before anything happened, with room left for arithmetic.
pub(crate) const LONG_AGO: Ms = Ms::MIN / 4;

/// A stop in site time, which takes up no site time itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Outage {
    /// Counts from 1.
    pub number: u32,
    pub at: Ms,
}

/// Milliseconds since 1970.
pub(crate) fn date() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as i64)
}
