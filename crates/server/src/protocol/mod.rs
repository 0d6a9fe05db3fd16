//! What the page and the server say to each other. `docs/protocol.md` lists the routes.
//!
//! Pairs are White's, then Black's. Times are milliseconds, and dates count from 1970.

mod account;
mod arena;
#[cfg(test)]
pub mod client;
mod draft;
mod gallery;
mod lobby;
mod moderation;
pub mod patch;
mod puzzles;
mod season;
mod study;
mod table;
#[cfg(test)]
mod typescript;
mod workshop;

pub use account::*;
pub use arena::*;
pub use draft::*;
pub use gallery::*;
pub use lobby::*;
pub use moderation::*;
pub use puzzles::*;
pub use season::*;
pub use study::*;
pub use table::*;
pub use workshop::*;

use serde::{Deserialize, Serialize};

/// The body of every 4xx and 5xx answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Problem {
    /// A sentence to show.
    pub error: String,
    pub code: ProblemCode,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum ProblemCode {
    /// Malformed, or against the rules.
    Invalid,
    /// The request needs a session or an account.
    SignIn,
    Forbidden,
    NotFound,
    /// Things have moved on since the sender last looked.
    Conflict,
    TooLarge,
    RateLimited,
    /// The server is full, or its store is down. Trying again may work.
    Unavailable,
}
