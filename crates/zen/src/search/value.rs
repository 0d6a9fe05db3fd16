//! The scale on which the search compares positions.

/// The deepest ply that the search reaches.
pub(crate) const MAX_PLY: usize = 128;
/// A game won at the root. Each ply on the way to the win costs one.
pub(crate) const WIN: i32 = 32_000;
pub(crate) const INFINITY: i32 = WIN + 1;
/// No estimate is further from zero, before its detail and its correction.
pub(crate) const MAX_ESTIMATE: i32 = 25_000;
pub(crate) const DRAW: i32 = 0;

pub(crate) const fn win_at(ply: usize) -> i32 {
    WIN - ply as i32
}

pub(crate) const fn is_win(value: i32) -> bool {
    value > MAX_ESTIMATE + 1000
}

pub(crate) const fn is_loss(value: i32) -> bool {
    is_win(-value)
}

pub(crate) const fn is_decisive(value: i32) -> bool {
    is_win(value.abs())
}
