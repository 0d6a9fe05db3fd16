//! The rules, through their public interface.

mod draft;
mod draft_files;
mod explanations;
mod files;
mod flags;
mod guide;
mod import;
mod import_probes;
mod mechanisms;
mod notation;
mod pgn;
mod pgn_round_trip;
mod public_perft;
mod reader_checks;
mod readers;
mod referee;
mod sheet;
mod support;
mod vectors;
