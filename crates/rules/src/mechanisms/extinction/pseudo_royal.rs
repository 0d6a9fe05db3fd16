//! Pieces that are royal only while their side cannot afford to lose one.

use super::{Extinction, Guarding};
use crate::engine::movegen::attacks::{self, CAPTURE};
use crate::engine::movegen::{castling, walk};
use crate::engine::spec::Pocket;
use crate::mechanisms::prelude::*;

#[derive(Clone, Copy)]
pub(super) struct Guarded<W> {
    /// The pieces that are royal now.
    pub last: W,
    /// All that could become so.
    all: W,
}

/// Next to one of `rivals`, a capture would blow up the captor's own royal piece.
#[inline(always)]
fn shelter<W: Word>(tables: &Tables<W>, rivals: W) -> W {
    if tables.does(Does::CLEAR_NEIGHBOURS) { tables.spec.shifts.around(rivals) } else { W::ZERO }
}

/// The kinds whose promotion can change who is royal, and for each side the squares from which it might.
pub(super) fn recruits(spec: &Spec, members: KindSet) -> (KindSet, [Region; 2]) {
    let (mut kinds, mut origins) = (KindSet::default(), [0; 2]);
    let joins = |&choice: &Form| {
        members.has(spec.identity(choice).kind) && !spec.kind(choice).is_special_form()
    };
    for form in spec.forms().filter(|&form| spec.info(form).promotions.iter().any(joins)) {
        kinds.add(KindSet::of(spec.identity(form).kind));
        origins[spec.identity(form).side] |= walk::promotion_origins(spec, spec.info(form));
    }
    (kinds, origins)
}

impl Extinction {
    #[inline(always)]
    pub(super) fn guarded<W: Word>(
        &self,
        tables: &Tables<W>,
        position: &Position<W>,
        side: Side,
    ) -> Guarded<W> {
        let mut guarded = Guarded { last: W::ZERO, all: W::ZERO };
        for &group in &self.groups {
            let members = position.pieces_of(tables, position.side(side), group);
            let is_few =
                !members.several() || self.down_to > 0 && members.count() <= self.down_to + 1;
            guarded = Guarded {
                last: guarded.last | members & W::all_if(is_few),
                all: guarded.all | members,
            };
        }
        guarded
    }

    fn is_together(&self) -> bool {
        self.keys.check == Some(Guarding::LastOrAll)
    }

    #[inline(always)]
    pub(super) fn in_danger<W: Word>(
        &self,
        tables: &Tables<W>,
        position: &Position<W>,
        side: Side,
        own: Guarded<W>,
        rivals: W,
    ) -> W {
        let shelter = shelter(tables, rivals);
        let attacked = |&at: &Square| {
            !shelter.has(at) && position.attackers(tables, at, !side, position.occupied()).any()
        };
        if self.is_together() && own.all.squares().all(|at| attacked(&at)) {
            return own.all;
        }
        W::of(own.last.squares().filter(attacked))
    }

    /// The square of a guarded piece that a move would blow up, or leave or lead under attack.
    pub(super) fn endangered_by<W: Word>(
        &self,
        tables: &Tables<W>,
        before: &Position<W>,
        tried: Move,
        after: &Position<W>,
    ) -> Option<Square> {
        let (side, base) = (before.turn, before.unladen(tables, tried));
        let (own, rivals) =
            (self.guarded(tables, before, side), self.guarded(tables, before, !side).last);
        if base.is(MoveKind::Castle) && own.last.has(base.from()) {
            let way = castling::route(tables, base.from(), base.to()).crossed | W::bit(base.from());
            let others = before.occupied() & !W::bit(base.from());
            // The wall that the move places already shields its way.
            let mut walled = *before;
            if let Some(walls) = &tables.spec.placed_walls {
                *walled.set_mut(walls.squares) = after.set(walls.squares);
            }
            let is_attacked = |&at: &Square| walled.attackers(tables, at, !side, others).any();
            if let Some(at) = (way & !shelter(tables, rivals)).squares().find(is_attacked) {
                return Some(at);
            }
        }
        let mut own = self.follow(tables, before, tried, own);
        if let Some(blown_up) = (own.last & !after.side(side)).squares().next() {
            return Some(blown_up);
        }
        // Blowing up an enemy's royal piece ends the game before any reply.
        own.last &= W::all_if(!(rivals & !after.occupied()).any());
        self.in_danger(tables, after, side, own, rivals).squares().next()
    }

