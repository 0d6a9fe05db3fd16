//! What each [`Edit`] does to a file's keys, with what must follow from it.

use toml::{Table, Value, toml};

use super::board::{Start, letter_of};
use super::reaches::Reaches;
use super::reading::{get, letters, piece_letters, text};
use super::{Edit, Switch};
use crate::betza::Gait;
use crate::file::{Fault, fault};
use crate::notation::{excerpt, placement};

pub(super) fn apply(edit: &Edit, file: &mut Table) -> Result<(), Fault> {
    let words = |text: &str| Some(text.trim()).filter(|text| !text.is_empty()).map(Value::from);
    match edit {
        Edit::Title { text } => set(file, &["title"], words(text)),
        Edit::Hook { text } => set(file, &["hook"], words(text)),
        Edit::Resize { files, ranks } => on_start(file, |start| start.resize(*files, *ranks))?,
        Edit::Put { square, side, letter } => {
            let cell = placement::cased(known(file, letter)?, *side);
            on_start(file, |start| start.named(square).map(|at| *at = Some(cell)))?;
        }
        Edit::Shift { from, to } => on_start(file, |start| shift(start, from, to.as_deref()))?,
        Edit::Mirror => change_start(file, Start::mirror)?,
        Edit::AddPiece { letter } => add_piece(file, letter)?,
        Edit::RemovePiece { letter } => remove_piece(file, letter)?,
        Edit::Name { letter, text } => set_piece(file, letter, "name", words(text))?,
        Edit::Icon { letter, icon } => {
            set_piece(file, letter, "icon", icon.as_deref().and_then(words))?
        }
        Edit::Moves { letter, text } => set_moves(file, letter, text.trim())?,
        Edit::Draw { letter, stroke } => {
            let gait = Gait::parse(text(file, &["pieces", letter, "moves"]).unwrap_or_default());
            let problem = || {
                fault(
                    format!("pieces.{letter}.moves"),
                    "these moves can't be drawn: clear them first",
                )
            };
            let mut reaches = gait.ok().as_ref().and_then(Reaches::of).ok_or_else(problem)?;
            reaches.draw(*stroke);
            set_moves(file, letter, &reaches.betza())?;
        }
        Edit::Pawn { letter, on } => {
            set_piece(file, letter, "pawn", on.then_some(true.into()))?;
            set_piece(file, letter, "double-step", None)?;
        }
        Edit::DoubleStep { letter, on } => {
            set_piece(file, letter, "double-step", on.then(|| "rank 2".into()))?
        }
        Edit::Promotion { letter, to, on } => promotion(file, letter, to, *on)?,
        Edit::Royal { letter, captured } => royal(file, letter.as_deref(), *captured)?,
        Edit::Goal { letter } => goal(file, letter.as_deref()),
        Edit::Checks { count } => other_win(file, "checks", count.map(Value::from)),
        Edit::Stalemate { result } => {
            set(file, &["ends", "stalemate"], words(result).filter(|_| result != "draw"))
        }
        Edit::Switch { rule, on } => switch(file, *rule, *on)?,
    }
    Ok(())
}

/// `None` removes the key.
fn set(file: &mut Table, path: &[&str], value: Option<Value>) {
    match (path, value) {
        ([], _) => {}
        ([key], None) => file.retain(|other, _| other != *key),
        ([key], Some(value)) => drop(file.insert((*key).into(), value)),
        ([key, rest @ ..], value) => {
            if value.is_some() && !file.get(*key).is_some_and(Value::is_table) {
                file.insert((*key).into(), Table::new().into());
            }
            if let Some(Value::Table(inner)) = file.get_mut(*key) {
                set(inner, rest, value);
            }
        }
    }
}

fn known<'a>(file: &Table, letter: &'a str) -> Result<&'a str, Fault> {
    let missing = || fault("pieces", format!("no piece has the letter `{}`", excerpt(letter)));
    get(file, &["pieces", letter]).map(|_| letter).ok_or_else(missing)
}

fn set_piece(file: &mut Table, letter: &str, key: &str, value: Option<Value>) -> Result<(), Fault> {
    known(file, letter).map(|letter| set(file, &["pieces", letter, key], value))
}

fn set_moves(file: &mut Table, letter: &str, betza: &str) -> Result<(), Fault> {
    // Words written for the old moves would now be untrue.
    set_piece(file, letter, "description", None)?;
    set_piece(file, letter, "moves", Some(betza.into()))
}

fn on_start(
    file: &mut Table,
    change: impl FnOnce(&mut Start) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let mut start = Start::read(file)?;
    change(&mut start).map(|()| start.write(file))
}

fn change_start(file: &mut Table, change: impl FnOnce(&mut Start)) -> Result<(), Fault> {
    on_start(file, |start| {
        change(start);
        Ok(())
    })
}

