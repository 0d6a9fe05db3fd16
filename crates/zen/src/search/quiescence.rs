//! Beyond the horizon: captures, promotions and escapes, until the position is quiet.

use khagan_rules::engine::{Position, Word};

use super::node::{Window, best_guess};
use super::picker::{Pick, Picker};
use super::table::{Bound, Entry, Hint};
use super::value::{DRAW, INFINITY, is_loss};
use super::{Searcher, exchange};

/// What a capture may bring beyond the piece that it takes.
const CAPTURE_MARGIN: i32 = 180;
/// Crowded boards have many even trades, and trying every order of them would never end.
const CAPTURES_TRIED: usize = 3;

impl<W: Word> Searcher<'_, W> {
    pub fn quiesce<const PV: bool>(
        &mut self,
        position: &Position<W>,
        ply: usize,
        window: Window,
    ) -> i32 {
        if PV {
            self.memory.lines[ply].clear();
            self.deepest = self.deepest.max(ply);
        }
        let entry = self.table.probe(self.key(position), ply);
        if let Some(entry) = entry.filter(|entry| !PV && entry.settles(window.beta)) {
            return entry.value;
        }
        let frame = &self.frames[ply];
        let standing = if frame.threatened { -INFINITY } else { best_guess(frame.estimate, entry) };
        if standing >= window.beta {
            return standing;
        }
        let hint = entry.map_or(Hint::NONE, |entry| entry.hint);
        let (value, best) = self.search_captures::<PV>(position, ply, window, standing, hint);
        if self.stopped {
            return DRAW;
        }
        if value == -INFINITY {
            return self.value_without_moves(position, ply);
        }
        let bound = if value >= window.beta { Bound::Lower } else { Bound::Upper };
        let hint = best.map_or(Hint::NONE, Pick::hint);
        self.table.store(self.key(position), ply, Entry { hint, value, depth: 0, bound });
        value
    }

    /// `standing` is the value of making no capture, which a threatened side cannot choose.
    #[inline(always)]
    fn search_captures<const PV: bool>(
        &mut self,
        position: &Position<W>,
        ply: usize,
        mut window: Window,
        standing: i32,
        hint: Hint,
    ) -> (i32, Option<Pick>) {
        let (mut best, mut best_pick, mut tried) = (standing, None, 0);
        window.alpha = window.alpha.max(standing);
        let mut picker = Picker::new(2 * ply, hint, None, self.context(ply));
        let thorough = self.frames[ply].threatened || self.is_last_stand(position);
        loop {
            picker.skip_quiet = !is_loss(best);
            picker.skip_losing = picker.skip_quiet && !thorough;
            let Some(pick) = picker.next(self, position) else { break };
            if !thorough {
                let hope =
                    standing + CAPTURE_MARGIN + exchange::gain(self.knowledge, position, pick.mv);
                if hope <= window.alpha {
                    best = best.max(hope);
                    continue;
                }
                if tried == CAPTURES_TRIED {
                    break;
                }
            }
            tried += 1;
            let child = position.play(self.tables, pick.mv);
            let value = match self.enter(position, &child, Some(pick.mv), ply + 1) {
                Some(value) => -value,
                None => -self.quiesce::<PV>(&child, ply + 1, window.flipped()),
            };
            best = best.max(value);
            if value > window.alpha {
                (window.alpha, best_pick) = (value, Some(pick));
            }
            if value >= window.beta || self.stopped {
                break;
            }
        }
        (best, best_pick)
    }
}
