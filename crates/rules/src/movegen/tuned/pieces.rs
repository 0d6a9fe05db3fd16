//! Leapers and sliders lane by lane, and the pieces that need more care one by one.

use super::{Node, Targets};
use crate::cpu::Cpu;
use crate::grid::Square;
use crate::movegen::attacks::{self, CAPTURE, QUIET};
use crate::movegen::sink::Sink;
use crate::moves::{Manner, Move};
use crate::position::midway;
use crate::tables::geometry::Slide;
use crate::tables::lanes::{DIAGONAL, LEAP, STRAIGHT};
use crate::word::Word;

impl<W: Word> Targets<W> {
    #[inline(always)]
    pub(super) fn among(self, reach: [W; 2]) -> W {
        reach[QUIET] & self.quiet | reach[CAPTURE] & self.capture
    }
}

impl<W: Word, C: Cpu, const WHITE: bool> Node<'_, W, C, WHITE> {
    #[inline(always)]
    pub(super) fn pieces(self, movers: W, targets: Targets<W>, sink: &mut impl Sink) {
        let (tables, position) = (self.tables, self.position);
        for from in (position.lanes[LEAP] & movers).squares() {
            sink.piece(from, targets.among(tables.reach(position.form_at(from), from).leaps));
        }
        self.sliders(Slide::Straight, position.lanes[STRAIGHT] & movers, targets, sink);
        self.sliders(Slide::Diagonal, position.lanes[DIAGONAL] & movers, targets, sink);
    }

    #[inline(always)]
    fn sliders(self, slide: Slide, movers: W, targets: Targets<W>, sink: &mut impl Sink) {
        for from in movers.squares() {
            let open = self.tables.geometry.slide(self.cpu, slide, from, self.occupied);
            let reach = self.tables.reach(self.position.form_at(from), from);
            sink.piece(from, open & targets.among(reach.slides));
        }
    }

    /// The Super moves of pawns whose ordinary moves come from their set.
    #[inline(always)]
    pub(super) fn pawn_supers(self, holders: W, targets: Targets<W>, sink: &mut impl Sink) {
        for from in holders.squares() {
            sink.piece(
                from,
                targets.among(self.tables.reach(self.position.form_at(from), from).changes),
            );
        }
    }

    /// Every move of one piece that ends in `allowed`, en passant aside.
    #[inline(always)]
    pub(super) fn single(self, from: Square, allowed: W, sink: &mut impl Sink) {
        let (tables, form) = (self.tables, self.position.form_at(from));
        let reach = attacks::reach(self.cpu, tables, form, from, self.occupied);
        let open = allowed & !self.occupied;
        let mut double_steps = W::ZERO;
        for to in (tables.reach(form, from).double_steps & open).squares() {
            double_steps |= if self.occupied.has(midway(from, to)) { W::ZERO } else { W::bit(to) };
        }
        let landings = Targets { quiet: open, capture: allowed & self.enemy }.among(reach);
        let (zone, wanted) = (tables.promotion_zone(form), self.targets(W::ALL, sink));
        sink.piece(from, landings & !(zone | double_steps) & (wanted.quiet | wanted.capture));
        for to in (double_steps & !zone & wanted.quiet).squares() {
            sink.one(Move::new(from, to, Manner::DoubleStep));
        }
        if sink.wants_noisy() {
            for to in ((landings | double_steps) & zone).squares() {
                let bare = Move::new(from, to, Manner::Plain);
                sink.promotions(bare, self.position.promotion_choices(tables, bare));
            }
        }
    }
}
