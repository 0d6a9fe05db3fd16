//! A draft as a value: each pick gives a new one.

use khagan_rules::draft::Army;
use pyo3::prelude::*;

use crate::convert::{json, side};
use crate::errors::{DraftError, raise};
use crate::variant::Rules;

#[pyclass(frozen, module = "khagan._native")]
pub struct Draft(pub khagan_rules::draft::Draft);

#[pymethods]
impl Draft {
    #[new]
    fn new(rules: &Rules, limit: Option<u16>) -> PyResult<Draft> {
        khagan_rules::draft::Draft::new(&rules.rules, limit).map(Draft).map_err(raise::<DraftError>)
    }

    #[getter]
    fn limit(&self) -> Option<u16> {
        self.0.limit()
    }

    #[getter]
    fn fen(&self) -> String {
        self.0.fen()
    }

    fn price(&self, of: &str) -> PyResult<u32> {
        Ok(self.0.price(side(of)?))
    }

    fn army(&self, of: &str) -> PyResult<Army> {
        Ok(self.0.army(side(of)?))
    }

    fn supers(&self, of: &str) -> PyResult<Vec<String>> {
        Ok(self.0.supers(side(of)?))
    }

    fn army_view(&self, of: &str) -> PyResult<String> {
        json(&self.0.army_view(side(of)?))
    }

    fn supers_view(&self, of: &str) -> PyResult<String> {
        json(&self.0.supers_view(side(of)?))
    }

    fn with_army(&self, of: &str, army: Army) -> PyResult<Draft> {
        let mut next = self.0.clone();
        next.set_army(side(of)?, &army).map_err(raise::<DraftError>)?;
        Ok(Draft(next))
    }

    fn with_supers(&self, of: &str, squares: Vec<String>) -> PyResult<Draft> {
        let mut next = self.0.clone();
        next.set_supers(side(of)?, &squares).map_err(raise::<DraftError>)?;
        Ok(Draft(next))
    }
}
