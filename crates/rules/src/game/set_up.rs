//! Games that begin in a given position.

use super::{Game, Positions, on_board};
use crate::engine::tables::scramble;
use crate::game::rules::{Compiled, Rules};
use crate::notation::fen::{self, Reading};
use crate::telling::Scene;
use crate::telling::fields::FenError;

impl Game {
    /// A new game from a FEN, or else from the start of its rules. Either may be refused.
    pub fn start(rules: &Rules, fen: Option<&str>) -> Result<Game, FenError> {
        let game = match fen {
            Some(text) => Game::read(rules, text, Reading::Strict)?,
            None => Game::new(rules),
        };
        game.check_start().map(|()| game)
    }

    /// A new game from a position, which is refused if it cannot be read or its waiting side is in
    /// check.
    ///
    /// ```
    /// # use khagan_rules::{Catalogue, Game, Options};
    /// # let rules = Catalogue::built_in().get("chess")?.rules(&Options::new())?;
    /// let game = Game::from_fen(&rules, "7k/8/6K1/8/8/8/8/R7 w - - 0 1")?;
    /// assert_eq!(game.san(game.parse_uci("a1a8")?), "Ra8#");
    /// assert_eq!(Game::from_fen(&rules, "8/8 w").unwrap_err().field, "board");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_fen(rules: &Rules, text: &str) -> Result<Game, FenError> {
        Game::start(rules, Some(text))
    }

    /// For a game that has been stored, which must open even if it could not begin so today.
    pub fn from_stored_fen(rules: &Rules, text: &str) -> Result<Game, FenError> {
        Game::read(rules, text, Reading::Stored)
    }

    /// Refuses a first position whose waiting side is in check.
    pub fn check_start(&self) -> Result<(), FenError> {
        let check = on_board!(self, |tables, positions| {
            Scene::new(tables, &positions[..1], &[], &[]).check_out_of_turn()
        });
        check.map_or(Ok(()), |message| Err(FenError { field: "side to move", message }))
    }

    fn read(rules: &Rules, text: &str, reading: Reading) -> Result<Game, FenError> {
        let (positions, number) = match rules.compiled() {
            Compiled::Narrow(start) => fen::parse(&start.tables, text, reading)
                .map(|(first, number)| (Positions::Narrow(vec![first]), number))?,
            Compiled::Wide(start) => fen::parse(&start.tables, text, reading)
                .map(|(first, number)| (Positions::Wide(vec![first]), number))?,
        };
        Ok(Game::begin(rules, positions, number))
    }
}

/// A file whose shuffles are all unplayable gets its ordinary start.
const MOST_DRAWS: u64 = 100;

impl Rules {
    /// The FEN of a start that is drawn by lot, in a game that is played from such. Each is equally
    /// likely, and a seed always gives the same.
    pub fn draw_start(&self, seed: u64) -> Option<String> {
        let usual = Game::new(self);
        let draw = |attempt: u64| {
            on_board!(usual, |tables, positions| {
                let seed = scramble(seed).wrapping_add(attempt);
                let mut voices = tables.voices.iter();
                let drawn = voices.find_map(|voice| voice.shuffle(tables, &positions[0], seed))?;
                Some(fen::write(tables, &drawn, usual.first_move_number))
            })
        };
        let is_playable =
            |fen: &String| Game::from_fen(self, fen).is_ok_and(|game| game.outcome.is_none());
        (0..MOST_DRAWS).map_while(draw).find(is_playable)
    }
}
