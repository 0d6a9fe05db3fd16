//! Work that may take more than a moment.

use crate::problem::Result;
use crate::protocol::Problem;

/// Runs work that may take more than a moment away from the threads that serve live games.
pub(crate) async fn aside<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    let failed = |_| Problem::unavailable("The server could not work that out.");
    tokio::task::spawn_blocking(work).await.map_err(failed)?
}
