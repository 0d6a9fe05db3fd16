//! The command line, as a user or a script meets it.

mod balance;
mod dependencies;
mod designer;
mod engine;
mod games;
mod node_versions;
mod play;
mod puzzles;
mod referee;
mod run;
