//! Variant files, positions, moves and notation for Khagan. It does no I/O.
//!
//! A [`Catalogue`] holds [`Variant`]s. A variant and its [`Options`] give [`Rules`], and a [`Game`]
//! is played under those.

mod betza;
mod catalogue;
mod cpu;
mod describe;
mod design;
pub mod draft;
mod explain;
mod file;
mod game;
mod grid;
pub mod guide;
pub mod import;
mod movegen;
mod moves;
mod notation;
mod options;
mod outcome;
pub mod pgn;
mod position;
mod rules;
pub mod sheet;
mod side;
mod spec;
mod tables;
#[cfg(test)]
mod tests;
pub mod text;
mod variant;
pub mod view;
mod word;

pub use catalogue::{Catalogue, UnknownGame};
pub use design::VARIANT_SCHEMA;
pub use design::limits::MOST_BREADTH;
pub use file::FileError;
pub use game::{Game, MoveError, Trail};
pub use moves::Move;
pub use notation::fen::FenError;
pub use options::{OptionError, Options};
pub use outcome::{Ending, Outcome};
pub use rules::Rules;
pub use side::Side;
pub use variant::Variant;

/// Positions as bitboards, for a search. Start from [`Game::board`].
pub mod engine {
    pub use crate::game::Board;
    pub use crate::grid::Square;
    pub use crate::moves::{Form, MoveList};
    pub use crate::position::Position;
    pub use crate::tables::Tables;
    pub use crate::word::{Squares, Word};
}
