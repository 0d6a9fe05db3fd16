//! What the pieces attack, and where they can go.

use khagan_rules::engine::Word;

use super::army::{Army, Controls, Sides};
use super::families::{COLOURS, MOBILITY, SIEGE, SPACE, THREAT};
use super::{Scene, Sink, count, has, roughly};
use crate::eval::TIERS;

impl<W: Word> Scene<'_, W> {
    /// Returns the pieces that stand alone between one of them and the enemy king.
    #[inline(always)]
    pub(super) fn officers(
        self,
        Sides { own, enemy }: Sides<W>,
        lines_to_king: W,
        controls: &Controls,
        sink: &mut impl Sink,
    ) -> W {
        let (terrain, occupied) = (&self.relations.terrain, self.position.occupied());
        let king = enemy.king_square();
        let [ring, _] = terrain.near::<W>(king);
        // Where the enemy must capture, no defender deters it, and an offer is the real threat.
        let offers = enemy.all.attacks & W::all_if(self.relations.must_capture[enemy.side]);
        let unguarded = enemy.all.attacks & !own.twice | offers;
        let prey = enemy.officers | enemy.pawns & !enemy.all.attacks;
        let mut pinned = W::ZERO;
        for at in own.officers.squares() {
            let (control, traits) = (controls.get::<W>(at), self.traits(at));
            let first = traits.first_row as usize;
            let moves = control.steps & !occupied | control.attacks & enemy.pieces();
            let safe = moves & !(unguarded | enemy.outranked[usize::from(traits.tier) % TIERS]);
            let threats = count(control.attacks & prey | moves & offers);
            sink.add(first + MOBILITY.row([roughly(safe), threats, has(own.all.attacks, at)]));

            let [leaps, lines] = terrain.sources::<W>(king, self.position.form_at(at));
            let checks = leaps | lines & lines_to_king;
            let check = usize::from((checks & moves).any()) + usize::from((checks & safe).any());
            let mut aim = 0;
            if lines.has(at) {
                let between = self.tables.between(enemy.king.first(), at) & occupied;
                aim = 2 - usize::from(between.several());
                pinned |= between & W::all_if(!between.several());
            }
            let (pressure, distance) = (count(control.attacks & ring), terrain.gap(king, at) / 2);
            sink.add(first + SIEGE.row([aim, check, pressure, distance]));
        }
        pinned
    }

    /// The squares that a side holds, and the colours that it can reach.
    #[inline(always)]
    pub(super) fn ground(self, Sides { own, enemy }: Sides<W>, sink: &mut impl Sink) {
        let (first, empty) = (self.relations.first_rows[own.side], !self.position.occupied());
        let territory = own.all.attacks & !enemy.all.attacks & empty;
        let contested = own.all.steps & enemy.all.attacks & empty;
        sink.add(first + SPACE.row([count(territory) / 3, roughly(contested)]));

        let dark = W::narrow(self.relations.terrain.dark);
        let (ours, theirs) = (colours(own, dark), colours(enemy, dark));
        // A mirror may swap the colours, so only whether they are alike can count.
        let likeness = [[0, 1, 1, 3], [0, 1, 2, 3], [0, 2, 1, 3], [0, 1, 1, 3]][ours][theirs];
        let hindering = count(own.pawns & [W::ZERO, dark, !dark, W::ZERO][ours]);
        sink.add(first + COLOURS.row([[0, 1, 1, 2][ours], likeness, hindering.div_ceil(2)]));
    }

    /// Both sides' pieces that are attacked.
    #[inline(always)]
    pub(super) fn threats(self, [white, black]: [&Army<W>; 2], pinned: W, sink: &mut impl Sink) {
        let victims = [white.pieces() & black.all.attacks, black.pieces() & white.all.attacks];
        let among = |whites: W, blacks: W| victims[0] & whites | victims[1] & blacks;
        let outranked = |tier: usize| among(black.outranked[tier], white.outranked[tier]);
        let (cheap, middling, dear) = (outranked(1), outranked(2), outranked(3));
        let defended = among(white.all.attacks, black.all.attacks);
        let twice = among(black.twice, white.twice);
        for at in (victims[0] | victims[1]).squares() {
            let tier = 3 - has(cheap, at) - has(middling, at) - has(dear, at);
            let row = THREAT.row([tier, has(defended, at), has(twice, at), has(pinned, at)]);
            sink.add(self.traits(at).first_row as usize + row);
        }
    }
}

/// One if an army has a piece that is bound to the dark squares, and two more for the light.
#[inline(always)]
fn colours<W: Word>(army: &Army<W>, dark: W) -> usize {
    usize::from((army.colour_bound & dark).any())
        + 2 * usize::from((army.colour_bound & !dark).any())
}
