//! PostgreSQL, through sqlx. No wait is endless, on this side or on the database's.

use std::time::Duration;

use futures_util::TryStreamExt;
use sqlx::postgres::{PgArguments, PgConnectOptions, PgRow};
use sqlx::{Arguments, AssertSqlSafe, Connection as _, PgConnection, Row, ValueRef};
use tokio::runtime::Runtime;
use tokio::sync::watch;

use super::connection::{Connection, Dialect, RowSink, Transaction};
use super::{PATIENCE, StoreError, StoreResult, Value};

/// A node that stops inside a transaction loses it, and its locks, after two seconds. The database
/// gives up on a statement before the node does, so no backend is left waiting. The last statement
/// ends a session that was cut off in the middle of a statement, where no timeout applies.
const FOR_NODES: &str = "SET synchronous_commit = on; SET application_name = 'khagan node';
    SET idle_in_transaction_session_timeout = '2s'; SET lock_timeout = '3s';
    SET statement_timeout = '9s';
    SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3;
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND usename = current_user
        AND application_name = 'khagan node' AND wait_event = 'ClientRead'
        AND xact_start IS NOT NULL AND state_change < clock_timestamp() - interval '2s'";
const FOR_UPKEEP: &str =
    "SET synchronous_commit = on; SET idle_in_transaction_session_timeout = '60s'";

const DIALECT: Dialect = Dialect {
    from_rows: "FROM jsonb_array_elements(CAST($1 AS jsonb))",
    marks: &[
        ("/* clustered */", ""),
        ("/* row number */", "BIGINT"),
        ("/* each of entries */", "jsonb_array_elements(CAST(entries AS jsonb))"),
    ],
    has_migrations: "SELECT COUNT(*) FROM pg_class
        WHERE relname = '_sqlx_migrations' AND pg_table_is_visible(oid)",
    prepare_migrations: "SELECT pg_advisory_xact_lock(hashtext('khagan migrations'));
        CREATE TABLE IF NOT EXISTS _sqlx_migrations (
        version BIGINT PRIMARY KEY, description TEXT NOT NULL,
        installed_on TIMESTAMPTZ NOT NULL DEFAULT now(), success BOOLEAN NOT NULL,
        checksum BYTEA NOT NULL, execution_time BIGINT NOT NULL)",
    list_migrations: "SELECT version, encode(checksum, 'hex') FROM _sqlx_migrations
        ORDER BY version",
    record_migration: "INSERT INTO _sqlx_migrations
        (version, description, success, checksum, execution_time)
        VALUES ($1, $2, true, decode($3, 'hex'), 0)",
    rows_at_once: 100,
    database_number: "SELECT CAST(oid AS BIGINT) FROM pg_database
        WHERE datname = current_database()",
};

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> StoreError {
        match code(&error).as_str() {
            // A taken key, or a deadlock.
            "23505" | "40P01" => StoreError::Conflict,
            "XX001" | "XX002" => StoreError::Failed(format!("the database is damaged ({error})")),
            _ => StoreError::Failed(error.to_string()),
        }
    }
}

fn code(error: &sqlx::Error) -> String {
    error.as_database_error().and_then(|error| error.code()).unwrap_or_default().into_owned()
}

#[derive(Clone, Copy)]
pub(super) enum Purpose {
    /// A node's reads and writes.
    Work,
    /// The site clock's small query, which finds a silent link first.
    Heartbeat,
    /// Migrations and copies, which may take long.
    Upkeep,
}

/// The way to a database, which all of a node's connections share.
pub(super) struct Link {
    options: PgConnectOptions,
    /// When one connection goes silent the others are given up too, or each would have to find out.
    silences: watch::Sender<()>,
}

impl Link {
    pub fn new(url: &str) -> StoreResult<Link> {
        if !url.starts_with("postgres") {
            return Err(StoreError::Failed("expected a postgres:// URL".into()));
        }
        Ok(Link { options: url.parse()?, silences: watch::Sender::new(()) })
    }

    /// It connects when it is first used, and again after each failure.
    pub fn connection(&self, purpose: Purpose) -> StoreResult<Postgres> {
        let (set_up, patience) = match purpose {
            Purpose::Work => (FOR_NODES, PATIENCE),
            Purpose::Heartbeat => (FOR_NODES, Duration::from_secs(3)),
            Purpose::Upkeep => (FOR_UPKEEP, Duration::from_secs(3600)),
        };
        let waiter = Waiter {
            runtime: tokio::runtime::Builder::new_current_thread().enable_all().build()?,
            heard: self.silences.subscribe(),
            silences: self.silences.clone(),
        };
        let options = self.options.clone();
        Ok(Postgres { session: None, in_transaction: false, options, set_up, patience, waiter })
    }
}

struct Waiter {
    runtime: Runtime,
    silences: watch::Sender<()>,
    heard: watch::Receiver<()>,
}

