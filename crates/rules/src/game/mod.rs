//! A game: a start, the moves since, and how it ended.

mod origins;
mod reading;
mod recorded;
mod result;
mod set_up;
mod views;

pub use origins::Trail;
pub use reading::MoveError;
pub(crate) use result::capitalised;
pub(crate) use views::piece_views;

use std::sync::OnceLock;

use crate::Side;
use crate::moves::{Move, MoveList};
use crate::notation::fen;
use crate::notation::san;
use crate::notation::uci::Uci;
use crate::outcome::Outcome;
use crate::position::Position;
use crate::rules::{Compiled, Rules};
use crate::tables::Tables;
use crate::word::Word;

/// A game in progress or over, on a board of any size.
#[derive(Clone, Debug)]
pub struct Game {
    rules: Rules,
    /// One more than there are moves.
    positions: Positions,
    moves: Vec<Move>,
    first_move_number: u32,
    outcome: Option<Outcome>,
    /// Kept once it is asked for, as a server sends it with every state.
    start_fen: OnceLock<String>,
}

#[derive(Clone, Debug)]
enum Positions {
    Narrow(Vec<Position<u64>>),
    Wide(Vec<Position<u128>>),
}

/// A game's tables and positions, the present one last, in the word that its board needs.
#[derive(Clone, Copy)]
pub enum Board<'a> {
    Narrow(&'a Tables<u64>, &'a [Position<u64>]),
    Wide(&'a Tables<u128>, &'a [Position<u128>]),
}

/// Evaluates `$work` with a game's tables and positions, whichever word they use.
macro_rules! on_board {
    ($game:expr, |$tables:ident, $positions:ident| $work:expr) => {
        match $game.board() {
            $crate::game::Board::Narrow($tables, $positions) => $work,
            $crate::game::Board::Wide($tables, $positions) => $work,
        }
    };
}
pub(crate) use on_board;

/// The last of a game's positions, of which there is always one.
pub(crate) fn present<W: Word>(positions: &[Position<W>]) -> &Position<W> {
    &positions[positions.len() - 1]
}

/// The legal moves, draws by repetition, counter or material aside.
pub(crate) fn moves_of<W: Word>(tables: &Tables<W>, position: &Position<W>) -> MoveList {
    let mut list = MoveList::new();
    position.legal_moves(tables, &mut list);
    list
}

impl Game {
    pub fn new(rules: &Rules) -> Game {
        match rules.compiled() {
            Compiled::Narrow(start) => {
                Game::begin(rules, Positions::Narrow(vec![start.position]), start.move_number)
            }
            Compiled::Wide(start) => {
                Game::begin(rules, Positions::Wide(vec![start.position]), start.move_number)
            }
        }
    }

    fn begin(rules: &Rules, positions: Positions, first_move_number: u32) -> Game {
        let mut game = Game {
            rules: rules.clone(),
            positions,
            moves: Vec::new(),
            first_move_number,
            outcome: None,
            start_fen: OnceLock::new(),
        };
        game.judge();
        game
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// For an engine.
    pub fn board(&self) -> Board<'_> {
        match (self.rules.compiled(), &self.positions) {
            (Compiled::Narrow(start), Positions::Narrow(positions)) => {
                Board::Narrow(&start.tables, positions)
            }
            (Compiled::Wide(start), Positions::Wide(positions)) => {
                Board::Wide(&start.tables, positions)
            }
            _ => unreachable!("a game's positions come from its own tables"),
        }
    }

    pub fn turn(&self) -> Side {
        on_board!(self, |_tables, positions| present(positions).turn())
    }

