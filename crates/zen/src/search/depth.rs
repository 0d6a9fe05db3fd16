//! How deeply each move is searched: reductions and extensions.

use std::sync::LazyLock;

use khagan_rules::engine::Word;

use super::Searcher;
use super::node::{Node, Window};
use super::picker::Pick;
use super::table::Bound;
use super::technique::Technique;
use super::value::is_decisive;

/// Reductions are added up in these parts of a ply.
pub(super) const PLY: i32 = 1024;

/// 32 times the natural logarithm.
static LOGARITHMS: LazyLock<[i32; 64]> =
    LazyLock::new(|| std::array::from_fn(|n| (32.0 * (n.max(1) as f64).ln()) as i32));

/// More for a later move, and for a deeper search.
#[inline(always)]
pub(super) fn base_reduction(depth: i32, count: usize) -> i32 {
    let logarithms = &*LOGARITHMS;
    1150 + logarithms[(depth as usize).min(63)] * logarithms[count.min(63)] * 31 / 64
}

/// The plies to add for a reduced move that has beaten the best so far by `lead`.
#[inline(always)]
pub(super) fn second_thought(lead: i32, depth: i32) -> i32 {
    i32::from(lead > 44 + 4 * depth) - i32::from(lead < 14)
}

pub(super) enum Extension {
    Plies(i32),
    /// More than one move reaches beta, so the node need not be searched.
    Cutoff(i32),
}

impl<W: Word> Searcher<'_, W> {
    /// How much less deeply a later move is searched at first. The child has been entered.
    #[inline(always)]
    pub fn reduction<const PV: bool>(&self, node: &Node<W>, pick: Pick, count: usize) -> i32 {
        if node.depth < 3 || count <= 1 + usize::from(PV) || !self.uses(Technique::Reductions) {
            return 0;
        }
        let (frame, child) = (&self.frames[node.ply], &self.frames[node.ply + 1]);
        let mut reduction = base_reduction(node.depth, count);
        if pick.noisy {
            reduction -= 750 + self.noisy_history(node.position, pick.mv) / 18;
        } else {
            reduction -= self.quiet_history(node.position, node.ply, pick.mv) / 12;
            let gain = self.last_gain(node.ply + 1);
            reduction -= gain.map_or(0, |gain| 5 * (gain + 40).clamp(-100, 100));
        }
        if let Some(entry) = node.entry {
            reduction += 730 * i32::from(entry.hint.is_noisy() && !pick.noisy)
                + 420 * i32::from(entry.value <= node.window.alpha)
                - 310 * i32::from(entry.depth >= node.depth);
        }
        reduction += 1270 * i32::from(node.cut)
            + 700 * i32::from(!node.improving)
            + 570 * i32::from(child.cutoffs > 2);
        reduction -= 390 * (i32::from(PV) + i32::from(node.principal))
            + 1200 * i32::from(child.threatened)
            + 5 * frame.doubt;
        reduction.max(0)
    }

    /// A reduced move gets a ply back if it has turned out well, and loses another if badly.
    #[inline(always)]
    pub fn hindsight(&self, node: &Node<W>) -> i32 {
        let reduction = self.frames[node.ply].reduction;
        match self.last_gain(node.ply).filter(|_| reduction > 0) {
            Some(1..) if reduction >= 3200 => 1,
            Some(..-85) if node.depth >= 2 && !node.principal => -1,
            _ => 0,
        }
    }

    /// Whether a move leaves one side no real choice, and so should cost no depth: the only capture
    /// of a side that must make one, or a safe check. The child has been entered.
    #[inline(always)]
    pub fn is_forcing(&self, node: &Node<W>, pick: Pick) -> bool {
        let (ply, child) = (node.ply, &self.frames[node.ply + 1]);
        if self.frames[ply].forced {
            return self.memory.lists[2 * ply].noisy_count() == 1;
        }
        self.uses(Technique::Checks)
            && child.threatened
            && !child.forced
            && (ply as i32) < 2 * self.root_depth - 1
            && self.exchange_wins(node.position, pick.mv, 0)
    }

    /// The table's move is searched deeper if it is singular: if every other is much worse.
    #[inline(always)]
    pub fn extension(&mut self, node: &Node<W>, pick: Pick, hinted: bool) -> Extension {
        let (ply, depth, Window { alpha, beta }) = (node.ply, node.depth, node.window);
        let trusted = node.entry.filter(|entry| hinted && entry.bound != Bound::Upper);
        let Some(entry) = trusted.filter(|entry| !is_decisive(entry.value)) else {
            return Extension::Plies(0);
        };
        if ply as i32 >= 2 * self.root_depth || !self.uses(Technique::Singular) {
            return Extension::Plies(0);
        }
        if depth < 6 || entry.depth < depth - 3 {
            // Too shallow to test: a move that has saved a poor position is likely the only one.
            let is_poor = !node.threatened && self.frames[ply].estimate <= alpha - 45;
            let has_saved = node.cut && entry.bound == Bound::Lower;
            return Extension::Plies(i32::from(depth < 8 && is_poor && has_saved));
        }
        let bar = entry.value - 15 * depth / 8;
        self.frames[ply].excluded = Some(pick.mv);
        let others =
            self.search::<false>(node.position, ply, (depth - 1) / 2, Window::at(bar), node.cut);
        self.frames[ply].excluded = None;
        if others < bar {
            Extension::Plies(1 + i32::from(alpha + 1 == beta && others < bar - 32))
        } else if bar >= beta {
            Extension::Cutoff(bar)
        } else {
            Extension::Plies(-2 * i32::from(entry.value >= beta || node.cut))
        }
    }
}
