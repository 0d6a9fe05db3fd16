//! The error that the crate gives its callers.

use crate::protocol::Problem;

/// Why a server could not start, or an admin's command failed, in words for its operator.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub(crate) String);

impl From<Problem> for Error {
    fn from(problem: Problem) -> Error {
        Error(problem.error)
    }
}
