//! Calm: a beginner who looks a move or two ahead, and does not always pick the best.

use khagan_rules::Game;
use khagan_rules::engine::Word;

use crate::search::Request;
use crate::{Analysis, Engine, Limits, Score};

/// The moves that Calm considers.
const CANDIDATES: usize = 6;
/// How often Calm looks no further than the captures that follow its move, and so misses a fork.
const HASTE: f32 = 0.3;
/// A move that is worse by this many centipawns is *e* times less likely.
const TEMPERATURE: f32 = 45.0;
/// Now and then Calm is distracted, and may give away a pawn or a piece.
const DISTRACTION: f32 = 0.07;
const DISTRACTED_TEMPERATURE: f32 = 220.0;
/// With such a lead Calm takes care, and finishes the game.
const WINNING: i32 = 450;
const FINISHING_NODES: u64 = 60_000;

/// Calm's move, as an analysis of one line.
pub(crate) fn play(engine: &mut Engine, game: &Game, request: Request) -> Analysis {
    let request = Request { intuition: true, lines: 1, ..request };
    let depth = if engine.rng.f32() < HASTE { 1 } else { 3 };
    let glance = Request { lines: CANDIDATES, limits: capped(request.limits, depth), ..request };
    let mut analysis = engine.search(game, glance, &mut |_| {});
    let Some(best) = analysis.score().map(centipawns) else { return analysis };
    if best >= WINNING && is_time_to_finish(game, best) {
        let nodes = request.limits.nodes.map_or(FINISHING_NODES, |n| n.min(FINISHING_NODES));
        let careful = Request { limits: request.limits.nodes(nodes), playing: true, ..request };
        return engine.search(game, careful, &mut |_| {});
    }
    let distracted = engine.rng.f32() < DISTRACTION;
    let temperature = if distracted { DISTRACTED_TEMPERATURE } else { TEMPERATURE };
    let losses = analysis.lines.iter().map(|line| best - centipawns(line.score));
    let weights: Vec<f32> = losses.map(|loss| (-loss as f32 / temperature).exp()).collect();
    let chosen = analysis.lines.swap_remove(draw_lot(&weights, &mut engine.rng));
    Analysis { lines: vec![chosen], ..analysis }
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
