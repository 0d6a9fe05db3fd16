//! Variant keys are our games' ids, but for the three that lichess has for chess.

use khagan_rules::Options;
use serde_json::{Value, json};

use crate::table::Table;

const CHESS: &str = "chess";
const STANDARD: &str = "standard";
const FROM_POSITION: &str = "fromPosition";
/// Both lichess's key and our option.
const CHESS960: &str = "chess960";

/// The game that a request's key means. It may imply an option.
pub(super) fn game_of(key: Option<&str>, options: &mut Options) -> String {
    if key == Some(CHESS960) {
        options.insert(CHESS960.to_owned(), "on".to_owned());
    }
    match key {
        None | Some(STANDARD | FROM_POSITION | CHESS960) => CHESS.to_owned(),
        Some(id) => id.to_owned(),
    }
}

/// A table's key and name. lichess-bot sets up its board by the name.
pub(super) fn key_and_name(table: &Table) -> (&str, &str) {
    let settings = &table.settings;
    match settings.game.as_str() {
        CHESS if settings.options.contains_key(CHESS960) => (CHESS960, "Chess960"),
        CHESS if settings.fen.is_some() => (FROM_POSITION, "From Position"),
        CHESS => (STANDARD, "Standard"),
        id => (id, &table.variant.info().title),
    }
}

pub(super) fn describe(table: &Table) -> Value {
    let (key, name) = key_and_name(table);
    json!({ "key": key, "name": name, "short": name, "game": table.settings.game })
}

/// Lichess rates chess by its speed, and every other game by itself.
pub(super) fn is_rated_by_speed(key: &str) -> bool {
    matches!(key, STANDARD | FROM_POSITION)
}

/// Whether a client can be trusted to know the start. Its Chess960 always names one.
pub(super) fn has_usual_start(table: &Table) -> bool {
    let settings = &table.settings;
    settings.fen.is_none() && settings.draft.is_none() && key_and_name(table).0 != CHESS960
}
