//! Principal variation search below the root.

use khagan_rules::Move;
use khagan_rules::engine::{Position, Word};

use super::Searcher;
use super::depth::{Extension, PLY, second_thought};
use super::history::Route;
use super::picker::{Pick, Picker};
use super::table::{Bound, Entry, Hint};
use super::technique::Technique;
use super::value::{DRAW, INFINITY, is_decisive, is_loss, win_at};

/// Only values between these two matter.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub alpha: i32,
    pub beta: i32,
}

impl Window {
    /// Asks only whether a value reaches `beta`.
    #[inline(always)]
    pub fn at(beta: i32) -> Window {
        Window { alpha: beta - 1, beta }
    }

    /// As the opponent sees it.
    #[inline(always)]
    pub fn flipped(self) -> Window {
        Window { alpha: -self.beta, beta: -self.alpha }
    }
}

/// A position that is being searched.
pub(super) struct Node<'p, W: Word> {
    pub position: &'p Position<W>,
    pub ply: usize,
    pub depth: i32,
    pub window: Window,
    pub entry: Option<Entry>,
    /// The estimate, bettered by the table if it knows more.
    pub guess: i32,
    pub threatened: bool,
    /// See [`Searcher::is_last_stand`].
    pub last_stand: bool,
    /// The side to move stands better than on its last turn.
    pub improving: bool,
    /// It is on the principal variation, or has been.
    pub principal: bool,
    /// A cutoff is expected here.
    pub cut: bool,
}

