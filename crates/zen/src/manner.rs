//! The levels below Master: players who look only so far ahead, and do not always pick the best.

use khagan_rules::Game;
use khagan_rules::engine::Word;

use crate::search::Request;
use crate::{Analysis, Engine, Level, Limits, Score};

/// How often a beginner looks no further than the captures that follow its move, and so misses a fork.
const HASTE: f32 = 0.3;
/// How often it is distracted, and may give away a pawn or a piece.
const DISTRACTION: f32 = 0.07;
/// With such a lead a player takes care, and finishes the game.
const WINNING: i32 = 450;
const FINISHING_NODES: u64 = 60_000;

/// How one move is chosen.
#[derive(Clone, Copy)]
struct Glance {
    /// How many plies it looks ahead, and how many positions it looks at, at most.
    depth: u32,
    nodes: u64,
    /// The moves that it considers.
    candidates: usize,
    /// A move that is worse by this many centipawns is *e* times less likely.
    temperature: f32,
    /// It judges by the rules alone, as if it had learned nothing of the game.
    intuition: bool,
}

impl Glance {
    fn of_a_beginner(rng: &mut fastrand::Rng) -> Glance {
        Glance {
            depth: if rng.f32() < HASTE { 1 } else { 3 },
            nodes: FINISHING_NODES,
            candidates: 6,
            temperature: if rng.f32() < DISTRACTION { 220.0 } else { 45.0 },
            intuition: true,
        }
    }
}

/// A level has its lapses, as a person does. One that only searched less than the next would err a
/// little on every move, and hardly ever take a game from it.
pub(crate) struct Manner {
    /// Its usual way, and how often it moves as a beginner instead. `None` if it always does.
    skill: Option<(Glance, f32)>,
}

impl Manner {
    /// `None` for Master.
    pub fn of(level: Level) -> Option<Manner> {
        let (nodes, temperature, lapses) = match level {
            Level::Calm => return Some(Manner { skill: None }),
            Level::Casual => (300, 30.0, 0.64),
            Level::Steady => (900, 22.0, 0.4),
            Level::Keen => (2_500, 17.0, 0.24),
            Level::Sharp => (9_000, 12.0, 0.17),
            Level::Strong => (30_000, 8.0, 0.11),
            Level::Expert => (60_000, 3.0, 0.06),
            Level::Master => return None,
        };
        let usual = Glance { depth: 99, nodes, candidates: 2, temperature, intuition: false };
        Some(Manner { skill: Some((usual, lapses)) })
    }

    /// Its move, as an analysis of one line.
    pub fn play(&self, engine: &mut Engine, game: &Game, request: Request) -> Analysis {
        let glance = match self.skill {
            Some((usual, lapses)) if engine.rng.f32() >= lapses => usual,
            _ => Glance::of_a_beginner(&mut engine.rng),
        };
        let request = Request { intuition: glance.intuition, lines: 1, ..request };
        let within =
            |most: u64| request.limits.nodes(request.limits.nodes.map_or(most, |n| n.min(most)));
        let limits = capped(within(glance.nodes), glance.depth);
        let brief = Request { lines: glance.candidates, limits, ..request };
        let mut analysis = engine.search(game, brief, &mut |_| {});
        let Some(best) = analysis.score().map(centipawns) else { return analysis };
        if best >= WINNING && is_time_to_finish(game, best) {
            let careful = Request { limits: within(FINISHING_NODES), playing: true, ..request };
            return engine.search(game, careful, &mut |_| {});
        }
        let losses = analysis.lines.iter().map(|line| (best - centipawns(line.score)) as f32);
        let weights: Vec<f32> = losses.map(|loss| (-loss / glance.temperature).exp()).collect();
        let chosen = analysis.lines.swap_remove(draw_lot(&weights, &mut engine.rng));
        Analysis { lines: vec![chosen], ..analysis }
    }
}

fn capped(limits: Limits, depth: u32) -> Limits {
    limits.depth(limits.depth.map_or(depth, |asked| asked.min(depth)))
}

/// A lead alone leaves the opponent a chance to come back, while there are pieces to do it with.
fn is_time_to_finish(game: &Game, lead: i32) -> bool {
    let (enemies, idle) = with_board!(game, |_tables, positions| {
        let position = &positions[positions.len() - 1];
        (position.side(!position.turn()).count(), position.idle_plies())
    });
    lead >= 3 * WINNING || enemies <= 5 || idle >= 20
}

fn centipawns(score: Score) -> i32 {
    match score {
        Score::Centipawns(value) => value,
        Score::Mate(moves) => moves.signum() * 100_000 - moves * 500,
    }
}

fn draw_lot(weights: &[f32], rng: &mut fastrand::Rng) -> usize {
    let mut lot = rng.f32() * weights.iter().sum::<f32>();
    let drawn = weights.iter().position(|weight| {
        lot -= weight;
        lot < 0.0
    });
    drawn.unwrap_or(0)
}
