//! Ways to say no.

use khagan_rules::text;

use crate::protocol::{Problem, ProblemCode};

pub(crate) type Result<T, E = Problem> = std::result::Result<T, E>;

impl Problem {
    pub(crate) fn new(code: ProblemCode, error: impl ToString) -> Problem {
        Problem { error: error.to_string(), code }
    }

    pub(crate) fn invalid(error: impl ToString) -> Problem {
        Problem::new(ProblemCode::Invalid, error)
    }

    pub(crate) fn sign_in(error: impl ToString) -> Problem {
        Problem::new(ProblemCode::SignIn, error)
    }

    pub(crate) fn forbidden(error: impl ToString) -> Problem {
        Problem::new(ProblemCode::Forbidden, error)
    }

    pub(crate) fn not_found(error: impl ToString) -> Problem {
        Problem::new(ProblemCode::NotFound, error)
    }

    pub(crate) fn conflict(error: impl ToString) -> Problem {
        Problem::new(ProblemCode::Conflict, error)
    }

    pub(crate) fn unavailable(error: impl ToString) -> Problem {
        Problem::new(ProblemCode::Unavailable, error)
    }

    pub(crate) fn store_down() -> Problem {
        Problem::unavailable(
            "The server cannot save games just now. This time counts against nobody; \
             try again in a moment.",
        )
    }
}

impl std::fmt::Display for Problem {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.error)
    }
}

impl std::error::Error for Problem {}

/// Trims a line that a person wrote, and refuses one that is empty, too long or not plain text.
/// Direction characters, which come unseen with pasted text, are left out.
pub(crate) fn plain_line(what: &str, written: &str, longest: usize) -> Result<String> {
    let line = text::line(written).trim().to_owned();
    if line.is_empty() || line.chars().count() > longest {
        return Err(Problem::invalid(format!("{what} must have 1 to {longest} characters.")));
    }
    if written.trim().contains(text::is_control) {
        return Err(Problem::invalid(format!("{what} must be one line of plain text.")));
    }
    Ok(line)
}
