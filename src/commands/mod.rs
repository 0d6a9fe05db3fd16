//! One file per subcommand.

mod game_args;
mod inspect;
mod perft;

use anyhow::Result;
use clap::Subcommand;
use khagan_rules::Catalogue;

#[derive(Subcommand)]
pub enum Command {
    /// Count the leaves of the tree of legal moves
    Perft(perft::Args),
    /// Answer JSON lines of positions with their legal moves and result
    Inspect(inspect::Args),
}

impl Command {
    pub fn run(self, catalogue: Catalogue) -> Result<()> {
        match self {
            Command::Perft(args) => perft::run(args, catalogue),
            Command::Inspect(args) => inspect::run(args, catalogue),
        }
    }
}
