//! `khagan check`: what is wrong with a variant file, and what looks wrong.

use std::path::{Path, PathBuf};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anyhow::{Result, bail};
use khagan_rules::{Catalogue, FileError, Game, Options, Variant, text};

use crate::games;

#[derive(clap::Args)]
pub struct Args {
    /// The variant file. It may extend another file in its folder
    file: PathBuf,
}

pub fn run(args: Args, catalogue: Catalogue) -> Result<()> {
    let (path, text) = (&args.file, games::read_text(&args.file)?);
    let id = games::id_of(path)?;
    let parsed = match Variant::parse(id, &text, &catalogue) {
        Err(error) if error.key == "extends" => {
            Variant::parse(id, &text, &with_neighbours(catalogue, path))
        }
        parsed => parsed,
    };
    let playable = |variant: Variant| {
        variant.refused_positions(&text).into_iter().next().map_or(Ok(variant), Err)
    };
    let variant = match parsed.and_then(playable) {
        Ok(variant) => variant,
        Err(error) => {
            show(Level::ERROR, path, &text, &error);
            bail!(
                "{} cannot be played: see line {}, column {}",
                path.display(),
                error.line,
                error.column
            );
        }
    };
    let warnings = variant.warnings(&text);
    warnings.iter().for_each(|warning| show(Level::WARNING, path, &text, warning));
    let (info, moves) =
        (variant.info(), Game::new(&variant.rules(&Options::new())?).legal_moves().len());
    let warned = match warnings.len() {
        0 => String::new(),
        1 => ", 1 warning".into(),
        count => format!(", {count} warnings"),
    };
    println!(
        "{} can be played: {}×{} board, {moves} first moves{warned}",
        info.title, info.files, info.ranks
    );
    Ok(())
}

/// Adds the other files of the folder that load, so that one broken file hides no other.
fn with_neighbours(mut catalogue: Catalogue, file: &Path) -> Catalogue {
    let mut waiting = games::toml_files(games::folder_of(file)).unwrap_or_default();
    waiting.retain(|other| other.file_name() != file.file_name());
    loop {
        let before = waiting.len();
        waiting.retain(|other| games::add(&mut catalogue, other).is_err());
        if waiting.len() == before {
            return catalogue;
        }
    }
}

fn show(level: Level, path: &Path, source: &str, problem: &FileError) {
    let key = if problem.key.is_empty() { String::new() } else { format!("`{}`: ", problem.key) };
    let shown_up_to = |end: usize| text::lines(&source[..end]).len();
    let span = shown_up_to(source.floor_char_boundary(problem.span.start))
        ..shown_up_to(source.ceil_char_boundary(problem.span.end));
    let place = Snippet::source(text::lines(source))
        .path(text::line(&path.to_string_lossy()))
        .annotation(AnnotationKind::Primary.span(span));
    let report = [level.primary_title(format!("{key}{}", problem.message)).element(place)];
    let coloured = crate::terminal::is_coloured(&std::io::stderr());
    std::eprintln!(
        "{}",
        if coloured { Renderer::styled() } else { Renderer::plain() }.render(&report)
    );
}
