//! Reading from PostgreSQL, and committing to it.

use sqlx::{AnyConnection, AnyPool, Connection};

use super::writer::{Append, Commit, Job, PATIENCE, too_slow};
use super::{Row, Statement, StoreError, StoreResult, rows, sql};
use crate::table::ENTRY_VERSION;

pub(super) const SET_UP: &str = "SET synchronous_commit = on";

pub(super) async fn read<T: Row>(pool: &AnyPool, statement: &Statement) -> StoreResult<Vec<T>> {
    // After a restart of the database, each pooled connection fails once.
    let mut tries_left = pool.size();
    loop {
        let (text, arguments) = statement.for_postgres()?;
        match sqlx::query_as_with(text, arguments).fetch_all(pool).await {
            Err(error) if tries_left > 0 && lost_connection(&error) => tries_left -= 1,
            result => return Ok(result?),
        }
    }
}

fn lost_connection(error: &sqlx::Error) -> bool {
    const SHUT_DOWN: &str = "57P";
    let code = error.as_database_error().and_then(|error| error.code());
    matches!(error, sqlx::Error::Io(_)) || code.is_some_and(|code| code.starts_with(SHUT_DOWN))
}

/// What the writer's thread commits with.
pub(super) fn committer(url: &str) -> StoreResult<impl Commit + use<>> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let runtime = runtime.map_err(|error| StoreError::Failed(error.to_string()))?;
    let mut link = Link { url: url.to_owned(), connection: None };
    Ok(move |batch: &[Job]| {
        let commit = async { tokio::time::timeout(PATIENCE, link.commit(batch)).await };
        runtime.block_on(commit).unwrap_or_else(|_| Err(too_slow()))
    })
}

struct Link {
    url: String,
    connection: Option<AnyConnection>,
}

impl Link {
    async fn commit(&mut self, batch: &[Job]) -> StoreResult<()> {
        let mut connection = match self.connection.take() {
            Some(connection) => connection,
            None => {
                let mut connection = AnyConnection::connect(&self.url).await?;
                sqlx::raw_sql(SET_UP).execute(&mut connection).await?;
                connection
            }
        };
        let result = transact(&mut connection, batch).await;
        match result {
            Ok(()) => {}
            // Sends the rollback now, as other nodes may be waiting for this one's locks.
            Err(StoreError::Conflict) => connection.ping().await?,
            // Its transaction may be in any state.
            Err(StoreError::Failed(_)) => return result,
        }
        self.connection = Some(connection);
        result
    }
}

async fn transact(on: &mut AnyConnection, batch: &[Job]) -> StoreResult<()> {
    let mut transaction = on.begin().await?;
    let appends = append_statements(batch);
    let others = batch.iter().flat_map(|job| &job.write.statements);
    for statement in appends.iter().chain(others) {
        let (text, arguments) = statement.for_postgres()?;
        let done = sqlx::query_with(text, arguments).execute(&mut *transaction).await?;
        statement.check(done.rows_affected() > 0)?;
    }
    Ok(transaction.commit().await?)
}

/// However many moves a batch has, they take two statements.
fn append_statements(batch: &[Job]) -> Vec<Statement> {
    let mut appends: Vec<&Append> = batch.iter().flat_map(|job| &job.write.appends).collect();
    if appends.is_empty() {
        return Vec::new();
    }
    // Nodes that lock rows in the same order do not deadlock.
    appends.sort_unstable_by_key(|append| &append.game);
    let live = appends.iter().filter_map(|a| Some((&a.game, a.seq, a.deadline?, a.ply, a.turn)));
    vec![
        sql!(
            "INSERT INTO events (game, seq, version, body)
             SELECT value ->> 0, CAST(value ->> 1 AS BIGINT), $2, value ->> 2 FROM ROWS",
            rows(appends.iter().map(|append| (&append.game, append.seq, &append.body))),
            ENTRY_VERSION,
        ),
        sql!(
            "INSERT INTO live (game, seq, deadline, ply, turn)
             SELECT value ->> 0, CAST(value ->> 1 AS BIGINT), CAST(value ->> 2 AS BIGINT),
                 CAST(value ->> 3 AS BIGINT), CAST(value ->> 4 AS BIGINT) FROM ROWS WHERE true
             ON CONFLICT (game) DO UPDATE SET seq = excluded.seq, deadline = excluded.deadline,
                 ply = excluded.ply, turn = excluded.turn",
            rows(live),
        ),
    ]
}
