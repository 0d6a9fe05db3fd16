//! The ways in which a board and its pieces can be drawn.

use serde::{Deserialize, Serialize};

/// How a board is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum BoardStyle {
    /// Light and dark squares.
    #[default]
    Checked,
    /// Squares of one colour.
    Plain,
    /// Pieces stand where lines cross.
    Lines,
}

/// What a piece's character is written on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Token {
    // Hidden from the tests, which would copy it into the reference of variant files.
    #[cfg_attr(not(test), doc = "It is round.")]
    Disc,
    /// It points away from its owner.
    Wedge,
}

/// The colour of a side's characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Ink {
    #[cfg_attr(not(test), doc = "The usual ink.")]
    #[default]
    Black,
    #[cfg_attr(not(test), doc = "As the first player has it in xiangqi.")]
    Red,
    #[cfg_attr(not(test), doc = "As the first player has it in janggi.")]
    Blue,
    #[cfg_attr(not(test), doc = "As some janggi sets have it in place of blue.")]
    Green,
}
