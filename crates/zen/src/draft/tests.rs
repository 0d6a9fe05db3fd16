use std::collections::BTreeSet;

use khagan_rules::Side::{Black, White};
use khagan_rules::draft::Collection;
use khagan_rules::{Catalogue, Options, Variant};

use super::*;

fn riot(keys: &str) -> Rules {
    let file = format!("extends = 'horde-riot'\n{keys}");
    Variant::parse("mine", &file, &Catalogue::built_in()).unwrap().rules(&Options::new()).unwrap()
}

fn back_ranks(rules: &Rules, limit: u16) -> Vec<(String, u32)> {
    let mut draft = Draft::new(rules, Some(limit)).unwrap();
    let back_rank = |seed| {
        draft.set_army(Black, &army(&draft, Black, seed)).unwrap();
        (draft.fen().split('/').next().unwrap().to_owned(), draft.price(Black))
    };
    (0..12).map(back_rank).collect()
}

#[test]
fn it_stays_cheap_only_where_that_pays() {
    let rules = riot("");
    for (limit, spends) in [(28, 26..=28), (34, 30..=33), (46, 30..=33)] {
        let ranks = back_ranks(&rules, limit);
        assert!(ranks.iter().all(|(_, price)| spends.contains(price)), "{limit}: {ranks:?}");
        assert!(ranks.iter().collect::<BTreeSet<_>>().len() >= 10, "{limit}: {ranks:?}");
    }
    // One Pawn more for the enemy is seldom worth a weak army.
    let ranks = back_ranks(&riot("draft.areas.horde.extra.squares = 'a4'"), 44);
    assert!(ranks.iter().filter(|(_, price)| *price >= 41).count() >= 10, "{ranks:?}");
}

#[test]
fn it_buys_by_worth_and_not_by_price() {
    let queens =
        |keys| back_ranks(&riot(keys), 33).iter().map(|it| it.0.matches('q').count()).sum();
    assert_eq!((queens("pieces.Q.price = 4"), queens("pieces.Q.price = 30")), (8 * 12, 0));
}

#[test]
fn it_shelters_its_best_pawns_and_gives_as_many_supers_as_fit() {
    let mut draft = Draft::new(&riot(""), None).unwrap();
    for seed in 0..6 {
        let picks = army(&draft, White, seed);
        let footmen: Vec<_> =
            picks.iter().filter(|pick| pick.1 == "F").map(|pick| pick.0).collect();
        let mut ranks: Vec<&str> = footmen.iter().map(|at| &at[1..]).collect();
        ranks.sort_unstable();
        // Chance may bring one forward a step.
        assert!(["111111", "111112"].contains(&&*ranks.concat()), "{picks:?}");
        for side in [Black, White] {
            draft.set_army(side, &army(&draft, side, seed)).unwrap();
            draft.set_supers(side, &supers(&draft, side, seed)).unwrap();
            let given = draft.supers_view(side);
            assert!(given.given.len() >= 3 && given.open.is_empty(), "{}", draft.fen());
        }
    }
}

#[test]
fn it_keeps_to_a_collection() {
    let rules = riot("");
    let new = || Collection::new(&rules, []);
    let mut draft = Draft::new(&rules, None).unwrap().owning([new(), new()]);
    let back_rank = |draft: &Draft| draft.fen().split('/').next().unwrap().to_owned();
    let lent = back_rank(&draft);
    draft.set_army(Black, &army(&draft, Black, 1)).unwrap();
    assert_eq!(back_rank(&draft), lent);
    assert_eq!(draft.fen().matches('w').count(), 2 + 1, "two Warriors, and White to move");
    assert!(supers(&draft, Black, 1).is_empty());
}

#[test]
fn it_does_not_look_at_the_enemys_picks() {
    let plain = Draft::new(&riot(""), None).unwrap();
    let mut other = plain.clone();
    let footmen = ["a1", "b1", "c1", "d1", "e1", "f1"].map(|at| (at.into(), "F".into()));
    other.set_army(White, &footmen.into()).unwrap();
    assert!((0..6).all(|seed| army(&plain, Black, seed) == army(&other, Black, seed)));

    let mut armed = plain.clone();
    armed.set_supers(White, &["a1".into(), "b2".into()]).unwrap();
    assert!((0..6).all(|seed| supers(&plain, Black, seed) == supers(&armed, Black, seed)));
}

#[test]
fn training_sees_every_piece_and_a_seed_gives_one_start() {
    let rules = riot("");
    let fen = |seed| start(&rules, seed).unwrap().fen();
    assert!(fen(1) == fen(1) && fen(1) != fen(2) && fen(1).contains("supers="));
    let back_ranks: String = (0..40).map(|seed| fen(seed)[..8].to_owned()).collect();
    assert!("nsbgracq".chars().all(|letter| back_ranks.contains(letter)), "{back_ranks}");
    let chess = Catalogue::built_in().get("chess").unwrap().rules(&Options::new()).unwrap();
    assert!(start(&chess, 1).is_none());
}
