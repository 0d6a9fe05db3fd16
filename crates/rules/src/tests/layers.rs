//! Holds the source to its layers, and each mechanism to its folder.

use std::path::{Path, PathBuf};

/// Each module may use itself and those after it.
const LAYERS: &str = "workshop import pgn catalogue guide variant draft game explain notation \
    mechanisms editing telling view engine format board text";

/// The modules of the names that the crate's root exports.
const EXPORTS: [(&str, &str); 7] = [
    ("catalogue", "Catalogue UnknownGame MOST_BREADTH"),
    ("variant", "Variant"),
    ("game", "Game MoveError Numbering Trail Rules OptionError"),
    ("telling", "FenError"),
    ("engine", "Move Ending Outcome"),
    ("format", "FileError Options"),
    ("board", "Side"),
];

fn sources(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|it| it == "rs") => vec![path.into()],
        Err(_) => Vec::new(),
    }
}

/// Each file's path from `src` with its code, less comments and tests.
fn code() -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let read = |path: PathBuf| {
        let text = std::fs::read_to_string(&path).unwrap();
        let text = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let lines: Vec<_> =
            text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        (path.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/"), lines.join("\n"))
    };
    sources(&root)
        .into_iter()
        .map(read)
        .filter(|(path, _)| !path.contains("tests") && path != "lib.rs")
        .collect()
}

/// The first name of each path that follows `root`, as in `root a::b` and `root {a::{b, c}, d}`.
fn named_after<'a>(root: &str, code: &'a str) -> Vec<&'a str> {
    let word =
        |text: &'a str| text.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next();
    let group = |rest: &'a str| match rest.strip_prefix('{') {
        Some(rest) => rest.split(';').next().unwrap().split(',').collect(),
        None => vec![rest],
    };
    code.split(root).skip(1).flat_map(group).filter_map(word).collect()
}

/// The layers above its own that a file uses.
fn upward(path: &str, code: &str) -> Vec<String> {
    let steps: Vec<_> =
        path.trim_end_matches(".rs").split('/').filter(|&step| step != "mod").collect();
    let rank = |name: &str| {
        let export = EXPORTS.iter().find(|(_, names)| names.split(' ').any(|it| it == name));
        LAYERS.split(' ').position(|layer| layer == export.map_or(name, |(layer, _)| layer))
    };
    let own = rank(steps[0]).unwrap_or_else(|| panic!("{path} is in no layer"));
    let used =
        [named_after("crate::", code), named_after(&"super::".repeat(steps.len()), code)].concat();
    let above = used.into_iter().filter(|name| rank(name).is_some_and(|it| it < own));
    above.map(|name| format!("{path} uses {name}")).collect()
}

#[test]
fn imports_point_down_the_layers() {
    assert_eq!(
        code().iter().flat_map(|(path, code)| upward(path, code)).collect::<Vec<_>>(),
        [""; 0]
    );
}

#[test]
fn each_way_to_point_up_is_seen() {
    for code in
        ["use crate::game::Game;", "use crate::{Side,\n Rules};", "super::super::view::Note"]
    {
        assert_eq!(upward("engine/moves.rs", code).len(), 1, "{code}");
    }
    assert_eq!(upward("engine/moves.rs", "use crate::{Side, format::Fault};"), [""; 0]);
}

/// Only the importer may, as it says another program's rules in their keys.
#[test]
fn no_other_code_reaches_into_a_mechanism() {
    let all = code();
    let folders = all
        .iter()
        .filter_map(|(path, _)| path.strip_prefix("mechanisms/")?.strip_suffix("/mod.rs"));
    let folders: Vec<&str> = folders.collect();
    assert!(folders.contains(&"swap"));
    for (path, code) in all.iter().filter(|(path, _)| !path.starts_with("import/translate/")) {
        let named =
            named_after("mechanisms::", code).into_iter().filter(|name| folders.contains(name));
        assert_eq!(named.collect::<Vec<_>>(), [""; 0], "{path}");
        let code: String = code.split_whitespace().collect();
        // A description has each mechanism's keys in a field of that name.
        for folder in folders.iter().filter(|it| !path.starts_with(&format!("mechanisms/{it}/"))) {
            let fields = ["top", "pieces", "ends"].map(|place| format!(".{folder}.{place}"));
            let sibling = path.starts_with("mechanisms/").then(|| format!("super::{folder}::"));
            for way_in in fields.iter().chain(&sibling) {
                assert!(!code.contains(way_in), "{path} uses {way_in}");
            }
        }
    }
}
