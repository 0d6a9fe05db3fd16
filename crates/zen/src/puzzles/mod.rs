//! Puzzles from the rules alone: positions in which one move after another is the only way to win.
//!
//! ```
//! use std::sync::atomic::AtomicBool;
//! use khagan_rules::{Catalogue, Game};
//! use khagan_zen::{Nets, puzzles::Miner};
//!
//! let rules = Catalogue::built_in().get("chess")?.rules(&Default::default())?;
//! let game = Game::from_fen(&rules, "2r3k1/5ppp/8/q7/8/8/4RPPP/4R1K1 w - - 0 1")?;
//! let puzzle = Miner::new(&rules, Nets::built_in(), 1)?.examine(&game, &AtomicBool::new(false));
//! assert_eq!(puzzle.expect("a back-rank mate").moves, ["e2e8", "c8e8", "e1e8"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod difficulty;
mod mix;
mod motifs;
mod proof;
mod selfplay;
#[cfg(test)]
mod tests;
mod theme;
mod yields;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fastrand::Rng;
use khagan_rules::{Game, Options, Rules};
use serde::{Deserialize, Serialize};

use crate::{Engine, Nets};
use mix::Mix;
use proof::{Prover, Solution};
pub use proof::{keeps_the_win, wins_at_once};
use selfplay::SelfPlay;
pub use theme::Theme;
use yields::Yields;

/// The nodes of the search that finds a move. The one that checks it has twenty times as many.
pub const FINDING_NODES: u64 = 3000;
/// Two puzzles of one game are at least this many plies apart.
const PLIES_APART: usize = 8;

/// As `khagan puzzles` prints it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Puzzle {
    /// The id of its game.
    pub variant: String,
    /// Those that are not the game's defaults.
    #[serde(default)]
    pub options: Options,
    /// The position, with the solver to move.
    pub fen: String,
    /// UCI. The first and the last are the solver's.
    pub moves: Vec<String>,
    /// What its solution is about.
    pub themes: Vec<Theme>,
    /// An estimate on the scale of a rating, from 500 to 2800.
    pub difficulty: u16,
}

/// The game has no puzzles, as its players cannot see all of the board.
#[derive(Debug, thiserror::Error)]
#[error("{0} hides a part of the board, so no move in it is sure to win: it has no puzzles")]
pub struct HiddenBoard(String);

impl Puzzle {
    /// The game at the end of its moves, or what is wrong with them.
    pub fn replay(&self, rules: &Rules) -> Result<Game, String> {
        if rules.info().fog {
            return Err(HiddenBoard(rules.info().title.clone()).to_string());
        }
        let mut game = Game::from_fen(rules, &self.fen).map_err(|why| format!("fen: {why}"))?;
        for (number, text) in (1..).zip(&self.moves) {
            game.play_uci(text).map_err(|why| format!("move {number}: {why}"))?;
        }
        let solver = game.turn_at(0);
        match game.ply().checked_sub(1) {
            None => Err("it has no moves".into()),
            Some(last) if game.turn_at(last) != solver => {
                Err("its last move is not the solver's".into())
            }
            _ if game.outcome().is_some_and(|end| end.winner != Some(solver)) => {
                Err("its moves end the game, and the solver has not won".into())
            }
            _ => Ok(game),
        }
    }
}

/// Finds puzzles on the caller's thread. All its limits are in nodes, so a seed gives the same ones.
pub struct Miner {
    rules: Rules,
    engine: Engine,
    rng: Rng,
    mix: Mix,
    yields: Yields,
    playing: Option<SelfPlay>,
}

impl Miner {
    /// A miner for one game, which is refused if it hides a part of the board.
    pub fn new(rules: &Rules, nets: Nets, seed: u64) -> Result<Miner, HiddenBoard> {
        if rules.info().fog {
            return Err(HiddenBoard(rules.info().title.clone()));
        }
        let (engine, rng) = (Engine::new(2).with_nets(nets), Rng::with_seed(seed));
        Ok(Miner {
            rules: rules.clone(),
            engine,
            rng,
            mix: Mix::default(),
            yields: Yields::default(),
            playing: None,
        })
    }

    /// How many games of self-play have ended since the last puzzle.
    pub fn barren_games(&self) -> u32 {
        self.mix.barren_games
    }

    /// Plays one ply against itself, and returns a puzzle that a mistake there would have left, if
    /// that adds to the mix. Setting `stop` makes it return at once, with nothing.
    pub fn step(&mut self, stop: &AtomicBool) -> Option<Puzzle> {
        let begin = || SelfPlay::new(&self.rules, &mut self.rng);
        let mut playing = self.playing.take().unwrap_or_else(begin);
        let mut prover = Prover { engine: &mut self.engine, stop };
        let Some(promising) = playing.advance(&mut prover, &mut self.yields, &mut self.rng) else {
            self.mix.end_game();
            return None;
        };
        let found = promising.iter().find_map(|game| self.mine(game, true, stop));
        if found.is_some() {
            playing.rest(PLIES_APART);
        }
        self.playing = Some(playing);
        found
    }

    /// The puzzles in the positions of a game that was played, but for those it has found before.
    pub fn in_game(&mut self, game: &Game, stop: &AtomicBool) -> Vec<Puzzle> {
        let (mut found, mut ply) = (Vec::new(), 0);
        while ply <= game.ply() && !stop.load(Relaxed) {
            let puzzle = self.mine(&game.at(ply), false, stop);
            ply += puzzle.as_ref().map_or(1, |puzzle| puzzle.moves.len() + 1);
            found.extend(puzzle);
        }
        self.mix.end_game();
        found
    }

    /// The puzzle in the present position of a game, even if its gain is not yet to be seen at its end.
    pub fn examine(&mut self, game: &Game, stop: &AtomicBool) -> Option<Puzzle> {
        let start = afresh(game)?;
        let mut prover = Prover { engine: &mut self.engine, stop };
        let found = prover.find(&start, FINDING_NODES * 2)?;
        let checked = prover.check(&found)?;
        let solution = checked.clone().up_to_its_gain().unwrap_or_else(|| checked.first_move());
        Some(self.describe(&solution))
    }

    fn mine(&mut self, game: &Game, choosy: bool, stop: &AtomicBool) -> Option<Puzzle> {
        let start = afresh(game)?;
        let found = Prover { engine: &mut self.engine, stop }.find(&start, FINDING_NODES)?;
        let found = found.up_to_its_gain()?;
        let draft = self.describe(&found);
        if !self.mix.wants(&draft, &found.game, choosy) {
            return None;
        }
        self.mix.note_tried(&draft);
        let checked = Prover { engine: &mut self.engine, stop }.check(&found)?.up_to_its_gain()?;
        let puzzle = self.describe(&checked);
        self.mix.add(&puzzle, &checked.game).then_some(puzzle)
    }

    fn describe(&mut self, solution: &Solution) -> Puzzle {
        let game = &solution.game;
        let themes = motifs::of(solution, &self.engine.prepare(game));
        Puzzle {
            variant: game.rules().info().id.clone(),
            options: game.rules().options().clone(),
            fen: game.start_fen(),
            moves: (0..game.ply()).map(|ply| game.at(ply).uci(game.moves()[ply])).collect(),
            difficulty: difficulty::of(solution, &themes),
            themes,
        }
    }
}

/// The position as a solver gets it: from its FEN, with no past.
fn afresh(game: &Game) -> Option<Game> {
    Game::from_fen(game.rules(), &game.fen()).ok().filter(|start| start.legal_moves().len() > 1)
}
