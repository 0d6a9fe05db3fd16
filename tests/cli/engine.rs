use std::fs;
use std::process::Command;

use crate::run::{KHAGAN, khagan, khagan_in};

const OWN_GAME: &str = "extends = \"horde\"\nstart = \"1n2k3/2ppp3/8/8/8/8/PPPPPPPP/8 w - - 0 1\"";

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn python() -> String {
    std::env::var("KHAGAN_PYTHON").unwrap_or_else(|_| "python3".into())
}

#[test]
fn zen_works_under_python_chess() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/uci_client.py");
    let status = Command::new(python()).args([script, env!("CARGO_BIN_EXE_khagan-zen")]).status();
    assert!(status.unwrap().success());
}

#[test]
fn a_reader_that_has_left_ends_a_command_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let ended = Command::new(KHAGAN).args(words("bench chess --depth 1")).stdout(writer).output();
    let ended = ended.unwrap();
    assert_eq!(String::from_utf8_lossy(&ended.stderr), "");
    assert_eq!(ended.status.code(), Some(141));
}

#[test]
fn a_match_in_ones_own_game_is_paired_scored_and_written_as_pgn() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("own.toml"), OWN_GAME).unwrap();
    let run = |line: &str| khagan_in(folder.path(), &words(line), b"").output();
    let summary = run(
        "--variants . match own --second random --depth 5 --games 3 --pgn games.pgn --concurrency 2",
    );
    assert!(
        summary.starts_with("zen against random in own, 4 games\n+4 =0 -0 (100.0%)"),
        "{summary}"
    );
    let pgn = fs::read_to_string(folder.path().join("games.pgn")).unwrap();
    assert_eq!(
        [pgn.matches("[White \"zen\"]").count(), pgn.matches("[Black \"zen\"]").count()],
        [2, 2]
    );
    let read = run("--variants . pgn games.pgn");
    assert!(read.lines().count() == 4 && !read.contains("error"), "{read}");
}

#[test]
fn a_game_is_given_up_only_if_both_engines_say_so() {
    let given_up = |flags: &str| {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("odds"), "1n2k3/pppppppp/8/8/8/8/PPPPPPPP/R2QK3 w - - 0 1")
            .unwrap();
        let line = format!("match chess --openings odds --depth 3 --games 2 --pgn out {flags}");
        khagan_in(folder.path(), &words(&line), b"").output();
        let pgn = fs::read_to_string(folder.path().join("out")).unwrap();
        (pgn.matches("adjudication").count(), pgn.matches("[Result \"1-0\"]").count())
    };
    assert_eq!(given_up("--resign 600"), (2, 2));
    assert_eq!(given_up("--resign 600 --second random").0, 0);
}

#[test]
fn a_sequential_test_ends_a_match_early() {
    let line = "match orda-mirror --second random --depth 2 --games 1000 --sprt 0,200";
    let summary = khagan(&words(line)).output();
    assert!(summary.contains("H1 accepted") && !summary.contains("1000 games"), "{summary}");
}

#[test]
fn an_engine_that_misbehaves_loses_and_the_match_goes_on() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/faulty_engine.py");
    let faults = [
        ("illegal", "--depth=1", "0 out of time, 2 illegal moves, 0 crashes"),
        ("crash", "--depth=1", "0 out of time, 0 illegal moves, 2 crashes"),
        ("silent", "--clock=0.01", "2 out of time, 0 illegal moves, 0 crashes"),
    ];
    for (fault, pace, count) in faults {
        let engine = format!("'{}' '{script}' {fault}", python());
        let summary =
            khagan(&["match", "chess", "--first", &engine, "--second=random", "--games=2", pace])
                .output();
        assert!(summary.contains("+0 =0 -2") && summary.contains(count), "{fault}: {summary}");
    }
    let engine = format!("'{}' '{script}' illegal", python());
    khagan(&["match", "orda", "--first", &engine]).fails_with(&["does not offer \"orda\""]);
}

#[test]
fn an_engine_is_still_in_the_chosen_game_when_it_is_asked_to_move() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/faulty_engine.py");
    let engine = format!("'{}' '{script}' illegal", python());
    let run = khagan(&["match", "horde", "--first", &engine, "--second=random", "--games=2"]);
    assert!(run.err.contains("illegal move \"horde\""), "{}", run.err);
}

#[test]
fn a_match_that_cannot_be_what_was_asked_for_is_refused() {
    let refuses = |line: &str, parts: &[&str]| khagan(&words(line)).fails_with(parts);
    refuses("match chess --first /no/such/engine", &["cannot be started", "/no/such/engine"]);
    refuses("match chess --second-option Hsah=1", &["no option \"Hsah\""]);
    refuses("match chess --first-option Hash=0", &["Hash", "from 1 to"]);
    refuses("match chess --first-option EvalFile=/no/such/net", &["is refused"]);
    refuses("match chess --clock 5min", &["2+0.02"]);
    refuses("match chess --sprt 5,0", &["0,10"]);
    refuses("match chess --nodes 5 --depth 2", &["cannot be used with"]);
    refuses(&format!("match chess --openings {KHAGAN}.none"), &["cannot read"]);
}

#[test]
fn the_bench_signature_is_the_same_in_every_run() {
    let signature = |depth| {
        let output = khagan(&["bench", "horde", "chess", "--depth", depth]).output();
        output.lines().last().unwrap().split(' ').next().unwrap().parse::<u64>().unwrap()
    };
    assert_eq!(signature("4"), signature("4"));
    assert!(signature("5") > signature("4"));
}

#[test]
fn training_from_a_rules_file_gives_a_net_that_zen_plays_with() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("own.toml"), OWN_GAME).unwrap();
    let run = |line: &str| khagan_in(folder.path(), &words(line), b"");
    let trained = run("--variants . train own --positions 30000 --threads 1 --gate-pairs 50");
    assert!(trained.err.contains("Generation 2 "), "{}", trained.err);
    let net = trained.output();
    let game = run(&format!("--variants . play own --side black --net {}", net.trim()));
    assert!(game.out.contains("Zen plays") && game.err.is_empty(), "{}", game.err);
    run("--variants . train own --time soon").fails_with(&["90s, 20m or 2h"]);
}
