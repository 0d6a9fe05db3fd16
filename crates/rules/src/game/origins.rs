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

/// What the moves so far have left behind: where each piece came from, and which are lost.
/// [`Game::board_view`](super::Game::board_view) goes on from it, and so reads no move twice.
#[derive(Clone)]
pub struct Trail {
    ply: usize,
    /// For each square, the origin of the piece on it. An empty square's entry means nothing.
    pub(super) origins: [Origin; 128],
    pub(super) lost: [Vec<String>; 2],
}

impl Default for Trail {
    fn default() -> Trail {
        let origins = std::array::from_fn(|index| Origin::Square(Square(index as u8)));
        Trail { ply: 0, origins, lost: Default::default() }
    }
}

impl Trail {
    /// Takes in those of a game's moves that it has not seen.
    pub(super) fn follow<W: Word>(
        &mut self,
        tables: &Tables<W>,
        positions: &[Position<W>],
        moves: &[Move],
    ) {
        while let Some(&played) = moves.get(self.ply) {
            self.note_losses(tables, &positions[self.ply], &positions[self.ply + 1], played);
            self.ply += 1;
            let (all, from, to) = (&mut self.origins, played.from().index(), played.to().index());
            match played.manner() {
                Manner::Pass => {}
                Manner::Drop => all[to] = Origin::Drop(self.ply as u32),
                Manner::Swap => all.swap(from, to),
                Manner::Castle => {
                    let route = castling::route(tables, played.from(), played.to());
                    (all[route.king_to.index()], all[route.rook_to.index()]) = (all[from], all[to]);
                }
                _ => all[to] = all[from],
            }
        }
    }

    fn note_losses<W: Word>(
        &mut self,
        tables: &Tables<W>,
        before: &Position<W>,
        after: &Position<W>,
        played: Move,
    ) {
        let explodes = before.victim(played).is_some() && tables.spec.file.explosions.is_some();
        // After an explosion, every square that has been emptied held a piece that is lost.
        let gone = if explodes { before.occupied() & !after.occupied() } else { W::ZERO };
        let others = gone.squares().map(|square| before.form_at(square));
        for victim in others.chain((!explodes).then(|| before.victim(played))) {
            if victim.is_some() {
                self.lost[tables.side_of(victim)].push(tables.letter(victim).to_owned());
            }
        }
    }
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
