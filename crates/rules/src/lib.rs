//! Variant files, positions, moves and notation for Khagan.

mod outcome;
mod side;
pub mod view;

pub use outcome::{Ending, Outcome};
pub use side::Side;
