//! What players earn and keep from one game to the next.

pub(crate) mod armoury;
