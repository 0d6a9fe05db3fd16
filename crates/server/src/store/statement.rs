//! SQL with its arguments, for either database.

use std::borrow::Cow;

use serde::Serialize;

use super::connection::Connection;
use super::{Row, StoreError, StoreResult, Value};

/// `sql!("SELECT … WHERE id = $1", id)`. The text is a constant, so users' text is never SQL.
///
/// `FROM ROWS` reads the JSON array of arrays in `$1` (see [`rows`]), with columns `value ->> 0`
/// and so on. One prepared statement then serves a batch of any size.
macro_rules! sql {
    ($text:expr $(, $argument:expr)* $(,)?) => {
        $crate::store::Statement::new($text, vec![$($crate::store::Value::from($argument)),*])
    };
}
pub(super) use sql;

#[derive(Clone, Debug)]
pub(crate) struct Statement {
    text: &'static str,
    arguments: Vec<Value>,
    is_guard: bool,
}

impl Statement {
    pub fn new(text: &'static str, arguments: Vec<Value>) -> Statement {
        Statement { text, arguments, is_guard: false }
    }

    /// Unless it changes a row, its whole write fails with a conflict.
    pub fn guard(self) -> Statement {
        Statement { is_guard: true, ..self }
    }

    pub(super) fn execute(&self, on: &mut dyn Connection) -> StoreResult<()> {
        let changed = on.execute(&self.text_for(on), &self.arguments)?;
        if self.is_guard && changed == 0 { Err(StoreError::Conflict) } else { Ok(()) }
    }

    pub(super) fn query<T: Row>(&self, on: &mut dyn Connection) -> StoreResult<Vec<T>> {
        let mut found = Vec::new();
        let mut keep = |row| T::read(row).map(|row| found.push(row));
        on.each_row(&self.text_for(on), &self.arguments, &mut keep)?;
        Ok(found)
    }

    /// For a query that gives one number.
    pub(super) fn number(&self, on: &mut dyn Connection) -> StoreResult<i64> {
        Ok(self.query(on)?.pop().map_or(0, |(number,)| number))
    }

    fn text_for(&self, on: &dyn Connection) -> Cow<'static, str> {
        match self.text.contains("FROM ROWS") {
            true => self.text.replace("FROM ROWS", on.dialect().from_rows).into(),
            false => self.text.into(),
        }
    }
}

/// The argument of `FROM ROWS`, from tuples.
pub(crate) fn rows<T: Serialize>(tuples: impl IntoIterator<Item = T>) -> String {
    json(&tuples.into_iter().collect::<Vec<_>>())
}

pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("plain data is always valid JSON")
}
