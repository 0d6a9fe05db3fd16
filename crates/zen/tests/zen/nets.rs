//! The nets that come with Zen, and files that are not what they should be.

use std::path::{Path, PathBuf};

use khagan_zen::{Engine, Net, NetError};

use crate::*;

pub fn shipped(variant: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("nets/{variant}.nnue"))
}

fn with_options(variant: &str, options: &[(&str, &str)]) -> Rules {
    let options = options.iter().map(|&(key, value)| (key.into(), value.into())).collect();
    Catalogue::built_in().get(variant).unwrap().rules(&options).unwrap()
}

#[test]
fn each_built_in_game_has_a_net_that_is_in_use_and_together_they_are_small() {
    let (catalogue, mut size) = (Catalogue::built_in(), 0);
    for variant in catalogue.ids() {
        let bytes = std::fs::read(shipped(variant)).unwrap();
        size += bytes.len();
        assert_eq!(Net::built_in(&rules(variant)), Net::from_bytes(&bytes).ok());
        let game = Game::new(&rules(variant));
        let [with, without] = both_engines()
            .map(|mut engine| analyse(&mut engine, &game, Limits::default().depth(2)));
        assert_ne!(with.lines, without.lines, "{variant}");
    }
    assert!(size < 16_000_000, "{size}");
}

#[test]
fn a_net_of_any_format_judges_as_it_did() {
    for (format, variant, wanted) in [
        (1, "minishogi", ["d1c2 cp 50", "c1b2 cp 46", "c1d2 cp 43"]),
        (2, "losalamos", ["f2f3 cp 37", "d2d3 cp 12", "a2a3 cp 10"]),
        (3, "dobutsu", ["c1c2 cp 37", "b1c2 cp 30", "b1a2 cp 3"]),
    ] {
        let net = Net::load(&stored_in_format(format).join(format!("{variant}.nnue"))).unwrap();
        assert_eq!(Net::from_bytes(&net.to_bytes()).unwrap(), net);
        let (game, mut engine) = (Game::new(&rules(variant)), engine(Nets::none().with(net)));
        let lines = engine.analyse(&game, Limits::default().depth(1), 3, &GO_ON, |_| {}).lines;
        let found = lines.iter().map(|line| format!("{} {}", game.uci(line.moves[0]), line.score));
        assert_eq!(found.collect::<Vec<_>>(), wanted);
    }
}

#[test]
fn a_net_serves_a_renamed_game_and_other_options_while_the_pieces_move_alike() {
    let zen = Engine::new(1);
    assert!(zen.has_net(&rules_from("extends = \"orda-mirror\"\ntitle = \"Mine\"")));
    assert!(zen.has_net(&with_options(
        "horde-riot",
        &[("white-promotions", "none"), ("en-passant", "off")]
    )));
    let long_you = with_options("illogichess", &[("you-range", "2")]);
    let refusal = Net::load(&shipped("illogichess")).unwrap().check(&long_you);
    assert_eq!((refusal, zen.has_net(&long_you)), (Err(NetError::OtherPieces("U".into())), false));
}

#[test]
fn a_net_for_other_rules_is_refused_by_name() {
    let refusal = Net::load(&shipped("horde")).unwrap().check(&rules("chess")).unwrap_err();
    assert_eq!(refusal, NetError::OtherRules { learned: "horde".into(), asked: "chess".into() });
}

#[test]
fn a_damaged_file_is_refused_wherever_the_damage_is() {
    let bytes = std::fs::read(shipped("horde")).unwrap();
    for place in (0..40).chain([bytes.len() / 2, bytes.len() - 1]) {
        let mut changed = bytes.clone();
        changed[place] ^= 0x10;
        assert!(
            Net::from_bytes(&changed).is_err() && Net::from_bytes(&bytes[..place]).is_err(),
            "{place}"
        );
    }
    assert_eq!(Net::from_bytes(b"[chess]").unwrap_err(), NetError::NotANet);
    assert_eq!(Net::from_bytes(b"KHAGANET\x04\x00").unwrap_err(), NetError::LaterFormat(4));
}
