//! The levels below Master: players who look only so far ahead, and do not always pick the best.

use khagan_rules::Game;
use khagan_rules::engine::Word;

use crate::search::Request;
use crate::{Analysis, Engine, Level, Limits, Score};

const DISTRACTED_TEMPERATURE: f32 = 220.0;
/// With such a lead a player takes care, and finishes the game.
const WINNING: i32 = 450;
const FINISHING_NODES: u64 = 60_000;

pub(crate) struct Manner {
    /// How many plies it looks ahead, and how many positions it looks at, at most.
    depth: u32,
    nodes: u64,
    /// The moves that it considers.
    candidates: usize,
    /// How often it looks no further than the captures that follow its move, and so misses a fork.
    haste: f32,
    /// A move that is worse by this many centipawns is *e* times less likely.
    temperature: f32,
    /// How often it is distracted, and may give away a pawn or a piece.
    distraction: f32,
    /// How often it judges by the rules alone, as if it had learned nothing of the game.
    ignorance: f32,
}

impl Manner {
    /// `None` for Master.
    pub fn of(level: Level) -> Option<Manner> {
        let (depth, nodes, candidates, haste, temperature, distraction, ignorance) = match level {
            Level::Calm => (3, FINISHING_NODES, 6, 0.3, 45.0, 0.07, 1.0),
            Level::Casual => (3, FINISHING_NODES, 6, 0.25, 40.0, 0.05, 0.4),
            Level::Steady => (4, FINISHING_NODES, 5, 0.19, 31.0, 0.04, 0.25),
            Level::Keen => (99, 1_000, 2, 0.08, 17.0, 0.022, 0.09),
            Level::Sharp => (99, 2_000, 2, 0.03, 13.0, 0.008, 0.02),
            Level::Strong => (99, 6_000, 2, 0.0, 9.0, 0.0, 0.0),
            Level::Expert => (99, 22_000, 2, 0.0, 4.0, 0.0, 0.0),
            Level::Master => return None,
        };
        Some(Manner { depth, nodes, candidates, haste, temperature, distraction, ignorance })
    }

    /// Its move, as an analysis of one line.
    pub fn play(&self, engine: &mut Engine, game: &Game, request: Request) -> Analysis {
        let request = Request { intuition: engine.rng.f32() < self.ignorance, lines: 1, ..request };
        let within =
            |most: u64| request.limits.nodes(request.limits.nodes.map_or(most, |n| n.min(most)));
        let depth = if engine.rng.f32() < self.haste { 1 } else { self.depth };
        let glance = Request {
            lines: self.candidates,
            limits: capped(within(self.nodes), depth),
            ..request
        };
        let mut analysis = engine.search(game, glance, &mut |_| {});
        let Some(best) = analysis.score().map(centipawns) else { return analysis };
        if best >= WINNING && is_time_to_finish(game, best) {
            let careful = Request { limits: within(FINISHING_NODES), playing: true, ..request };
            return engine.search(game, careful, &mut |_| {});
        }
        let distracted = engine.rng.f32() < self.distraction;
        let temperature = if distracted { DISTRACTED_TEMPERATURE } else { self.temperature };
        let losses = analysis.lines.iter().map(|line| best - centipawns(line.score));
        let weights: Vec<f32> = losses.map(|loss| (-loss as f32 / temperature).exp()).collect();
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
