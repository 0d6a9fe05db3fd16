//! SQL with its arguments, for either database.

use std::borrow::Cow;

use serde::Serialize;
use sqlx::any::AnyArguments;
use sqlx::{Arguments, AssertSqlSafe, SqlSafeStr, SqlStr};

use super::{StoreError, StoreResult};

/// `sql!("SELECT … WHERE id = $1", id)`. The text is a constant, so users' text is never SQL.
///
/// `FROM ROWS` reads the JSON array of arrays in `$1` (see [`rows`]), with columns `value ->> 0`
/// and so on. One prepared statement then serves a batch of any size.
macro_rules! sql {
    ($text:expr $(, $argument:expr)* $(,)?) => {
        $crate::store::Statement::new($text, vec![$($crate::store::Argument::from($argument)),*])
    };
}
pub(crate) use sql;

#[derive(Clone, Debug)]
pub(crate) enum Argument {
    Integer(i64),
    Text(String),
}

macro_rules! argument_from {
    ($variant:ident: $($source:ty),*) => {$(
        impl From<$source> for Argument {
            fn from(value: $source) -> Argument {
                Argument::$variant(value.into())
            }
        }
    )*};
}
argument_from!(Integer: i64, i32, u32, bool);
argument_from!(Text: String, &String, &str);

#[derive(Clone, Debug)]
pub(crate) struct Statement {
    text: &'static str,
    arguments: Vec<Argument>,
    is_guard: bool,
}

impl Statement {
    pub fn new(text: &'static str, arguments: Vec<Argument>) -> Statement {
        Statement { text, arguments, is_guard: false }
    }

    /// Unless it changes a row, its whole write fails with a conflict.
    pub fn guard(self) -> Statement {
        Statement { is_guard: true, ..self }
    }

    /// Judges a write by whether it changed a row.
    pub(super) fn check(&self, changed_a_row: bool) -> StoreResult<()> {
        if self.is_guard && !changed_a_row { Err(StoreError::Conflict) } else { Ok(()) }
    }

    pub(super) fn for_postgres(&self) -> sqlx::Result<(SqlStr, AnyArguments)> {
        let source = "FROM jsonb_array_elements(CAST($1 AS jsonb))";
        let text = match self.text.contains("FROM ROWS") {
            true => AssertSqlSafe(self.text.replace("FROM ROWS", source)).into_sql_str(),
            false => self.text.into_sql_str(),
        };
        Ok((text, bind(&self.arguments)?))
    }

    pub(super) fn for_sqlite<'a>(
        &self,
        on: &'a rusqlite::Connection,
    ) -> rusqlite::Result<rusqlite::CachedStatement<'a>> {
        let mut prepared = match self.text.contains("FROM ROWS") {
            true => on.prepare_cached(&self.text.replace("FROM ROWS", "FROM json_each($1)"))?,
            false => on.prepare_cached(self.text)?,
        };
        // To SQLite, `$2` is a name, and its place is where it first appears.
        for place in 1..=prepared.parameter_count() {
            let name = prepared.parameter_name(place).unwrap_or_default();
            let index =
                name.strip_prefix('$').and_then(|n| n.parse::<usize>().ok()?.checked_sub(1));
            match index.and_then(|index| self.arguments.get(index)) {
                Some(Argument::Integer(number)) => prepared.raw_bind_parameter(place, number)?,
                Some(Argument::Text(text)) => {
                    prepared.raw_bind_parameter(place, without_nul(text))?
                }
                None => return Err(rusqlite::Error::InvalidParameterName(name.to_owned())),
            }
        }
        Ok(prepared)
    }
}

/// PostgreSQL refuses NUL in text, and nothing that is stored has one to match.
fn without_nul(text: &str) -> Cow<'_, str> {
    if text.contains('\0') { text.replace('\0', "\u{fffd}").into() } else { text.into() }
}

pub(super) fn bind(arguments: &[Argument]) -> sqlx::Result<AnyArguments> {
    let mut bound = AnyArguments::default();
    for argument in arguments {
        match argument {
            Argument::Integer(number) => bound.add(*number),
            Argument::Text(text) => bound.add(without_nul(text).into_owned()),
        }
        .map_err(sqlx::Error::Encode)?;
    }
    Ok(bound)
}

/// The argument of `FROM ROWS`, from tuples.
pub(crate) fn rows<T: Serialize>(tuples: impl IntoIterator<Item = T>) -> String {
    json(&tuples.into_iter().collect::<Vec<_>>())
}

pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("plain data is always valid JSON")
}
