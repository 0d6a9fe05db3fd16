//! Which nodes and moves the search leaves out. Each idea has a function.

use khagan_rules::engine::{Position, Word};

use super::depth::{PLY, base_reduction};
use super::node::{Node, Window};
use super::picker::{Pick, Picker};
use super::table::{Bound, Entry, Hint};
use super::technique::Technique;
use super::value::{is_decisive, is_win};
use super::{Searcher, exchange};

/// An army of no more pieces than this is often in zugzwang, which a pass would hide at any depth.
const SMALL_ARMY: u32 = 4;

/// A side with no more checks than this to give may pay anything for one.
const LAST_CHECKS: u8 = 2;

impl<W: Word> Searcher<'_, W> {
    /// Whether a side that loses with its last piece has only one or two. Their count then matters
    /// more than their worth, and margins mean nothing.
    #[inline(always)]
    pub fn is_last_stand(&self, position: &Position<W>) -> bool {
        khagan_rules::Side::BOTH.into_iter().any(|side| {
            self.tables.loses_when_all_captured(side)
                && !position.side(side).without_first().several()
        })
    }

    /// A value for a node that is so good that its moves need no search.
    #[inline(always)]
    pub fn prune_node(&mut self, node: &Node<W>) -> Option<i32> {
        if is_decisive(node.window.beta) {
            return None;
        }
        self.reverse_futility(node)
            .or_else(|| self.null_move(node))
            .or_else(|| self.probable_cut(node))
    }

    /// Near the leaves, a large lead is taken to last.
    #[inline(always)]
    fn reverse_futility(&self, node: &Node<W>) -> Option<i32> {
        let margin = (63 * node.depth + 8 - 88 * i32::from(node.improving)).max(10)
            + node.guess.abs() / 12
            + self.frames[node.ply].doubt / 2;
        let holds = node.depth <= 8 && node.guess - margin >= node.window.beta;
        (holds && self.uses(Technique::Futility)).then_some((node.guess + node.window.beta) / 2)
    }

    /// If passing is good enough, so is some move, unless the rules make moving a burden here.
    #[inline(always)]
    fn null_move(&mut self, node: &Node<W>) -> Option<i32> {
        let (position, ply, beta) = (node.position, node.ply, node.window.beta);
        if node.depth < 3
            || node.guess < beta
            || self.frames[ply].estimate < beta + 75 - 8 * node.depth
            || self.frames[ply].since_pass == 0
            || !self.uses(Technique::NullMove)
            || !self.tables.pass_is_safe(position)
            || node.last_stand
            || position.side(position.turn()).count() <= SMALL_ARMY
        {
            return None;
        }
        let child = position.pass(self.tables);
        self.table.prefetch(self.key(&child));
        if self.enter(position, &child, None, ply + 1).is_some() {
            return None;
        }
        let lead = ((node.guess - beta) * PLY / 155).min(3 * PLY);
        let depth = node.depth - (4550 + 320 * node.depth + lead) / PLY;
        let value = -self.search::<false>(&child, ply + 1, depth, node.window.flipped(), !node.cut);
        (value >= beta).then_some(if is_win(value) { beta } else { value })
    }

    /// A capture that wins far more than is needed in a shallow search would win enough in a deep one.
    #[inline(always)]
    fn probable_cut(&mut self, node: &Node<W>) -> Option<i32> {
        let (position, ply) = (node.position, node.ply);
        let margin = 165 - 35 * i32::from(node.improving);
        let bar = node.window.beta + margin;
        if node.depth < 4
            || node.entry.is_some_and(|entry| entry.value < bar)
            || node.last_stand
            || !self.uses(Technique::Exchanges)
            || !self.uses(Technique::ProbCut)
        {
            return None;
        }
        let mut picker = Picker::new(2 * ply, Hint::NONE, None, ply);
        (picker.skip_quiet, picker.skip_losing) = (true, true);
        picker.least_gain = bar - self.frames[ply].estimate;
        while let Some(pick) = picker.next(self, position) {
            if !self.exchange_wins(position, pick.mv, picker.least_gain) {
                continue;
            }
            let child = position.play(self.tables, pick.mv);
            if self.enter(position, &child, Some(pick.mv), ply + 1).is_some() {
                continue;
            }
            let mut value = self.descend::<false>(&child, ply + 1, 0, Window::at(bar), false);
            if value >= bar && node.depth > 4 {
                value = self.descend::<false>(
                    &child,
                    ply + 1,
                    node.depth - 4,
                    Window::at(bar),
                    !node.cut,
                );
            }
            if self.stopped {
                return None;
            } else if value >= bar {
                let (hint, depth, principal) = (pick.hint(), node.depth - 3, node.principal);
                let entry = Entry { hint, value, depth, bound: Bound::Lower, principal };
                self.table.store(self.key(position), ply, entry);
                return Some(if is_win(value) { value } else { value - margin });
            }
        }
        None
    }

    /// Whether a move is too unlikely to matter. `count` is its place in the order, from 1.
    #[inline(always)]
    pub fn prune_move(
        &self,
        node: &Node<W>,
        picker: &mut Picker,
        pick: Pick,
        count: usize,
    ) -> bool {
        let (position, depth) = (node.position, node.depth);
        if depth > 10 || node.last_stand {
            return false;
        }
        if picker.keep_checks && self.checks(position, node.ply).include(pick.mv) {
            let left = self.tables.checks_left(position, position.turn());
            return left.is_none_or(|left| left > LAST_CHECKS)
                && !self.exchange_wins(position, pick.mv, -60 * depth);
        }
        if pick.noisy {
            if picker.is_winning() {
                return false;
            }
            let gain = exchange::gain(self.tables, self.knowledge, position, pick.mv);
            let hope = self.frames[node.ply].estimate + gain + 120 * depth - 35;
            let least = -87 * depth - self.noisy_history(position, pick.mv) / 60;
            return !node.threatened && self.is_futile(node, hope)
                || !self.exchange_wins(position, pick.mv, least);
        }
        let reduced = (depth - base_reduction(depth, count) / PLY).max(0);
        let history = self.quiet_history(position, node.ply, pick.mv);
        let hope = self.frames[node.ply].estimate + 82 + 94 * reduced + history / 160;
        if !node.threatened && (self.is_late(node, count) || self.is_futile(node, hope)) {
            picker.skip_quiet = true;
            return true;
        }
        depth <= 4 && history < -5000 * depth && self.uses(Technique::LateMoves)
            || !self.exchange_wins(position, pick.mv, -18 * reduced * reduced - 18)
    }

    /// Near the leaves, only the first few quiet moves are tried.
    #[inline(always)]
    fn is_late(&self, node: &Node<W>, count: usize) -> bool {
        let (least, growth) = if node.improving { (98, 14) } else { (48, 5) };
        16 * count as i32 > least + growth * node.depth * node.depth
            && self.uses(Technique::LateMoves)
    }

    /// Near the leaves, a move that can hope for no more than alpha is not worth trying.
    #[inline(always)]
    fn is_futile(&self, node: &Node<W>, hope: i32) -> bool {
        hope <= node.window.alpha && !is_win(node.window.alpha) && self.uses(Technique::Futility)
    }
}
