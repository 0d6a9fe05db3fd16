//! `khagan perft`

use std::io::Write;

use anyhow::Result;
use khagan_rules::Catalogue;

use super::game_args::GameArgs;

#[derive(clap::Args)]
pub struct Args {
    /// The game's id
    variant: String,
    /// How many plies to look ahead
    #[arg(value_parser = clap::value_parser!(u8).range(..=100))]
    depth: u8,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: Args, catalogue: Catalogue) -> Result<()> {
    let mut counts = args.game.start(&catalogue, &args.variant)?.perft(args.depth);
    counts.sort();
    let mut out = std::io::stdout().lock();
    for (first, leaves) in &counts {
        writeln!(out, "{first}: {leaves}")?;
    }
    let total =
        if args.depth == 0 { 1 } else { counts.iter().map(|(_, leaves)| leaves).sum::<u64>() };
    Ok(writeln!(out, "Nodes: {total}")?)
}
