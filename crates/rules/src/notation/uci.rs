//! Moves as UCI text: `e2e4`, `e7e8q`, `a7a8+`.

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
    /// A lower-case letter, or `+` for a special form.
    pub promotion: Option<char>,
}

impl Uci {
    pub fn parse(grid: Grid, text: &str) -> Option<Uci> {
        let (from, rest) = grid.parse_prefix(text)?;
        let (to, rest) = grid.parse_prefix(rest)?;
        match rest.as_bytes() {
            [] => Some(Uci { from, to, promotion: None }),
            &[letter @ (b'a'..=b'z' | b'+')] => {
                Some(Uci { from, to, promotion: Some(letter.into()) })
            }
            _ => None,
        }
    }

    pub fn of<W: Word>(tables: &Tables<W>, position: &Position<W>, legal: Move) -> Uci {
        let letter = legal.promotion().and_then(|form| tables.letter(form).chars().next());
        let to = if legal.is(Manner::Castle) {
            castling_target(tables, position, legal)
        } else {
            legal.to()
        };
        Uci { from: legal.from(), to, promotion: letter.map(|letter| letter.to_ascii_lowercase()) }
    }

    pub fn write(self, grid: Grid) -> String {
        let mut text = grid.name(self.from) + &grid.name(self.to);
        text.extend(self.promotion);
        text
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
