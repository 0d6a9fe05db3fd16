//! `khagan import`: Fairy-Stockfish's `variants.ini` into variant files.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use khagan_rules::import::{self, Import};

use crate::games::read_text;

#[derive(clap::Args)]
pub struct Args {
    /// A file of games in Fairy-Stockfish's variants.ini format
    file: PathBuf,
    /// The folder for the variant files, one NAME.toml for each game
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Replace files that differ from what is imported, such as ones that you have edited
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args) -> Result<()> {
    let (file, folder) = (args.file.display(), args.out.display());
    let games = import::from_ini(&read_text(&args.file)?);
    if games.is_empty() {
        bail!("{file} defines no game: expected a section such as [mygame:chess]");
    }
    fs::create_dir_all(&args.out).with_context(|| format!("cannot make the folder {folder}"))?;
    let (mut out, mut imported, mut kept) = (std::io::stdout().lock(), 0, 0);
    for Import { id, line, result, .. } in &games {
        let path = args.out.join(format!("{id}.toml"));
        match result {
            Ok(text) if save(&path, text, args.force)? => {
                imported += 1;
                writeln!(out, "imported {id}")?;
            }
            Ok(_) => {
                kept += 1;
                writeln!(out, "kept {id}: {} exists and differs", path.display())?;
            }
            Err(refusal) => {
                writeln!(out, "refused {} (line {line}): {refusal}", id.escape_debug())?
            }
        }
    }
    eprintln!("Imported {imported} of {} games into {folder}.", games.len());
    if kept > 0 {
        bail!("{kept} files were left as they are: pass --force to replace them");
    }
    if imported == 0 {
        bail!("no game of {file} can be expressed exactly: each refusal names the keys at fault");
    }
    eprintln!("Play them with: khagan --variants {folder}");
    Ok(())
}

/// Whether the file now holds `text`.
fn save(path: &Path, text: &str, force: bool) -> Result<bool> {
    if path.exists() && !force {
        return Ok(read_text(path)? == text);
    }
    fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))?;
    Ok(true)
}
