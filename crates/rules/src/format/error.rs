//! What is wrong with a variant file, and where.

use std::fmt;
use std::ops::Range;

use toml::de::{DeTable, DeValue};

use crate::text;

/// A problem at a dotted key such as `pieces.T.moves`, before its place in the text is known.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub key: String,
    pub message: String,
}

pub(crate) fn fault(key: impl Into<String>, message: impl Into<String>) -> Fault {
    Fault { key: key.into(), message: message.into() }
}

/// The candidate that `written` is most likely a slip for.
pub(crate) fn suggest<'a>(
    written: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let written: String = written.chars().take(60).flat_map(char::to_lowercase).collect();
    candidates
        .into_iter()
        .map(|candidate| (strsim::jaro_winkler(&written, &candidate.to_lowercase()), candidate))
        .filter(|&(likeness, _)| likeness > 0.8)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, candidate)| candidate)
}

/// Why a variant file was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FileError {
    /// The dotted key at fault; empty when the text is not TOML.
    pub key: String,
    /// What is wrong there, and what was expected.
    pub message: String,
    /// The bytes of the text to point at.
    pub span: Range<usize>,
    /// Counted from 1.
    pub line: usize,
    /// Where in its line the span begins, counted from 1.
    pub column: usize,
}

impl FileError {
    pub(crate) fn at(text: &str, span: Range<usize>, fault: Fault) -> FileError {
        let before = &text[..text.floor_char_boundary(span.start)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        FileError {
            key: text::line(&fault.key),
            message: text::lines(&fault.message),
            span,
            line: before.matches('\n').count() + 1,
            column: before[line_start..].chars().count() + 1,
        }
    }

    /// Points at the fault's key or, if that is inherited or missing, at the nearest one above it.
    pub(crate) fn locate(text: &str, fault: Fault) -> FileError {
        let document = DeTable::parse(text).ok();
        let root = document.map(|document| DeValue::Table(document.into_inner()));
        let (mut within, mut span) = (root.as_ref(), 0..0);
        for name in fault.key.split(['.', '[']) {
            let Some((place, value)) = within.and_then(|outer| member(outer, name)) else { break };
            (span, within) = (place, Some(value));
        }
        FileError::at(text, span, fault)
    }
}

/// The value of a table's key, or of a list's `2]`, and the bytes to point at for it.
fn member<'a, 'i>(outer: &'a DeValue<'i>, name: &str) -> Option<(Range<usize>, &'a DeValue<'i>)> {
    match outer {
        DeValue::Table(table) => (table.iter().find(|(key, _)| key.get_ref() == name))
            .map(|(key, value)| (key.span(), value.get_ref())),
        // Of the items that have the key, the first stands for a fault that names none.
        DeValue::Array(items) if !name.ends_with(']') => {
            items.iter().find_map(|item| member(item.get_ref(), name))
        }
        DeValue::Array(items) => (items.get(name.strip_suffix(']')?.parse::<usize>().ok()?))
            .map(|item| (item.span(), item.get_ref())),
        _ => None,
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "line {}, column {}: ", self.line, self.column)?;
        if !self.key.is_empty() {
            write!(formatter, "`{}`: ", self.key)?;
        }
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for FileError {}
