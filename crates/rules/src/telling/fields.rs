//! The fields of a FEN that mechanisms read and write.

use std::collections::BTreeMap;

use crate::board::grid::{Grid, Region, Square};
use crate::board::phrases::excerpt;
use crate::board::word::Word;

/// Why a FEN was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("bad FEN, in its {field} field: {message}")]
#[non_exhaustive]
pub struct FenError {
    /// The field at fault, such as `board`, `side to move` or `castling`.
    pub field: &'static str,
    /// What is wrong with it.
    pub message: String,
}

pub(crate) fn in_field(field: &'static str) -> impl Fn(String) -> FenError {
    move |message| FenError { field, message }
}

#[derive(Default)]
pub(crate) struct Fields {
    /// What stands in brackets after the board. A reader takes it.
    pub reserve: Option<String>,
    /// These two are empty for `-`.
    pub castling: String,
    pub en_passant: String,
    /// Such as `3+3`, before the halfmove clock, or `+1+0` after the move number. A reader takes it.
    pub counts: Option<String>,
    /// A number in the en passant field, with the one after it. A reader takes them.
    pub counting: Option<[u16; 2]>,
    /// The squares written `*` that the game's start has open. A reader takes them.
    pub walls: Region,
    /// The `key=value` fields at the end.
    pub named: BTreeMap<&'static str, String>,
    pub move_number: u32,
    /// The FEN is given now and can be mended, so what cannot be used is refused.
    pub strict: bool,
}

/// Such as `a1,b3`.
pub(crate) fn read_squares<W: Word>(grid: Grid, text: &str) -> Result<W, String> {
    text.split(',').filter(|_| !text.is_empty()).try_fold(W::ZERO, |set, name| {
        match grid.parse(name) {
            Some(square) => Ok(set | W::bit(square)),
            None => {
                Err(format!("found `{}`: expected a square from {}", excerpt(name), grid.extent()))
            }
        }
    })
}

pub(crate) fn write_squares(grid: Grid, squares: impl Iterator<Item = Square>) -> String {
    squares.map(|square| grid.name(square)).collect::<Vec<_>>().join(",")
}
