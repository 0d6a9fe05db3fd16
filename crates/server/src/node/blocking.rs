//! Work that may take more than a moment.

use tokio::runtime::{Handle, RuntimeFlavor};

use crate::problem::Result;
use crate::protocol::Problem;

/// Runs work that may take more than a moment away from the threads that serve live games.
pub(crate) async fn aside<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    let failed = |_| Problem::unavailable("The server could not work that out.");
    tokio::task::spawn_blocking(work).await.map_err(failed)?
}

/// The same for work that borrows: the runtime's other tasks are handed to another thread.
pub(crate) fn blocking<T>(work: impl FnOnce() -> T) -> T {
    match Handle::try_current().map(|runtime| runtime.runtime_flavor()) {
        Ok(RuntimeFlavor::MultiThread) => tokio::task::block_in_place(work),
        _ => work(),
    }
}
