//! A game: a start, the moves since, and how it ended.

mod describe;
pub(crate) mod numbering;
mod odds;
pub(crate) mod options;
mod origins;
mod questions;
mod reading;
mod recorded;
mod result;
pub(crate) mod rules;
mod set_up;
mod sight;
mod views;

pub use origins::Trail;
pub use reading::MoveError;

use std::sync::OnceLock;

use rules::{Compiled, Rules};

use crate::board::side::Side;
use crate::engine::Board;
use crate::engine::moves::{Move, without_walls};
use crate::engine::outcome::Outcome;
use crate::engine::position::{Position, present};
use crate::notation::uci::Uci;
use crate::notation::{fen, native, san};
use crate::telling::Ruleset;

/// A game in progress or over, on a board of any size. It keeps every position since its start, so
/// it can take moves back, and judges the end after each move.
///
/// | To | Use |
/// |---|---|
/// | Begin | [`new`](Game::new), [`from_fen`](Game::from_fen) |
/// | List and write moves | [`legal_moves`](Game::legal_moves), [`uci`](Game::uci), [`san`](Game::san) |
/// | Read and play them | [`parse_move`](Game::parse_move), [`play`](Game::play), [`undo`](Game::undo) |
/// | Learn the result | [`outcome`](Game::outcome), [`describe`](Game::describe) |
/// | Show and explain | [`fen`](Game::fen), [`view`](Game::view), [`why_not`](Game::why_not) |
///
/// ```
/// use khagan_rules::{Catalogue, Ending, Game, Options, Side};
///
/// let rules = Catalogue::built_in().get("chess")?.rules(&Options::new())?;
/// let mut game = Game::new(&rules);
/// for text in ["f3", "e5", "g4", "Qh4#"] {
///     game.play(game.parse_move(text)?)?;
/// }
/// let outcome = game.outcome().expect("the game is over");
/// assert_eq!((outcome.winner, outcome.ending), (Some(Side::Black), Ending::Checkmate));
///
/// game.undo();
/// assert_eq!(game.outcome(), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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

/// A [`Board`] with the mechanisms' voices.
pub(crate) enum Voiced<'a> {
    Narrow(&'a Ruleset<u64>, &'a [Position<u64>]),
    Wide(&'a Ruleset<u128>, &'a [Position<u128>]),
}

/// Evaluates `$work` with a game's tables and positions, whichever word they use.
macro_rules! on_board {
    ($game:expr, |$tables:ident, $positions:ident| $work:expr) => {
        match $game.voiced() {
            $crate::game::Voiced::Narrow($tables, $positions) => $work,
            $crate::game::Voiced::Wide($tables, $positions) => $work,
        }
    };
}
pub(crate) use on_board;

impl Game {
    /// A game at the usual start of its rules. [`Game::start`] also checks that position.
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