impl<W: Word> Searcher<'_, W> {
    /// The value of a position that has been entered. `PV` nodes have an open window.
    #[inline(always)]
    pub fn search<const PV: bool>(
        &mut self,
        position: &Position<W>,
        ply: usize,
        depth: i32,
        window: Window,
        cut: bool,
    ) -> i32 {
        accelerated!(self, self.search_node::<PV>(position, ply, depth, window, cut))
    }

    #[inline(always)]
    fn search_node<const PV: bool>(
        &mut self,
        position: &Position<W>,
        ply: usize,
        depth: i32,
        window: Window,
        cut: bool,
    ) -> i32 {
        if depth <= 0 {
            return self.quiesce::<PV>(position, ply, window);
        }
        if PV {
            self.memory.lines[ply].clear();
        }
        let window = Window {
            alpha: window.alpha.max(-win_at(ply)),
            beta: window.beta.min(win_at(ply + 1)),
        };
        if window.alpha >= window.beta {
            return window.alpha;
        }
        let whole = self.frames[ply].excluded.is_none();
        let entry = if whole { self.table.probe(self.key(position), ply) } else { None };
        if let Some(entry) = entry
            && !PV
            && entry.depth >= depth
            && entry.settles(window.beta)
            && !self.nears_move_limit(position)
            // The parent needs to know the move, to put its wall in the way.
            && !(self.uses(Technique::Walls) && entry.value >= window.beta)
        {
            return entry.value;
        }
        match PV {
            true => self.refine(position, ply),
            false => self.refine_below(position, ply, depth, window.beta),
        }
        let mut node = self.node(position, ply, depth, window, entry, cut);
        node.principal |= PV;
        self.frames[ply + 1].killer = None;
        if let Some(grandchild) = self.frames.get_mut(ply + 2) {
            grandchild.cutoffs = 0;
        }
        if whole {
            node.depth += self.hindsight(&node);
        }
        if !PV
            && whole
            && !node.threatened
            && let Some(value) = self.prune_node(&node)
        {
            return value;
        }
        // With no move from the table the ordering is poor: a shallower search finds one first.
        if (PV || cut)
            && whole
            && node.depth >= 4
            && entry.is_none_or(|entry| entry.hint == Hint::NONE)
        {
            node.depth -= 1;
        }
        self.search_moves::<PV>(&mut node)
    }

    #[inline(always)]
    fn node<'p>(
        &self,
        position: &'p Position<W>,
        ply: usize,
        depth: i32,
        window: Window,
        entry: Option<Entry>,
        cut: bool,
    ) -> Node<'p, W> {
        let frame = &self.frames[ply];
        let earlier = ply.checked_sub(2).map(|ply| &self.frames[ply]);
        let improving = !frame.threatened
            && earlier.is_none_or(|earlier| {
                earlier.threatened
                    || frame.estimate
                        > self.for_parent(ply, self.for_parent(ply - 1, earlier.estimate))
            });
        let guess = best_guess(frame.estimate, entry.filter(|_| !self.uses(Technique::Walls)));
        let threatened = frame.threatened;
        Node {
            position,
            ply,
            depth,
            window,
            entry,
            guess,
            threatened,
            last_stand: self.is_last_stand(position),
            improving,
            principal: entry.is_some_and(|entry| entry.principal),
            cut,
        }
    }

    /// The table knows nothing of the move counter, so near its end the values are not trusted.
    #[inline(always)]
    fn nears_move_limit(&self, position: &Position<W>) -> bool {
        self.tables.no_progress_limit().is_some_and(|limit| position.idle_plies() + 16 >= limit)
    }

    #[inline(always)]
    fn search_moves<const PV: bool>(&mut self, node: &mut Node<W>) -> i32 {
        let (position, ply) = (node.position, node.ply);
        let (excluded, killer) = (self.frames[ply].excluded, self.frames[ply].killer);
        let slot = 2 * ply + usize::from(excluded.is_some());
        let hint = node.entry.map_or(Hint::NONE, |entry| entry.hint);
        let mut picker = Picker::new(slot, hint, killer, ply);
        picker.keep_checks = self.uses(Technique::Checks);
        if excluded.is_none() && self.uses(Technique::Threats) {
            self.survey(position, ply);
        }
        self.memory.lists[slot].tried.clear();
        let (mut best, mut best_pick, mut count) = (-INFINITY, None, 0);
        loop {
            let is_new = !picker.repeats();
            let Some(pick) = picker.next(self, position) else { break };
            if Some(pick.mv) == excluded {
                continue;
            }
            count += usize::from(is_new);
            if is_new && !is_loss(best) && self.prune_move(node, &mut picker, pick, count) {
                continue;
            }
            let extension = match self.extension(node, pick, count == 1 && pick.hint() == hint) {
                Extension::Plies(plies) => plies,
                Extension::Cutoff(value) => return value,
            };
            let value = self.search_move::<PV>(node, pick, count, extension, best);
            if self.stopped {
                return DRAW;
            }
            picker.searched(self, pick, value > node.window.alpha);
            // A move that gives the royal piece away is as good as illegal, and is not counted.
            let is_fatal = value == -win_at(ply + 2) && !self.tables.has_check(position.turn());
            count -= usize::from(is_fatal && !picker.repeats());
            best = best.max(value);
            if value > node.window.alpha {
                best_pick = Some(pick);
                if PV {
                    self.extend_line(ply, pick.mv);
                }
                if value >= node.window.beta {
                    self.learn_from_cutoff(node, pick, slot);
                    self.frames[ply].cutoffs += 1;
                    // A shallow search overstates how far beyond beta the truth lies.
                    if !is_decisive(value) && !is_decisive(node.window.beta) {
                        best -= (value - node.window.beta) / (2 * node.depth + 2);
                    }
                    break;
                }
                node.window.alpha = value;
            }
            if !picker.repeats() {
                self.memory.lists[slot].tried.push(pick);
            }
        }
        match (best == -INFINITY, excluded) {
            (true, Some(_)) => node.window.alpha,
            (true, None) => self.value_without_moves(position, ply),
            (false, Some(_)) => best,
            (false, None) => self.remember(node, best, best_pick),
        }
    }

    #[inline(always)]
    fn search_move<const PV: bool>(
        &mut self,
        node: &Node<W>,
        pick: Pick,
        count: usize,
        extension: i32,
        best: i32,
    ) -> i32 {
        let (child, ply) = (node.position.play(self.tables, pick.mv), node.ply + 1);
        // At the horizon the table is seldom asked, and even a prefetch waits for the page tables.
        if node.depth > 1 {
            self.table.prefetch(self.key(&child));
        }
        if PV {
            self.memory.lines[ply].clear();
        }
        if let Some(value) = self.enter(node.position, &child, Some(pick.mv), ply) {
            return self.for_parent(ply, value);
        }
        if !pick.noisy {
            self.frames[ply].route =
                Some(Route::new(node.position, self.attacked[node.ply], pick.mv));
        }
        let extension = if extension == 0 { self.is_forcing(node, pick).into() } else { extension };
        let depth = node.depth - 1 + extension;
        if count == 1 {
            let cut = !PV && node.cut == self.frames[ply].continues;
            return self.descend::<PV>(&child, ply, depth, node.window, cut);
        }
        // The reduction goes by how the evaluator likes the move.
        if node.depth >= 3 && !pick.noisy {
            self.refine(&child, ply);
        }
        self.frames[ply].reduction = self.reduction::<PV>(node, pick, count);
        self.scout::<PV>(&child, ply, depth, node.window, node.cut, Some(best))
    }

    /// Searches a child. The window and the value are the parent's.
    #[inline(always)]
    pub fn descend<const PV: bool>(
        &mut self,
        child: &Position<W>,
        ply: usize,
        depth: i32,
        window: Window,
        cut: bool,
    ) -> i32 {
        let value = self.search::<PV>(child, ply, depth, self.for_child(ply, window), cut);
        self.for_parent(ply, value)
    }

    /// Tries to show cheaply that a later move is no better than the best so far, and searches it
    /// in full if that fails. The window and the value are the parent's, and the reduction is in the child's frame.
    #[inline(always)]
    pub fn scout<const PV: bool>(
        &mut self,
        child: &Position<W>,
        ply: usize,
        mut depth: i32,
        window: Window,
        cut: bool,
        best: Option<i32>,
    ) -> i32 {
        let narrow = Window::at(window.alpha + 1);
        let replies = !self.frames[ply].continues;
        let reduced = (depth - self.frames[ply].reduction / PLY).max(1).min(depth);
        self.frames[ply].reduction *= i32::from(reduced < depth);
        let mut value = self.descend::<false>(
            child,
            ply,
            reduced,
            narrow,
            replies && (reduced < depth || !cut),
        );
        self.frames[ply].reduction = 0;
        if value > window.alpha && reduced < depth {
            depth += best.map_or(0, |best| second_thought(value - best, depth));
            if reduced < depth {
                value = self.descend::<false>(child, ply, depth, narrow, replies && !cut);
            }
        }
        if PV && value > window.alpha {
            value = self.descend::<true>(child, ply, depth, window, false);
        }
        value
    }

    #[inline(always)]
    fn remember(&mut self, node: &Node<W>, value: i32, best: Option<Pick>) -> i32 {
        let bound = match best {
            None => Bound::Upper,
            Some(_) if value >= node.window.beta => Bound::Lower,
            Some(_) => Bound::Exact,
        };
        let entry = Entry {
            hint: best.map_or(Hint::NONE, Pick::hint),
            value,
            depth: node.depth,
            bound,
            principal: node.principal,
        };
        if best.is_none() {
            self.learn_from_failure(node, value);
        }
        self.table.store(self.key(node.position), node.ply, entry);
        // What a capture or a threat brings is the search's to find, and no fault of the evaluator.
        let estimate = self.frames[node.ply].estimate;
        let is_quiet = !node.threatened && best.is_none_or(|pick| !pick.noisy);
        if is_quiet
            && entry.settles(estimate)
            && !is_decisive(value)
            && self.uses(Technique::Corrections)
        {
            let context = self.context(node.ply);
            self.memory.corrections.learn(node.position, context, value - estimate, node.depth);
        }
        value
    }

    pub fn extend_line(&mut self, ply: usize, mv: Move) {
        let (here, below) = self.memory.lines.split_at_mut(ply + 1);
        here[ply].clear();
        here[ply].push(mv);
        here[ply].extend_from_slice(&below[0]);
    }
}

#[inline(always)]
fn best_guess(estimate: i32, entry: Option<Entry>) -> i32 {
    entry.filter(|e| e.settles(estimate) && !is_decisive(e.value)).map_or(estimate, |e| e.value)
}