    /// How many moves have been played.
    pub fn ply(&self) -> usize {
        self.moves.len()
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The number that a score sheet gives the move at `ply`, counted from zero.
    pub fn move_number(&self, ply: usize) -> u32 {
        let first = on_board!(self, |_tables, positions| positions[0].turn());
        self.first_move_number + ((ply + first as usize) / 2) as u32
    }

    pub fn fen(&self) -> String {
        on_board!(self, |tables, positions| fen::write(
            tables,
            present(positions),
            self.move_number(self.ply())
        ))
    }

    pub fn start_fen(&self) -> String {
        let number = self.first_move_number;
        let write =
            || on_board!(self, |tables, positions| fen::write(tables, &positions[0], number));
        self.start_fen.get_or_init(write).clone()
    }

    /// None once the game is over.
    pub fn legal_moves(&self) -> Vec<Move> {
        match self.outcome {
            Some(_) => Vec::new(),
            None => {
                on_board!(self, |tables, positions| moves_of(tables, present(positions)).to_vec())
            }
        }
    }

    /// The UCI text of a move that is legal now.
    pub fn uci(&self, legal: Move) -> String {
        on_board!(self, |tables, positions| Uci::of(tables, present(positions), legal)
            .write(tables.spec.grid))
    }

    /// The SAN of a move that is legal now.
    pub fn san(&self, legal: Move) -> String {
        on_board!(self, |tables, positions| {
            san::write(tables, present(positions), &moves_of(tables, present(positions)), legal)
        })
    }

    /// The SAN of each of [`Game::legal_moves`], much sooner than one by one.
    pub fn legal_sans(&self) -> Vec<String> {
        let legal = self.legal_moves();
        on_board!(self, |tables, positions| san::write_all(tables, present(positions), &legal))
    }

    /// The position after each number of moves, as [`Game::fen`] gave it then.
    pub fn fens(&self) -> Vec<String> {
        on_board!(self, |tables, positions| (positions.iter().enumerate())
            .map(|(ply, position)| fen::write(tables, position, self.move_number(ply)))
            .collect())
    }

    /// Plays a move, unless it is not legal now.
    pub fn play(&mut self, next: Move) -> Result<(), MoveError> {
        self.refuse_if_over()?;
        if !on_board!(self, |tables, positions| moves_of(tables, present(positions))
            .contains(&next))
        {
            return Err(MoveError::new("that move belongs to another position".into()));
        }
        self.push(next);
        Ok(())
    }

    pub(crate) fn push(&mut self, legal: Move) {
        self.advance(legal);
        self.judge();
    }

    /// Like `push`, but it leaves the outcome stale.
    pub(crate) fn advance(&mut self, legal: Move) {
        match (self.rules.compiled(), &mut self.positions) {
            (Compiled::Narrow(start), Positions::Narrow(all)) => {
                all.push(present(all).play(&start.tables, legal))
            }
            (Compiled::Wide(start), Positions::Wide(all)) => {
                all.push(present(all).play(&start.tables, legal))
            }
            _ => unreachable!("a game's positions come from its own tables"),
        }
        self.moves.push(legal);
    }

    /// Takes back the last move, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let last = *self.moves.last()?;
        self.truncate(self.ply() - 1);
        Some(last)
    }

    /// The game as it stood after `ply` moves, or now if there are fewer.
    pub fn at(&self, ply: usize) -> Game {
        let mut earlier = self.clone();
        earlier.truncate(ply.min(self.ply()));
        earlier
    }

    fn truncate(&mut self, ply: usize) {
        self.rewind(ply);
        self.judge();
    }

    /// Like `truncate`, but it leaves the outcome stale.
    pub(crate) fn rewind(&mut self, ply: usize) {
        self.moves.truncate(ply);
        match &mut self.positions {
            Positions::Narrow(all) => all.truncate(ply + 1),
            Positions::Wide(all) => all.truncate(ply + 1),
        }
    }

    /// Each move's UCI text with the leaves below it, `depth` plies from now. Draws by
    /// repetition, counter or material are ignored.
    pub fn perft(&self, depth: u8) -> Vec<(String, u64)> {
        let Some(remaining) = depth.checked_sub(1) else { return Vec::new() };
        on_board!(self, |tables, positions| {
            let position = present(positions);
            let leaves = |&first: &Move| {
                (
                    self.uci(first),
                    tables.routines.perft(tables, &position.play(tables, first), remaining),
                )
            };
            moves_of(tables, position).iter().map(leaves).collect()
        })
    }
}
