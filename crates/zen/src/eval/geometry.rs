//! Distances on a board of any size.

use khagan_rules::Side;
use khagan_rules::engine::{Square, Tables, Word};

#[inline(always)]
pub(crate) fn file<W: Word>(square: Square) -> i32 {
    (square.index() % W::FILES) as i32
}

#[inline(always)]
pub(crate) fn rank<W: Word>(square: Square) -> i32 {
    (square.index() / W::FILES) as i32
}

/// The squares that are on the board.
pub(crate) fn squares<W: Word>(tables: &Tables<W>) -> impl Iterator<Item = Square> + use<W> {
    let (files, ranks) = (i32::from(tables.files()), i32::from(tables.ranks()));
    W::ALL.squares().filter(move |&square| file::<W>(square) < files && rank::<W>(square) < ranks)
}

/// Ranks from a side's own edge.
pub(crate) fn advance<W: Word>(tables: &Tables<W>, side: Side, square: Square) -> i32 {
    match side {
        Side::White => rank::<W>(square),
        Side::Black => i32::from(tables.ranks()) - 1 - rank::<W>(square),
    }
}

/// In orthogonal steps.
#[inline(always)]
pub(crate) fn distance<W: Word>(a: Square, b: Square) -> i32 {
    (file::<W>(a) - file::<W>(b)).abs() + (rank::<W>(a) - rank::<W>(b)).abs()
}

/// Files from the middle one or two.
#[inline(always)]
pub(crate) fn files_off_centre<W: Word>(tables: &Tables<W>, square: Square) -> i32 {
    (2 * file::<W>(square) + 1 - i32::from(tables.files())).abs() / 2
}

/// Orthogonal steps from the middle of the board: 0 to 6 on 8×8.
#[inline(always)]
pub(crate) fn off_centre<W: Word>(tables: &Tables<W>, square: Square) -> i32 {
    files_off_centre(tables, square)
        + (2 * rank::<W>(square) + 1 - i32::from(tables.ranks())).abs() / 2
}
