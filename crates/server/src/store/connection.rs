//! What the two databases have in common. Every call blocks, so each connection has a thread.

use super::{StoreResult, Value};

pub(super) type RowSink<'a> = &'a mut dyn FnMut(Vec<Value>) -> StoreResult<()>;

pub(super) trait Connection: Send {
    fn dialect(&self) -> &'static Dialect;

    /// Runs any number of statements that have no arguments.
    fn script(&mut self, text: &str) -> StoreResult<()>;

    /// Returns the number of rows that it changed.
    fn execute(&mut self, text: &str, arguments: &[Value]) -> StoreResult<u64>;

    fn each_row(&mut self, text: &str, arguments: &[Value], sink: RowSink) -> StoreResult<()>;

    fn begin(&mut self, kind: Transaction) -> StoreResult<()>;

    fn commit(&mut self) -> StoreResult<()>;

    fn roll_back(&mut self);

    /// Looks through the whole database for damage, if it is ours to look after.
    fn check(&mut self) -> StoreResult<()>;
}

#[derive(Clone, Copy)]
pub(super) enum Transaction {
    Write,
    /// Reads one moment's state.
    Snapshot,
}

/// Does all of the work or none.
pub(super) fn transact<T>(
    on: &mut dyn Connection,
    kind: Transaction,
    work: impl FnOnce(&mut dyn Connection) -> StoreResult<T>,
) -> StoreResult<T> {
    let done = on.begin(kind).and_then(|()| work(on));
    done.and_then(|value| on.commit().map(|()| value)).inspect_err(|_| on.roll_back())
}

/// Where one database's SQL differs from the other's.
pub(super) struct Dialect {
    /// What stands for `FROM ROWS`.
    pub from_rows: &'static str,
    /// The marks in the migrations, each with what stands for it.
    pub marks: &'static [(&'static str, &'static str)],
    /// Counts the tables named `_sqlx_migrations`.
    pub has_migrations: &'static str,
    /// Keeps others from migrating until the transaction ends, and makes that table if need be.
    pub prepare_migrations: &'static str,
    /// Gives each one's version, and its checksum in hexadecimal.
    pub list_migrations: &'static str,
    /// Takes a version, a name and a checksum in hexadecimal.
    pub record_migration: &'static str,
    /// How many rows a copy best inserts with one statement.
    pub rows_at_once: usize,
    /// Gives a number that tells this database from a dump of it that was loaded elsewhere.
    pub database_number: &'static str,
}
