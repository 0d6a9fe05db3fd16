//! Games that players design.

use khagan_rules::guide::Guide;
use khagan_rules::sheet::{Edit, Sheet};
use khagan_rules::view::PositionView;
use serde::{Deserialize, Serialize};

use super::{Credit, Listing};

/// A variant file's text, and the edits to make to it first.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PreviewRequest {
    pub text: String,
    #[serde(default)]
    pub edits: Vec<Edit>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Preview {
    /// After the edits.
    pub text: String,
    /// What else the edits had to change or drop, as sentences.
    pub notes: Vec<String>,
    /// None if the text is too far from a variant file for forms.
    pub sheet: Option<Sheet>,
    /// Why the file is refused. It then has no `guide` or `start`.
    pub error: Option<Remark>,
    /// What is allowed, but is surely a slip.
    pub warnings: Vec<Remark>,
    pub guide: Option<Guide>,
    pub start: Option<PositionView>,
}

/// A sentence about a place in a file, counted from 1.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Remark {
    pub line: u32,
    pub column: u32,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, ts(optional_fields))]
pub struct NewDesign {
    pub text: String,
    /// Any random text, made once for each form. Sending the same one again gives the same design.
    pub key: Option<String>,
    /// It is only to be played: it is not listed, and the caller's next design replaces it.
    pub scratch: Option<bool>,
    /// In a change: the `updatedAt` of the design that the text was made from. If it has been saved
    /// since, the change is refused with `conflict`.
    pub version: Option<i64>,
    /// In a new design: the id of the one that it was made from, which is then credited.
    pub copy_of: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Design {
    /// It serves wherever a game's id does.
    pub id: String,
    pub title: String,
    pub text: String,
    pub updated_at: i64,
    /// Whether the caller may change it.
    pub yours: bool,
    /// Set while it is in the gallery.
    pub listing: Option<Listing>,
    pub credit: Option<Credit>,
    /// For its owner: why a moderator has taken it out of the gallery.
    pub taken_down: Option<String>,
}

/// How a short series of Zen against itself went. Shares run from 0 to 1.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Balance {
    pub games: u32,
    pub wins: [u32; 2],
    /// White's share of the points: the low end of its 95% interval, the share, and the high end.
    pub white_score: [f64; 3],
    pub median_moves: u32,
    /// Each way in which games ended, as a sentence, with their number.
    pub endings: Vec<(String, u32)>,
    /// A sentence, if Zen found that a side wins by force from the start.
    pub forced_win: Option<String>,
}

/// One section of Fairy-Stockfish's `variants.ini`. It has a `text` or a `refusal`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct IniGame {
    pub name: String,
    /// The line of the first key at fault, or else of its heading.
    pub line: u32,
    /// The same game as a variant file.
    pub text: Option<String>,
    /// Why no variant file says exactly the same.
    pub refusal: Option<String>,
}
