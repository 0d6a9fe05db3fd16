//! Drops: a piece from the hand, onto an empty square.

use crate::file::Placing;
use crate::grid::Square;
use crate::moves::{Move, MoveList};
use crate::position::Position;
use crate::position::aftermath::{around, beside, enclosed};
use crate::spec::{KindId, KindSet};
use crate::tables::Tables;
use crate::word::Word;

/// Adds every drop on `allowed`, whatever becomes of the royal piece.
#[inline(never)]
pub(crate) fn add<W: Word>(
    tables: &Tables<W>,
    position: &Position<W>,
    allowed: W,
    moves: &mut MoveList,
) {
    let side = position.turn;
    let mut open = None;
    for (at, pocket) in tables.pockets.all.iter().enumerate() {
        if pocket.endless || position.in_pocket(tables, side, at) > 0 {
            let open = *open.get_or_insert_with(|| placeable(tables, position) & allowed);
            let open = open & !crowded_files(tables, position, pocket.kind);
            for &(form, region) in &pocket.drops[side] {
                (open & region).squares().for_each(|to| moves.push(Move::drop(form, to)));
            }
        }
    }
}

/// The empty squares that the pieces around them let a piece be dropped on.
pub(crate) fn placeable<W: Word>(tables: &Tables<W>, position: &Position<W>) -> W {
    let Some(hands) = &tables.spec.hands else { return W::ZERO };
    let empty = tables.open_squares & !position.occupied();
    let first = empty & W::narrow(hands.fill_first);
    let Some(placing) = hands.file.placing.filter(|_| !first.any()) else {
        return if first.any() { first } else { empty };
    };
    let (own, enemy) = (position.side(position.turn), position.side(!position.turn));
    let fits = |&at: &Square| match placing {
        Placing::Stacked => {
            tables.spec.grid.offset(at, 0, -1).is_none_or(|below| !empty.has(below))
        }
        Placing::Enclosing => enclosed(tables, at, own, enemy).any(),
        Placing::BesideOwn => (around(tables, at) & own).any(),
        Placing::ClearOfEnemies => !(beside(tables, at) & enemy).any(),
    };
    empty.squares().filter(fits).fold(W::ZERO, |set, at| set | W::bit(at))
}

/// The files that already hold as many of a kind as the side to move may have there.
pub(crate) fn crowded_files<W: Word>(
    tables: &Tables<W>,
    position: &Position<W>,
    kind: KindId,
) -> W {
    let Some(most) = tables.spec.kinds[kind].file.most_per_file else { return W::ZERO };
    let grid = tables.spec.grid;
    let pieces =
        position.pieces_of(tables, position.side(position.turn), KindSet::from_iter([kind]));
    let first_file = (0..grid.ranks).fold(W::ZERO, |set, rank| set | W::bit(grid.at(0, rank)));
    let files = (0..grid.files).map(|file| first_file << file.into());
    files
        .filter(|&file| (file & pieces).count() >= most.into())
        .fold(W::ZERO, |all, file| all | file)
}
