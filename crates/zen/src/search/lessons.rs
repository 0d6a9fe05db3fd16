//! What a node teaches the histories by which moves are ordered.

use khagan_rules::engine::Word;

use super::Searcher;
use super::history::{Arrival, Route};
use super::node::Node;
use super::picker::Pick;
use super::technique::Technique;

#[inline(always)]
fn bonus(depth: i32) -> i32 {
    (160 * depth - 100).min(2400)
}

impl<W: Word> Searcher<'_, W> {
    /// Rewards the move that caused a cutoff, at the cost of those that were tried before it.
    pub fn learn_from_cutoff(&mut self, node: &Node<W>, best: Pick, slot: usize) {
        if !best.noisy {
            self.frames[node.ply].killer = Some(best.mv);
        }
        self.reward(node, best, bonus(node.depth + 1));
        let malus = (315 * node.depth + 220).min(1900);
        for index in 0..self.memory.lists[slot].tried.len() {
            let tried = self.memory.lists[slot].tried[index];
            if tried.noisy || !best.noisy {
                self.reward(node, tried, -malus);
            }
        }
    }

    /// Rewards a quiet move to which no reply was good enough, the more if one was expected.
    #[inline(always)]
    pub fn learn_from_failure(&mut self, node: &Node<W>, value: i32) {
        let frame = self.frames[node.ply];
        let Some(route) = frame.route.filter(|_| !frame.continues) else { return };
        let is_surprise = !node.threatened && value < frame.estimate - 80;
        let bonus = bonus(node.depth) * (i32::from(node.cut) + i32::from(is_surprise));
        if bonus > 0 {
            self.reward_quiet(node.ply - 1, route, frame.arrival, bonus * 7 / 16, bonus * 5 / 16);
        }
    }

    #[inline(always)]
    fn reward(&mut self, node: &Node<W>, pick: Pick, bonus: i32) {
        let (position, mv) = (node.position, pick.mv);
        if !pick.noisy {
            let route = Route::new(position, self.attacked[node.ply], mv);
            self.reward_quiet(node.ply, route, Arrival::new(position, mv), bonus, bonus * 9 / 8);
        } else if self.uses(Technique::History) {
            self.memory.history.reward_noisy(position, mv, bonus);
        }
    }

    #[inline(always)]
    fn reward_quiet(
        &mut self,
        ply: usize,
        route: Route,
        arrival: Arrival,
        alone: i32,
        in_context: i32,
    ) {
        if self.uses(Technique::History) {
            self.memory.history.reward_route(route, alone);
        }
        if self.uses(Technique::Continuations) {
            let context = self.context(ply);
            self.memory.history.reward_continuation(context, arrival, in_context);
        }
    }
}
