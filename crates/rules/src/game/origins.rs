//! Follows each piece from where it entered the game.

use crate::grid::Square;
use crate::movegen::castling;
use crate::moves::{Manner, Move};
use crate::position::Position;
use crate::tables::Tables;
use crate::word::Word;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    /// Its square in the game's first position.
    Square(Square),
    /// The ply of its drop.
    Drop(u32),
}

/// For each square, the origin of the piece on it. An empty square's entry means nothing.
pub(super) fn origins<W: Word>(tables: &Tables<W>, moves: &[Move]) -> [Origin; 128] {
    let mut all = std::array::from_fn(|index| Origin::Square(Square(index as u8)));
    for (ply, &played) in (1..).zip(moves) {
        let (from, to) = (played.from().index(), played.to().index());
        match played.manner() {
            Manner::Pass => {}
            Manner::Drop => all[to] = Origin::Drop(ply),
            Manner::Swap => all.swap(from, to),
            Manner::Castle => {
                let route = castling::route(tables, played.from(), played.to());
                (all[route.king_to.index()], all[route.rook_to.index()]) = (all[from], all[to]);
            }
            _ => all[to] = all[from],
        }
    }
    all
}

/// The nickname of the piece that began on `home`. They are given out from their owner's left.
pub(super) fn nickname<'a, W: Word>(
    tables: &'a Tables<W>,
    first: &Position<W>,
    home: Square,
) -> Option<&'a String> {
    let (spec, form) = (&tables.spec, first.form_at(home));
    let (side, kind) = (tables.side_of(form), tables.kind_of(form));
    let names = Some(&spec.kinds[kind].file.nicknames).filter(|names| !names.is_empty())?;
    let mut homes: Vec<Square> = (spec.start.iter())
        .filter(|placed| (placed.side, placed.kind) == (side, kind))
        .map(|placed| placed.square)
        .collect();
    homes.sort_by_key(|&home| i16::from(spec.grid.file(home)) * [1, -1][side]);
    names.get(homes.iter().position(|&other| other == home)?)
}
