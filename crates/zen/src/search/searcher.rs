//! One thread's state, and the steps that every kind of node shares.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use khagan_rules::engine::{Cpu, Position, Tables, Word};
use khagan_rules::{Ending, Move, Outcome, Side};

use super::correction::Corrections;
use super::details::Details;
use super::history::{Arrival, Context, History, Route};
use super::node::Window;
use super::picker::Lists;
use super::technique::Technique;
use super::timer::Allowance;
use super::value::{DRAW, MAX_PLY, win_at};
use super::{Job, Table, Team, exchange};
use crate::Instant;
use crate::eval::{Evaluator, Knowledge, TIERS, is_forced};
use crate::net::Accumulator;

/// The nodes between two looks at the clock: well under a millisecond.
const POLL_INTERVAL: u64 = 512;
/// The same for a game in which one node may take that long.
const SLOW_POLL_INTERVAL: u64 = 8;
/// However little it has seen by then, a search that is out of time or told to stop answers.
const LONGEST_FIRST_LOOK: Duration = Duration::from_millis(50);
/// With more pieces than this a position is hardly ever dead, and asking is slow.
const FEW_PIECES: u32 = 5;
const PLIES: usize = MAX_PLY + 2;

/// What a thread keeps from one search to the next.
pub(crate) struct Memory {
    /// The game that `history` is about.
    play_hash: Option<u64>,
    /// Which evaluator's errors `corrections` has.
    intuition: bool,
    pub(super) history: History,
    pub(super) corrections: Corrections,
    /// Two for each ply: the second serves the search that leaves one move out.
    pub(super) lists: Vec<Lists>,
    /// The best line from each ply.
    pub(super) lines: Vec<Vec<Move>>,
    pub(super) accumulators: Vec<Accumulator>,
    pub(super) details: Details,
    /// The hashes of the positions from the last irreversible move before the root.
    hashes: Vec<u64>,
}

impl Memory {
    pub fn new() -> Memory {
        Memory {
            play_hash: None,
            intuition: false,
            history: History::new(),
            corrections: Corrections::new(),
            lists: std::iter::repeat_with(Lists::default).take(2 * PLIES).collect(),
            lines: vec![Vec::new(); PLIES],
            accumulators: vec![Accumulator::ZERO; PLIES],
            details: Details::new(),
            hashes: Vec::new(),
        }
    }

    pub fn clear(&mut self) {
        self.history.clear();
        self.corrections.clear();
        self.details.clear();
    }
}

/// What is known of one ply of the line being searched.
#[derive(Clone, Copy, Default)]
pub(super) struct Frame {
    /// The evaluator's opinion, corrected, for the side to move.
    pub estimate: i32,
    /// It still lacks the evaluator's detail, which a threatened position never needs.
    pub is_rough: bool,
    /// How far it was corrected, which is a sign that it is unsure.
    pub doubt: i32,
    /// The side to move cannot leave things as they are: its king is attacked, or it is `forced`.
    pub threatened: bool,
    /// It has to capture.
    pub forced: bool,
    /// The side to move also made the move that led here.
    pub continues: bool,
    /// The move that led here.
    pub arrival: Arrival,
    /// The same, if it was quiet and within the horizon.
    pub route: Option<Route>,
    /// How much less deeply than usual it is being searched, in parts of a ply.
    pub reduction: i32,
    /// The cutoffs at this ply since the grandparent was entered.
    pub cutoffs: u32,
    /// Plies since the last pass, beyond which nothing repeats.
    pub since_pass: usize,
    pub killer: Option<Move>,
    /// The move that a singular search leaves out.
    pub excluded: Option<Move>,
}

