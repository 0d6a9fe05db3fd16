//! The two players.

use std::ops::{Index, IndexMut, Not};

use serde::{Deserialize, Serialize};

/// A player. `White` is upper case in a FEN, whatever its game calls it and however it is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Side {
    // Hidden from the tests, which would copy it into the reference of variant files.
    #[cfg_attr(not(test), doc = "Starts on the first rank.")]
    White,
    #[cfg_attr(not(test), doc = "Starts on the last rank.")]
    Black,
}

impl Side {
    /// White, then Black, which is the order of every pair in this crate.
    pub const BOTH: [Side; 2] = [Side::White, Side::Black];

    /// `white` or `black`, as in variant files and messages.
    pub const fn key(self) -> &'static str {
        match self {
            Side::White => "white",
            Side::Black => "black",
        }
    }
}

impl Not for Side {
    type Output = Side;

    #[inline(always)]
    fn not(self) -> Side {
        match self {
            Side::White => Side::Black,
            Side::Black => Side::White,
        }
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;

    #[inline(always)]
    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    #[inline(always)]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}
