//! Pieces that are royal only while their side cannot afford to lose one.

use super::Position;
use super::aftermath::around;
use crate::Side;
use crate::file::Guarding;
use crate::grid::Square;
use crate::movegen::{castling, plain};
use crate::moves::{Manner, Move};
use crate::spec::{Extinction, KindSet};
use crate::tables::Tables;
use crate::word::Word;

fn rule<W: Word>(tables: &Tables<W>) -> Option<&Extinction> {
    tables.spec.wins.extinction.as_ref().filter(|rule| rule.check.is_some())
}

impl<W: Word> Position<W> {
    /// Those of `among` that are of some kinds.
    pub(crate) fn pieces_of(&self, tables: &Tables<W>, among: W, kinds: KindSet) -> W {
        if kinds == KindSet::ALL {
            return among;
        }
        let wanted = |&square: &Square| kinds.has(tables.kind_of(self.form_at(square)));
        among.squares().filter(wanted).fold(W::ZERO, |set, square| set | W::bit(square))
    }

    /// The pieces that are royal now, and all that could become so.
    fn guarded(&self, tables: &Tables<W>, rule: &Extinction, side: Side) -> (W, W) {
        rule.groups.iter().fold((W::ZERO, W::ZERO), |(last, all), &group| {
            let members = self.pieces_of(tables, self.side(side), group);
            (if members.count() <= rule.down_to + 1 { last | members } else { last }, all | members)
        })
    }

    /// Next to one of `rivals`, a capture would blow up the captor's own royal piece.
    fn is_endangered(
        &self,
        tables: &Tables<W>,
        at: Square,
        by: Side,
        rivals: W,
        occupied: W,
    ) -> bool {
        let sheltered =
            tables.spec.file.explosions.is_some() && (around(tables, at) & rivals).any();
        !sheltered && plain::attackers(tables, self, at, by, occupied).any()
    }

    fn in_danger(&self, tables: &Tables<W>, side: Side, (last, all): (W, W), rivals: W) -> W {
        let attacked =
            |&at: &Square| self.is_endangered(tables, at, !side, rivals, self.occupied());
        let together = rule(tables).is_some_and(|rule| rule.check == Some(Guarding::LastOrAll));
        if together && all.squares().all(|at| attacked(&at)) {
            return all;
        }
        last.squares().filter(attacked).fold(W::ZERO, |set, at| set | W::bit(at))
    }

    /// The guarded pieces of a side that are in check.
    pub(crate) fn checked_guards(&self, tables: &Tables<W>, side: Side) -> W {
        let Some(rule) = rule(tables) else { return W::ZERO };
        let (rivals, _) = self.guarded(tables, rule, !side);
        self.in_danger(tables, side, self.guarded(tables, rule, side), rivals)
    }

    #[inline(never)]
    pub(crate) fn guard_checkers(&self, tables: &Tables<W>, side: Side) -> W {
        let attackers = |at| plain::attackers(tables, self, at, !side, self.occupied());
        self.checked_guards(tables, side).squares().fold(W::ZERO, |all, at| all | attackers(at))
    }

    /// The square of a guarded piece that a move would blow up, or leave or lead under attack.
    pub(crate) fn endangered_by(
        &self,
        tables: &Tables<W>,
        tried: Move,
        after: &Self,
    ) -> Option<Square> {
        let (rule, side) = (rule(tables)?, self.turn);
        let (rivals, _) = self.guarded(tables, rule, !side);
        let (last, all) = self.guarded(tables, rule, side);
        let attacked_on_the_way = self.crossing(tables, tried, last).squares().find(|&at| {
            self.is_endangered(tables, at, !side, rivals, self.occupied() & !W::bit(tried.from()))
        });
        let (last, all) = self.carry(tables, rule, tried, (last, all));
        let blown_up = last & !after.side(side);
        if attacked_on_the_way.is_some() || blown_up.any() {
            return attacked_on_the_way.or(blown_up.squares().next());
        }
        // Blowing up an enemy's royal piece ends the game before any reply.
        let wins = (rivals & !after.occupied()).any();
        after
            .in_danger(tables, side, (if wins { W::ZERO } else { last }, all), rivals)
            .squares()
            .next()
    }

    /// The squares that a guarded piece starts on and crosses, if the move is its castling.
    fn crossing(&self, tables: &Tables<W>, tried: Move, guarded: W) -> W {
        match tried.is(Manner::Castle) && guarded.has(tried.from()) {
            true => {
                castling::route(tables, tried.from(), tried.to()).crossed | W::bit(tried.from())
            }
            false => W::ZERO,
        }
    }

    /// Who is royal is settled before the move. Only a drop or a pawn's promotion changes it.
    fn carry(&self, tables: &Tables<W>, rule: &Extinction, tried: Move, sets: (W, W)) -> (W, W) {
        let (from, to) = (tried.from(), tried.to());
        let paths = match tried.manner() {
            Manner::Castle => {
                let route = castling::route(tables, from, to);
                [(from, route.king_to), (to, route.rook_to)]
            }
            Manner::Swap => [(from, to), (to, from)],
            _ => [(from, to); 2],
        };
        let [mut last, mut all] = [sets.0, sets.1].map(|set| {
            let moved = paths.iter().filter(|(start, _)| set.has(*start));
            let stayed = moved.clone().fold(set, |set, &(start, _)| set & !W::bit(start));
            moved.fold(stayed, |set, &(_, end)| set | W::bit(end))
        });
        let turns_over = |form| tables.kind(form).is_special_form();
        let chosen =
            tried.promotion().filter(|&form| !turns_over(form) && !turns_over(self.form_at(from)));
        let Some(new) = chosen.or(tried.dropped()) else { return (last, all) };
        for &group in rule.groups.iter().filter(|group| group.has(tables.kind_of(new))) {
            let members = self.pieces_of(tables, self.side(self.turn), group);
            let spare = chosen.is_some() && members.count() > rule.down_to;
            last = if spare { last & !members } else { last | W::bit(to) };
            all |= if chosen.is_some() { W::bit(to) } else { W::ZERO };
        }
        (last, all)
    }
}