pub(super) struct Searcher<'a, W: Word> {
    pub job: Job<'a>,
    pub cpu: Cpu,
    pub tables: &'a Tables<W>,
    pub knowledge: &'a Knowledge,
    pub table: &'a Table,
    pub memory: &'a mut Memory,
    /// The position at each ply, in a game that judges a repetition by how it came about.
    line: Vec<Position<W>>,
    pub root: &'a Position<W>,
    /// The game's positions, the root last.
    game: &'a [Position<W>],
    pub evaluator: Evaluator<'a, W>,
    team: &'a Team,
    /// This thread keeps the time and gives the answer.
    pub leads: bool,
    pub allowance: Allowance,
    /// When Zen's own clock began to run.
    pub clock_started: Instant,
    pub frames: [Frame; PLIES],
    /// At each ply, the squares that the waiting side attacks, or none beyond the horizon.
    pub attacked: [W; PLIES],
    /// Those of them that it attacks with a piece below each tier.
    pub outranked: [[W; TIERS]; PLIES],
    /// At each ply, the squares on which a wall would have prevented the best move found there.
    pub hindrances: [W; PLIES],
    /// Keeps apart the table's entries for different games and evaluators.
    salt: u64,
    /// The root's place in `memory.hashes`.
    root_index: usize,
    pub root_depth: i32,
    pub nodes: u64,
    next_poll: u64,
    poll_interval: u64,
    /// When the first node was entered, after all that was loaded and allocated.
    began: Instant,
    pub deepest: usize,
    pub stopped: bool,
}

