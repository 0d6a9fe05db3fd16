//! Which pieces a move chases. It is asked only when a position repeats.

use super::Chasing;
use crate::board::cpu::Portable;
use crate::board::geometry::Slide;
use crate::engine::hooks::Past;
use crate::engine::tables::lanes::ROYAL;
use crate::mechanisms::prelude::*;

/// The square that the move between two positions left, if any, and the one that it filled.
fn path<W: Word>(before: &Position<W>, after: &Position<W>) -> (W, W) {
    let (was, is) = (before.side(before.turn), after.side(before.turn));
    (was & !is, is & !was)
}

/// The pieces of either side whose leaving would open an attack on a side's royal piece.
fn screens<W: Word>(tables: &Tables<W>, position: &Position<W>, side: Side) -> W {
    let Some(royal) = position.royal(side) else { return W::ZERO };
    let attackers = |occupied| position.attackers(tables, royal, !side, occupied);
    let (all, checkers) = (position.occupied(), attackers(position.occupied()));
    W::of(all.squares().filter(|&at| (attackers(all ^ W::bit(at)) & !checkers).any()))
}

impl Chasing {
    /// Whether one piece was chased by each of the moves that were made so many plies ago.
    pub(super) fn chases_throughout<W: Word>(
        &self,
        tables: &Tables<W>,
        plies: impl Iterator<Item = usize>,
        past: Past<W>,
    ) -> bool {
        let mut quarry = W::ALL;
        for ago in plies {
            let (Some(after), Some(before)) = (past(ago), past(ago + 1)) else { break };
            quarry &= Chase::new(self, tables, &before, &after).victims();
            // Follow it back through its owner's move.
            let (from, to) = past(ago + 2).map_or((W::ZERO, W::ZERO), |it| path(&it, &before));
            if (quarry & to).any() {
                quarry = quarry ^ to | from;
            } else if !quarry.any() {
                return false;
            }
        }
        quarry.any()
    }
}

/// One move, as the side that has to answer it sees it.
struct Chase<'a, W: Word> {
    rule: &'a Chasing,
    tables: &'a Tables<W>,
    before: &'a Position<W>,
    after: &'a Position<W>,
    /// The side to move.
    side: Side,
    screens: W,
    /// Its pieces that protect nothing.
    pinned: W,
    /// Its pieces whose chase is forbidden.
    prey: W,
}

impl<'a, W: Word> Chase<'a, W> {
    fn new(
        rule: &'a Chasing,
        tables: &'a Tables<W>,
        before: &'a Position<W>,
        after: &'a Position<W>,
    ) -> Self {
        let (grid, side) = (tables.spec.grid, after.turn);
        let (own, screens) = (after.side(side) & !after.lanes[ROYAL], screens(tables, after, side));
        // Between royal pieces on one file, a side's only piece on that file cannot leave it.
        let file = Side::BOTH.map(|side| after.royal(side).map(|at| grid.file(at)));
        let on_file = W::of(own.squares().filter(|&at| file == [Some(grid.file(at)); 2]));
        let pinned = screens | on_file & W::all_if(!on_file.several() && tables.does(Does::FACE));
        let is_prey = |&at: &Square| {
            let form = after.form_at(at);
            !rule.exempt.has(tables.kind_of(form))
                || tables.kind(form).first_move_from[side].has(at)
        };
        let prey = W::of(own.squares().filter(is_prey));
        Chase { rule, tables, before, after, side, screens, pinned, prey }
    }

    fn attacks(&self, from: Square, occupied: W) -> W {
        let blocked = occupied | self.after.walls(self.tables);
        self.tables.capture_reach(self.after.form_at(from), from, blocked)
    }

    fn victims(&self) -> W {
        let (tables, after, all) = (self.tables, self.after, self.after.occupied());
        let (left, entered) = path(self.before, after);
        let chasers = after.side(!self.side) & !after.lanes[ROYAL];
        let mut victims = W::ZERO;
        for at in (chasers & !after.pieces_of(tables, chasers, self.rule.exempt)).squares() {
            let mut fresh = !self.attacks(at, self.before.occupied());
            if entered.has(at) {
                // Along the line that it came by, a slider attacked before.
                let slides = tables.info(after.form_at(at)).all_steps().any(|step| step.range > 1);
                let line = |from| tables.geometry.ray(from, at) | tables.geometry.ray(at, from);
                fresh |= !left.squares().next().filter(|_| slides).map_or(W::ZERO, line);
            }
            let targets = (self.attacks(at, all) & fresh & self.prey).squares();
            victims |= W::of(targets.filter(|&target| self.threatens(at, target)));
        }
        let new_screens = self.screens & !screens(tables, self.before, self.side);
        for at in new_screens.squares() {
            victims |= if after.side(self.side).has(at) {
                self.left_bare_by(at)
            } else {
                self.taken_with_check_by(at)
            };
        }
        victims
    }

    fn threatens(&self, from: Square, target: Square) -> bool {
        let (tables, after) = (self.tables, self.after);
        let [attacker, victim] = [from, target].map(|at| tables.kind_of(after.form_at(at)));
        let rest = after.occupied() ^ W::bit(from);
        let protectors = after.attackers(tables, target, self.side, rest) & !self.pinned;
        let would_face =
            |rival| tables.geometry.slide(Portable, Slide::Straight, rival, rest).has(target);
        let barred = after.royal(!self.side).is_some_and(would_face) && tables.does(Does::FACE);
        let is_exchange = attacker == victim
            && !self.pinned.has(target)
            && self.attacks(target, after.occupied()).has(from);
        self.rule.stronger[attacker].has(victim)
            || !is_exchange && !(protectors & !(after.lanes[ROYAL] & W::all_if(barred))).any()
    }

    /// The attacked pieces that one which has just been pinned seems to protect.
    fn left_bare_by(&self, pinned: Square) -> W {
        let (tables, after, all) = (self.tables, self.after, self.after.occupied());
        let free = !screens(tables, after, !self.side);
        let is_attacked =
            |&at: &Square| (after.attackers(tables, at, !self.side, all) & free).any();
        W::of((self.attacks(pinned, all) & self.prey).squares().filter(is_attacked))
    }

    /// The pieces that one could capture while it uncovers a check, and not be taken by the royal piece.
    fn taken_with_check_by(&self, screen: Square) -> W {
        let (tables, after, all) = (self.tables, self.after, self.after.occupied());
        let Some(royal) = after.royal(self.side) else { return W::ZERO };
        let rest = all ^ W::bit(screen) ^ W::bit(royal);
        let is_lost = |&at: &Square| {
            !self.attacks(royal, all).has(at) || after.attackers(tables, at, !self.side, rest).any()
        };
        W::of((self.attacks(screen, all) & after.side(self.side)).squares().filter(is_lost))
    }
}
