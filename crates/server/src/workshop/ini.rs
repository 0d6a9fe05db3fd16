//! Turns the games of a `variants.ini` into texts that the workshop can open.

use khagan_rules::import::{self, Import};
use khagan_rules::text;

use super::isolation;
use crate::problem::Result;
use crate::protocol::{IniGame, Problem, ProblemCode};

/// Each is compiled. Fairy-Stockfish's own file has about 150.
const MOST_SECTIONS: usize = 250;

pub(crate) async fn read(file: String) -> Result<Vec<IniGame>> {
    match file.lines().filter(|line| line.starts_with('[')).count() {
        0 => Err(Problem::invalid(
            "The file defines no game: expected a section such as [mygame:chess].",
        )),
        1..=MOST_SECTIONS => {
            let convert = move || Ok(import::from_ini(&file).into_iter().map(describe).collect());
            isolation::for_file(convert).await
        }
        count => {
            let refusal = format!(
                "The file has {count} games, and the workshop takes {MOST_SECTIONS} at once."
            );
            Err(Problem::new(ProblemCode::TooLarge, refusal))
        }
    }
}

fn describe(Import { id, line, result, .. }: Import) -> IniGame {
    let refusal = result.as_ref().err().map(ToString::to_string);
    IniGame { name: text::line(&id), line: line as u32, text: result.ok(), refusal }
}
