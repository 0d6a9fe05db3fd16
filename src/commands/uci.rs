//! `khagan uci`: Zen as a UCI engine.

use std::io;
use std::path::Path;

use anyhow::Result;
use khagan_rules::Catalogue;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(Args {}: Args, catalogue: Catalogue) -> Result<()> {
    Ok(khagan_zen::uci::run(catalogue, add_games, io::stdin().lock(), io::stdout())?)
}

fn add_games(path: &Path, catalogue: &mut Catalogue) -> Result<(), String> {
    crate::games::add(catalogue, path).map_err(|error| format!("{error:#}"))
}