fn shift(start: &mut Start, from: &str, to: Option<&str>) -> Result<(), Fault> {
    let piece = start.named(from)?.take();
    match to.filter(|_| piece.is_some()) {
        Some(to) => start.named(to).map(|cell| *cell = piece),
        None => Ok(()),
    }
}

fn add_piece(file: &mut Table, letter: &str) -> Result<(), Fault> {
    if !matches!(letter.as_bytes(), [b'A'..=b'Z']) || known(file, letter).is_ok() {
        return Err(fault("pieces", "expected a capital letter that no piece has yet"));
    }
    let name = format!("Piece {letter}");
    set(file, &["pieces", letter], Some(toml! { name = name moves = "" }.into()));
    Ok(())
}

fn remove_piece(file: &mut Table, letter: &str) -> Result<(), Fault> {
    known(file, letter)?;
    for other in piece_letters(file) {
        promotion(file, &other, letter, false)?;
    }
    if text(file, &["castling", "with"]) == Some(letter) {
        switch(file, Switch::Castling, false)?;
    }
    for path in [&["ends", "goal", "pieces"][..], &["duel", "pieces"], &["swap", "pieces"]] {
        unlist(file, path, letter, if path[0] == "swap" { 2 } else { 1 });
    }
    drop_options(file, &["pieces", letter]);
    set(file, &["pieces", letter], None);
    change_start(file, |start| start.clear(|cell| letter_of(cell) == letter))
}

/// Takes a letter out of a list, and the list's whole rule if fewer than `fewest` are left.
fn unlist(file: &mut Table, path: &[&str], letter: &str, fewest: usize) {
    let mut listed = letters(get(file, path));
    if listed.iter().any(|one| one == letter) {
        listed.retain(|one| one != letter);
        match listed.len() < fewest {
            true => set(file, &path[..path.len() - 1], None),
            false => set(file, path, Some(listed.into())),
        }
    }
}

fn promotion(file: &mut Table, letter: &str, to: &str, on: bool) -> Result<(), Fault> {
    let path = ["pieces", known(file, letter)?, "promotes", "to"];
    let mut listed = letters(get(file, &path));
    if !on {
        unlist(file, &path, to, 1);
    } else if !listed.iter().any(|one| one == to) {
        listed.push(known(file, to)?.into());
        set(file, &path, Some(listed.into()));
    }
    Ok(())
}

/// Removes the table options whose choices change a key that is going.
fn drop_options(file: &mut Table, path: &[&str]) {
    let changes_it = |option: &Value| {
        let choices = option.get("choices").and_then(Value::as_table);
        choices
            .into_iter()
            .flat_map(Table::values)
            .filter_map(Value::as_table)
            .any(|patch| get(patch, path).is_some())
    };
    if let Some(Value::Table(options)) = file.get_mut("options") {
        options.retain(|_, option| !changes_it(option));
        if options.is_empty() {
            set(file, &["options"], None);
        }
    }
}

fn royal(file: &mut Table, chosen: Option<&str>, captured: bool) -> Result<(), Fault> {
    for letter in piece_letters(file) {
        let how = (chosen == Some(&letter))
            .then(|| if captured { "capture" } else { "checkmate" }.into());
        set_piece(file, &letter, "royal", how)?;
    }
    Ok(())
}

fn goal(file: &mut Table, letter: Option<&str>) {
    let rule = letter.map(|letter| toml! { pieces = [letter] squares = "last rank" }.into());
    other_win(file, "goal", rule);
}

fn other_win(file: &mut Table, key: &str, rule: Option<Value>) {
    if rule.is_some() {
        // Pieces that could never checkmate may still win in this way.
        set(file, &["ends", "insufficient-material"], None);
        set(file, &["ends", "armies-cannot-meet"], None);
    }
    set(file, &["ends", key], rule);
}

fn switch(file: &mut Table, rule: Switch, on: bool) -> Result<(), Fault> {
    drop_options(file, rule.path());
    let value: Value = match rule {
        Switch::Castling => {
            change_start(file, |start| start.set_castling(on))?;
            let start = Start::read(file)?;
            let corners = [start.grid.at(0, 0), start.grid.mirror(start.grid.at(0, 0))];
            let rook = corners
                .into_iter()
                .find_map(|corner| start.at(corner))
                .map_or("R".into(), letter_of);
            toml! { with = rook }.into()
        }
        Switch::EnPassant => "anywhere".into(),
        Switch::CaptureAll | Switch::MustCapture => true.into(),
        Switch::Repetition => 3.into(),
        Switch::NoProgress => toml! { moves = 50 reset-by = ["capture", "pawn-move"] }.into(),
    };
    set(file, rule.path(), on.then_some(value));
    Ok(())
}
