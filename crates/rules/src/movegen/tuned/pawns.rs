//! Pawns, a whole set at a time.

use super::Node;
use crate::cpu::Cpu;
use crate::movegen::sink::Sink;
use crate::moves::Manner;
use crate::tables::lanes::PAWNS;
use crate::tables::pawn_sets::{PawnSet, SETS};
use crate::word::Word;

const LEFT: usize = 0;
const AHEAD: usize = 1;
const RIGHT: usize = 2;

/// One step forward. Bits that wrap around the board's edge are cut by the set's masks.
#[inline(always)]
fn step<W: Word>(white: bool, pawns: W, slant: usize) -> W {
    let bits = (W::FILES - 1 + slant) as u32;
    if white { pawns << bits } else { pawns >> bits }
}

impl<W: Word, C: Cpu, const WHITE: bool> Node<'_, W, C, WHITE> {
    #[inline(always)]
    fn distance(slant: usize) -> i8 {
        (W::FILES - 1 + slant) as i8 * if WHITE { 1 } else { -1 }
    }

    /// Returns the pawns that it left out because they might promote.
    #[inline(always)]
    pub(super) fn pawn_sets(self, movers: W, allowed: W, sink: &mut impl Sink) -> W {
        let (lanes, sets) = (&self.position.lanes, &self.tables.pawn_sets[Self::SIDE]);
        let targets = self.targets(allowed, sink);
        let mut left_out = lanes[PAWNS] & movers & sets[0].near_promotion;
        let (pawns, set) = ((lanes[PAWNS] & movers) ^ left_out, &sets[0]);
        self.steps(pawns, set, AHEAD, targets.quiet, sink);
        for slant in [LEFT, RIGHT] {
            let captures = step(WHITE, pawns, slant) & set.captures[slant] & targets.capture;
            sink.pawns(captures, Self::distance(slant), Manner::Plain);
        }
        if ((lanes[PAWNS + 1] | lanes[PAWNS + 2]) & movers).any() {
            for index in 1..SETS {
                let (all, set) = (lanes[PAWNS + index] & movers, &sets[index]);
                let pawns = all & !set.near_promotion;
                left_out |= all & set.near_promotion;
                if pawns.any() {
                    for slant in [LEFT, AHEAD, RIGHT] {
                        self.steps(pawns, set, slant, targets.quiet, sink);
                        let [near, far] = self.attacks(WHITE, pawns, set, slant, self.occupied);
                        sink.pawns(near & targets.capture, Self::distance(slant), Manner::Plain);
                        sink.pawns(far & targets.capture, 2 * Self::distance(slant), Manner::Plain);
                    }
                }
            }
        }
        left_out
    }

    #[inline(always)]
    fn steps(self, pawns: W, set: &PawnSet<W>, slant: usize, open: W, sink: &mut impl Sink) {
        let once = step(WHITE, pawns, slant) & set.steps[slant] & !self.occupied;
        let twice = step(WHITE, once, slant) & set.double_steps[slant];
        sink.pawns(once & open, Self::distance(slant), Manner::Plain);
        sink.pawns(twice & open, 2 * Self::distance(slant), Manner::DoubleStep);
    }

    /// The squares attacked at a distance of one, and of two.
    #[inline(always)]
    fn attacks(self, white: bool, pawns: W, set: &PawnSet<W>, slant: usize, occupied: W) -> [W; 2] {
        let near = step(white, pawns, slant) & set.captures[slant];
        [near, step(white, near & !occupied, slant) & set.far_captures[slant]]
    }

    #[inline(always)]
    pub(super) fn enemy_pawn_attacks(self, occupied: W) -> W {
        let (lanes, sets) = (&self.position.lanes, &self.tables.pawn_sets[!Self::SIDE]);
        let pawns = lanes[PAWNS] & self.enemy;
        let mut attacked = step(!WHITE, pawns, LEFT) & sets[0].captures[LEFT]
            | step(!WHITE, pawns, RIGHT) & sets[0].captures[RIGHT];
        if ((lanes[PAWNS + 1] | lanes[PAWNS + 2]) & self.enemy).any() {
            for index in 1..SETS {
                for slant in [LEFT, AHEAD, RIGHT] {
                    let pawns = lanes[PAWNS + index] & self.enemy;
                    let [near, far] = self.attacks(!WHITE, pawns, &sets[index], slant, occupied);
                    attacked |= near | far;
                }
            }
        }
        attacked
    }
}