impl Waiter {
    fn wait<T>(&mut self, patience: Duration, work: impl Future<Output = T>) -> StoreResult<T> {
        self.runtime.block_on(async {
            tokio::select! {
                biased;
                done = work => return Ok(done),
                _ = self.heard.changed() => {}
                () = tokio::time::sleep(patience) => self.silences.send_replace(()),
            }
            Err(StoreError::Failed("the database does not answer".into()))
        })
    }
}

pub(super) struct Postgres {
    /// It is taken out for each use, and put back only if it is known to be in good order.
    session: Option<PgConnection>,
    in_transaction: bool,
    options: PgConnectOptions,
    set_up: &'static str,
    patience: Duration,
    waiter: Waiter,
}

impl Postgres {
    fn take_session(&mut self) -> StoreResult<PgConnection> {
        let suspect = self.waiter.heard.borrow_and_update().has_changed();
        match self.session.take() {
            Some(session) if !suspect => Ok(session),
            // The rest of a transaction must not run in a new session.
            _ if self.in_transaction => Err(StoreError::Failed("the connection was lost".into())),
            _ => Ok(self.waiter.wait(self.patience.min(PATIENCE), async {
                let mut session = PgConnection::connect_with(&self.options).await?;
                sqlx::raw_sql(self.set_up).execute(&mut session).await.map(|_| session)
            })??),
        }
    }

    fn run<T>(
        &mut self,
        work: impl AsyncFnOnce(&mut PgConnection) -> sqlx::Result<T>,
    ) -> StoreResult<T> {
        let mut session = self.take_session()?;
        let result = self.waiter.wait(self.patience, work(&mut session))?.map_err(StoreError::from);
        if !matches!(result, Err(StoreError::Failed(_))) {
            self.session = Some(session);
        }
        result
    }
}

fn bind(values: &[Value]) -> sqlx::Result<PgArguments> {
    let mut bound = PgArguments::default();
    for value in values {
        match value {
            Value::Null => bound.add(None::<i64>),
            Value::Integer(number) => bound.add(number),
            Value::Text(text) => bound.add(text),
        }
        .map_err(sqlx::Error::Encode)?;
    }
    Ok(bound)
}

fn value(row: &PgRow, index: usize) -> sqlx::Result<Value> {
    let cell = row.try_get_raw(index)?;
    if cell.is_null() {
        return Ok(Value::Null);
    }
    match sqlx::TypeInfo::name(&*cell.type_info()) {
        "INT8" => row.try_get(index).map(Value::Integer),
        "INT4" => row.try_get::<i32, _>(index).map(Value::from),
        "BOOL" => row.try_get::<bool, _>(index).map(Value::from),
        _ => row.try_get(index).map(Value::Text),
    }
}

fn lost_connection(error: &sqlx::Error) -> bool {
    const SHUT_DOWN: &str = "57P";
    matches!(error, sqlx::Error::Io(_)) || code(error).starts_with(SHUT_DOWN)
}

impl Connection for Postgres {
    fn dialect(&self) -> &'static Dialect {
        &DIALECT
    }

    fn script(&mut self, text: &str) -> StoreResult<()> {
        self.run(async |on| sqlx::raw_sql(AssertSqlSafe(text)).execute(on).await.map(drop))
    }

    fn execute(&mut self, text: &str, arguments: &[Value]) -> StoreResult<u64> {
        let query = sqlx::query_with(AssertSqlSafe(text), bind(arguments)?);
        self.run(async |on| Ok(query.execute(on).await?.rows_affected()))
    }

    fn each_row(&mut self, text: &str, arguments: &[Value], sink: RowSink) -> StoreResult<()> {
        // After a restart of the database, each connection fails once.
        let mut may_retry = self.session.is_some() && !self.in_transaction;
        let mut session = self.take_session()?;
        let mut rows = sqlx::query_with(AssertSqlSafe(text), bind(arguments)?).fetch(&mut session);
        loop {
            let row = match self.waiter.wait(self.patience, rows.try_next())? {
                Err(error) if may_retry && lost_connection(&error) => {
                    return self.each_row(text, arguments, sink);
                }
                row => row?,
            };
            let Some(row) = row else { break };
            may_retry = false;
            sink((0..row.len()).map(|index| value(&row, index)).collect::<Result<_, _>>()?)?;
        }
        drop(rows);
        self.session = Some(session);
        Ok(())
    }

    fn begin(&mut self, kind: Transaction) -> StoreResult<()> {
        self.script(match kind {
            Transaction::Write => "BEGIN",
            Transaction::Snapshot => "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
        })?;
        self.in_transaction = true;
        Ok(())
    }

    fn commit(&mut self) -> StoreResult<()> {
        self.script("COMMIT")?;
        self.in_transaction = false;
        Ok(())
    }

    fn roll_back(&mut self) {
        // If this fails the session is closed, which does the same.
        if self.in_transaction {
            let _ = self.script("ROLLBACK");
        }
        self.in_transaction = false;
    }

    fn check(&mut self) -> StoreResult<()> {
        Ok(())
    }
}