    /// The rules that it is played under.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The game's tables and positions as bitboards, for [a search](crate::engine).
    pub fn board(&self) -> Board<'_> {
        match self.voiced() {
            Voiced::Narrow(tables, positions) => Board::Narrow(tables, positions),
            Voiced::Wide(tables, positions) => Board::Wide(tables, positions),
        }
    }

    pub(crate) fn voiced(&self) -> Voiced<'_> {
        match (self.rules.compiled(), &self.positions) {
            (Compiled::Narrow(start), Positions::Narrow(all)) => Voiced::Narrow(&start.tables, all),
            (Compiled::Wide(start), Positions::Wide(all)) => Voiced::Wide(&start.tables, all),
            _ => unreachable!("a game's positions come from its own tables"),
        }
    }

    /// The side that had the move after `ply` moves, or has it now if there are fewer.
    pub fn turn_at(&self, ply: usize) -> Side {
        on_board!(self, |_tables, positions| positions[ply.min(self.ply())].turn())
    }

    /// The side to move. In some games a side moves several times running.
    pub fn turn(&self) -> Side {
        on_board!(self, |_tables, positions| present(positions).turn())
    }

    /// How many moves have been played.
    pub fn ply(&self) -> usize {
        self.moves.len()
    }

    /// The moves that have been played, the first one first.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The number that a score sheet gives the move at `ply`, counted from zero.
    pub fn move_number(&self, ply: usize) -> u32 {
        let ends_round =
            |&at: &usize| (self.turn_at(at), self.turn_at(at + 1)) == (Side::Black, Side::White);
        let rounds = match self.rules.info().moves_per_turn {
            1 => (ply + self.turn_at(0) as usize) / 2,
            _ => (0..ply).filter(ends_round).count(),
        };
        self.first_move_number + rounds as u32
    }

    /// The present position, with any further fields that the game's rules need.
    pub fn fen(&self) -> String {
        on_board!(self, |tables, positions| fen::write(
            tables,
            present(positions),
            self.move_number(self.ply())
        ))
    }

    /// The FEN of the position before the first move.
    pub fn start_fen(&self) -> String {
        let number = self.first_move_number;
        let write =
            || on_board!(self, |tables, positions| fen::write(tables, &positions[0], number));
        self.start_fen.get_or_init(write).clone()
    }

    /// Every move that may be played now. It is empty once the game is over.
    ///
    /// ```
    /// # use khagan_rules::{Catalogue, Game, Options};
    /// # let rules = Catalogue::built_in().get("chess")?.rules(&Options::new())?;
    /// let game = Game::new(&rules);
    /// let moves: Vec<_> = game.legal_moves().into_iter().map(|one| game.uci(one)).collect();
    /// assert_eq!(moves.len(), 20);
    /// assert!(moves.contains(&"g1f3".into()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn legal_moves(&self) -> Vec<Move> {
        match self.outcome {
            Some(_) => Vec::new(),
            None => {
                on_board!(self, |tables, positions| present(positions).moves(tables).to_vec())
            }
        }
    }

    /// What the pieces may do: each legal move once, whichever wall it places.
    pub(crate) fn bare_moves(&self) -> Vec<Move> {
        without_walls(&self.legal_moves())
    }

    /// The UCI text of a move that is legal now.
    pub fn uci(&self, legal: Move) -> String {
        on_board!(self, |tables, positions| Uci::of(tables, present(positions), legal)
            .write(tables.spec.grid))
    }

    /// The SAN of a move that is legal now.
    pub fn san(&self, legal: Move) -> String {
        on_board!(self, |tables, positions| {
            san::write(tables, present(positions), &present(positions).moves(tables), legal)
        })
    }

    /// The move that was played at `ply` in the game's own notation, if it has one that names it.
    pub fn native_at(&self, ply: usize) -> Option<String> {
        let played = *self.moves.get(ply).filter(|_| self.rules.info().notation.is_some())?;
        on_board!(self, |tables, positions| {
            native::write(tables, &positions[ply], &positions[ply].moves(tables), played)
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
        if !on_board!(self, |tables, positions| present(positions).moves(tables).contains(&next)) {
            return Err(MoveError::new("that move belongs to another position".into()));
        }
        self.push(next);
        Ok(())
    }

    /// [`Game::play`] for a move that is known to be legal now, or to be the next of a record. With
    /// any other, it may panic or leave the game in a position that makes no sense.
    #[inline]
    pub fn play_unchecked(&mut self, legal: Move) {
        self.push(legal);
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
    ///
    /// ```
    /// # use khagan_rules::{Catalogue, Game, Options};
    /// # let rules = Catalogue::built_in().get("chess")?.rules(&Options::new())?;
    /// let mut game = Game::new(&rules);
    /// game.play_uci("e2e4")?;
    /// assert_eq!(game.at(0).fen(), game.start_fen());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
    ///
    /// ```
    /// # use khagan_rules::{Catalogue, Game, Options};
    /// # let rules = Catalogue::built_in().get("chess")?.rules(&Options::new())?;
    /// let divided = Game::new(&rules).perft(3);
    /// assert_eq!(divided.iter().map(|(_, leaves)| leaves).sum::<u64>(), 8902);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
            position.moves(tables).iter().map(leaves).collect()
        })
    }
}
