//! Play where the rules hide a part of the board. Zen guesses at it several times, searches each
//! guess, and takes the move that does best over all of them.

mod guess;

use std::sync::atomic::Ordering::Relaxed;

use khagan_rules::{Game, Move};

use crate::search::{Allowance, Request};
use crate::{Analysis, Engine, Instant, Level, Limits, Line, Score};
use guess::Record;

/// How many guesses a level makes at most, and how many plies deep it searches each.
fn effort(level: Level) -> (usize, u32) {
    match level {
        Level::Calm => (3, 2),
        Level::Casual => (4, 2),
        Level::Steady => (6, 2),
        Level::Keen => (8, 3),
        Level::Sharp => (12, 3),
        Level::Strong => (20, 3),
        Level::Expert => (30, 4),
        Level::Master => (48, 4),
    }
}

pub(crate) fn play(engine: &mut Engine, game: &Game, level: Level, request: Request) -> Analysis {
    with_board!(game, |tables, positions| {
        let record = Record::new(tables, positions, game.moves());
        weigh(engine, game, level, request, &|rng| game.imagine(&record.guess(rng)))
    })
}

fn weigh(
    engine: &mut Engine,
    game: &Game,
    level: Level,
    request: Request,
    guess: &dyn Fn(&mut fastrand::Rng) -> Game,
) -> Analysis {
    let (started, allowance, (guesses, depth)) =
        (Instant::now(), Allowance::new(&request.limits), effort(level));
    let mut moves = game.legal_moves();
    if moves.iter().any(|mv| request.only.contains(mv)) {
        moves.retain(|mv| request.only.contains(mv));
    }
    let mut scores: Vec<Vec<Score>> = vec![Vec::new(); moves.len()];
    let mut total = Analysis::default();
    for _ in 0..guesses {
        let limits = Limits {
            depth: Some(request.limits.depth.map_or(depth, |asked| asked.min(depth))),
            nodes: request.limits.nodes.map(|most| most - total.nodes),
            move_time: allowance.deadline.map(|all| all.saturating_sub(started.elapsed())),
            ..Limits::default()
        };
        let each = Request { limits, lines: moves.len(), only: &moves, pondering: None, ..request };
        let world = guess(&mut engine.rng);
        let found = engine.search(&world, each, &mut |_| {});
        for line in found.lines.iter().filter(|_| found.depth > 0) {
            moves
                .iter()
                .position(|&mv| mv == line.moves[0])
                .into_iter()
                .for_each(|at| scores[at].push(line.score));
        }
        (total.nodes, total.depth) = (total.nodes + found.nodes, total.depth.max(found.depth));
        if request.stop.load(Relaxed)
            || allowance.target.or(allowance.deadline).is_some_and(|time| started.elapsed() >= time)
            || request.limits.nodes.is_some_and(|most| total.nodes >= most)
        {
            break;
        }
    }
    let line = |(mv, scores): (Move, Vec<Score>)| (mean(&scores), mv);
    let best = moves.into_iter().zip(scores).map(line).max_by_key(|&(value, _)| value);
    let lines = best
        .map(|(value, mv)| Line { score: Score::Centipawns(value.unwrap_or(0)), moves: vec![mv] });
    Analysis {
        lines: lines.into_iter().collect(),
        selective_depth: total.depth,
        time: started.elapsed(),
        ..total
    }
}

/// In centipawns. A win that takes more moves counts for little more than a lead, as the enemy may
/// not stand where it was guessed; a loss counts heavily.
fn mean(scores: &[Score]) -> Option<i32> {
    let value = |score: &Score| match *score {
        Score::Centipawns(value) => value.clamp(-3000, 3000),
        Score::Mate(1) => 20_000,
        Score::Mate(-1) => -6000,
        Score::Mate(moves) => moves.signum() * 3500 - moves * 20,
    };
    scores.iter().map(value).sum::<i32>().checked_div(scores.len() as i32)
}
