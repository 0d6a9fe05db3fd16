//! Threads that take work from a queue, and end when it is closed.

use parking_lot::RwLock;
use tokio::sync::watch;

use super::{StoreError, StoreResult};

pub(super) struct Workers<Job> {
    queue: RwLock<Option<flume::Sender<Job>>>,
    /// Each thread holds a receiver until it ends.
    working: watch::Sender<()>,
}

pub(super) fn stopped() -> StoreError {
    StoreError::Failed("the store is closed".into())
}

impl<Job: Send + 'static> Workers<Job> {
    /// Starts a thread for each worker.
    pub fn start(
        name: &str,
        workers: impl IntoIterator<Item = impl FnOnce(flume::Receiver<Job>) + Send + 'static>,
    ) -> StoreResult<Workers<Job>> {
        let (queue, jobs) = flume::unbounded();
        let working = watch::Sender::new(());
        for worker in workers {
            let (jobs, working) = (jobs.clone(), working.subscribe());
            let work = move || {
                worker(jobs);
                drop(working);
            };
            let started = std::thread::Builder::new().name(name.into()).spawn(work);
            started.map_err(|error| StoreError::Failed(format!("cannot start {name}: {error}")))?;
        }
        Ok(Workers { queue: RwLock::new(Some(queue)), working })
    }

    pub fn give(&self, job: Job) -> StoreResult<()> {
        self.queue.read().as_ref().and_then(|queue| queue.send(job).ok()).ok_or_else(stopped)
    }

    /// Returns once the work that was waiting is done.
    pub async fn close(&self) {
        self.queue.write().take();
        self.working.closed().await;
    }
}
