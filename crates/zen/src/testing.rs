//! Games for the unit tests.

use khagan_rules::{Catalogue, Game};

pub fn start_of(variant: &str) -> Game {
    Game::new(&Catalogue::built_in().get(variant).unwrap().rules(&Default::default()).unwrap())
}

pub fn game_at(variant: &str, fen: &str) -> Game {
    Game::from_fen(start_of(variant).rules(), fen).unwrap()
}

/// A game of up to `plies` random moves.
pub fn random_game(variant: &str, plies: usize, seed: u64) -> Game {
    crate::opening::play_at_random(start_of(variant), plies, &mut fastrand::Rng::with_seed(seed))
}
