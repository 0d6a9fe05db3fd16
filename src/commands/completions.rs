//! `khagan completions`: a script that teaches a shell the commands and flags.

use std::io::Write;

use clap::CommandFactory;
use clap_complete::Shell;
use khagan_rules::Catalogue;

#[derive(clap::Args)]
pub struct Args {
    shell: Shell,
}

pub fn run(args: Args, _: Catalogue) -> anyhow::Result<()> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::Cli::command(), "khagan", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}
