//! The keys of `[hands]`, and of the other rules that change what a move may do.

use serde::Deserialize;

use super::PerSide;

/// Pieces in hand, which a player may drop on an empty square instead of moving. Those held at
/// the start follow the board in `start`, in brackets: `…/RNBQKBNR[Nn] w …`.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Hands {
    /// A captured piece changes sides and goes to its captor's hand. A "+" form goes there as the
    /// piece that it came from.
    pub keep_captures: bool,
    /// The letter of the piece that any other promoted piece turns back into when it is captured.
    /// Without it, a promoted piece stays what it has become.
    pub demote_to: Option<String>,
    /// The letters of the pieces that each side can always drop, from a supply that never ends.
    pub endless: Vec<String>,
    /// The squares on which pieces may be dropped, unless a piece has its own `drop-on`. The
    /// default is anywhere.
    pub drop_on: Option<PerSide<String>>,
    /// What a dropped piece needs of the pieces around it.
    pub placing: Option<Placing>,
    /// While any of these squares is empty, drops go there, and `placing` does not apply.
    pub fill_first: Option<String>,
    /// A player who can drop a piece must do so.
    pub must_drop: bool,
    /// A drop may not give check.
    pub checks_forbidden: bool,
    /// A piece may also be dropped as its "+" form.
    pub drop_promoted: bool,
}

/// What a dropped piece needs of the pieces around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Placing {
    /// It stands on rank 1, or just above another piece.
    Stacked,
    /// It and another piece of its side close in a straight row of enemy pieces.
    Enclosing,
    /// It touches a piece of its own side, diagonally too.
    BesideOwn,
    /// No enemy piece is next to it on its rank or file.
    ClearOfEnemies,
}

/// When a player may pass. Two passes in a row end the game in a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Passing {
    /// Instead of any move, but not in check.
    Always,
    /// Only with no other legal move.
    WhenStuck,
}

/// Each capture also removes the capturing piece and every piece next to its square.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Explosions {
    /// The letters of the pieces that survive an explosion next to them.
    pub spare: Vec<String>,
}

/// Which enemy pieces change sides when a piece arrives on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Flips {
    /// Every straight row of them between it and another piece of its side.
    Enclosed,
    /// All that touch it, diagonally too.
    Neighbours,
    /// The same, but a dropped piece must also touch a piece of its own side.
    NeighboursWithSupport,
}
