//! Values on their way between Python and Rust.

use std::time::Duration;

use khagan_rules::{Game, Move, Side};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::errors::{Error, raise};

/// How UCI writes an annotator's pass.
const NULL_MOVE: &str = "0000";
/// Thirty years: longer than any clock, and short enough to add to the present time.
const MOST_SECONDS: f64 = 1e9;

pub fn side(name: &str) -> PyResult<Side> {
    Side::BOTH.into_iter().find(|side| side.key() == name).ok_or_else(|| {
        raise::<Error>(format!("there is no side {name:?}: expected \"white\" or \"black\""))
    })
}

pub fn duration(name: &str, seconds: f64) -> PyResult<Duration> {
    match seconds >= 0.0 {
        true => Ok(Duration::from_secs_f64(seconds.min(MOST_SECONDS))),
        false => Err(raise::<Error>(format!("`{name}` is {seconds}: expected 0 or more seconds"))),
    }
}

pub fn json(view: &impl serde::Serialize) -> PyResult<String> {
    serde_json::to_string(view).map_err(|error| PyRuntimeError::new_err(error.to_string()))
}

/// Plays a move of a record, which may be a null move, or follow a draw that nobody claimed.
pub fn follow(game: &mut Game, text: &str) -> Result<Move, khagan_rules::MoveError> {
    game.play_on();
    if let Some(null) = (text == NULL_MOVE).then(|| game.play_null()).flatten() {
        return Ok(null);
    }
    let next = game.parse_move(text)?;
    game.play_unchecked(next);
    Ok(next)
}

/// Moves that follow each other from `game`, each as `write` gives it.
pub fn spell<T>(mut game: Game, moves: &[Move], write: impl Fn(&Game, Move) -> T) -> Vec<T> {
    let step = |&next: &Move| {
        let written = write(&game, next);
        game.play_unchecked(next);
        written
    };
    moves.iter().map(step).collect()
}
