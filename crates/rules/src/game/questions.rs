//! What a learner can ask of the present position.

use super::{Game, on_board};
use crate::board::side::Side;
use crate::board::word::Word;
use crate::engine::position::{Position, present};
use crate::engine::tables::Tables;
use crate::telling::Scene;
use crate::view::Note;

impl Game {
    /// Why the piece on the square `from`, or off the board as `N@`, may not go to `to` now, or `None`
    /// if it may.
    ///
    /// ```
    /// # use khagan_rules::{Catalogue, Game, Options};
    /// let game = Game::new(&Catalogue::built_in().get("chess")?.rules(&Options::new())?);
    /// assert_eq!(game.why_not("e2", "e4"), None);
    /// assert_eq!(game.why_not("a1", "a3").unwrap().text, "The Pawn on a2 is in the Rook's way.");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn why_not(&self, from: &str, to: &str) -> Option<Note> {
        if let Err(over) = self.refuse_if_over() {
            return over.why;
        }
        let legal = self.bare_moves();
        on_board!(self, |tables, positions| Scene::new(tables, positions, self.moves(), &legal)
            .why_not(from, to))
    }

    /// The squares on which `side` could capture, whatever stands there, pins aside.
    pub fn attacked_by(&self, side: Side) -> Vec<String> {
        on_board!(self, |tables, positions| attacked_by(tables, present(positions), side))
    }
}

fn attacked_by<W: Word>(tables: &Tables<W>, position: &Position<W>, side: Side) -> Vec<String> {
    let reach = |from| tables.capture_reach(position.form_at(from), from, position.blocked(tables));
    let attacked = position.side(side).squares().fold(W::ZERO, |all, from| all | reach(from));
    attacked.squares().map(|square| tables.spec.grid.name(square)).collect()
}
