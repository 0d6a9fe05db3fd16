//! The trainer, on a game that is small enough to learn in a moment.

use std::fs;
use std::path::Path;

use khagan_zen::Net;
use khagan_zen::train::{self, Event, Generation, Plan, TrainError};

use crate::*;

const RACE: &str = r#"
extends = "horde"
start = "1n2k3/2ppp3/8/8/8/8/PPPPPPPP/8 w - - 0 1"
"#;

fn plan(folder: &Path, positions: u64) -> Plan {
    let mut plan = Plan::new(folder.to_owned());
    (plan.positions, plan.nodes, plan.gate_pairs) = (Some(positions), Some(40), 20);
    plan
}

fn generations(rules: &Rules, plan: &Plan) -> Result<Vec<Generation>, TrainError> {
    let mut finished = Vec::new();
    train::train(rules, plan, |event| {
        if let Event::Finished(generation) = event {
            finished.push(generation);
        }
    })?;
    Ok(finished)
}

#[test]
fn a_run_learns_keeps_only_a_winner_and_goes_on_after_an_interruption() {
    let (folder, rules) = (tempfile::tempdir().unwrap(), rules_from(RACE));
    let net = folder.path().join("own.nnue");
    let first = generations(&rules, &plan(folder.path(), 4000)).unwrap().remove(0);
    assert!(first.error.1 < first.error.0, "{first:?}");
    assert_eq!((first.number, first.tally.games(), first.won), (1, 40, first.tally.score() > 0.5));
    assert_eq!(net.exists(), first.won);

    // As a kill in the middle of two writes leaves it.
    let positions = folder.path().join("positions-2.bin");
    let bytes = fs::read(&positions).unwrap();
    fs::write(&positions, &bytes[..bytes.len() - 3]).unwrap();
    fs::write(folder.path().join("state.part"), "half").unwrap();
    let mut longer = plan(folder.path(), 9000);
    longer.threads = 2;
    let second = generations(&rules, &longer).unwrap().remove(0);
    assert!(second.number == 2 && second.positions >= 9000, "{second:?}");
    assert_eq!(Net::load(&net).and_then(|net| net.check(&rules)).is_ok(), first.won || second.won);
    assert!(generations(&rules, &longer).unwrap().is_empty());
}

#[test]
fn a_folder_of_other_rules_or_with_damaged_state_is_refused_and_left_alone() {
    let (folder, own) = (tempfile::tempdir().unwrap(), rules_from(RACE));
    let (plan, state) = (plan(folder.path(), 0), folder.path().join("state.bin"));
    generations(&own, &plan).unwrap();
    let mut stored = fs::read(&state).unwrap();
    assert!(matches!(generations(&rules("horde"), &plan), Err(TrainError::OtherRules(_))));
    assert!(fs::read(&state).unwrap() == stored);

    stored[500] ^= 1;
    fs::write(&state, &stored).unwrap();
    let refusal = generations(&own, &plan).unwrap_err().to_string();
    assert!(refusal.contains("state.bin") && refusal.contains("checksum"), "{refusal}");
    assert!(fs::read(&state).unwrap() == stored);
}

#[test]
fn a_second_run_in_one_folder_is_refused() {
    let (folder, rules) = (tempfile::tempdir().unwrap(), rules_from(RACE));
    let (plan, mut second) = (plan(folder.path(), 1), None);
    train::train(&rules, &plan, |_| {
        second.get_or_insert_with(|| generations(&rules, &plan));
    })
    .unwrap();
    assert!(matches!(second, Some(Err(TrainError::InUse(_)))));
}

#[test]
fn a_game_that_is_over_at_once_has_nothing_to_teach() {
    let rules = rules_from("extends = \"horde\"\nstart = \"k7/8/8/8/8/8/8/7N w - - 99 80\"");
    let folder = tempfile::tempdir().unwrap();
    let mut plan = plan(folder.path(), 100_000);
    plan.nodes = Some(1);
    assert!(matches!(generations(&rules, &plan), Err(TrainError::NothingToLearn)));
}

#[test]
fn a_folder_of_any_format_goes_on_with_its_weights_and_games() {
    for (format, variant, played, error) in [
        (1, "minishogi", 4000, 0.0386),
        (2, "losalamos", 1500, 0.0083),
        (3, "dobutsu", 3000, 0.0160),
    ] {
        let (folder, rules) = (tempfile::tempdir().unwrap(), rules(variant));
        for file in fs::read_dir(stored_in_format(format)).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
        }
        // The games that it has learned come again as new ones, and its error is what it was then.
        let games = |number: u32| folder.path().join(format!("positions-{number}.bin"));
        fs::copy(games(1), games(2)).unwrap();
        let plan = plan(folder.path(), played + 100);
        let next = generations(&rules, &plan).unwrap().remove(0);
        assert!(next.number == 2 && next.positions > 2 * played, "{next:?}");
        assert!((next.error.0 - error).abs() < 0.0005, "{next:?}");
        assert!(generations(&rules, &plan).unwrap().is_empty());
    }
}

#[test]
fn a_run_from_a_like_net_beats_the_rules_at_once_and_cannot_join_another() {
    let rules = rules_from(
        "extends = \"chess\"\nstart = \"rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w - - 0 1\"",
    );
    let [one, other] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let from_chess = |folder: &Path| {
        let mut plan = plan(folder, 500);
        plan.origin = Net::built_in(&crate::rules("chess"));
        generations(&rules, &plan)
    };
    let first = from_chess(one.path()).unwrap().remove(0);
    assert!(first.tally.score() > 0.6, "{first:?}");
    assert!(from_chess(one.path()).unwrap().is_empty());
    generations(&rules, &plan(other.path(), 0)).unwrap();
    assert!(matches!(from_chess(other.path()), Err(TrainError::AlreadyBegun(_))));
}
