//! Why a piece's own moves do not take it to a square.

use super::Scene;
use super::reason::Bar;
use crate::betza::{Mode, Stride, Way};
use crate::grid::Square;
use crate::movegen::walk;
use crate::moves::Manner;
use crate::word::Word;

impl<W: Word> Scene<'_, W> {
    /// For a move that is not legal whatever becomes of the royal piece.
    pub(super) fn obstacle(&self, from: Square, to: Square) -> Bar {
        let (position, form) = (self.position, self.position.form_at(from));
        let info = self.tables.info(form);
        let (mode, other_mode, mismatch) = match position.occupied().has(to) {
            true => (Mode::Capture, Mode::Quiet, Bar::OnlyMoves),
            false => (Mode::Quiet, Mode::Capture, Bar::OnlyCaptures),
        };
        let aimed = |mode| {
            (info.all_strides().filter(move |stride| stride.allows(mode)))
                .filter_map(|&stride| Some((stride, self.passed(stride, from, to)?)))
        };
        if self.is_dormant(from) {
            return Bar::Dormant;
        }
        if self.visited_in_reach(from).has(to) {
            return Bar::Visited;
        }
        if !self.tables.open_squares.has(to) {
            return Bar::Wall(to);
        }
        if self.tables.kind(form).allowed[position.turn] & to.bit() == 0 {
            return Bar::Confined;
        }
        (aimed(mode).find_map(|(stride, passed)| self.hindrance(stride, from, to, passed)))
            .or_else(|| self.double_step_bar(from, to))
            .or_else(|| self.en_passant_bar(from, to))
            .or_else(|| aimed(other_mode).next().map(|_| mismatch))
            .or_else(|| self.super_bar(from, to, mode))
            .unwrap_or(Bar::OutOfReach)
    }

    pub(super) fn is_dormant(&self, square: Square) -> bool {
        let form = self.position.form_at(square);
        !self.tables.kind(form).copies.is_empty() && self.tables.info(form).strides.is_empty()
    }

    /// The empty squares that only the duel keeps a piece from.
    pub(super) fn visited_in_reach(&self, from: Square) -> W {
        let position = self.position;
        self.tables.quiet_reach(position.form_at(from), from, position.occupied())
            & position.visited(self.tables, position.turn)
    }

    /// The squares that a stride lands on before `to`, if it leads there on an empty board.
    fn passed(&self, stride: Stride, from: Square, to: Square) -> Option<W> {
        let (files, ranks) = stride.vector(self.position.turn);
        let (mut at, mut passed) = (from, W::ZERO);
        for _ in 0..stride.range {
            at = self.tables.spec.grid.offset(at, files, ranks)?;
            if at == to {
                return Some(passed);
            }
            passed |= W::bit(at);
        }
        None
    }

    fn hindrance(&self, stride: Stride, from: Square, to: Square, passed: W) -> Option<Bar> {
        let (position, grid) = (self.position, self.tables.spec.grid);
        let kind = self.tables.kind(position.form_at(from));
        if stride.first_only && kind.first_move_from[position.turn] & from.bit() == 0 {
            return Some(Bar::FirstMoveOnly);
        }
        let in_order = |squares: W| {
            let mut met: Vec<Square> = (squares & position.occupied()).squares().collect();
            met.sort_by_key(|square| square.0.abs_diff(from.0));
            met
        };
        let (files, ranks) = stride.vector(position.turn);
        let path =
            if stride.way == Way::Lame { walk::legs(grid, from, files, ranks) } else { passed };
        if let Some(wall) = (path & !self.tables.open_squares).squares().next() {
            return Some(Bar::Wall(wall));
        }
        match (stride.way, &in_order(passed)[..]) {
            (Way::Open, met) => met.first().copied().map(Bar::Blocked),
            (Way::Lame, _) => in_order(path).first().copied().map(Bar::LegBlocked),
            (_, []) => Some(Bar::NoHurdle),
            (Way::ShortHop, &[hurdle, ..]) => {
                let lands_next = self.passed(stride, hurdle, to) == Some(W::ZERO);
                (!lands_next).then_some(Bar::PastLanding(hurdle))
            }
            (Way::Hop, met) => met.get(1).copied().map(Bar::SecondHurdle),
        }
    }

    fn double_step_bar(&self, from: Square, to: Square) -> Option<Bar> {
        let (position, grid) = (self.position, self.tables.spec.grid);
        let kind = self.tables.kind(position.form_at(from));
        let (zone, forward) = (kind.double_step[position.turn], [1, -1][position.turn]);
        let skipped = kind.double_step_slants().filter(|_| zone != 0).find_map(|right| {
            let step = |at| grid.offset(at, right * forward, forward);
            step(from).filter(|&skipped| step(skipped) == Some(to))
        })?;
        Some(if zone & from.bit() == 0 {
            Bar::NoDoubleStepHere
        } else if !self.tables.open_squares.has(skipped) {
            Bar::Wall(skipped)
        } else if position.occupied().has(skipped) {
            Bar::Blocked(skipped)
        } else {
            Bar::OnlyMoves
        })
    }

    fn super_bar(&self, from: Square, to: Square, mode: Mode) -> Option<Bar> {
        let strides = &self.tables.kind(self.position.form_at(from)).super_gait.as_ref()?.strides;
        let leads_there =
            |&stride: &Stride| stride.allows(mode) && self.passed(stride, from, to).is_some();
        let lack = || if self.spent_super(from) { Bar::SuperSpent } else { Bar::SuperNotHeld };
        strides.iter().any(leads_there).then(lack)
    }

    /// Follows the piece on a square back through the game.
    fn spent_super(&self, mut at: Square) -> bool {
        for (before, played) in self.history() {
            if played.to() == at && !played.is(Manner::Castle) {
                at = played.from();
                if before.changed_by(self.tables, played) != before.form_at(at) {
                    return true;
                }
            } else if played.is(Manner::Swap) && played.from() == at {
                at = played.to();
            }
        }
        false
    }
}
