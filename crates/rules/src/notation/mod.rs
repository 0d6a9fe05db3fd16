//! Positions and moves as text.

mod castling_rights;
pub(crate) mod fen;
mod hands;
pub(crate) mod placement;
pub(crate) mod san;
mod state_fields;
pub(crate) mod uci;

/// A user's text inside a message: short, and with no control characters.
pub(crate) fn excerpt(text: &str) -> String {
    const MOST: usize = 40;
    let shown = text.chars().take(MOST).chain(text.chars().nth(MOST).map(|_| '…'));
    crate::text::line(&shown.collect::<String>())
}
