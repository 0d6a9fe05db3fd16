//! `khagan._native`: the rules and Zen, for the Python package beside this crate, which gives
//! them their public form. `khagan/_native.pyi` declares what is here.

/// Evaluates `$work` with a game's tables and positions, whichever word its board has.
macro_rules! with_board {
    ($game:expr, |$tables:ident, $positions:ident| $work:expr) => {
        match $game.board() {
            khagan_rules::engine::Board::Narrow($tables, $positions) => $work,
            khagan_rules::engine::Board::Wide($tables, $positions) => $work,
        }
    };
}

mod convert;
mod draft;
mod engine;
mod errors;
mod perft;
mod pgn;
mod planes;
mod referee;
mod variant;
mod worker;

use pyo3::prelude::*;

/// The native part of the package. It is not for use by itself.
#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    errors::add_to(module)?;
    module.add_class::<variant::Variant>()?;
    module.add_class::<variant::Rules>()?;
    module.add_class::<referee::Referee>()?;
    module.add_class::<draft::Draft>()?;
    module.add_class::<engine::Engine>()?;
    module.add_class::<engine::Limits>()?;
    module.add_class::<pgn::PgnReader>()?;
    module.add_class::<planes::Planes>()?;
    module.add_class::<planes::Samples>()?;
    module.add_function(wrap_pyfunction!(pgn::write_record, module)?)
}
