//! From text to a [`Description`]: TOML, then inheritance, then keys.

use toml::{Table, Value};

use super::{Description, FORMAT, Fault, FileError, fault, suggest};

const MAX_BYTES: usize = 200_000;

/// What presents one game, and would be untrue of a game that extends it.
const NOT_INHERITED: [&str; 6] = ["pgn-names", "title", "hook", "summary", "credits", "featured"];

pub(crate) fn parse_toml(text: &str) -> Result<Table, FileError> {
    if text.len() > MAX_BYTES {
        let message = format!("the file has {} bytes: expected at most {MAX_BYTES}", text.len());
        return Err(FileError::at(text, 0..0, fault("", message)));
    }
    let table: Table = text.parse().map_err(|error: toml::de::Error| {
        FileError::at(text, error.span().unwrap_or(0..0), fault("", error.message()))
    })?;
    match table.get("format").and_then(Value::as_integer) {
        Some(format) if format != i64::from(FORMAT) => {
            let message = format!("this Khagan reads format {FORMAT}, not {format}");
            Err(FileError::locate(text, fault("format", message)))
        }
        _ => Ok(table),
    }
}

/// `child` on top of `parent`, as one file that extends nothing.
pub(crate) fn inherit(parent: Option<&Table>, child: &Table) -> Table {
    let mut merged = parent.cloned().unwrap_or_default();
    merged.retain(|key, _| !NOT_INHERITED.contains(&key));
    patch(&mut merged, child);
    merged.remove("extends");
    merged
}

/// Tables merge key by key, `false` removes a key, and any other value replaces it.
pub(crate) fn patch(base: &mut Table, changes: &Table) {
    for (key, change) in changes {
        match change {
            Value::Boolean(false) if base.contains_key(key) => base.retain(|name, _| name != key),
            Value::Boolean(false) => {}
            // Choices are patches themselves, so their `false` must stay.
            Value::Table(inner) if key != "choices" => {
                if !base.get(key).is_some_and(Value::is_table) {
                    base.insert(key.clone(), Table::new().into());
                }
                if let Some(Value::Table(target)) = base.get_mut(key) {
                    patch(target, inner);
                }
            }
            _ => drop(base.insert(key.clone(), change.clone())),
        }
    }
}

pub(crate) fn describe(table: &Table) -> Result<Description, Fault> {
    serde_path_to_error::deserialize(table.clone())
        .map_err(|error| fault(error.path().to_string(), reword(error.inner().message())))
}

/// Serde's messages, in a designer's words.
fn reword(message: &str) -> String {
    let message = message
        .replace("unknown field", "unknown key")
        .replace("missing field", "missing key")
        .replace("unknown variant", "unknown value")
        .replace("invalid type:", "found")
        .replace("a sequence", "a list in [brackets]")
        .replace("expected a string", "expected text in \"quotes\"")
        .replace("expected a boolean", "expected true or false")
        .replace("expected u8", "expected a whole number from 0 to 255")
        .replace("expected u16", "expected a whole number from 0 to 65535")
        .replace("expected struct", "expected a table of the keys of");
    let mut quoted = message.split('`').skip(1).step_by(2);
    let meant = quoted.next().and_then(|written| suggest(written, quoted));
    match meant {
        Some(meant) if message.starts_with("unknown") => {
            let unknown = message.split(", expected").next().unwrap_or_default();
            format!("{unknown}: did you mean `{meant}`?")
        }
        _ => message,
    }
}
