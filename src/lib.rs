//! The `khagan` command. It is a library because Cargo compiles a library beside those that it
//! uses, but a binary only after them.

#[macro_use]
mod terminal;

mod commands;
mod games;
mod page;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

/// Play, learn and invent chess variants. With no command, it serves the site.
#[derive(Parser)]
#[command(version)]
struct Cli {
    /// Add this folder's *.toml files to the built-in games; a game's id is its file's name
    #[arg(long, global = true, value_name = "DIR", env = "KHAGAN_VARIANTS")]
    variants: Vec<PathBuf>,
    #[command(subcommand)]
    command: Option<commands::Command>,
}

/// Does what the process's arguments say.
pub fn run() -> ExitCode {
    let cli = Cli::parse();
    // For every https connection. It fails only if one is installed already.
    #[allow(deprecated, reason = "NATS uses ring already, and aws-lc is a large C build")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let command = cli.command.unwrap_or_default();
    match games::load(&cli.variants).and_then(|catalogue| command.run(catalogue)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.downcast_ref().is_some_and(terminal::is_closed_pipe) => {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
