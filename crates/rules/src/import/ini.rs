//! The lines of an INI file, split as Fairy-Stockfish splits them.

pub(super) struct Section<'a> {
    pub name: &'a str,
    pub parent: Option<&'a str>,
    pub line: usize,
    /// In the order written. A line with no `=` is a key with no value.
    pub entries: Vec<(&'a str, Option<&'a str>)>,
}

impl<'a> Section<'a> {
    /// The last value given wins.
    pub fn get(&self, key: &str) -> Option<&'a str> {
        self.entries.iter().rev().find(|(name, _)| *name == key).and_then(|&(_, value)| value)
    }
}

pub(super) fn sections(text: &str) -> Vec<Section<'_>> {
    let mut sections: Vec<Section> = Vec::new();
    for (line, content) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
        if let Some(heading) = content.strip_prefix('[') {
            sections.push(section(heading, line));
        } else if let Some(section) = sections.last_mut() {
            section.entries.extend(entry(content));
        }
    }
    sections
}

fn section(heading: &str, line: usize) -> Section<'_> {
    let Some((inside, _)) = heading.split_once(']') else {
        let entries = vec![("a heading with no `]`", None)];
        return Section { name: heading, parent: None, line, entries };
    };
    let (name, parent) = inside.split_once(':').unwrap_or((inside, ""));
    Section { name, parent: Some(parent).filter(|it| !it.is_empty()), line, entries: Vec::new() }
}

/// Space after a value is kept, because Fairy-Stockfish reads `true ` as false.
fn entry(line: &str) -> Option<(&str, Option<&str>)> {
    if line.trim().is_empty() || line.trim_start().starts_with(['#', ';']) {
        return None;
    }
    let Some((key, value)) = line.split_once('=') else { return Some((line, None)) };
    let value = value.trim_ascii_start();
    (!value.is_empty()).then_some((key.trim_end_matches(' '), Some(value)))
}
