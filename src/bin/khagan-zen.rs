//! `khagan uci` as a program of its own, for those that start an engine with no arguments.

#[path = "../games.rs"]
#[allow(dead_code, reason = "the other binary uses the rest")]
mod games;
#[path = "../commands/uci.rs"]
mod uci;

use std::path::PathBuf;

use clap::Parser;

/// Zen, Khagan's engine. It speaks UCI on standard input and output.
#[derive(Parser)]
#[command(name = "khagan-zen", version)]
struct Cli {
    /// Add this folder's *.toml files to the built-in games; a game's id is its file's name
    #[arg(long, value_name = "DIR", env = "KHAGAN_VARIANTS")]
    variants: Vec<PathBuf>,
}

fn main() -> anyhow::Result<()> {
    uci::run(uci::Args {}, games::load(&Cli::parse().variants)?)
}
