//! Moves as UCI text: `e2e4`, `e7e8q`, `a7a8+`, `P@e4`, `e1e1` for a pass, and `e2e4,e4d5` with
//! a wall on d5.

use crate::board::form::Form;
use crate::board::grid::{Grid, Square};
use crate::board::word::Word;
use crate::engine::movegen::castling;
use crate::engine::moves::{Move, MoveKind};
use crate::engine::position::Position;
use crate::telling::Ruleset;

/// A move's text, read without a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Uci {
    pub from: Square,
    pub to: Square,
    /// The small letter of what it promotes to or leaves behind, `+` for a special form, or `-`
    /// for the way back from one.
    pub promotion: Option<char>,
    /// For a drop, the piece's capital letter and whether `+` comes before it.
    pub dropped: Option<(char, bool)>,
    pub wall: Option<Square>,
}

impl Uci {
    pub fn parse(grid: Grid, text: &str) -> Option<Uci> {
        if let Some((letter, square)) = text.split_once('@') {
            let (to, dropped) = (grid.parse(square)?, Some(face(letter)?));
            return Some(Uci { from: to, to, promotion: None, dropped, wall: None });
        }
        let (from, rest) = grid.parse_prefix(text)?;
        let (to, rest) = grid.parse_prefix(rest)?;
        let (rest, wall) = match rest.split_once(',') {
            Some((rest, wall)) => (rest, Some(grid.parse(wall.strip_prefix(&grid.name(to))?)?)),
            None => (rest, None),
        };
        let promotion = match rest.as_bytes() {
            [] => None,
            &[letter @ (b'a'..=b'z' | b'+' | b'-')] => Some(letter.into()),
            _ => return None,
        };
        Some(Uci { from, to, promotion, dropped: None, wall })
    }

    pub fn of<W: Word>(tables: &Ruleset<W>, position: &Position<W>, legal: Move) -> Uci {
        let promotion = (legal.promotion())
            .and_then(|form| suffix(tables, Some(position.mover(legal)), form))
            .or_else(|| suffix(tables, None, legal.carried()?));
        let (bare, from, to) = (position.unladen(tables, legal), legal.from(), legal.to());
        let is_reversed =
            || tables.voices.iter().any(|voice| voice.reverses_uci(tables, position, legal));
        let (from, to) = match bare.kind() {
            MoveKind::Castle if bare.from() == from => {
                (from, castling::written_target(tables, position, from, to))
            }
            MoveKind::Special(_) if is_reversed() => (to, from),
            _ => (from, to),
        };
        let dropped = legal.dropped().and_then(|form| face(tables.letter(form)));
        Uci { from, to, promotion, dropped, wall: legal.wall() }
    }

    /// A square, or a dropped piece's letter and `@`.
    pub fn origin(self, grid: Grid) -> String {
        match self.dropped {
            Some((letter, special)) => format!("{}{letter}@", if special { "+" } else { "" }),
            None => grid.name(self.from),
        }
    }

    pub fn write(self, grid: Grid) -> String {
        if self.to == Move::NULL.to() {
            return "0000".into();
        }
        let mut text = self.origin(grid) + &grid.name(self.to);
        text.extend(self.promotion);
        text.extend(self.wall.map(|at| format!(",{}{}", grid.name(self.to), grid.name(at))));
        text
    }
}

/// What follows a move's squares when it leaves a new piece, which `mover` may have become.
pub(crate) fn suffix<W: Word>(tables: &Ruleset<W>, mover: Option<Form>, new: Form) -> Option<char> {
    match (mover.and_then(|form| tables.letter(form).strip_prefix('+')), tables.letter(new)) {
        (Some(base), letter) if letter == base => Some('-'),
        (_, letter) => letter.chars().next().map(|first| first.to_ascii_lowercase()),
    }
}

pub(crate) fn face(letter: &str) -> Option<(char, bool)> {
    match *letter.as_bytes() {
        [letter @ b'A'..=b'Z'] => Some((letter.into(), false)),
        [b'+', letter @ b'A'..=b'Z'] => Some((letter.into(), true)),
        _ => None,
    }
}
