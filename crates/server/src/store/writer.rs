//! Group commit: the writes that arrive during one transaction share the next.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use sqlx::{AnyConnection, AnyPool};
use tokio::sync::{mpsc, oneshot};

use super::statement::Dialect;
use super::{Statement, StoreError, StoreResult, rows, sql};
use crate::table::ENTRY_VERSION;
use crate::time::Ms;

const LARGEST_BATCH: usize = 512;
const PATIENCE: Duration = Duration::from_secs(10);

/// One entry of a game's log, with what the game's row in `live` becomes.
#[derive(Clone, Debug)]
pub(crate) struct Append {
    pub game: String,
    pub seq: u32,
    pub body: String,
    /// None once the game is over.
    pub deadline: Option<Ms>,
    pub ply: u32,
    pub turn: u8,
}

/// Things that are stored together or not at all.
#[derive(Clone, Debug, Default)]
pub(crate) struct Write {
    pub appends: Vec<Append>,
    pub statements: Vec<Statement>,
}

impl Write {
    pub fn extend(&mut self, other: Write) {
        self.appends.extend(other.appends);
        self.statements.extend(other.statements);
    }
}

impl From<Vec<Statement>> for Write {
    fn from(statements: Vec<Statement>) -> Write {
        Write { appends: Vec::new(), statements }
    }
}

impl From<Statement> for Write {
    fn from(statement: Statement) -> Write {
        vec![statement].into()
    }
}

pub(super) struct Job {
    pub write: Write,
    pub done: oneshot::Sender<StoreResult<()>>,
}

/// Starts the writer, which ends with its queue. It has a thread of its own: as one task among
/// thousands of sockets, it would wait for its turn after every statement.
pub(super) fn start(
    dialect: Dialect,
    pool: AnyPool,
    failed: Arc<AtomicBool>,
) -> std::io::Result<mpsc::UnboundedSender<Job>> {
    let (writes, queue) = mpsc::unbounded_channel();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let work = move || runtime.block_on(run(dialect, pool, queue, failed));
    std::thread::Builder::new().name("store-writer".into()).spawn(work)?;
    Ok(writes)
}

async fn run(
    dialect: Dialect,
    pool: AnyPool,
    mut queue: mpsc::UnboundedReceiver<Job>,
    failed: Arc<AtomicBool>,
) {
    let mut waiting = Vec::new();
    while queue.recv_many(&mut waiting, LARGEST_BATCH).await > 0 {
        let mut batches = vec![std::mem::take(&mut waiting)];
        while let Some(mut batch) = batches.pop() {
            let result = tokio::time::timeout(PATIENCE, commit(dialect, &pool, &batch))
                .await
                .unwrap_or_else(|_| Err(StoreError::Failed("a write took too long".into())));
            match result {
                // Halving finds the writes that collided, and lets the others through.
                Err(StoreError::Conflict) if batch.len() > 1 => {
                    let later = batch.split_off(batch.len() / 2);
                    batches.extend([later, batch]);
                    continue;
                }
                Err(StoreError::Failed(_)) => failed.store(true, Ordering::Relaxed),
                _ => {}
            }
            for job in batch {
                // Whoever asked may have stopped waiting.
                let _ = job.done.send(result.clone());
            }
        }
    }
}

async fn commit(dialect: Dialect, pool: &AnyPool, batch: &[Job]) -> StoreResult<()> {
    let mut connection = pool.acquire().await?;
    let result = transact(dialect, &mut connection, batch).await;
    if let Err(StoreError::Failed(_)) = result {
        // Its transaction may be in any state, and SQLite may have rolled it back unasked.
        connection.close_on_drop();
    }
    result
}

async fn transact(dialect: Dialect, on: &mut AnyConnection, batch: &[Job]) -> StoreResult<()> {
    let begin = if dialect == Dialect::Sqlite { "BEGIN IMMEDIATE" } else { "BEGIN" };
    let mut transaction = sqlx::Connection::begin_with(on, begin).await?;
    let appends = append_statements(batch);
    let others = batch.iter().flat_map(|job| &job.write.statements);
    for statement in appends.iter().chain(others).collect::<Vec<_>>() {
        let (text, arguments) = statement.prepare(dialect)?;
        let done = sqlx::query_with(text, arguments).execute(&mut *transaction).await?;
        if statement.is_guard && done.rows_affected() == 0 {
            return Err(StoreError::Conflict);
        }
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
