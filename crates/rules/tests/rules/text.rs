//! Control and direction characters in files.

use khagan_rules::pgn::Reader;
use khagan_rules::{Game, Variant, import, text};

use crate::support::{BUILT_IN, options};

const NOISY: &str = r#"
title = "a\u001b]0;b\u0007\u009b\u202ec"
extends = "chess"
sides.white.name = "לבן\u2067 👩‍👩‍👧"
pieces.R.name = "Ro\nok\u001b[5m"
options."x\u001b" = { default = "a\u202e", choices = { "a\u202e" = {}, "b\u0007" = {} } }
"#;

#[track_caller]
fn assert_plain(shown: &str) {
    assert_eq!(shown, text::lines(shown));
}

#[test]
fn a_file_with_them_opens_and_shows_none() {
    let variant = Variant::parse("noisy", NOISY, &BUILT_IN).unwrap();
    assert_eq!(variant.info().title, "a�]0;b��c");
    assert_eq!(variant.info().sides[0].name, "לבן 👩‍👩‍👧");
    assert_eq!(variant.warnings(NOISY)[0].key, "title");
    // A stored game finds its file by the hash, and names its options as they were written.
    assert!(variant.source().to_lowercase().contains(r"\u001b]0;b"));
    let game = Game::new(&variant.rules(&options(&[("x\u{1b}", "b\u{7}")])).unwrap());
    assert_eq!(game.why_not("a1", "a3").unwrap().text, "The Pawn on a2 is in the Ro ok�[5m's way.");
}

#[test]
fn errors_quote_none() {
    for file in [r#""a\u001b" = 1"#, r#"extends = "\u009b\u202e""#, r#"flips = "\u001b""#] {
        assert_plain(&Variant::parse("bad", file, &BUILT_IN).unwrap_err().to_string());
    }
    let refused = import::from_ini("[a:chess]\nk\u{1b}\u{202e} = 1\n").remove(0);
    assert_plain(&refused.result.unwrap_err().to_string());
}

#[test]
fn pgn_is_written_without_them() {
    let pgn = "[White \"a\u{202e}\u{9b}علي\"]\n\n1. e4 {x\u{1b}[2J\u{2066}\ny} *\n\n\
               [Variant \"\u{1b}\u{202e}\"]\n\n1. e4 *\n";
    let mut games = Reader::new(pgn.as_bytes(), &BUILT_IN);
    let written = games.next().unwrap().unwrap().to_string();
    assert!(written.contains("[White \"a�علي\"]") && written.contains("x�[2J"), "{written}");
    assert_plain(&written);
    assert_plain(&games.next().unwrap().unwrap_err().to_string());
}
