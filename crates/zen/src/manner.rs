//! The levels below Master: players who look only so far ahead, and do not always pick the best.

use std::time::Duration;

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
const FINISHING: Glance =
    Glance { depth: None, nodes: 60_000, candidates: 1, temperature: 1.0, intuition: false };
/// Tells whether a bare ending is won, which the rules alone often cannot: a pawn may be enough.
const RECKONING: Glance = Glance { nodes: 5_000, ..FINISHING };

/// One look at a position.
#[derive(Clone, Copy)]
struct Glance {
    /// How many plies it looks ahead, and how many positions it looks at, at most.
    depth: Option<u32>,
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
            depth: Some(if rng.f32() < HASTE { 1 } else { 3 }),
            nodes: FINISHING.nodes,
            candidates: 6,
            temperature: if rng.f32() < DISTRACTION { 220.0 } else { 45.0 },
            intuition: true,
        }
    }

    fn search(self, engine: &mut Engine, game: &Game, request: Request) -> Analysis {
        let asked = request.limits;
        let nodes = asked.nodes.map_or(self.nodes, |nodes| nodes.min(self.nodes));
        let depth = self.depth.into_iter().chain(asked.depth).min();
        let limits = Limits { depth, ..asked.nodes(nodes) };
        let Glance { candidates: lines, intuition, .. } = self;
        engine.search(game, Request { limits, lines, intuition, ..request }, &mut |_| {})
    }
}

/// A level has its lapses, as a person does. One that only searched less than the next would err a
/// little on every move, and hardly ever take a game from it.
pub(crate) struct Manner {
    /// Calm has none: its every move is a beginner's.
    usual: Option<Glance>,
    /// How often it moves as a beginner.
    lapses: f32,
}

impl Manner {
    /// `None` for Master.
    pub fn of(level: Level) -> Option<Manner> {
        let (nodes, temperature, lapses) = match level {
            Level::Calm => return Some(Manner { usual: None, lapses: 1.0 }),
            Level::Casual => (300, 30.0, 0.64),
            Level::Steady => (900, 22.0, 0.4),
            Level::Keen => (2_500, 17.0, 0.24),
            Level::Sharp => (9_000, 12.0, 0.17),
            Level::Strong => (30_000, 8.0, 0.11),
            Level::Expert => (60_000, 3.0, 0.06),
            Level::Master => return None,
        };
        let usual = Glance { nodes, candidates: 2, temperature, ..FINISHING };
        Some(Manner { usual: Some(usual), lapses })
    }

    /// Its move, as an analysis of one line.
    pub fn play(&self, engine: &mut Engine, game: &Game, mut request: Request) -> Analysis {
        let lapse =
            (engine.rng.f32() < self.lapses).then(|| Glance::of_a_beginner(&mut engine.rng));
        let (enemies, idle) = with_board!(game, |_tables, positions| {
            let position = &positions[positions.len() - 1];
            (position.side(!position.turn()).count(), position.idle_plies())
        });
        // A lead alone leaves the opponent a chance to come back, while there are pieces to do it with.
        let enough = if enemies <= 5 || idle >= 20 { WINNING } else { 3 * WINNING };
        // The last glance chooses the move. The others see to it that no lapse throws a win away.
        let mut last = None;
        for glance in [(enemies <= 2).then_some(RECKONING), self.usual, lapse].into_iter().flatten()
        {
            let analysis = glance.search(engine, game, request);
            let Some(best) = analysis.score().map(centipawns) else { return analysis };
            request.limits = less(request.limits, analysis.time);
            if best >= enough {
                return FINISHING.search(engine, game, Request { playing: true, ..request });
            }
            last = Some((analysis, best, glance.temperature));
        }
        let (mut analysis, best, temperature) =
            last.expect("a level with no usual way always lapses");
        let losses = analysis.lines.iter().map(|line| (best - centipawns(line.score)) as f32);
        let weights: Vec<f32> = losses.map(|loss| (-loss / temperature).exp()).collect();
        let chosen = analysis.lines.swap_remove(draw_lot(&weights, &mut engine.rng));
        Analysis { lines: vec![chosen], ..analysis }
    }
}

/// A move's searches share its time.
fn less(mut limits: Limits, spent: Duration) -> Limits {
    let times = limits.clock.iter_mut().map(|clock| &mut clock.remaining);
    times.chain(&mut limits.move_time).for_each(|time| *time = time.saturating_sub(spent));
    limits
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
