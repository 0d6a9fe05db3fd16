//! The rules, through their public interface.

mod costs;
mod draft;
mod draft_files;
mod explanations;
mod files;
mod flags;
mod foreign;
mod guide;
mod import;
mod import_probes;
mod library;
mod mechanisms;
mod news;
mod notation;
mod pgn;
mod pgn_round_trip;
mod public_perft;
mod reader_checks;
mod readers;
mod referee;
mod set_up;
#[cfg(feature = "workshop")]
mod sheet;
#[cfg(feature = "workshop")]
mod sheet_follows;
mod support;
mod text;
mod typed;
mod vectors;
