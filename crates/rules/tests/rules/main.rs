//! The rules, through their public interface.

mod draft;
mod draft_files;
mod explanations;
mod flags;
mod pgn;
mod pgn_round_trip;
mod public_perft;
mod support;
mod vectors;
