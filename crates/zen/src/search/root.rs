//! Iterative deepening: the first moves, their windows, and when to stop.

use std::cmp::Reverse;

use khagan_rules::Move;
use khagan_rules::engine::Word;

use super::depth::{PLY, base_reduction};
use super::node::Window;
use super::technique::Technique;
use super::timer::Confidence;
use super::value::{INFINITY, MAX_PLY, WIN, is_decisive, is_win};
use super::walls::Walls;
use super::{Searcher, exchange};
use crate::{Analysis, Line, Score};

const FIRST_WINDOW: i32 = 16;
/// The most that Master gives up, in centipawns, to vary its opening.
const VARIETY: i32 = 24;

struct RootMove {
    /// The move, and the best play after it.
    line: Vec<Move>,
    /// The value with which it last led, with `liking`.
    value: i32,
    /// The same without `liking`.
    known: i32,
    liking: i32,
    nodes: u64,
    walls: Walls,
}

impl<W: Word> Searcher<'_, W> {
    /// Searches one ply deeper at a time until a limit is met. There is at least one move.
    pub fn deepen(&mut self, moves: &[Move], progress: &mut dyn FnMut(&Analysis)) -> Analysis {
        let mut moves = self.root_moves(moves);
        let lines = self.job.request.lines.clamp(1, moves.len());
        let limits = self.job.request.limits;
        // The slack is for the plies that a node with no move from the table gives up.
        let for_mate = limits.mate.map(|moves| moves.saturating_mul(2).saturating_add(3));
        let asked = limits.depth.or(for_mate).unwrap_or(u32::MAX);
        let mut confidence = Confidence { stable_for: 0, effort: 0.0, fall: 0 };
        let mut finished = 0;
        for depth in 1..=asked.clamp(1, MAX_PLY as u32 - 1) {
            self.root_depth = depth as i32;
            let (favourite, expected) = (moves[0].line[0], moves[0].known);
            for rank in 0..lines {
                self.aspire(&mut moves[rank..]);
                if self.stopped {
                    return self.analysis(&moves[..lines], finished);
                }
                moves[..=rank].sort_by_key(|root| Reverse(root.value));
            }
            finished = depth;
            let best = &moves[0];
            confidence = Confidence {
                stable_for: if best.line[0] == favourite { confidence.stable_for + 1 } else { 0 },
                effort: best.nodes as f64 / self.nodes as f64,
                fall: expected - best.known,
            };
            if self.leads {
                progress(&self.analysis(&moves[..lines], finished));
                if self.has_thought_enough(&moves, confidence) {
                    break;
                }
            }
        }
        self.analysis(&moves[..lines], finished)
    }

    fn root_moves(&self, moves: &[Move]) -> Vec<RootMove> {
        let mut rng = self.job.request.variety.map(fastrand::Rng::with_seed);
        let mut walls = Walls::default();
        let moves = match self.uses(Technique::Walls) {
            true => walls.thin(moves, |_| 0),
            false => moves.to_vec(),
        };
        let root_move = |&mv: &Move| RootMove {
            line: vec![mv],
            value: -INFINITY,
            known: self.frames[0].estimate,
            liking: rng.as_mut().map_or(0, |rng| rng.i32(0..=VARIETY)),
            nodes: 0,
            walls: walls.of(mv),
        };
        let mut moves: Vec<RootMove> = moves.iter().map(root_move).collect();
        moves.sort_by_cached_key(|root| {
            let mv = root.line[0];
            let gain = exchange::gain(self.tables, self.knowledge, self.root, mv);
            Reverse((gain, self.quiet_history(self.root, 0, mv)))
        });
        moves
    }

    /// Brings the best of `moves` to the front. A narrow window around the last value is quick,
    /// and is widened when the value falls outside it.
    fn aspire(&mut self, moves: &mut [RootMove]) {
        let expected = moves[0].known + moves[0].liking;
        let mut margin = FIRST_WINDOW + expected.abs() / 16;
        let mut window = Window { alpha: -INFINITY, beta: INFINITY };
        if self.root_depth >= 4 && !is_decisive(expected) && self.uses(Technique::Aspiration) {
            window = Window { alpha: expected - margin, beta: expected + margin };
        }
        let mut depth = self.root_depth;
        loop {
            let value = self.search_root(moves, depth, window);
            if self.stopped {
                return;
            }
            margin += margin * 3 / 5;
            if value <= window.alpha {
                window.beta = (window.alpha + window.beta) / 2;
                window.alpha = (value - margin).max(-INFINITY);
                depth = self.root_depth;
            } else if value >= window.beta {
                window.beta = (value + margin).min(INFINITY);
                depth = (depth - i32::from(!is_win(value))).max(self.root_depth - 2);
            } else {
                return;
            }
        }
    }

    fn search_root(&mut self, moves: &mut [RootMove], depth: i32, mut window: Window) -> i32 {
        let mut best = -INFINITY;
        self.frames[2].cutoffs = 0;
        for index in 0..moves.len() {
            let (root, alpha) = (&mut moves[index], window.alpha);
            let (mut next, mut walls) = (Some(root.line[0]), root.walls.clone());
            while let Some(mv) = next.filter(|_| window.alpha < window.beta) {
                let before = self.nodes;
                let value = self.search_root_move(mv, root.liking, index, depth, window);
                root.nodes += self.nodes - before;
                if self.stopped {
                    break;
                }
                best = best.max(value);
                if value > window.alpha {
                    root.value = value;
                    root.known = if is_decisive(value) { value } else { value - root.liking };
                    root.line.clear();
                    root.line.push(mv);
                    root.line.extend_from_slice(&self.memory.lines[1]);
                    window.alpha = value;
                }
                next = walls.another(mv, self.hindrances[1]);
            }
            if window.alpha > alpha {
                moves[..=index].rotate_right(1);
            }
            if self.stopped || window.alpha >= window.beta {
                break;
            }
        }
        best
    }

    fn search_root_move(
        &mut self,
        mv: Move,
        liking: i32,
        index: usize,
        depth: i32,
        window: Window,
    ) -> i32 {
        let position = self.root;
        let child = position.play(self.tables, mv);
        self.memory.lines[1].clear();
        let shift = |value: i32, by: i32| if is_decisive(value) { value } else { value + by };
        let value = match self.enter(position, &child, Some(mv), 1) {
            Some(value) => self.for_parent(1, value),
            None => {
                let alpha = shift(window.alpha, -liking);
                let window = Window { alpha, beta: shift(window.beta, -liking) };
                let quiet = exchange::gain(self.tables, self.knowledge, position, mv) == 0;
                let late = quiet && depth >= 3 && index >= 3 && !self.frames[1].threatened;
                let reduce = late && self.uses(Technique::Reductions);
                let reduction = if reduce { base_reduction(depth, index) - PLY } else { 0 };
                match index {
                    0 => self.descend::<true>(&child, 1, depth - 1, window, false),
                    _ => {
                        self.frames[1].reduction = reduction;
                        self.scout::<true>(&child, 1, depth - 1, window, false, None)
                    }
                }
            }
        };
        shift(value, liking)
    }

    fn has_thought_enough(&mut self, moves: &[RootMove], confidence: Confidence) -> bool {
        if self.is_pondering() {
            return false;
        }
        let (limits, best) = (self.job.request.limits, moves[0].known);
        let plies_to_end = WIN - best.abs();
        if limits.soft_nodes.is_some_and(|nodes| self.total_nodes() >= nodes)
            || limits.mate.is_some_and(|n| is_win(best) && plies_to_end as u32 / 2 < n)
        {
            return true;
        }
        let clear = moves.len() == 1 || self.root_depth > 2 * plies_to_end + 4;
        if clear && self.job.request.playing && !limits.infinite && limits.depth.is_none() {
            return true;
        }
        let spent = self.clock_started.elapsed().as_secs_f64();
        self.allowance.target.is_some_and(|t| spent >= t.as_secs_f64() * confidence.time_factor())
    }

    fn analysis(&self, moves: &[RootMove], depth: u32) -> Analysis {
        let line = |root: &RootMove| Line {
            score: Score::from_value(root.known),
            moves: root.line.clone(),
        };
        let mut ranked: Vec<&RootMove> = moves.iter().collect();
        ranked.sort_by_key(|root| Reverse(root.known));
        Analysis {
            depth,
            selective_depth: depth.max(self.deepest as u32),
            nodes: self.total_nodes(),
            time: self.job.started.elapsed(),
            lines: ranked.into_iter().map(line).collect(),
        }
    }
}
