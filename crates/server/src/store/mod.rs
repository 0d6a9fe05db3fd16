//! The database: SQLite in a folder, or PostgreSQL, behind the same SQL.
//!
//! Reads go to a pool. Every write goes to one writer, which commits all that is waiting at once.

pub(crate) mod arenas;
pub(crate) mod armies;
pub(crate) mod collection;
mod copy;
pub(crate) mod credentials;
mod crew;
pub(crate) mod designs;
pub(crate) mod guests;
mod journal;
#[cfg(test)]
mod journal_tests;
mod lobby;
pub(crate) mod log;
pub(crate) mod nodes;
mod postgres;
pub(crate) mod presence;
mod sqlite;
mod statement;
pub(crate) mod tables;
pub(crate) mod users;
mod writer;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Duration;

use serde::de::DeserializeOwned;
use sqlx::any::{AnyPoolOptions, AnyRow};
use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::{AnyPool, AssertSqlSafe, FromRow, SqlSafeStr};

use journal::Tails;
pub(crate) use statement::{Argument, Statement, json, rows, sql};
use writer::Writer;
pub(crate) use writer::{Append, PATIENCE, Write, too_slow};

use crate::protocol::Problem;

/// Released migrations never change. Add a file, and a sample database to the tests.
const MIGRATIONS: &[(&str, &str)] = &[
    ("first", include_str!("1-first.sql")),
    ("collection", include_str!("2-collection.sql")),
    ("designs", include_str!("3-designs.sql")),
    ("journal", include_str!("4-journal.sql")),
    ("pairings", include_str!("5-pairings.sql")),
];

pub(crate) const FILE_NAME: &str = "khagan.sqlite";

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
pub(crate) trait Row: for<'r> FromRow<'r, AnyRow> + sqlite::Row + Unpin {}
impl<T: for<'r> FromRow<'r, AnyRow> + sqlite::Row + Unpin> Row for T {}

enum Readers {
    Sqlite(sqlite::Readers),
    Postgres(AnyPool),
}

impl Readers {
    async fn read<T: Row>(&self, statement: Statement) -> StoreResult<Vec<T>> {
        match self {
            Readers::Sqlite(readers) => readers.read(statement).await,
            Readers::Postgres(pool) => Box::pin(postgres::read(pool, &statement)).await,
        }
    }

    async fn close(&self) {
        match self {
            Readers::Sqlite(readers) => readers.close().await,
            Readers::Postgres(pool) => pool.close().await,
        }
    }
}

pub(crate) struct Store {
    /// For migrations and copies, which are the same on both databases.
    pool: AnyPool,
    readers: Readers,
    /// For reads that must not queue behind the others.
    urgent: Readers,
    at_hand: Option<sqlite::AtHand>,
    writer: Writer,
    tails: Arc<Tails>,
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
            Storage::Postgres(url) if url.starts_with("postgres") => Store::connect(url).await,
            Storage::Postgres(_) => Err(StoreError::Failed("expected a postgres:// URL".into())),
        }
    }

    pub async fn open_file(path: &Path) -> StoreResult<Store> {
        let escaped = path.as_os_str().as_encoded_bytes().iter().map(|byte| format!("%{byte:02X}"));
        let url = format!("sqlite:{}?mode=rwc", escaped.collect::<String>());
        let pool = pool(1, 20, sqlite::SET_UP).connect(&url).await?;
        migrate(&pool, [("/* clustered */", "WITHOUT ROWID"), ("/* row number */", "INTEGER")])
            .await?;
        let tails = Arc::new(Tails::default());
        Ok(Store {
            pool,
            readers: Readers::Sqlite(sqlite::Readers::start(path, 3)?),
            urgent: Readers::Sqlite(sqlite::Readers::start(path, 1)?),
            at_hand: Some(sqlite::AtHand::open(path)?),
            writer: Writer::start(sqlite::committer(path, tails.clone())?)?,
            tails,
        })
    }

    async fn connect(url: &str) -> StoreResult<Store> {
        let shared = pool(8, 5, postgres::SET_UP).connect(url).await?;
        migrate(&shared, [("/* clustered */", ""), ("/* row number */", "BIGINT")]).await?;
        Ok(Store {
            pool: shared.clone(),
            readers: Readers::Postgres(shared),
            urgent: Readers::Postgres(pool(1, 2, postgres::SET_UP).connect_lazy(url)?),
            at_hand: None,
            writer: Writer::start(postgres::committer(url)?)?,
            tails: Arc::default(),
        })
    }

    /// Whether other servers may be writing to it.
    pub fn is_shared(&self) -> bool {
        matches!(self.readers, Readers::Postgres(_))
    }

    pub async fn all<T: Row>(&self, statement: Statement) -> StoreResult<Vec<T>> {
        self.readers.read(statement).await
    }

    /// For a query that finds a few rows by their key, and so may be answered on the spot.
    pub async fn look_up<T: Row>(&self, statement: Statement) -> StoreResult<Vec<T>> {
        match self.at_hand.as_ref().and_then(|at_hand| at_hand.try_read(&statement)) {
            Some(rows) => Ok(rows),
            None => self.all(statement).await,
        }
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
        self.urgent.read(statement).await
    }

    /// Stores all of it or none, and returns once it is on disk.
    pub async fn write(&self, write: impl Into<Write>) -> StoreResult<()> {
        self.writer.write(write.into()).await
    }

    pub fn has_write_failure(&self) -> bool {
        self.writer.failed.load(Ordering::Relaxed)
    }

    /// Whether a write has failed since the last call.
    pub fn take_write_failure(&self) -> bool {
        self.writer.failed.swap(false, Ordering::Relaxed)
    }

    pub async fn close(&self) {
        self.readers.close().await;
        self.urgent.close().await;
        self.at_hand.iter().for_each(sqlite::AtHand::close);
        self.writer.close().await;
        self.pool.close().await;
    }
}

fn pool(connections: u32, seconds: u64, set_up: &'static str) -> AnyPoolOptions {
    sqlx::any::install_default_drivers();
    AnyPoolOptions::new()
        .max_connections(connections)
        .acquire_timeout(Duration::from_secs(seconds))
        .test_before_acquire(false)
        .after_connect(move |connection, _| {
            Box::pin(async move { sqlx::raw_sql(set_up).execute(connection).await.map(drop) })
        })
}

pub(crate) fn create_private_folder(folder: &Path) -> std::io::Result<()> {
    let mut builder = std::fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

/// `spellings` are the marks in the migrations, each with what this database has in its place.
async fn migrate(pool: &AnyPool, spellings: [(&str, &str); 2]) -> StoreResult<()> {
    let migrations = MIGRATIONS.iter().zip(1..).map(|(&(name, text), version)| {
        // A checkout with other line ends must give the same checksum.
        let text = text.replace('\r', "");
        let text = spellings.iter().fold(text, |text, (mark, words)| text.replace(mark, words));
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
