//! The designs that their owners have published.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum GalleryOrder {
    #[default]
    Newest,
    MostPlayed,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Gallery {
    pub designs: Vec<GalleryEntry>,
    /// The `before` of the next page.
    pub next: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GalleryEntry {
    /// It serves wherever a game's id does.
    pub id: String,
    pub title: String,
    pub listing: Listing,
    pub credit: Option<Credit>,
}

/// What the gallery says of a design.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Listing {
    pub author: String,
    /// Finished games in which both sides moved, but for those that its author played alone.
    pub plays: i64,
    /// The first time.
    pub published_at: i64,
}

/// The published design that another was copied from.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Credit {
    /// As it was when the copy was made.
    pub title: String,
    pub author: String,
    /// Set while it is in the gallery.
    pub id: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Publication {
    /// False takes it out of the gallery again.
    pub public: bool,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TakeDown {
    /// The reason, for its owner and for the log.
    pub note: String,
}
