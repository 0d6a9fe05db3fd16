//! The exceptions. Each carries the sentence that the rules or Zen gave.

use std::fmt::Display;

use khagan_rules::text;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::{PyTypeInfo, create_exception};

create_exception!(khagan, Error, PyValueError, "An input that Khagan refuses.");
create_exception!(khagan, VariantError, Error, "An unknown game, or a faulty file or option.");
create_exception!(khagan, FenError, Error, "A position that cannot be set up.");
create_exception!(khagan, MoveError, Error, "A move that cannot be read or is not legal.");
create_exception!(khagan, DraftError, Error, "An army or a Super that a draft does not allow.");
create_exception!(khagan, PgnError, Error, "A game that cannot be read or written as PGN.");
create_exception!(khagan, NetError, Error, "A net or a training folder that cannot be used.");

pub fn add_to(module: &Bound<PyModule>) -> PyResult<()> {
    let py = module.py();
    for (class, details) in [
        (Error::type_object(py), &[][..]),
        (VariantError::type_object(py), &[]),
        (FenError::type_object(py), &[]),
        (MoveError::type_object(py), &["why"]),
        (DraftError::type_object(py), &[]),
        (PgnError::type_object(py), &["game", "line"]),
        (NetError::type_object(py), &[]),
    ] {
        details.iter().try_for_each(|name| class.setattr(name, py.None()))?;
        module.add(class.name()?, &class)?;
    }
    Ok(())
}

/// The sentence may quote a stranger's file, and ends up in a terminal.
pub fn raise<E: PyTypeInfo>(sentence: impl Display) -> PyErr {
    PyErr::new::<E, _>(text::lines(&sentence.to_string()))
}

pub fn bad_move(py: Python, refusal: khagan_rules::MoveError) -> PyErr {
    let error = raise::<MoveError>(&refusal);
    error.value(py).setattr("why", refusal.why.map(|why| why.text)).err().unwrap_or(error)
}

pub fn bad_record(py: Python, refusal: &khagan_rules::pgn::PgnError) -> PyErr {
    let error = raise::<PgnError>(refusal);
    let details = [("game", refusal.game), ("line", refusal.line)];
    let set = details.into_iter().try_for_each(|(name, at)| error.value(py).setattr(name, at));
    set.err().unwrap_or(error)
}
