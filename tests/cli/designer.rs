//! `new` and `check`, and the guide that teaches them.

use std::fs;

use crate::run::{Run, khagan_in};

const GUIDE: &str = include_str!("../../docs/making-a-game.md");

fn blocks(language: &str) -> Vec<&'static str> {
    GUIDE.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix(language)).collect()
}

fn check(text: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game.toml"), text).unwrap();
    khagan_in(folder.path(), &["check", "game.toml"], b"")
}

#[test]
fn the_guide_goes_from_new_to_a_played_game() {
    let folder = tempfile::tempdir().unwrap();
    let run = |command: &str, more: &str, input: &str| {
        let words: Vec<&str> =
            command.split_whitespace().skip(1).chain(more.split_whitespace()).collect();
        khagan_in(folder.path(), &words, input.as_bytes())
    };
    let [new, check, play, balance] = blocks("sh")[..] else { panic!("the guide has other steps") };
    run(new, "", "").output();
    assert_eq!(
        run(check, "", "").output(),
        "Gentle orda can be played: 8×8 board, 28 first moves\n"
    );
    fs::write(folder.path().join("gentle-orda.toml"), blocks("toml")[0]).unwrap();
    let checked = run(check, "", "");
    assert_eq!(checked.err.matches("can never capture").count(), 3, "{}", checked.err);
    let played = run(play, "", "e4\nLb3\n").output();
    assert!(played.contains("Lb3"), "{played}");
    assert!(run(balance, "--games 2 --nodes 30", "").output().contains("How the games ended"));
    run(new, "", "").fails_with(&["already there"]);
    assert_eq!(
        fs::read_to_string(folder.path().join("gentle-orda.toml")).unwrap(),
        blocks("toml")[0]
    );
}

#[test]
fn the_guides_further_files_load_with_no_warning() {
    assert_eq!(blocks("toml").len(), 4);
    for text in &blocks("toml")[1..] {
        let run = check(text);
        assert!(run.succeeded && run.err.is_empty(), "{text}\n{}", run.err);
    }
}

#[test]
fn check_points_at_the_line_and_column() {
    check("extends = 'chess'\n[pieces.Q]\n  movs = 'N'").fails_with(&[
        "game.toml:3:3",
        "did you mean `moves`?",
        "^^^^",
    ]);
    check("title = \u{201c}Mine\u{201d}").fails_with(&["game.toml:1:9", "curly"]);
    check("").fails_with(&["extends"]);
}

#[test]
fn check_finds_a_parent_beside_the_file() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("a", "extends = 'b'"),
        ("b", "extends = 'c'"),
        ("c", "extends = 'horde'"),
        ("d", "broken"),
    ] {
        fs::write(folder.path().join(format!("{name}.toml")), text).unwrap();
    }
    assert!(khagan_in(folder.path(), &["check", "a.toml"], b"").output().contains("8 first moves"));
}

#[test]
fn no_command_hands_a_files_control_characters_to_the_terminal() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    write(
        "noisy.toml",
        "title = \"\\u001b]0;x\\u0007שלום\u{202e}\" # \u{9b}\nextends = 'chess'\n\
         sides.white.name = \"\\u001b[2J\"\npieces.R.name = \"\\u009b5m\"",
    );
    write("wrong.txt", "\"\\u001b[2J\" = '\u{202e}\u{9b}'");
    write("noisy.pgn", "[White \"\u{202e}\"]\n\n1. e4 {\u{1b}[2J} *\n\n[Variant \"\u{9b}\"]\n\n*");
    write("noisy.ini", "[a\u{202e}:chess]\n[b:chess]\n\u{1b}[2J = 1");
    let commands = [
        ("check noisy.toml", ""),
        ("check wrong.txt", ""),
        ("--variants wrong.txt perft chess 1", ""),
        ("--variants noisy.toml play noisy --side both", "rules\na1a3\n\u{1b}\nresign\n"),
        ("--variants noisy.toml inspect", "{\"\u{9b}\u{202e}\": 1}\n"),
        ("uci", "\u{9b}\u{202e}\nquit\n"),
        ("pgn noisy.pgn", ""),
        ("pgn noisy.pgn --tidy", ""),
        ("import noisy.ini --out games", ""),
    ];
    let mut all = String::new();
    for (command, input) in commands {
        let words: Vec<&str> = command.split(' ').collect();
        let run = khagan_in(folder.path(), &words, input.as_bytes());
        let shown = run.out + &run.err;
        assert!(!shown.contains(['\u{1b}', '\u{7}', '\u{9b}', '\u{202e}']), "{command}: {shown:?}");
        all += &shown;
    }
    assert!(all.contains("�]0;x�שלום can be played"), "{all}");
}
