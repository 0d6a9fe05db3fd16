//! Zen takes 10 to 20 ms to choose an army, and anyone may ask again and again.

use tokio::sync::Semaphore;

use crate::node::blocking;

/// However many ask, drafting takes one of the process's cores.
static TURN: Semaphore = Semaphore::const_new(1);

/// Runs work that may call `khagan_zen::draft`, in its turn, while the runtime goes on.
pub(crate) async fn in_turn<T>(work: impl FnOnce() -> T) -> T {
    let _turn = TURN.acquire().await;
    blocking(work)
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;
    use std::time::Duration;

    /// The draft ends only if the runtime's one thread serves another task meanwhile.
    #[tokio::test(flavor = "multi_thread", worker_threads = 1)]
    async fn other_tasks_run_during_a_draft() {
        let draft = super::in_turn(|| {
            let (served, heard) = mpsc::channel();
            tokio::spawn(async move { served.send(()) });
            heard.recv_timeout(Duration::from_secs(20))
        });
        assert_eq!(tokio::spawn(draft).await.unwrap(), Ok(()));
    }
}
