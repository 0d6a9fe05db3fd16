//! Moves as UCI text: `e2e4`, `e7e8q`, `a7a8+`, `P@e4`, and `e1e1` for a pass.

use crate::grid::{Grid, Square};
use crate::movegen::castling;
use crate::moves::{Manner, Move};
use crate::position::Position;
use crate::tables::Tables;
use crate::word::Word;

/// A move's text, read without a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Uci {
    pub from: Square,
    pub to: Square,
    /// A lower-case letter, `+` for a special form, or `-` for the way back from one.
    pub promotion: Option<char>,
    /// For a drop, the piece's capital letter and whether `+` comes before it.
    pub dropped: Option<(char, bool)>,
}

impl Uci {
    pub fn parse(grid: Grid, text: &str) -> Option<Uci> {
        if let Some((letter, square)) = text.split_once('@') {
            let (to, dropped) = (grid.parse(square)?, Some(face(letter)?));
            return Some(Uci { from: to, to, promotion: None, dropped });
        }
        let (from, rest) = grid.parse_prefix(text)?;
        let (to, rest) = grid.parse_prefix(rest)?;
        match rest.as_bytes() {
            [] => Some(Uci { from, to, promotion: None, dropped: None }),
            &[letter @ (b'a'..=b'z' | b'+' | b'-')] => {
                Some(Uci { from, to, promotion: Some(letter.into()), dropped: None })
            }
            _ => None,
        }
    }

    pub fn of<W: Word>(tables: &Tables<W>, position: &Position<W>, legal: Move) -> Uci {
        let base = tables.letter(position.mover(legal)).strip_prefix('+');
        let letter = legal.promotion().and_then(|form| match tables.letter(form) {
            letter if Some(letter) == base => Some('-'),
            letter => letter.chars().next(),
        });
        let dropped = legal.dropped().and_then(|form| face(tables.letter(form)));
        let to = if legal.is(Manner::Castle) {
            castling_target(tables, position, legal)
        } else {
            legal.to()
        };
        Uci {
            from: legal.from(),
            to,
            promotion: letter.map(|letter| letter.to_ascii_lowercase()),
            dropped,
        }
    }

    /// A square, or a dropped piece's letter and `@`.
    pub fn origin(self, grid: Grid) -> String {
        match self.dropped {
            Some((letter, special)) => format!("{}{letter}@", if special { "+" } else { "" }),
            None => grid.name(self.from),
        }
    }

    pub fn write(self, grid: Grid) -> String {
        let mut text = self.origin(grid) + &grid.name(self.to);
        text.extend(self.promotion);
        text
    }
}

fn face(letter: &str) -> Option<(char, bool)> {
    match *letter.as_bytes() {
        [letter @ b'A'..=b'Z'] => Some((letter.into(), false)),
        [b'+', letter @ b'A'..=b'Z'] => Some((letter.into(), true)),
        _ => None,
    }
}

/// Where the king lands, unless that could be read as another move: then the rook's square.
fn castling_target<W: Word>(tables: &Tables<W>, position: &Position<W>, castle: Move) -> Square {
    let (king, rook) = (castle.from(), castle.to());
    let landing = castling::route(tables, king, rook).king_to;
    let walks = tables.quiet_reach(position.form_at(king), king, W::ZERO) | W::bit(king);
    let any_file = tables.spec.castling.as_ref().is_some_and(|castling| castling.from_any_file);
    if any_file || walks.has(landing) || (landing > king) != (rook > king) { rook } else { landing }
}
