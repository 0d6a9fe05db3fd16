//! The evaluator's detail costs as much as the rest of a node, so it is worked out only where it
//! could matter, and remembered.

use khagan_rules::engine::{Position, Word};

use super::Searcher;
use super::history::filled;
use super::node::Window;
use super::technique::Technique;
use crate::eval::{LARGEST_DETAIL, faded};

/// A rough estimate that is this far outside a window is taken to stay there.
const MARGIN: i32 = 150;
/// What each ply still to search adds to that.
const MARGIN_PER_PLY: i32 = 63;
const DEEPEST_GUESS: i32 = 8;

const SLOTS: usize = 1 << 15;
const DETAIL_BITS: u32 = 12;
const _: () = assert!(LARGEST_DETAIL < 1 << (DETAIL_BITS - 1));

/// Each slot has a detail in its high bits, and some of the position's key in the others.
pub(super) struct Details(Box<[i32; SLOTS]>);

impl Details {
    pub fn new() -> Details {
        Details(filled(0))
    }

    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    #[inline(always)]
    fn get(&self, key: u64) -> Option<i32> {
        let slot = self.0[key as usize % SLOTS];
        ((slot ^ mark(key)) << DETAIL_BITS == 0).then_some(slot >> (32 - DETAIL_BITS))
    }

    #[inline(always)]
    fn set(&mut self, key: u64, detail: i32) {
        self.0[key as usize % SLOTS] = detail << (32 - DETAIL_BITS) | mark(key);
    }
}

#[inline(always)]
fn mark(key: u64) -> i32 {
    (key >> (32 + DETAIL_BITS)) as i32
}

impl<W: Word> Searcher<'_, W> {
    /// Completes the estimate of a position that has been entered.
    #[inline(always)]
    pub fn refine(&mut self, position: &Position<W>, ply: usize) {
        if !std::mem::take(&mut self.frames[ply].is_rough) {
            return;
        }
        let key = self.key(position);
        let detail = match self.memory.details.get(key) {
            Some(known) => known,
            None => {
                let detail = self.evaluator.detail(position, &self.memory.accumulators[ply]);
                self.memory.details.set(key, detail);
                detail
            }
        };
        self.frames[ply].estimate += faded(position, detail);
    }

    /// For a position beyond the horizon.
    #[inline(always)]
    pub fn refine_near(&mut self, position: &Position<W>, ply: usize, window: Window) {
        let estimate = self.frames[ply].estimate;
        let is_near = window.alpha - MARGIN < estimate && estimate < window.beta + MARGIN;
        if is_near || !self.uses(Technique::Lazy) {
            self.refine(position, ply);
        }
    }

    /// For a position with a null window, which is likely to be cut off if it is far above it.
    #[inline(always)]
    pub fn refine_below(&mut self, position: &Position<W>, ply: usize, depth: i32, beta: i32) {
        let is_near = self.frames[ply].estimate < beta + MARGIN + MARGIN_PER_PLY * depth;
        if is_near || depth > DEEPEST_GUESS || !self.uses(Technique::Lazy) {
            self.refine(position, ply);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_detail_comes_back_whole_and_only_for_its_own_key() {
        let (mut details, key) = (Details::new(), 0xfedc_ba98_7654_3210);
        for detail in [-LARGEST_DETAIL, -1, 0, LARGEST_DETAIL] {
            details.set(key, detail);
            let found = [key, key ^ 1 << 63, key ^ 1].map(|key| details.get(key));
            assert_eq!(found, [Some(detail), None, None]);
        }
    }
}
