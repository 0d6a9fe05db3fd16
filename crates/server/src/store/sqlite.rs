//! SQLite, through rusqlite.

use std::path::{Path, PathBuf};

use rusqlite::config::DbConfig;
use rusqlite::types::{Null, ValueRef};
use rusqlite::{CachedStatement, ErrorCode, OpenFlags, ffi};

use super::connection::{Connection, Dialect, RowSink, Transaction};
use super::{StoreError, StoreResult, Value, sql};

/// On macOS, only `fullfsync` reaches the disk itself.
const DURABLE: &str =
    "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON";
/// Moves wait while the write-ahead log is copied back, so that is done in small steps.
pub(super) const FOR_WRITING: &str = "PRAGMA journal_mode = WAL; PRAGMA secure_delete = FAST; \
    PRAGMA cache_size = -16000; PRAGMA wal_autocheckpoint = 4000; \
    PRAGMA journal_size_limit = 33554432";
const STATEMENTS_KEPT: usize = 128;

const DIALECT: Dialect = Dialect {
    from_rows: "FROM json_each($1)",
    marks: &[
        ("/* clustered */", "WITHOUT ROWID"),
        ("/* row number */", "INTEGER"),
        ("/* each of entries */", "json_each(entries)"),
    ],
    has_migrations: "SELECT COUNT(*) FROM sqlite_schema WHERE name = '_sqlx_migrations'",
    prepare_migrations: "CREATE TABLE IF NOT EXISTS _sqlx_migrations (
        version BIGINT PRIMARY KEY, description TEXT NOT NULL,
        installed_on TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP, success BOOLEAN NOT NULL,
        checksum BLOB NOT NULL, execution_time BIGINT NOT NULL)",
    list_migrations: "SELECT version, lower(hex(checksum)) FROM _sqlx_migrations ORDER BY version",
    record_migration: "INSERT INTO _sqlx_migrations
        (version, description, success, checksum, execution_time)
        VALUES ($1, $2, true, unhex($3), 0)",
    rows_at_once: 1,
    database_number: "SELECT 0",
};

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> StoreError {
        match error.sqlite_error().map(|error| (error.code, error.extended_code)) {
            Some((_, ffi::SQLITE_CONSTRAINT_PRIMARYKEY | ffi::SQLITE_CONSTRAINT_UNIQUE)) => {
                StoreError::Conflict
            }
            Some((ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase, _)) => damaged(error),
            _ => StoreError::Failed(error.to_string()),
        }
    }
}

fn damaged(how: impl std::fmt::Display) -> StoreError {
    StoreError::Failed(format!("the database is damaged ({how})"))
}

/// The file that holds the newest commits, until the last connection is closed in good order.
pub(super) fn write_ahead_log(file: &Path) -> PathBuf {
    let mut name = file.as_os_str().to_owned();
    name.push("-wal");
    name.into()
}

pub(super) struct Sqlite(rusqlite::Connection);

impl Sqlite {
    /// The file must exist, and may be empty.
    pub fn open(file: &Path) -> StoreResult<Sqlite> {
        let connection = Sqlite::open_as(file, "mode=rw")?;
        connection.0.execute_batch(DURABLE)?;
        Ok(connection)
    }

    /// Reads a file and its write-ahead log, and changes neither.
    pub fn open_to_read(file: &Path) -> StoreResult<Sqlite> {
        let file = file.canonicalize()?;
        // A reader would otherwise make a log, which it cannot on a disk that is read-only.
        let mode = if write_ahead_log(&file).exists() { "mode=ro" } else { "immutable=1" };
        Sqlite::open_as(&file, mode)
    }

