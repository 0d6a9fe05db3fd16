//! The referee and Zen.

mod draft;
mod game;
mod rules;
mod zen;

use khagan_rules::Side;

/// A side crosses as whether it is White.
fn side(white: bool) -> Side {
    if white { Side::White } else { Side::Black }
}
