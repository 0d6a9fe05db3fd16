//! The rules, through their public interface.

mod costs;
mod draft;
mod draft_files;
mod explanations;
mod files;
mod flags;
mod guide;
mod import;
mod import_probes;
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
mod sheet;
mod sheet_follows;
mod support;
mod text;
mod typed;
mod vectors;