impl<'a, W: Word> Searcher<'a, W> {
    pub fn new(
        job: Job<'a>,
        tables: &'a Tables<W>,
        positions: &'a [Position<W>],
        memory: &'a mut Memory,
        team: &'a Team,
        leads: bool,
    ) -> Searcher<'a, W> {
        let knowledge = job.knowledge;
        if memory.play_hash.replace(knowledge.play_hash).is_some_and(|h| h != knowledge.play_hash) {
            memory.clear();
        }
        if std::mem::replace(&mut memory.intuition, job.request.intuition) != memory.intuition {
            memory.corrections.clear();
        }
        let root = &positions[positions.len() - 1];
        let root_index = root.repetition_span(tables).min(positions.len() - 1);
        memory.hashes.clear();
        memory
            .hashes
            .extend(positions[positions.len() - 1 - root_index..].iter().map(|p| p.hash()));
        memory.hashes.resize(root_index + PLIES, 0);
        let mut evaluator = Evaluator::new(tables, knowledge, !job.request.intuition);
        let mut frames = [Frame::default(); PLIES];
        frames[0].estimate = evaluator.begin(root, &mut memory.accumulators[0]);
        frames[0].since_pass = root_index;
        let mut searcher = Searcher {
            job,
            cpu: Cpu::best(),
            tables,
            knowledge,
            table: job.table,
            memory,
            root,
            game: positions,
            evaluator,
            team,
            leads,
            allowance: Allowance::new(&job.request.limits),
            clock_started: job.started,
            frames,
            attacked: [W::ZERO; PLIES],
            outranked: [[W::ZERO; TIERS]; PLIES],
            hindrances: [W::ZERO; PLIES],
            line: if tables.judges_the_past() { vec![*root; MAX_PLY + 2] } else { Vec::new() },
            salt: if job.request.intuition { !knowledge.play_hash } else { knowledge.play_hash },
            root_index,
            root_depth: 0,
            nodes: 0,
            next_poll: 0,
            poll_interval: if tables.lists_moves_quickly() {
                POLL_INTERVAL
            } else {
                SLOW_POLL_INTERVAL
            },
            began: Instant::now(),
            deepest: 0,
            stopped: false,
        };
        searcher.note_threats(root, 0);
        searcher
    }

    #[inline(always)]
    pub fn uses(&self, technique: Technique) -> bool {
        self.job.techniques.has(technique)
    }

    #[inline(always)]
    pub fn key(&self, position: &Position<W>) -> u64 {
        position.hash() ^ self.salt
    }

    /// A value at `ply`, for the side that made the move that led there.
    #[inline(always)]
    pub fn for_parent(&self, ply: usize, value: i32) -> i32 {
        if self.frames[ply].continues { value } else { -value }
    }

    /// That side's window, for the side to move at `ply`.
    #[inline(always)]
    pub fn for_child(&self, ply: usize, window: Window) -> Window {
        if self.frames[ply].continues { window } else { window.flipped() }
    }

    #[inline(always)]
    pub fn context(&self, ply: usize) -> Context {
        [0, 1, 3].map(|back| self.frames[ply.saturating_sub(back)].arrival)
    }

    #[inline(always)]
    pub fn exchange_wins(&self, position: &Position<W>, mv: Move, threshold: i32) -> bool {
        !self.uses(Technique::Exchanges)
            || accelerated!(
                self,
                exchange::wins_at_least(self.tables, self.knowledge, position, mv, threshold)
            )
    }

    /// Whether a royal piece that check does not protect stands where it can be captured.
    #[inline(always)]
    pub fn is_exposed(&self, position: &Position<W>, side: Side) -> bool {
        match position.royal(side) {
            Some(royal) if !self.tables.has_check(side) => {
                position.attackers(self.tables, royal, !side, position.occupied()).any()
            }
            _ => false,
        }
    }

    #[inline(always)]
    fn note_threats(&mut self, position: &Position<W>, ply: usize) {
        let frame = &mut self.frames[ply];
        frame.forced = is_forced(self.tables, position);
        frame.threatened =
            frame.forced || self.knowledge.kings.is_threatened(self.tables, position);
    }

    /// Works out which squares the waiting side attacks, but for placed walls and pawns' Supers.
    /// That is near enough for ordering moves.
    #[inline(always)]
    pub fn survey(&mut self, position: &Position<W>, ply: usize) {
        let (mut by_tier, side) = ([W::ZERO; TIERS], !position.turn());
        by_tier[0] = position.pawn_control(self.tables, side).0.attacks;
        for from in (position.side(side) & !position.pawns()).squares() {
            let tier = self.knowledge.tier(position.form_at(from));
            by_tier[tier] |= position.control(self.tables, self.cpu, from).attacks;
        }
        let mut attacked = W::ZERO;
        for (outranked, squares) in self.outranked[ply].iter_mut().zip(by_tier) {
            *outranked = attacked;
            attacked |= squares;
        }
        self.attacked[ply] = attacked;
    }

    #[inline(always)]
    pub fn quiet_history(&self, position: &Position<W>, ply: usize, mv: Move) -> i32 {
        self.memory.history.quiet_scorer(position, self.attacked[ply], self.context(ply))(mv)
    }

    #[inline(always)]
    pub fn noisy_history(&self, position: &Position<W>, mv: Move) -> i32 {
        self.memory.history.noisy(position, mv, position.victim(mv))
    }

    /// What the move that led to `ply` has brought its maker, if both estimates can be trusted.
    #[inline(always)]
    pub fn last_gain(&self, ply: usize) -> Option<i32> {
        let (before, after) = (&self.frames[ply - 1], &self.frames[ply]);
        (!before.threatened && !after.threatened)
            .then(|| self.for_parent(ply, after.estimate) - before.estimate)
    }

    /// Steps from `parent` to `child`, which is at `ply`, by a move or a pass. Returns the child's
    /// value if the rules settle it, and else makes its frame ready for a search.
    #[inline(always)]
    pub fn enter(
        &mut self,
        parent: &Position<W>,
        child: &Position<W>,
        mv: Option<Move>,
        ply: usize,
    ) -> Option<i32> {
        self.nodes += 1;
        if self.nodes >= self.next_poll {
            self.poll();
        }
        self.memory.hashes[self.root_index + ply] = child.hash();
        if let Some(kept) = self.line.get_mut(ply) {
            *kept = *child;
        }
        self.frames[ply].arrival = mv.map_or(Arrival::NONE, |mv| Arrival::new(parent, mv));
        (self.attacked[ply], self.hindrances[ply]) = (W::ZERO, W::ZERO);
        (self.frames[ply].route, self.frames[ply].reduction) = (None, 0);
        self.frames[ply].continues = child.turn() == parent.turn();
        self.frames[ply].since_pass = mv.map_or(0, |_| self.frames[ply - 1].since_pass + 1);
        if let Some(value) = self.verdict(child, ply) {
            if self.uses(Technique::Walls) {
                self.note_exposure(child, ply);
            }
            return Some(value);
        }
        let (before, after) = self.memory.accumulators.split_at_mut(ply);
        let estimate = self.evaluator.advance(parent, child, &before[ply - 1], &mut after[0]);
        let correction = self.memory.corrections.of(child, self.context(ply));
        let estimate = estimate + correction;
        (self.frames[ply].estimate, self.frames[ply].doubt) = (estimate, correction.abs());
        self.note_threats(child, ply);
        self.frames[ply].is_rough = self.evaluator.has_details() && !self.frames[ply].threatened;
        (ply >= MAX_PLY).then_some(estimate)
    }

    #[inline(always)]
    fn verdict(&self, position: &Position<W>, ply: usize) -> Option<i32> {
        if let Some(outcome) = position.decided(self.tables) {
            return Some(value_of(outcome, position.turn(), ply));
        }
        if self.tables.no_progress_limit().is_some_and(|limit| position.idle_plies() >= limit) {
            return Some(self.value_at_move_limit(position, ply));
        }
        let may_be_dead = ply == 1 || position.occupied().count() <= FEW_PIECES;
        if let Some(span) = self.repeats(position, ply) {
            return Some(self.value_of_repetition(position, span, ply));
        }
        if may_be_dead && position.dead_draw(self.tables).is_some() {
            return Some(DRAW);
        }
        if position.called_draw(self.tables).is_some() && position.has_legal_move(self.tables) {
            return Some(DRAW);
        }
        self.is_exposed(position, !position.turn()).then_some(win_at(ply + 1))
    }

    /// A win takes precedence over the draw that the same move brings.
    #[cold]
    fn value_at_move_limit(&self, position: &Position<W>, ply: usize) -> i32 {
        if !position.has_legal_move(self.tables) {
            return self.value_without_moves(position, ply);
        }
        value_of(position.drawn(self.tables, Ending::NoProgress), position.turn(), ply)
    }

    #[cold]
    fn value_of_repetition(&self, position: &Position<W>, span: usize, ply: usize) -> i32 {
        let past = |back: usize| match back.checked_sub(ply) {
            Some(earlier) => Some(self.game[self.game.len().checked_sub(earlier + 1)?]),
            None => self.line.get(ply - back).copied(),
        };
        value_of(position.repeated(self.tables, span, &past), position.turn(), ply)
    }

    pub fn value_without_moves(&self, position: &Position<W>, ply: usize) -> i32 {
        value_of(position.without_moves(self.tables), position.turn(), ply)
    }

    /// A position that returns within the search is as good as drawn, since it can be made to
    /// return again. One from before the root counts only as the rules count it.
    /// Returns how many plies ago it first occurred.
    #[inline(always)]
    fn repeats(&self, position: &Position<W>, ply: usize) -> Option<usize> {
        let span = position.repetition_span(self.tables).min(self.frames[ply].since_pass);
        let mut occurrences = 1;
        for back in (4..span + 1).step_by(if self.tables.has_long_turns() { 1 } else { 2 }) {
            if self.memory.hashes[self.root_index + ply - back] == position.hash() {
                occurrences += 1;
                if back <= ply || self.tables.repetition_limit() == Some(occurrences) {
                    return Some(back);
                }
            }
        }
        None
    }

    /// The nodes of every thread.
    pub fn total_nodes(&self) -> u64 {
        self.nodes + self.team.helper_nodes.load(Relaxed)
    }

    /// Whether the opponent is still thinking. Until it has moved, the clock's start keeps moving.
    pub fn is_pondering(&mut self) -> bool {
        let pondering = self.job.request.pondering.is_some_and(|flag| flag.load(Relaxed));
        if pondering {
            self.clock_started = Instant::now();
        }
        pondering
    }

    #[cold]
    fn poll(&mut self) {
        self.next_poll = self.nodes + self.poll_interval;
        if !self.leads {
            self.team.helper_nodes.fetch_add(self.poll_interval.min(self.nodes), Relaxed);
            self.stopped = self.team.finished.load(Relaxed);
            return;
        }
        let (mut spent, mut late) = (false, self.job.request.stop.load(Relaxed));
        if !self.is_pondering() {
            if let Some(limit) = self.job.request.limits.nodes {
                spent = self.total_nodes() >= limit;
                self.next_poll = self.next_poll.min(limit.max(self.nodes + 1));
            }
            late |= self.allowance.deadline.is_some_and(|at| self.clock_started.elapsed() >= at);
        }
        // The first iteration is quick in most games, and without it the move would be a blind one.
        let has_move = self.root_depth > 1 || self.nodes > 32 * POLL_INTERVAL;
        self.stopped |=
            has_move && (spent || late) || late && self.began.elapsed() >= LONGEST_FIRST_LOOK;
    }
}

fn value_of(outcome: Outcome, side: Side, ply: usize) -> i32 {
    match outcome.winner {
        None => DRAW,
        Some(winner) if winner == side => win_at(ply),
        Some(_) => -win_at(ply),
    }
}
