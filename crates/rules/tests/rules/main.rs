//! The rules, through their public interface.

mod draft;
mod draft_files;
mod explanations;
mod flags;
mod public_perft;
mod support;
mod vectors;
