//! Reading from SQLite, and committing to it, on threads that call it directly. Through sqlx, each
//! statement would cross between two threads, which costs more than most statements do.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags, ffi};
use tokio::sync::oneshot;

use super::crew::{Crew, stopped};
use super::journal::{Journal, Tails};
use super::writer::{Commit, Job};
use super::{Statement, StoreError, StoreResult};

/// Moves wait while the write-ahead log is copied back, so that is done in small steps.
pub(super) const SET_UP: &str = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; \
    PRAGMA secure_delete = FAST; PRAGMA cache_size = -16000; PRAGMA wal_autocheckpoint = 4000; \
    PRAGMA journal_size_limit = 33554432";
const STATEMENTS_KEPT: usize = 128;

pub(crate) trait Row:
    for<'r> TryFrom<&'r rusqlite::Row<'r>, Error = rusqlite::Error> + Send + 'static
{
}
impl<T: for<'r> TryFrom<&'r rusqlite::Row<'r>, Error = rusqlite::Error> + Send + 'static> Row
    for T
{
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> StoreError {
        match error.sqlite_error().map(|error| error.extended_code) {
            Some(ffi::SQLITE_CONSTRAINT_PRIMARYKEY | ffi::SQLITE_CONSTRAINT_UNIQUE) => {
                StoreError::Conflict
            }
            _ => StoreError::Failed(error.to_string()),
        }
    }
}

pub(super) fn open(path: &Path) -> rusqlite::Result<Connection> {
    // SQLite reads a name that begins with `file:` as a URI.
    let path = Path::new(".").join(path);
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let connection = Connection::open_with_flags(path, flags)?;
    connection.set_prepared_statement_cache_capacity(STATEMENTS_KEPT);
    // Otherwise some statements are planned again for each set of arguments.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
    Ok(connection)
}

type Read = Box<dyn FnOnce(&Connection) + Send>;

pub(super) struct Readers(Crew<Read>);

impl Readers {
    pub fn start(path: &Path, threads: usize) -> StoreResult<Readers> {
        let connections = (0..threads).map(|_| open(path)).collect::<Result<Vec<_>, _>>()?;
        let reader = |connection| {
            move |reads: flume::Receiver<Read>| reads.iter().for_each(|read| read(&connection))
        };
        Crew::start("store-reader", connections.into_iter().map(reader)).map(Readers)
    }

    pub async fn read<T: Row>(&self, statement: Statement) -> StoreResult<Vec<T>> {
        let (done, answer) = oneshot::channel();
        self.0.give(Box::new(move |connection| {
            // Whoever asked may have stopped waiting.
            if !done.is_closed() {
                let _ = done.send(query(connection, &statement));
            }
        }))?;
        Ok(answer.await.map_err(|_| stopped())??)
    }

    pub async fn close(&self) {
        self.0.close().await;
    }
}

/// A connection for reads that take less time than waking another thread would.
pub(super) struct AtHand(Mutex<Option<Connection>>);

impl AtHand {
    pub fn open(path: &Path) -> StoreResult<AtHand> {
        let connection = open(path)?;
        connection.busy_timeout(Duration::ZERO)?;
        Ok(AtHand(Mutex::new(Some(connection))))
    }

    /// It waits for no lock, so a slow disk holds up one of the runtime's threads at most.
    pub fn try_read<T: Row>(&self, statement: &Statement) -> Option<Vec<T>> {
        query(self.0.try_lock()?.as_ref()?, statement).ok()
    }

    pub fn close(&self) {
        self.0.lock().take();
    }
}

fn query<T: Row>(on: &Connection, statement: &Statement) -> rusqlite::Result<Vec<T>> {
    statement.for_sqlite(on)?.raw_query().mapped(|row| T::try_from(row)).collect()
}

/// What the writer's thread commits with.
pub(super) fn committer(path: &Path, tails: Arc<Tails>) -> StoreResult<impl Commit + use<>> {
    let connection = open(path)?;
    connection.execute_batch(SET_UP)?;
    let mut journal = Journal::new(tails);
    Ok(move |batch: &[Job]| {
        let result = commit(&connection, &mut journal, batch);
        // After some failures, SQLite has rolled back unasked.
        if !connection.is_autocommit() {
            connection.execute_batch("ROLLBACK")?;
        }
        result
    })
}

fn commit(on: &Connection, journal: &mut Journal, batch: &[Job]) -> StoreResult<()> {
    on.prepare_cached("BEGIN IMMEDIATE")?.raw_execute()?;
    let appends = batch.iter().flat_map(|job| &job.write.appends);
    let changes = journal.write(on, appends, Instant::now())?;
    for statement in batch.iter().flat_map(|job| &job.write.statements) {
        statement.check(statement.for_sqlite(on)?.raw_execute()? > 0)?;
    }
    on.prepare_cached("COMMIT")?.raw_execute()?;
    journal.committed(changes);
    Ok(())
}
