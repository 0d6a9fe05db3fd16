//! Positions as bitboards, for a search. Start from [`Game::board`](crate::Game::board).
//!
//! Zen is built on this module alone, and so can any engine be. It trades checks for speed: a move
//! is trusted to be legal, and a [`Position`] to belong to its [`Tables`]. A program that only
//! referees wants [`Game`](crate::Game).
//!
//! ```
//! use khagan_rules::engine::{Board, MoveList, Position, Tables, Word};
//! use khagan_rules::{Catalogue, Game, Options};
//!
//! fn leaves<W: Word>(tables: &Tables<W>, position: &Position<W>, depth: u8) -> usize {
//!     let mut moves = MoveList::new();
//!     position.legal_moves(tables, &mut moves);
//!     let below = |&one| leaves(tables, &position.play(tables, one), depth - 1);
//!     if depth == 1 { moves.len() } else { moves.iter().map(below).sum() }
//! }
//!
//! let game = Game::new(&Catalogue::built_in().get("xiangqi")?.rules(&Options::new())?);
//! let count = match game.board() {
//!     Board::Narrow(tables, positions) => leaves(tables, &positions[game.ply()], 2),
//!     Board::Wide(tables, positions) => leaves(tables, &positions[game.ply()], 2),
//! };
//! assert_eq!(count, 1920);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod hooks;
pub(crate) mod movegen;
pub(crate) mod moves;
pub(crate) mod outcome;
pub(crate) mod position;
pub(crate) mod spec;
pub(crate) mod tables;

pub use hooks::Past;
pub use moves::MoveList;
pub use position::Position;
pub use position::control::Control;
pub use position::facts::Fact;
pub use tables::tallies::Tally;
pub use tables::{Board, Tables};

pub use crate::board::cpu::Level as Cpu;
pub use crate::board::form::Form;
pub use crate::board::grid::Square;
pub use crate::board::word::{Squares, Word};
