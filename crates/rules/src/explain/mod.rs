//! Why a move is not legal, and what a move changed.
//!
//! Each is found as a typed value, a [`reason::Reason`] or a [`news::News`], and worded once, in
//! the game's own names. They tell rules, never advice.

mod danger;
mod drops;
pub(crate) mod names;
mod news;
mod news_words;
mod paths;
mod rare_ends;
mod rare_news;
mod reason;
mod reason_words;
mod restrictions;
mod special;
mod stuck;
#[cfg(test)]
mod truth;
mod typed;

pub(crate) use news_words::progress;
pub(crate) use rare_ends::rare_end;

use crate::Side;
use crate::game::{Game, on_board, present};
use crate::moves::Move;
use crate::notation::excerpt;
use crate::position::Position;
use crate::tables::Tables;
use crate::view::Note;
use crate::word::Word;

/// A position, with its legal moves and what led to it.
pub(crate) struct Scene<'a, W: Word> {
    tables: &'a Tables<W>,
    position: &'a Position<W>,
    legal: &'a [Move],
    /// The position before each of `played`.
    earlier: &'a [Position<W>],
    played: &'a [Move],
}

impl<'a, W: Word> Scene<'a, W> {
    /// `positions` has one entry more than `played`.
    pub fn new(
        tables: &'a Tables<W>,
        positions: &'a [Position<W>],
        played: &'a [Move],
        legal: &'a [Move],
    ) -> Self {
        let earlier = &positions[..played.len()];
        Scene { tables, position: present(positions), legal, earlier, played }
    }

    /// Each move with the position before it, the latest first.
    fn history(&self) -> impl Iterator<Item = (&'a Position<W>, Move)> + use<'a, W> {
        self.earlier.iter().zip(self.played.iter().copied()).rev()
    }

    fn why_not(&self, from: &str, to: &str) -> Option<Note> {
        let grid = self.tables.spec.grid;
        match (grid.parse(from), grid.parse(to)) {
            (Some(from), Some(to)) => self.refusal(from, to).map(|reason| self.word(reason)),
            (None, Some(to)) if from.ends_with('@') => {
                let drops = self.legal.iter().filter(|one| one.to() == to);
                let mut letters = (drops.filter_map(|one| one.dropped()))
                    .flat_map(|form| [self.tables.letter(form), self.tables.held_letter(form)]);
                let legal = letters.any(|letter| from.strip_suffix('@') == Some(letter));
                (!legal).then(|| self.refuse_drop(from, to))
            }
            (parsed, _) => {
                let text =
                    excerpt(if parsed.is_none() && !from.ends_with('@') { from } else { to });
                Some(Note::new(format!("`{text}` is not a square: they run {}.", grid.extent())))
            }
        }
    }
}

impl Note {
    /// A sentence with nothing to draw.
    pub fn new(text: String) -> Note {
        Note { text, ..Note::default() }
    }
}

impl Game {
    /// Why the piece on the square `from`, or in hand as `N@`, may not go to `to` now, or `None`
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
        let legal = self.legal_moves();
        on_board!(self, |tables, positions| Scene::new(tables, positions, self.moves(), &legal)
            .why_not(from, to))
    }

    /// The squares on which `side` could capture, whatever stands there, pins aside.
    pub fn attacked_by(&self, side: Side) -> Vec<String> {
        on_board!(self, |tables, positions| attacked_by(tables, present(positions), side))
    }
}

fn attacked_by<W: Word>(tables: &Tables<W>, position: &Position<W>, side: Side) -> Vec<String> {
    let reach = |from| tables.capture_reach(position.form_at(from), from, position.occupied());
    let attacked = position.side(side).squares().fold(W::ZERO, |all, from| all | reach(from));
    attacked.squares().map(|square| tables.spec.grid.name(square)).collect()
}
