//! Positions as stacks of planes, a byte to a square, for NumPy to wrap.

use std::path::PathBuf;

use khagan_rules::engine::{Fact, Position, Tables, Tally, Word};
use khagan_rules::{Game, Side};
use khagan_zen::train::Positions;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::convert;
use crate::errors::{Error, NetError, raise};
use crate::referee::Referee;
use crate::variant::Rules;

/// The planes are each form's, each tally's, the side to move, each fact's and the repetitions.
#[pyclass(frozen, module = "khagan._native")]
pub struct Planes {
    rules: khagan_rules::Rules,
    tallies: Vec<Tally>,
    /// Each plane's name and its highest value.
    #[pyo3(get)]
    legend: Vec<(String, u8)>,
    #[pyo3(get)]
    files: usize,
    #[pyo3(get)]
    ranks: usize,
    forms: usize,
    /// How far apart the rules number a file's squares.
    stride: usize,
}

/// One position's planes, which start out as zeros.
struct Canvas<'a> {
    planes: &'a Planes,
    bytes: &'a mut [u8],
}

impl Canvas<'_> {
    fn plane(&mut self, plane: usize) -> &mut [u8] {
        let area = self.planes.files * self.planes.ranks;
        &mut self.bytes[plane * area..][..area]
    }

    fn mark(&mut self, plane: usize, square: usize) {
        let Planes { files, stride, .. } = *self.planes;
        self.plane(plane)[square / stride * files + square % stride] = 1;
    }

    fn fill(&mut self, plane: usize, number: usize) {
        self.plane(plane).fill(u8::try_from(number).unwrap_or(u8::MAX));
    }

    /// Draws all that a training folder holds of a position, and returns the next plane. Forms are
    /// counted from one.
    fn draw(
        &mut self,
        pieces: impl Iterator<Item = (usize, usize)>,
        tallies: impl Iterator<Item = u8>,
        turn: Side,
    ) -> usize {
        pieces.for_each(|(form, square)| self.mark(form - 1, square));
        let mut plane = self.planes.forms;
        for number in tallies.chain([u8::from(turn == Side::Black)]) {
            self.fill(plane, number.into());
            plane += 1;
        }
        plane
    }

    fn draw_game<W: Word>(
        &mut self,
        tables: &Tables<W>,
        all: &[Position<W>],
        viewer: Option<Side>,
    ) {
        let Some((whole, earlier)) = all.split_last() else { return };
        let seen = viewer.map_or(*whole, |side| whole.seen_by(tables, side));
        let pieces = seen.occupied().squares().map(|at| (seen.form_at(at).index(), at.index()));
        let tallies = self.planes.tallies.iter().map(|tally| tally.of(&seen));
        let mut plane = self.draw(pieces, tallies, seen.turn());
        for (_, fact) in whole.facts(tables, viewer) {
            match fact {
                Fact::Squares(set) => set.squares().for_each(|at| self.mark(plane, at.index())),
                Fact::Number(number) => self.fill(plane, number.into()),
            }
            plane += 1;
        }
        // To know of a repetition is to know of the hidden squares.
        if viewer.is_none() {
            self.fill(plane, earlier.iter().filter(|then| then.hash() == whole.hash()).count());
        }
    }
}

impl Planes {
    fn of<W: Word>(rules: &khagan_rules::Rules, tables: &Tables<W>, start: &Position<W>) -> Planes {
        let tallies = tables.tallies();
        let tally_name = |tally: &Tally| match tally.form {
            Some(form) => format!("{} in hand", tables.label(form)),
            None => format!("checks left for {}", tally.side.key()),
        };
        let mut legend: Vec<_> = tables.forms().map(|form| (tables.label(form), 1)).collect();
        let forms = legend.len();
        legend.extend(tallies.iter().map(|tally| (tally_name(tally), u8::MAX)));
        legend.push(("black to move".into(), 1));
        let facts = start.facts(tables, None);
        for (at, (name, fact)) in facts.iter().enumerate() {
            let namesakes = |among: usize| facts[..among].iter().filter(|it| it.0 == *name).count();
            let name = match namesakes(facts.len()) {
                1 => name.to_string(),
                _ => format!("{name} {}", namesakes(at) + 1),
            };
            legend.push((name, if matches!(fact, Fact::Squares(_)) { 1 } else { u8::MAX }));
        }
        legend.push(("repetitions".into(), u8::MAX));
        let (files, ranks) = (tables.files().into(), tables.ranks().into());
        Planes { rules: rules.clone(), tallies, legend, files, ranks, forms, stride: W::FILES }
    }

    fn bytes(&self) -> usize {
        self.legend.len() * self.files * self.ranks
    }
}

#[pymethods]
impl Planes {
    #[new]
    fn new(rules: &Rules) -> Planes {
        let rules = &rules.rules;
        with_board!(Game::new(rules), |tables, start| Planes::of(rules, tables, &start[0]))
    }

    fn check(&self, game: &Referee) -> PyResult<()> {
        let other = &game.rules.get().rules;
        if other.play_hash() == self.rules.play_hash() {
            return Ok(());
        }
        let name = |rules: &khagan_rules::Rules| match rules.options() {
            none if none.is_empty() => rules.info().id.clone(),
            options => format!("{} with {options:?}", rules.info().id),
        };
        let (own, other) = (name(&self.rules), name(other));
        Err(raise::<Error>(format!(
            "this encoding is for the rules of {own}, not those of {other}"
        )))
    }

    /// Without a side, nothing is hidden.
    fn draw<'py>(
        &self,
        py: Python<'py>,
        game: &Referee,
        side: Option<&str>,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        self.check(game)?;
        let side = side.map(convert::side).transpose()?;
        PyByteArray::new_with(py, self.bytes(), |bytes| {
            game.read(|game| {
                let (viewer, mut canvas) =
                    (side.filter(|_| game.has_secrets()), Canvas { planes: self, bytes });
                with_board!(game, |tables, positions| canvas.draw_game(tables, positions, viewer))
            });
            Ok(())
        })
    }
}

/// The positions of a training folder.
#[pyclass(frozen, module = "khagan._native")]
pub struct Samples {
    positions: Positions,
    planes: Py<Planes>,
}

#[pymethods]
impl Samples {
    #[new]
    fn new(py: Python, folder: PathBuf, planes: Py<Planes>) -> PyResult<Samples> {
        let positions = py.detach(|| Positions::read(&folder, &planes.get().rules));
        Ok(Samples { positions: positions.map_err(raise::<NetError>)?, planes })
    }

    fn __len__(&self) -> usize {
        self.positions.len()
    }

    /// Their planes, one after the other, and their targets.
    fn take<'py>(
        &self,
        py: Python<'py>,
        indices: Vec<usize>,
    ) -> PyResult<(Bound<'py, PyByteArray>, Vec<f32>)> {
        let (planes, mut targets) = (self.planes.get(), Vec::new());
        let all = PyByteArray::new_with(py, indices.len() * planes.bytes(), |all| {
            for (&index, bytes) in indices.iter().zip(all.chunks_mut(planes.bytes())) {
                let stored =
                    self.positions.get(index).ok_or_else(|| PyIndexError::new_err(index))?;
                let (pieces, tallies) = (stored.pieces.into_iter(), stored.tallies.into_iter());
                Canvas { planes, bytes }.draw(pieces, tallies, stored.turn);
                targets.push(stored.target);
            }
            Ok(())
        })?;
        Ok((all, targets))
    }
}
