//! What a mechanism can say of a position or a move. Each method is asked from one place.

use super::Scene;
use super::fields::{FenError, Fields};
use super::news::{Last, News};
use super::reason::{Attempt, Objection, Reason};
use crate::board::form::Form;
use crate::board::grid::Square;
use crate::board::word::Word;
use crate::engine::hooks::Hooks;
use crate::engine::moves::{Classes, Move};
use crate::engine::outcome::Outcome;
use crate::engine::position::Position;
use crate::engine::tables::Tables;
use crate::view::{MoveMark, Note, PieceView, PositionView};

#[allow(unused_variables)]
pub(crate) trait Voice<W: Word>: Hooks<W> {
    /// The key of its `key=value` field in a FEN.
    fn fen_key(&self) -> Option<&'static str> {
        None
    }

    /// Reads its state, once the pieces stand on the board.
    fn read_fen(
        &self,
        tables: &Tables<W>,
        position: &mut Position<W>,
        fields: &mut Fields,
    ) -> Result<(), FenError> {
        Ok(())
    }

    /// Reads or checks what depends on other mechanisms' state.
    fn finish_fen(
        &self,
        tables: &Tables<W>,
        position: &mut Position<W>,
        fields: &Fields,
    ) -> Result<(), FenError> {
        Ok(())
    }

    fn write_fen(&self, tables: &Tables<W>, position: &Position<W>, fields: &mut Fields) {}

    /// The SAN of a move of its own kind. `legal` holds at least the others of that kind.
    fn write_san(
        &self,
        tables: &Tables<W>,
        position: &Position<W>,
        legal: &[Move],
        one: Move,
    ) -> Option<String> {
        None
    }

    /// Whether a text has the shape of that SAN.
    fn reads_san(&self, tables: &Tables<W>, text: &str) -> bool {
        false
    }

    fn fits_san(&self, tables: &Tables<W>, position: &Position<W>, text: &str, one: Move) -> bool {
        false
    }

    /// Whether UCI names a move of its own kind from its second square, to tell it from another.
    fn reverses_uci(&self, tables: &Tables<W>, position: &Position<W>, one: Move) -> bool {
        false
    }

    /// For the moves that it adds whose UCI ends in a piece's letter: each such piece, and where the
    /// move can go from a square in some position.
    fn lettered_moves(&self, tables: &Tables<W>, from: Square) -> Vec<(Form, W)> {
        Vec::new()
    }

    /// Why an attempt fails, if this mechanism is what it is about.
    fn refuse(&self, scene: &Scene<W>, attempt: Attempt) -> Option<Reason<W>> {
        None
    }

    /// Why [`Hooks::forbids`] forbids a move, if it does.
    fn object(&self, scene: &Scene<W>, tried: Move) -> Option<Box<dyn Objection<W>>> {
        None
    }

    /// The reason for a duty, if this mechanism imposed it.
    fn demand(&self, duty: Classes) -> Option<Box<dyn Objection<W>>> {
        None
    }

    /// Whether it keeps a royal piece from stepping out of check.
    fn pins_royal(&self) -> bool {
        false
    }

    /// Why a piece has no legal move. `moves` are those that it has but for checks and rules.
    fn stuck(&self, scene: &Scene<W>, at: Square, moves: &[Move]) -> Option<Note> {
        None
    }

    /// What the last move did. The scene may lack its legal moves.
    fn report(&self, scene: &Scene<W>, last: &Last<W>, news: &mut News) {}

    /// What is on offer or demanded in a game that goes on.
    fn announce(&self, scene: &Scene<W>, news: &mut News) {}

    /// The sentence for an end of its own.
    fn ending(
        &self,
        tables: &Tables<W>,
        position: &Position<W>,
        outcome: Outcome,
    ) -> Option<String> {
        None
    }

    /// The figures that decided an end, to follow its sentence.
    fn tally(
        &self,
        tables: &Tables<W>,
        position: &Position<W>,
        outcome: Outcome,
    ) -> Option<String> {
        None
    }

    /// Why a legal move loses at once, though it looks like a win.
    fn warning(&self, tables: &Tables<W>, position: &Position<W>, one: Move) -> Option<String> {
        None
    }

    /// A start that is drawn by lot, if the game has such.
    fn shuffle(&self, tables: &Tables<W>, start: &Position<W>, seed: u64) -> Option<Position<W>> {
        None
    }

    /// What to show on the board for an end of its own.
    fn show_end(&self, scene: &Scene<W>, outcome: Outcome) -> Option<Note> {
        None
    }

    /// Own pieces that a player puts one on the other for a move of its own that is not legal now.
    fn partners(&self, scene: &Scene<W>) -> Vec<[Square; 2]> {
        Vec::new()
    }

    /// Changes the squares to which a piece of the side that waits may be premoved.
    fn premoves(&self, tables: &Tables<W>, position: &Position<W>, from: Square, targets: &mut W) {}

    fn mark(&self, tables: &Tables<W>, position: &Position<W>, one: Move) -> Option<MoveMark> {
        None
    }

    fn show_piece(&self, tables: &Tables<W>, form: Form, view: &mut PieceView) {}

    fn show_position(&self, tables: &Tables<W>, position: &Position<W>, view: &mut PositionView) {}
}
