//! Group commit: the writes that arrive during one transaction share the next.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use smallvec::SmallVec;
use tokio::sync::oneshot;

use super::crew::{Crew, stopped};
use super::{Statement, StoreError, StoreResult};
use crate::time::Ms;

const LARGEST_BATCH: usize = 1024;
/// A commit has a cost whatever it holds, so a busy writer waits for the next one to fill: this long
/// for each write that the last one held.
const WAIT_A_WRITE: Duration = Duration::from_micros(100);
const LONGEST_WAIT: Duration = Duration::from_millis(25);
/// It waits no longer once no write has come for this long.
const LULL: Duration = Duration::from_millis(4);
/// A write that takes longer means that the store is down.
pub(crate) const PATIENCE: Duration = Duration::from_secs(10);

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
    /// No query needs it for a while, so it may be kept in the journal.
    pub can_wait: bool,
}

/// Things that are stored together or not at all.
#[derive(Clone, Debug, Default)]
pub(crate) struct Write {
    pub appends: SmallVec<[Append; 1]>,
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
        Write { appends: SmallVec::new(), statements }
    }
}

impl From<Statement> for Write {
    fn from(statement: Statement) -> Write {
        vec![statement].into()
    }
}

pub(super) struct Job {
    pub write: Write,
    done: oneshot::Sender<StoreResult<()>>,
}

/// Stores a whole batch in one transaction.
pub(super) trait Commit: FnMut(&[Job]) -> StoreResult<()> + Send + 'static {}
impl<T: FnMut(&[Job]) -> StoreResult<()> + Send + 'static> Commit for T {}

pub(crate) fn too_slow() -> StoreError {
    StoreError::Failed("a write took too long".into())
}

/// It has a thread of its own: as one task among thousands of sockets, it would wait for its turn
/// after every statement.
pub(super) struct Writer {
    crew: Crew<Job>,
    pub failed: Arc<AtomicBool>,
}

impl Writer {
    pub fn start(commit: impl Commit) -> StoreResult<Writer> {
        let failed = Arc::new(AtomicBool::new(false));
        let flag = failed.clone();
        Ok(Writer {
            crew: Crew::start("store-writer", [move |jobs| run(commit, jobs, &flag)])?,
            failed,
        })
    }

    pub async fn write(&self, write: Write) -> StoreResult<()> {
        let (done, answer) = oneshot::channel();
        self.crew.give(Job { write, done })?;
        answer.await.map_err(|_| stopped())?
    }

    pub async fn close(&self) {
        self.crew.close().await;
    }
}

fn run(mut commit: impl Commit, jobs: flume::Receiver<Job>, failed: &AtomicBool) {
    while let Ok(first) = jobs.recv() {
        let began = Instant::now();
        let batch: Vec<_> =
            [first].into_iter().chain(jobs.try_iter()).take(LARGEST_BATCH).collect();
        let gap = (WAIT_A_WRITE * batch.len() as u32).min(LONGEST_WAIT);
        answer(&mut commit, batch, failed);
        let_fill(&jobs, began + gap);
    }
}

/// Waits until then, or until writes stop coming.
fn let_fill(jobs: &flume::Receiver<Job>, until: Instant) {
    while let Some(left) = until.checked_duration_since(Instant::now()) {
        let before = jobs.len();
        std::thread::sleep(left.min(LULL));
        if jobs.len() == before {
            break;
        }
    }
}

fn answer(commit: &mut impl Commit, mut batch: Vec<Job>, failed: &AtomicBool) {
    let result = commit(&batch);
    match result {
        // Halving finds the writes that collided, and lets the others through.
        Err(StoreError::Conflict) if batch.len() > 1 => {
            let later = batch.split_off(batch.len() / 2);
            answer(commit, batch, failed);
            return answer(commit, later, failed);
        }
        Err(StoreError::Failed(_)) => failed.store(true, Ordering::Relaxed),
        _ => {}
    }
    for job in batch {
        // Whoever asked may have stopped waiting.
        let _ = job.done.send(result.clone());
    }
}
