//! The database: SQLite in a folder, or PostgreSQL, behind the same SQL.
//!
//! Reads go to a pool. Every write goes to one writer, which commits all that is waiting at once.

mod copy;
pub(crate) mod log;
mod statement;
mod writer;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI64, Ordering};
use std::time::Duration;

use serde::de::DeserializeOwned;
use sqlx::any::{AnyPoolOptions, AnyRow};
use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::{AnyPool, AssertSqlSafe, FromRow, SqlSafeStr};
use tokio::sync::{mpsc, oneshot};

use statement::Dialect;
pub(crate) use statement::{Argument, Statement, json, rows, sql};
pub(crate) use writer::{Append, Write};

use crate::protocol::Problem;

/// Released migrations never change. Add a file, and a sample database to the tests.
const MIGRATIONS: &[(&str, &str)] = &[
    ("first", include_str!("1-first.sql")),
    ("collection", include_str!("2-collection.sql")),
    ("designs", include_str!("3-designs.sql")),
];

pub(crate) const FILE_NAME: &str = "khagan.sqlite";

/// Moves wait while the log is copied back, so that is done in small steps.
const SQLITE_WRITER: &str = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; \
    PRAGMA secure_delete = FAST; PRAGMA cache_size = -16000; PRAGMA wal_autocheckpoint = 1000; \
    PRAGMA journal_size_limit = 33554432";

/// Where a site keeps its data.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Storage {
    /// SQLite, in this folder.
    Folder(PathBuf),
    /// A `postgres://` URL.
    Postgres(String),
}

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum StoreError {
    /// A key was taken or a guard failed, and nothing of the write was stored.
    #[error("another writer was first")]
    Conflict,
    #[error("{0}")]
    Failed(String),
}

pub(crate) type StoreResult<T> = Result<T, StoreError>;

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> StoreError {
        const DEADLOCK: &str = "40P01";
        let collided = error.as_database_error().is_some_and(|error| {
            error.is_unique_violation() || error.code().as_deref() == Some(DEADLOCK)
        });
        if collided { StoreError::Conflict } else { StoreError::Failed(error.to_string()) }
    }
}

impl From<StoreError> for Problem {
    fn from(error: StoreError) -> Problem {
        match error {
            StoreError::Conflict => Problem::conflict("Someone else was first. Try again."),
            StoreError::Failed(cause) => {
                // Every request fails while the store is down, and one line a second says it all.
                static LOGGED_AT: AtomicI64 = AtomicI64::new(0);
                let second = crate::time::date() / 1000;
                if LOGGED_AT.swap(second, Ordering::Relaxed) != second {
                    tracing::error!(?cause, "the store failed");
                }
                Problem::store_down()
            }
        }
    }
}

pub(crate) fn parse<T: DeserializeOwned>(stored: &str) -> StoreResult<T> {
    serde_json::from_str(stored).map_err(|error| StoreError::Failed(format!("bad data: {error}")))
}

/// What a query's rows are read into: a tuple of `i64`, `String` and their options.
pub(crate) trait Row: for<'r> FromRow<'r, AnyRow> + Send + Unpin {}
impl<T: for<'r> FromRow<'r, AnyRow> + Send + Unpin> Row for T {}

pub(crate) struct Store {
    dialect: Dialect,
    readers: AnyPool,
    /// For reads that must not queue behind the others.
    urgent: AnyPool,
    writers: AnyPool,
    writes: mpsc::UnboundedSender<writer::Job>,
    write_failed: Arc<AtomicBool>,
}

impl Store {
    /// Opens the database, creating or migrating it as needed.
    pub async fn open(storage: &Storage) -> StoreResult<Store> {
        match storage {
            Storage::Folder(folder) => {
                create_private_folder(folder)
                    .map_err(|error| StoreError::Failed(error.to_string()))?;
                Store::open_file(&folder.join(FILE_NAME)).await
            }
            Storage::Postgres(url) if url.starts_with("postgres") => {
                Store::connect(Dialect::Postgres, url).await
            }
            Storage::Postgres(_) => Err(StoreError::Failed("expected a postgres:// URL".into())),
        }
    }

    pub async fn open_file(path: &Path) -> StoreResult<Store> {
        let escaped = path.as_os_str().as_encoded_bytes().iter().map(|byte| format!("%{byte:02X}"));
        let url = format!("sqlite:{}?mode=rwc", escaped.collect::<String>());
        Store::connect(Dialect::Sqlite, &url).await
    }

