//! The rules, through their public interface.

mod public_perft;
mod support;
mod vectors;
