//! A game's file, and its rules under one choice of options.

use std::sync::OnceLock;

use khagan_rules::{Catalogue, Numbering, Options};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::convert::json;
use crate::errors::{VariantError, raise};

#[pyclass(frozen, module = "khagan._native")]
pub struct Variant(khagan_rules::Variant);

/// The built-in games and some more.
pub fn catalogue(more: &[Py<Variant>]) -> Catalogue {
    let mut catalogue = Catalogue::built_in();
    more.iter().for_each(|variant| catalogue.insert(variant.get().0.clone()));
    catalogue
}

fn find(catalogue: &Catalogue, id: &str) -> PyResult<Variant> {
    Ok(Variant(catalogue.get(id).map_err(raise::<VariantError>)?.clone()))
}

#[pymethods]
impl Variant {
    #[new]
    fn new(id: &str) -> PyResult<Variant> {
        find(&Catalogue::built_in(), id)
    }

    #[staticmethod]
    fn ids() -> Vec<String> {
        Catalogue::built_in().ids().map(String::from).collect()
    }

    #[staticmethod]
    fn decode(file: &[u8]) -> PyResult<String> {
        Ok(khagan_rules::text::decode(file)?)
    }

    /// Each file is its name in errors, its id and its text.
    #[staticmethod]
    fn parse(
        py: Python,
        files: Vec<(String, String, String)>,
        known: Vec<Py<Variant>>,
    ) -> PyResult<Vec<Variant>> {
        let mut catalogue = catalogue(&known);
        let texts: Vec<(&str, &str)> = files.iter().map(|(_, id, text)| (&**id, &**text)).collect();
        py.detach(|| catalogue.add_all(&texts)).map_err(|(faulty, error)| {
            let name = files.iter().find(|(_, id, _)| id == faulty).map_or(faulty, |file| &file.0);
            raise::<VariantError>(format!("{name}, {error}"))
        })?;
        texts.iter().map(|(id, _)| find(&catalogue, id)).collect()
    }

    #[getter]
    fn id(&self) -> &str {
        self.0.id()
    }

    #[getter]
    fn source(&self) -> &str {
        self.0.source()
    }

    #[getter]
    fn content_hash(&self) -> &str {
        self.0.content_hash()
    }

    fn guide(&self) -> PyResult<String> {
        json(&self.0.guide())
    }

    fn rules(&self, options: Options) -> PyResult<Rules> {
        let rules = self.0.rules(&options).map_err(raise::<VariantError>)?;
        let numbering = Numbering::new(&rules);
        let texts = (0..numbering.count()).map(|_| OnceLock::new()).collect();
        Ok(Rules { rules, numbering, texts })
    }
}

#[pyclass(frozen, module = "khagan._native")]
pub struct Rules {
    pub rules: khagan_rules::Rules,
    pub numbering: Numbering,
    /// Each move's UCI text by its number, made once. Making a string for every legal move would
    /// cost several times as much as finding the moves.
    texts: Box<[OnceLock<Py<PyString>>]>,
}

impl Rules {
    /// `write` is called only the first time.
    #[inline]
    pub fn text<'py>(
        &self,
        py: Python<'py>,
        number: u32,
        write: impl FnOnce() -> String,
    ) -> Bound<'py, PyString> {
        let make = || PyString::new(py, &write());
        match self.texts.get(number as usize) {
            Some(slot) => slot.get_or_init(|| make().unbind()).bind(py).clone(),
            None => make(),
        }
    }

    /// Whether this is the very object that [`Rules::text`] gives for a number.
    #[inline]
    pub fn is_text(&self, number: u32, text: &Bound<PyString>) -> bool {
        let known = self.texts.get(number as usize).and_then(OnceLock::get);
        known.is_some_and(|known| known.as_ptr() == text.as_ptr())
    }
}

#[pymethods]
impl Rules {
    #[getter]
    fn id(&self) -> &str {
        &self.rules.info().id
    }

    #[getter]
    fn options(&self) -> &Options {
        self.rules.options()
    }

    fn info(&self) -> PyResult<String> {
        json(self.rules.info())
    }

    fn draw_start(&self, seed: u64) -> Option<String> {
        self.rules.draw_start(seed)
    }

    fn draft_start(&self, py: Python, seed: u64) -> Option<String> {
        py.detach(|| khagan_zen::draft::start(&self.rules, seed).map(|game| game.fen()))
    }

    #[getter]
    fn move_count(&self) -> u32 {
        self.numbering.count()
    }

    fn number_of(&self, uci: &str) -> Option<u32> {
        self.numbering.number(uci)
    }

    fn move_of(&self, number: u32) -> Option<String> {
        self.numbering.uci(number)
    }
}