    async fn connect(dialect: Dialect, url: &str) -> StoreResult<Store> {
        sqlx::any::install_default_drivers();
        let sqlite = dialect == Dialect::Sqlite;
        let pool = |connections, seconds| {
            AnyPoolOptions::new()
                .max_connections(connections)
                .acquire_timeout(Duration::from_secs(seconds))
                .test_before_acquire(false)
        };
        let writers = pool(1, 3)
            .after_connect(move |connection, _| {
                let set_up = if sqlite { SQLITE_WRITER } else { "SET synchronous_commit = on" };
                Box::pin(async move { sqlx::raw_sql(set_up).execute(connection).await.map(drop) })
            })
            .connect(url)
            .await?;
        migrate(dialect, &writers).await?;
        let write_failed = Arc::new(AtomicBool::new(false));
        let writes = writer::start(dialect, writers.clone(), write_failed.clone())
            .map_err(|error| StoreError::Failed(format!("cannot start the writer: {error}")))?;
        let readers = if sqlite { pool(3, 20) } else { pool(8, 5) }.connect_lazy(url)?;
        let urgent = pool(1, 2).connect_lazy(url)?;
        Ok(Store { dialect, readers, urgent, writers, writes, write_failed })
    }

    /// Whether other servers may be writing to it.
    pub fn is_shared(&self) -> bool {
        self.dialect == Dialect::Postgres
    }

    async fn read<T: Row>(&self, pool: &AnyPool, statement: &Statement) -> StoreResult<Vec<T>> {
        // After a restart of the database, each pooled connection fails once.
        let mut tries_left = pool.size();
        loop {
            let (text, arguments) = statement.prepare(self.dialect)?;
            match sqlx::query_as_with(text, arguments).fetch_all(pool).await {
                Err(error) if tries_left > 0 && lost_connection(&error) => tries_left -= 1,
                result => return Ok(result?),
            }
        }
    }

    pub async fn all<T: Row>(&self, statement: Statement) -> StoreResult<Vec<T>> {
        self.read(&self.readers, &statement).await
    }

    pub async fn first<T: Row>(&self, statement: Statement) -> StoreResult<Option<T>> {
        Ok(self.all(statement).await?.into_iter().next())
    }

    /// The first column of every row.
    pub async fn column<T>(&self, statement: Statement) -> StoreResult<Vec<T>>
    where
        (T,): Row,
    {
        Ok(self.all(statement).await?.into_iter().map(|(value,)| value).collect())
    }

    pub async fn count(&self, statement: Statement) -> StoreResult<i64> {
        Ok(self.first(statement).await?.map_or(0, |(count,)| count))
    }

    pub async fn urgently<T: Row>(&self, statement: Statement) -> StoreResult<Vec<T>> {
        self.read(&self.urgent, &statement).await
    }

    /// Stores all of it or none, and returns once it is on disk.
    pub async fn write(&self, write: impl Into<Write>) -> StoreResult<()> {
        let stopped = || StoreError::Failed("the writer has stopped".into());
        let (done, answer) = oneshot::channel();
        self.writes.send(writer::Job { write: write.into(), done }).map_err(|_| stopped())?;
        answer.await.map_err(|_| stopped())?
    }

    pub fn has_write_failure(&self) -> bool {
        self.write_failed.load(Ordering::Relaxed)
    }

    /// Whether a write has failed since the last call.
    pub fn take_write_failure(&self) -> bool {
        self.write_failed.swap(false, Ordering::Relaxed)
    }

    pub async fn close(&self) {
        for pool in [&self.readers, &self.urgent, &self.writers] {
            pool.close().await;
        }
    }
}

fn lost_connection(error: &sqlx::Error) -> bool {
    const SHUT_DOWN: &str = "57P";
    let code = error.as_database_error().and_then(|error| error.code());
    matches!(error, sqlx::Error::Io(_)) || code.is_some_and(|code| code.starts_with(SHUT_DOWN))
}

pub(crate) fn create_private_folder(folder: &Path) -> std::io::Result<()> {
    let mut builder = std::fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

async fn migrate(dialect: Dialect, pool: &AnyPool) -> StoreResult<()> {
    let clustered = if dialect == Dialect::Sqlite { "WITHOUT ROWID" } else { "" };
    let migrations = MIGRATIONS.iter().zip(1..).map(|(&(name, text), version)| {
        // A checkout with other line ends must give the same checksum.
        let text = text.replace('\r', "").replace("/* clustered */", clustered);
        let text = AssertSqlSafe(text).into_sql_str();
        Migration::new(version, name.into(), MigrationType::Simple, text, false)
    });
    Migrator::with_migrations(migrations.collect()).run(pool).await.map_err(|error| {
        StoreError::Failed(match error {
            MigrateError::VersionMissing(_) => "it was written by a newer Khagan".to_owned(),
            other => other.to_string(),
        })
    })
}
