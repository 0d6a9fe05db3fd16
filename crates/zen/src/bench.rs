//! A fixed piece of searching. Its node count changes whenever the search or an evaluator does,
//! and with nothing else: not with the machine, its instruction set or its load.

use std::sync::atomic::AtomicBool;

use khagan_rules::{Game, Rules};

use crate::{Analysis, Engine, Limits, Nets};

const HASH_MB: usize = 16;
/// The positions are taken at these plies of a game that Zen plays against itself.
const PLIES: [usize; 4] = [0, 20, 40, 60];

/// A game's start, and positions from its middle.
pub fn positions(rules: &Rules) -> Vec<Game> {
    let (mut game, mut engine, mut positions) = (Game::new(rules), Engine::new(1), Vec::new());
    // No net is asked, so that the positions stay the same when a net changes.
    engine.set_nets(Nets::none());
    while game.outcome().is_none() && positions.len() < PLIES.len() {
        if PLIES.contains(&game.moves().len()) {
            positions.push(game.clone());
        }
        let analysis =
            engine.analyse(&game, Limits::default().depth(4), 1, &AtomicBool::new(false), |_| {});
        if analysis.best_move().is_none_or(|mv| game.play(mv).is_err()) {
            break;
        }
    }
    positions
}

/// Searches a position to `depth`, on one thread and from an empty table.
pub fn search(game: &Game, nets: Nets, depth: u32) -> Analysis {
    let mut engine = Engine::new(HASH_MB);
    engine.set_nets(nets);
    engine.prepare(game);
    engine.analyse(game, Limits::default().depth(depth), 1, &AtomicBool::new(false), |_| {})
}
