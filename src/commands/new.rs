//! `khagan new`: a first variant file to edit.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use khagan_rules::{Catalogue, VARIANT_SCHEMA};

const SCHEMA_FILE: &str = "khagan.schema.json";

#[derive(clap::Args)]
pub struct Args {
    /// The new game's id. The file is NAME.toml
    #[arg(default_value = "my-game")]
    name: PathBuf,
    /// The game to start from
    #[arg(long, value_name = "VARIANT", default_value = "chess")]
    from: String,
}

pub fn run(args: Args, catalogue: Catalogue) -> Result<()> {
    let mut path = args.name;
    if path.extension().is_none_or(|extension| extension != "toml") {
        path.as_mut_os_string().push(".toml");
    }
    let id = crate::games::id_of(&path)?;
    let starter = catalogue.get(&args.from)?.starter(&title(id));
    let unwritable = || format!("cannot write {}", path.display());
    let mut file = match File::create_new(&path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            bail!("{} is already there: choose another name", path.display())
        }
        file => file.with_context(unwritable)?,
    };
    write!(file, "#:schema ./{SCHEMA_FILE}\n{starter}").with_context(unwritable)?;
    std::fs::write(path.with_file_name(SCHEMA_FILE), VARIANT_SCHEMA)
        .context("cannot write the schema")?;
    let (file, folder) = (path.display(), crate::games::folder_of(&path).display());
    println!(
        "Wrote {file}. Edit it, then:\n  \
         khagan check {file}\n  \
         khagan --variants {folder}    (and choose it in the browser)\n  \
         khagan --variants {folder} balance {id}"
    );
    Ok(())
}

fn title(id: &str) -> String {
    let mut letters = id.chars().map(|letter| if "-_".contains(letter) { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
