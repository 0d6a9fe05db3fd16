//! En passant, the swap and drops: moves that few games or positions have.

use super::Node;
use crate::cpu::{Cpu, outline};
use crate::grid::Square;
use crate::movegen::attacks::{self, CAPTURE, QUIET};
use crate::movegen::drops;
use crate::movegen::sink::Sink;
use crate::moves::{Manner, Move};
use crate::position::Position;
use crate::tables::Tables;
use crate::tables::lanes::{MARKED, SINGLE};
use crate::word::Word;

#[inline(always)]
fn keeps_royal_safe<W: Word, C: Cpu>(
    cpu: C,
    tables: &Tables<W>,
    position: &Position<W>,
    candidate: Move,
) -> bool {
    let side = position.turn;
    !tables.has_check(side)
        || outline!(cpu, !position.after(tables, candidate).checkers(tables, side).any())
}

impl<W: Word, C: Cpu, const WHITE: bool> Node<'_, W, C, WHITE> {
    #[inline(always)]
    pub(super) fn en_passant_suspects(self) -> W {
        let origins = self.tables.threats[Self::SIDE][self.position.skipped.index()].en_passant;
        self.own & origins & (self.in_sets() | self.position.lanes[SINGLE])
    }

    /// The pawns that may take en passant, or `None` if one could also just walk to the square:
    /// that move must not be generated, which the sets cannot arrange.
    #[inline(always)]
    pub(super) fn en_passant_takers(self) -> Option<W> {
        let (tables, position, skipped) = (self.tables, self.position, self.position.skipped);
        let mut takers = W::ZERO;
        for from in self.en_passant_suspects().squares() {
            let form = position.form_at(from);
            let (reach, on_empty) = (
                attacks::reach(self.cpu, tables, form, from, self.occupied),
                tables.reach(form, from),
            );
            if !(reach[CAPTURE] & !on_empty.changes[CAPTURE]).has(skipped)
                || !tables.kind(form).takes_en_passant()
            {
                continue;
            }
            if (reach[QUIET] | on_empty.double_steps | tables.promotion_zone(form)).has(skipped) {
                return None;
            }
            if keeps_royal_safe(
                self.cpu,
                tables,
                position,
                Move::new(from, skipped, Manner::EnPassant),
            ) {
                takers |= W::bit(from);
            }
        }
        Some(takers)
    }

    #[inline(always)]
    pub(super) fn en_passant(self, takers: W, sink: &mut impl Sink) {
        if sink.wants_noisy() {
            for from in takers.squares() {
                sink.one(Move::new(from, self.position.skipped, Manner::EnPassant));
            }
        }
    }

    #[inline(always)]
    pub(super) fn swaps(self, sink: &mut impl Sink) {
        let (tables, position) = (self.tables, self.position);
        let marked = position.lanes[MARKED] & self.own;
        let Some(swap) = tables.spec.swap.filter(|_| marked.several()) else { return };
        let (mut leaders, mut partners) = (W::ZERO, W::ZERO);
        for square in marked.squares() {
            if swap.under_attack || !self.is_attacked(square) {
                let kind = tables.kind_of(position.form_at(square));
                leaders |= if kind == swap.kinds[0] { W::bit(square) } else { W::ZERO };
                partners |= if kind == swap.kinds[1] { W::bit(square) } else { W::ZERO };
            }
        }
        for from in leaders.squares() {
            for to in partners.squares() {
                let candidate = Move::new(from, to, Manner::Swap);
                if keeps_royal_safe(self.cpu, tables, position, candidate) {
                    sink.one(candidate);
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn drops(self, allowed: W, sink: &mut impl Sink) {
        sink.listed(|moves| drops::add(self.tables, self.position, allowed, moves));
    }

    #[inline(always)]
    fn is_attacked(self, square: Square) -> bool {
        attacks::attackers(self.tables, self.position, square, !Self::SIDE, self.occupied).any()
    }
}
