//! An exported game comes back the same.

use std::time::Duration;

use fastrand::Rng;
use khagan_rules::pgn::{Reader, Record, Step, Variation};
use khagan_rules::view::OptionInfo;
use khagan_rules::{Catalogue, Game, Options, Variant};

use crate::support::BUILT_IN;

fn play_some(game: &mut Game, plies: usize, random: &mut Rng) {
    for _ in 0..plies {
        let Some(next) = random.choice(game.legal_moves()) else { return };
        game.play(next).unwrap();
    }
}

fn any_options(variant: &Variant, random: &mut Rng) -> Options {
    let choose = |option: &OptionInfo| {
        let value = random.choice([&option.choices[..], &option.letters[..]].concat());
        Some((option.key.clone(), value?))
    };
    variant.info().options.iter().filter_map(choose).collect()
}

fn annotated(game: &Game, random: &mut Rng) -> Record {
    let mut record = Record::new(game);
    record.set_tag("White", "A \"quoted\" \\ name]");
    record.intro = "Two\nlines, (brackets) and ünïcode; 1-0".into();
    for (ply, step) in record.steps_mut().iter_mut().enumerate() {
        step.clock = Some(Duration::from_millis(random.u64(..10_000_000)));
        if random.u8(..8) == 0 {
            let (mut other, mut variation) = (game.at(ply), Variation::default());
            play_some(&mut other, 3, random);
            variation.steps = other.moves()[ply..].iter().copied().map(Step::new).collect();
            step.variations.push(variation);
            (step.nags, step.comment) = (vec![random.u8(..)], "Well?".into());
        }
    }
    record
}

fn assert_comes_back(record: &Record, catalogue: &Catalogue) {
    let text = record.to_string();
    let games: Vec<_> = Reader::new(text.as_bytes(), catalogue).collect();
    let [Ok(back)] = &games[..] else { panic!("{text}\n{games:?}") };
    let essence = |record: &Record| {
        let (game, rules) = (record.game(), record.game().rules());
        (rules.info().id.clone(), rules.options().clone(), game.start_fen(), game.fen())
    };
    assert_eq!(essence(back), essence(record));
    assert_eq!((back.steps(), back.result), (record.steps(), record.result));
    assert_eq!(back.to_string(), text);
}

#[test]
fn every_game_comes_back_with_its_options_start_and_notes() {
    let mut random = Rng::with_seed(7);
    for variant in BUILT_IN.iter() {
        for round in 0..8 {
            let options =
                if round < 2 { Options::new() } else { any_options(variant, &mut random) };
            let mut game = Game::new(&variant.rules(&options).unwrap());
            if round % 2 == 1 {
                play_some(&mut game, 21, &mut random);
                game = Game::from_fen(game.rules(), &game.fen()).unwrap();
            }
            play_some(&mut game, 250, &mut random);
            assert_comes_back(&annotated(&game, &mut random), &BUILT_IN);
        }
    }
}

#[test]
fn a_copy_of_a_built_in_file_comes_back_as_the_copy() {
    let mut catalogue = Catalogue::built_in();
    catalogue.add("my-chess", Catalogue::built_in_text("chess").unwrap()).unwrap();
    for id in ["my-chess", "chess"] {
        let rules = catalogue.get(id).unwrap().rules(&Options::new()).unwrap();
        assert_comes_back(&Record::new(&Game::new(&rules)), &catalogue);
    }
}
