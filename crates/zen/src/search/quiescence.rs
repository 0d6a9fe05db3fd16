//! Beyond the horizon: captures, promotions and escapes, until the position is quiet.

use khagan_rules::engine::{Position, Word};

use super::Searcher;
use super::node::Window;
use super::picker::{Pick, Picker};
use super::searcher::Frame;
use super::table::{Bound, Entry, Hint};
use super::technique::Technique;
use super::value::{DRAW, INFINITY, is_loss};

/// What a capture may bring beyond the piece that it takes.
const CAPTURE_MARGIN: i32 = 255;
/// By the plies beyond the horizon. Crowded boards have many even trades, and trying every order
/// of them would never end.
const CAPTURES_TRIED: [usize; 5] = [3, 2, 2, 2, 1];

impl<W: Word> Searcher<'_, W> {
    /// The value of a position at the horizon. Only this first ply uses the table: further on,
    /// waiting for memory costs more than searching again.
    #[inline(always)]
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
        self.refine_near(position, ply, window);
        let standing = self.standing(ply);
        if standing >= window.beta {
            return standing;
        }
        let entry = self.table.probe(self.key(position), ply);
        let needs_move = self.uses(Technique::Walls);
        if let Some(entry) = entry.filter(|entry| !PV && !needs_move && entry.settles(window.beta))
        {
            return entry.value;
        }
        let hint = entry.map_or(Hint::NONE, |entry| entry.hint);
        let (value, best) = self.search_captures(position, ply, 0, window, hint);
        if !self.stopped {
            let bound = if value >= window.beta { Bound::Lower } else { Bound::Upper };
            let hint = best.map_or(Hint::NONE, Pick::hint);
            let principal = entry.is_some_and(|entry| entry.principal);
            self.table.store(
                self.key(position),
                ply,
                Entry { hint, value, depth: 0, bound, principal },
            );
        }
        value
    }

    /// The value of making no capture, which a threatened side cannot choose.
    #[inline(always)]
    fn standing(&self, ply: usize) -> i32 {
        if self.frames[ply].threatened { -INFINITY } else { self.frames[ply].estimate }
    }

    /// For a position in which standing does not reach beta.
    #[inline(always)]
    fn search_captures(
        &mut self,
        position: &Position<W>,
        ply: usize,
        beyond: usize,
        window: Window,
        hint: Hint,
    ) -> (i32, Option<Pick>) {
        accelerated!(self, self.try_captures(position, ply, beyond, window, hint))
    }

    #[inline(always)]
    fn try_captures(
        &mut self,
        position: &Position<W>,
        ply: usize,
        beyond: usize,
        mut window: Window,
        hint: Hint,
    ) -> (i32, Option<Pick>) {
        let standing = self.standing(ply);
        let (mut best, mut best_pick, mut tried) = (standing, None, 0);
        let mut picker = Picker::new(2 * ply, hint, None, ply);
        let Frame { threatened, forced, .. } = self.frames[ply];
        let thorough = threatened && !forced || self.is_last_stand(position);
        let hopeless = window.alpha;
        if !thorough && !forced {
            // A piece that changes sides counts twice.
            let times = 1 + i32::from(self.tables.keeps_captures());
            picker.least_gain = (hopeless - standing - CAPTURE_MARGIN) / times;
        }
        window.alpha = window.alpha.max(standing);
        let most = CAPTURES_TRIED[beyond.min(CAPTURES_TRIED.len() - 1)];
        while (thorough || tried < most || is_loss(best) || picker.repeats())
            && best < window.beta
            && !self.stopped
        {
            picker.skip_quiet = !is_loss(best);
            picker.skip_losing = picker.skip_quiet && !thorough;
            let Some(pick) = picker.next(self, position) else { break };
            let value = self.search_capture(position, pick, ply + 1, beyond + 1, window);
            picker.searched(self, pick, value > window.alpha);
            tried += usize::from(!picker.repeats());
            best = best.max(value);
            if value > window.alpha {
                (window.alpha, best_pick) = (value, Some(pick));
            }
        }
        match best {
            _ if self.stopped => (DRAW, None),
            _ if best == -INFINITY => (self.value_without_moves(position, ply), None),
            _ if picker.passed_over => (best.max(hopeless), best_pick),
            _ => (best, best_pick),
        }
    }

    /// The value of the position that a capture leads to. It and the window are the captor's.
    #[inline(always)]
    fn search_capture(
        &mut self,
        parent: &Position<W>,
        pick: Pick,
        ply: usize,
        beyond: usize,
        window: Window,
    ) -> i32 {
        let child = parent.play(self.tables, pick.mv);
        if let Some(value) = self.enter(parent, &child, Some(pick.mv), ply) {
            return self.for_parent(ply, value);
        }
        let window = self.for_child(ply, window);
        self.refine_near(&child, ply, window);
        let value = match self.standing(ply) {
            standing if standing >= window.beta => standing,
            _ => self.search_captures(&child, ply, beyond, window, Hint::NONE).0,
        };
        self.for_parent(ply, value)
    }
}