    fn open_as(file: &Path, mode: &str) -> StoreResult<Sqlite> {
        let name = file.as_os_str().as_encoded_bytes();
        let name = percent_encoding::percent_encode(name, percent_encoding::NON_ALPHANUMERIC);
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE
            | OpenFlags::SQLITE_OPEN_NO_MUTEX
            | OpenFlags::SQLITE_OPEN_URI;
        let connection =
            rusqlite::Connection::open_with_flags(format!("file:{name}?{mode}"), flags)
                .map_err(|_| StoreError::Failed(format!("{} cannot be opened", file.display())))?;
        connection.set_prepared_statement_cache_capacity(STATEMENTS_KEPT);
        // Otherwise some statements are planned again for each set of arguments.
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
        Ok(Sqlite(connection))
    }

    fn prepare(&self, text: &str, arguments: &[Value]) -> rusqlite::Result<CachedStatement<'_>> {
        let mut prepared = self.0.prepare_cached(text)?;
        // To SQLite, `$2` is a name, and its place is where it first appears.
        for place in 1..=prepared.parameter_count() {
            let name = prepared.parameter_name(place).unwrap_or_default();
            let index =
                name.strip_prefix('$').and_then(|n| n.parse::<usize>().ok()?.checked_sub(1));
            match index.and_then(|index| arguments.get(index)) {
                Some(Value::Null) => prepared.raw_bind_parameter(place, Null)?,
                Some(Value::Integer(number)) => prepared.raw_bind_parameter(place, number)?,
                Some(Value::Text(text)) => prepared.raw_bind_parameter(place, text)?,
                None => return Err(rusqlite::Error::InvalidParameterName(name.to_owned())),
            }
        }
        Ok(prepared)
    }
}

fn value(cell: ValueRef) -> StoreResult<Value> {
    match cell {
        ValueRef::Null => Ok(Value::Null),
        ValueRef::Integer(number) => Ok(Value::Integer(number)),
        ValueRef::Text(bytes) => Ok(Value::Text(str::from_utf8(bytes).map_err(damaged)?.into())),
        other => Err(StoreError::Failed(format!("bad data: a column is {}", other.data_type()))),
    }
}

impl Connection for Sqlite {
    fn dialect(&self) -> &'static Dialect {
        &DIALECT
    }

    fn script(&mut self, text: &str) -> StoreResult<()> {
        Ok(self.0.execute_batch(text)?)
    }

    fn execute(&mut self, text: &str, arguments: &[Value]) -> StoreResult<u64> {
        Ok(self.prepare(text, arguments)?.raw_execute()? as u64)
    }

    fn each_row(&mut self, text: &str, arguments: &[Value], sink: RowSink) -> StoreResult<()> {
        let mut prepared = self.prepare(text, arguments)?;
        let mut rows = prepared.raw_query();
        while let Some(row) = rows.next()? {
            let columns = 0..row.as_ref().column_count();
            sink(columns.map(|index| value(row.get_ref(index)?)).collect::<StoreResult<_>>()?)?;
        }
        Ok(())
    }

    fn begin(&mut self, kind: Transaction) -> StoreResult<()> {
        let text = match kind {
            Transaction::Write => "BEGIN IMMEDIATE",
            Transaction::Snapshot => "BEGIN",
        };
        self.execute(text, &[]).map(drop)
    }

    fn commit(&mut self) -> StoreResult<()> {
        self.execute("COMMIT", &[]).map(drop)
    }

    fn roll_back(&mut self) {
        // After some failures, SQLite has rolled back unasked.
        let _ = self.0.execute_batch("ROLLBACK");
    }

    fn check(&mut self) -> StoreResult<()> {
        match sql!("PRAGMA quick_check(1)").query::<(String,)>(self)?.pop() {
            Some((finding,)) if finding != "ok" => Err(damaged(finding.replace('\n', " "))),
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commits_wait_for_the_disk_itself() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut connection = Sqlite::open(file.path()).unwrap();
        connection.script(FOR_WRITING).unwrap();
        let settings = ["PRAGMA synchronous", "PRAGMA fullfsync", "PRAGMA checkpoint_fullfsync"];
        assert_eq!(settings.map(|text| sql!(text).number(&mut connection).unwrap()), [2, 1, 1]);
    }
}
