//! Events at which many people play.

pub(crate) mod arena;
pub(crate) mod feed;
pub(crate) mod pairing;
