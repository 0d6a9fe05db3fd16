//! Varied positions for self-play and matches to start from.

use std::sync::atomic::AtomicBool;

use fastrand::Rng;
use khagan_rules::{Game, Rules};

use crate::{Engine, Limits};

/// The start of a game, with drafted armies if it has a draft.
pub(crate) fn start(rules: &Rules, rng: &mut Rng) -> Game {
    let drafted = rules.info().draft.as_ref().and_then(|_| crate::draft::start(rules, rng.u64(..)));
    drafted.unwrap_or_else(|| Game::new(rules))
}

/// Plays up to `plies` random moves, and none that ends the game.
pub(crate) fn play_at_random(mut game: Game, plies: usize, rng: &mut Rng) -> Game {
    for _ in 0..plies {
        let Some(mv) = rng.choice(game.legal_moves()) else { break };
        if game.play(mv).is_ok() && game.outcome().is_some() {
            game.undo();
            break;
        }
    }
    game
}

/// A random opening that gives neither side much more than it had at the start.
pub(crate) fn fair(rules: &Rules, plies: usize, judge: &mut Engine, rng: &mut Rng) -> Game {
    const TRIES: usize = 12;
    const TOLERANCE: f32 = 0.08;
    let start = start(rules, rng);
    let mut chances = |game: &Game| {
        let limits = Limits::default().nodes(1500);
        let score = judge.analyse(game, limits, 1, &AtomicBool::new(false), |_| {}).score();
        let own = score.map_or(0.5, |score| score.expectation());
        if game.turn() == start.turn() { own } else { 1.0 - own }
    };
    let usual = chances(&start);
    let mut fairest = (f32::MAX, start.clone());
    for _ in 0..TRIES {
        let game = play_at_random(start.clone(), plies, rng);
        let chances = chances(&game);
        // An opening that evens out a lopsided game is welcome too.
        let tilt = (chances - usual).abs().min((chances - 0.5).abs());
        if tilt < fairest.0 {
            fairest = (tilt, game);
        }
        if tilt <= TOLERANCE {
            break;
        }
    }
    fairest.1
}
