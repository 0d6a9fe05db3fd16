//! The pawns' structure, and those that have passed the enemy's.

use khagan_rules::engine::Word;

use super::army::Sides;
use super::families::{PASSER, PAWN_STEPS, RACE, STRONG_PAWNS, WEAK_PAWNS};
use super::terrain::{ahead, beyond};
use super::{Scene, Sink, count, has, roughly};
use crate::eval::geometry::advance;

impl<W: Word> Scene<'_, W> {
    #[inline(always)]
    pub(super) fn pawns(self, Sides { own, enemy }: Sides<W>, sink: &mut impl Sink) {
        let (terrain, first) = (&self.relations.terrain, self.relations.first_rows[own.side]);
        let (pawns, behind) = (own.pawns, beyond(!own.side, own.pawns));
        let isolated = pawns & !terrain.beside(pawns | own.spans | behind);
        let backward = pawns & !terrain.beside(pawns | own.spans) & !enemy.spans;
        let doubled = pawns & behind;
        sink.add(first + WEAK_PAWNS.row([count(isolated), count(doubled), count(backward)]));

        let (defended, abreast) = (pawns & own.by_pawns.attacks, pawns & terrain.beside(pawns));
        sink.add(first + STRONG_PAWNS.row([roughly(defended), roughly(abreast).saturating_sub(1)]));

        let guarded = own.all.attacks & W::all_if(!self.relations.must_capture[enemy.side]);
        let risky = enemy.by_pawns.attacks | enemy.all.attacks & !guarded;
        let steps = own.by_pawns.steps & !(self.position.occupied() | risky);
        let harried = terrain.beside(ahead(own.side, steps, 1)) & enemy.officers;
        sink.add(first + PAWN_STEPS.row([roughly(steps), count(harried)]));
    }

    #[inline(always)]
    pub(super) fn passers(self, Sides { own, enemy }: Sides<W>, sink: &mut impl Sink) {
        let (terrain, first) = (&self.relations.terrain, self.relations.first_rows[own.side]);
        let held_up = beyond(!own.side, own.pawns) | enemy.spans | terrain.beside(enemy.spans);
        let stops = ahead(own.side, own.pawns & !held_up, 1) & W::narrow(terrain.board);
        let supported = own.pawns & (own.by_pawns.attacks | terrain.beside(own.pawns));
        for at in stops.squares() {
            let to_go = advance(self.tables, enemy.side, at) as usize;
            let stop = match self.position.occupied().has(at) {
                false => has(enemy.all.attacks, at) * (2 - has(own.all.attacks, at)),
                true => 3 + has(enemy.pieces(), at),
            };
            sink.add(first + PASSER.row([to_go, stop, has(ahead(own.side, supported, 1), at)]));
            let (ours, theirs) = (own.king_square(), enemy.king_square());
            sink.add(first + RACE.row([to_go, terrain.gap(ours, at), terrain.gap(theirs, at)]));
        }
    }
}