    /// The squares on which a wall might bear on an attack on a guarded piece, once a move is made.
    pub(super) fn shields<W: Word>(
        &self,
        tables: &Tables<W>,
        before: &Position<W>,
        bare: Move,
        after: &Position<W>,
    ) -> W {
        let own = self.follow(tables, before, bare, self.guarded(tables, before, before.turn));
        let mut shields = W::all_if(bare.is(MoveKind::Castle));
        for at in (own.last | own.all & W::all_if(self.is_together())).squares() {
            shields |= W::all_if(attacks::routed_suspects(tables, after, at, !before.turn).any());
            for from in attacks::suspects(tables, after, at, !before.turn).squares() {
                let between = tables.geometry.between(at, from);
                shields |= between & W::all_if(!(between & after.occupied()).any());
            }
        }
        shields
    }

    /// Who is royal is settled before the move. Only a new piece or a pawn's promotion changes it.
    #[inline(always)]
    fn follow<W: Word>(
        &self,
        tables: &Tables<W>,
        before: &Position<W>,
        tried: Move,
        own: Guarded<W>,
    ) -> Guarded<W> {
        let base = before.unladen(tables, tried);
        let (from, to) = (base.from(), base.to());
        let [one, other] = match base.kind() {
            MoveKind::Castle => {
                let route = castling::route(tables, from, to);
                [(from, route.king_to), (to, route.rook_to)]
            }
            MoveKind::Special(_) => [(from, to), (to, from)],
            _ => [(from, to); 2],
        };
        let moved = |set: W| {
            let arrival = |(start, end)| W::bit(end) & W::all_if(set.has(start));
            set & !(W::bit(one.0) | W::bit(other.0)) | arrival(one) | arrival(other)
        };
        let (mut last, mut all) = (moved(own.last), moved(own.all));
        let turns_over = |form| tables.kind(form).is_special_form();
        let chosen = tried
            .promotion()
            .filter(|&form| !turns_over(form) && !turns_over(before.form_at(from)));
        let Some(new) = chosen.or(tried.entering()) else { return Guarded { last, all } };
        let at = W::bit(if chosen.is_some() { to } else { tried.from() });
        for &group in self.groups.iter().filter(|group| group.has(tables.kind_of(new))) {
            let members = before.pieces_of(tables, before.side(before.turn), group);
            let spare = chosen.is_some() && members.count() > self.down_to;
            last = if spare { last & !members } else { last | at };
            all |= at & W::all_if(chosen.is_some());
        }
        Guarded { last, all }
    }

    #[inline(always)]
    pub(super) fn guard<W: Word>(&self, filter: &mut Filter<W>) {
        let (tables, position, side) = (filter.tables, filter.position, filter.position.turn);
        let own = self.guarded(tables, position, side);
        let (recruits, origins) = self.recruits;
        filter.suspects |=
            position.pieces_of(tables, position.side(side) & W::narrow(origins[side]), recruits);
        if tables
            .spec
            .reserve
            .pockets
            .iter()
            .any(|pocket| position.holds(pocket) && self.enters_as_member(tables, pocket, side))
        {
            filter.doubtful_placements = W::ALL;
        }
        if tables.does(Does::CLEAR_NEIGHBOURS) {
            return self.guard_against_blasts(filter, own);
        }
        filter.guard_firmly(own.last);
        if self.is_together() && !own.last.any() && own.all.any() {
            // While one of them is safe, not all are attacked.
            let is_safe =
                |&at: &Square| !position.attackers(tables, at, !side, position.occupied()).any();
            filter.guard_loosely(own.all.squares().find(is_safe).unwrap_or(own.all.first()));
        }
    }

    fn enters_as_member<W: Word>(&self, tables: &Tables<W>, pocket: &Pocket, side: Side) -> bool {
        pocket.entries[side].iter().any(|&(form, _)| self.members.has(tables.kind_of(form)))
    }

    #[inline(always)]
    fn guard_against_blasts<W: Word>(&self, filter: &mut Filter<W>, own: Guarded<W>) {
        let (tables, position, shifts) =
            (filter.tables, filter.position, &filter.tables.spec.shifts);
        if self.is_together() {
            return filter.doubt_all();
        }
        let rivals = self.guarded(tables, position, !position.turn).last;
        let shelter = shifts.around(rivals);
        filter.guard_firmly(own.last & !shelter);
        let is_bound = filter.is_pinning();
        for at in own.last.squares() {
            filter.limit(at, !position.side(!position.turn));
            if ((tables.destinations(position.form_at(at), at) | W::bit(at)) & shelter).any() {
                filter.suspects |= W::bit(at);
            }
        }
        // A pinned piece may still win the game by a capture.
        let fragile = filter.exposed | own.last | rivals & W::all_if(is_bound);
        filter.doubtful[CAPTURE] |= fragile | shifts.around(fragile) | W::all_if(filter.is_check());
    }
}
