//! What checks, pins and an enemy copier leave to the pieces that are not royal.

use super::Node;
use crate::cpu::Cpu;
use crate::grid::Square;
use crate::movegen::attacks::{CAPTURE, suspects};
use crate::tables::Tables;
use crate::tables::lanes::MARKED;
use crate::word::Word;

#[derive(Clone, Copy)]
pub(super) struct Limits<W> {
    /// The squares that answer every check; all of them when there is none.
    pub evasions: W,
    /// The pieces with a further limit of their own.
    pub restricted: W,
    pinned: W,
    /// From the royal piece up to and including each pinner.
    pin_lines: W,
    copier: CopierLimits<W>,
}

/// A copier attacks with the power that the moving piece leaves it, so its masks differ by piece.
#[derive(Clone, Copy)]
struct CopierLimits<W> {
    square: W,
    /// From the royal piece up to and including the copier.
    line: W,
    must_capture: W,
    must_keep_line: W,
}

impl<W: Word> Limits<W> {
    pub const NONE: Self = Limits {
        evasions: W::ALL,
        restricted: W::ZERO,
        pinned: W::ZERO,
        pin_lines: W::ZERO,
        copier: CopierLimits {
            square: W::ZERO,
            line: W::ZERO,
            must_capture: W::ZERO,
            must_keep_line: W::ZERO,
        },
    };

    /// The squares on which the piece on `from` may end.
    #[inline(always)]
    pub fn of_piece(&self, tables: &Tables<W>, royal: W, from: Square) -> W {
        let mut allowed = self.evasions;
        if self.pinned.has(from) {
            allowed &= self.pin_lines & tables.geometry.ray(royal.first(), from);
        }
        if self.copier.must_capture.has(from) {
            allowed &= self.copier.square;
        } else if self.copier.must_keep_line.has(from) {
            allowed &= self.copier.line;
        }
        allowed
    }
}

impl<W: Word, C: Cpu, const WHITE: bool> Node<'_, W, C, WHITE> {
    #[inline(always)]
    pub(super) fn limits(self, royal: Square) -> Limits<W> {
        let (tables, position) = (self.tables, self.position);
        let mut limits = Limits::NONE;
        if tables.has_copiers {
            let in_range = tables.threats[!Self::SIDE][royal.index()].copier;
            for copier in (position.lanes[MARKED] & self.enemy & in_range).squares() {
                self.heed_copier(royal, copier, &mut limits.copier);
            }
        }
        for from in
            (suspects(tables, position, royal, !Self::SIDE) & !limits.copier.square).squares()
        {
            let reach = tables.reach(position.form_at(from), from);
            let between = tables.geometry.between(royal, from);
            let blockers = between & self.occupied;
            if reach.leaps[CAPTURE].has(royal) {
                limits.evasions &= W::bit(from);
            } else if !blockers.several() && reach.slides[CAPTURE].has(royal) {
                if blockers.any() {
                    limits.pinned |= blockers & self.own;
                    limits.pin_lines |= between | W::bit(from);
                } else {
                    limits.evasions &= between | W::bit(from);
                }
            }
        }
        limits.restricted =
            limits.pinned | limits.copier.must_capture | limits.copier.must_keep_line;
        limits
    }

    #[inline(always)]
    fn heed_copier(self, royal: Square, copier: Square, limits: &mut CopierLimits<W>) {
        let (tables, present) = (self.tables, self.position.form_at(copier));

        let between = tables.geometry.between(royal, copier);
        let blockers = between & self.occupied;
        let leaps = tables.threats[!Self::SIDE][royal.index()].leaping_copier.has(copier);
        if blockers.several() && !leaps || tables.powers(present).is_empty() {
            return;
        }
        let exposing = match (blockers.any(), blockers.several()) {
            (false, _) => W::ALL,
            (true, false) => blockers,
            (true, true) => W::ZERO,
        };
        (limits.square, limits.line) = (W::bit(copier), between | W::bit(copier));
        let mut bind = |movers: W, power| {
            let reach = tables.reach(power, copier);
            if reach.leaps[CAPTURE].has(royal) {
                limits.must_capture |= movers;
            } else if reach.slides[CAPTURE].has(royal) {
                limits.must_keep_line |= movers & exposing;
            }
        };
        // No pawn that moves in a set gives a power.
        bind(self.own & self.in_sets(), present);
        let reactions = &tables.reactions[present.index()];
        for mover in (self.own & !self.in_sets() & !W::bit(royal)).squares() {
            bind(W::bit(mover), reactions[self.position.form_at(mover).index()]);
        }
    }
}
