//! Attacks from tables, for games that the tuned generator plays.
//!
//! Loops here are written out: an iterator adaptor that is not inlined loses the CPU's features.

use crate::Side;
use crate::betza::Mode;
use crate::cpu::Cpu;
use crate::grid::Square;
use crate::moves::Form;
use crate::position::Position;
use crate::tables::Tables;
use crate::tables::geometry::Slide;
use crate::tables::lanes::{DIAGONAL, LEAP, PAWNS, STRAIGHT};
use crate::word::Word;

pub(super) const QUIET: usize = Mode::Quiet as usize;
pub(super) const CAPTURE: usize = Mode::Capture as usize;

/// The squares that one piece gets to in each [`Mode`], whatever stands on them.
#[inline(always)]
pub(crate) fn reach<W: Word, C: Cpu>(
    cpu: C,
    tables: &Tables<W>,
    form: Form,
    from: Square,
    occupied: W,
) -> [W; 2] {
    let reach = tables.reach(form, from);
    if !(reach.slides[QUIET] | reach.slides[CAPTURE]).any() {
        return reach.leaps;
    }
    let open = tables.geometry.slide(cpu, Slide::Straight, from, occupied)
        | tables.geometry.slide(cpu, Slide::Diagonal, from, occupied);
    [
        reach.leaps[QUIET] | reach.slides[QUIET] & open,
        reach.leaps[CAPTURE] | reach.slides[CAPTURE] & open,
    ]
}

/// The pieces of `by` that might attack `target` on an empty board. Most often there are none.
#[inline(always)]
pub(super) fn suspects<W: Word>(
    tables: &Tables<W>,
    position: &Position<W>,
    target: Square,
    by: Side,
) -> W {
    let (lanes, threats) = (&position.lanes, &tables.threats[by][target.index()]);
    position.side(by)
        & (lanes[LEAP] & threats.direct.leap
            | lanes[STRAIGHT] & threats.direct.straight
            | lanes[DIAGONAL] & threats.direct.diagonal
            | lanes[PAWNS] & threats.pawns[0]
            | lanes[PAWNS + 1] & threats.pawns[1]
            | lanes[PAWNS + 2] & threats.pawns[2])
}

#[inline(always)]
pub(crate) fn attackers<W: Word>(
    tables: &Tables<W>,
    position: &Position<W>,
    target: Square,
    by: Side,
    occupied: W,
) -> W {
    let mut attackers = W::ZERO;
    for from in (suspects(tables, position, target, by) & occupied).squares() {
        let reach = tables.reach(position.form_at(from), from);
        let open = !(tables.geometry.between(target, from) & occupied).any();
        let hits = reach.leaps[CAPTURE] | if open { reach.slides[CAPTURE] } else { W::ZERO };
        attackers |= if hits.has(target) { W::bit(from) } else { W::ZERO };
    }
    attackers
}
