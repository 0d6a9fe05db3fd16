//! The levels as opponents.

use std::collections::HashSet;
use std::time::Duration;

use khagan_rules::{Game, Side};
use khagan_zen::{Level, Limits, Nets};

use crate::*;

/// The games in eight, one on each side of each house game, that `strong` wins.
fn wins(mut strong: impl FnMut(&Game) -> Move, mut weak: impl FnMut(&Game) -> Move) -> usize {
    let games = HOUSE_GAMES.into_iter().flat_map(|variant| Side::BOTH.map(|side| (variant, side)));
    let won = games.filter(|&(variant, side)| {
        let mover = |game: &Game| if game.turn() == side { strong(game) } else { weak(game) };
        play_out(Game::new(&rules(variant)), mover).outcome().unwrap().winner == Some(side)
    });
    won.count()
}

#[test]
fn calm_beats_random_moves_on_either_side() {
    let (mut calm, mut rng) = (engine(Nets::built_in()), fastrand::Rng::with_seed(1));
    let random = |game: &Game| rng.choice(game.legal_moves()).unwrap();
    assert_eq!(wins(|game| choose(&mut calm, game, Level::Calm, 10_000), random), 8);
}

#[test]
fn master_beats_calm_even_on_a_few_nodes() {
    let [mut master, mut calm] = [(); 2].map(|()| engine(Nets::built_in()));
    let master = |game: &Game| choose(&mut master, game, Level::Master, 6000);
    let won = wins(master, |game| choose(&mut calm, game, Level::Calm, 6000));
    assert!(won >= 7, "{won} of 8");
}

#[test]
fn both_levels_vary_their_openings() {
    for (variant, level) in
        HOUSE_GAMES.into_iter().flat_map(|id| [(id, Level::Calm), (id, Level::Master)])
    {
        let mut engine = engine(Nets::built_in());
        let opening = |_| {
            let mut game = Game::new(&rules(variant));
            engine.forget();
            (0..4).for_each(|_| game.play(choose(&mut engine, &game, level, 1500)).unwrap());
            game.fen()
        };
        let openings: HashSet<String> = (0..8).map(opening).collect();
        assert!(openings.len() >= 4, "{level} has {} openings in {variant}", openings.len());
    }
}

#[test]
fn calm_pauses_briefly_and_never_at_the_cost_of_its_clock() {
    let game = Game::new(&rules("orda-mirror"));
    let hurried = Limits::default().clock(Duration::from_secs(1), Duration::ZERO);
    for _ in 0..50 {
        assert!((300..1500).contains(&Level::Calm.pause(&game, Limits::default()).as_millis()));
        assert!(Level::Calm.pause(&game, hurried) <= Duration::from_millis(5));
    }
    assert_eq!(Level::Master.pause(&game, Limits::default()), Duration::ZERO);
}

#[test]
fn a_level_is_named_in_any_case_and_a_wrong_name_says_what_is_expected() {
    assert_eq!(
        ["calm", "MASTER", "3"].map(|name| name.parse::<Level>().unwrap()),
        [Level::Calm, Level::Master, Level::Steady]
    );
    assert!(
        "easy"
            .parse::<Level>()
            .unwrap_err()
            .to_string()
            .contains("expected 1 to 8, or one of Calm, Casual")
    );
}

#[test]
fn every_level_finishes_a_won_game() {
    for (level, (variant, fen)) in Level::ALL.into_iter().zip(
        [
            ("chess", "8/8/8/4k3/8/8/8/R3K3 w - - 0 1"),
            ("orda-mirror", "8/8/8/4x3/8/8/8/LL2X3 w - - 0 1"),
        ]
        .into_iter()
        .cycle(),
    ) {
        let mut engines = [(); 2].map(|()| engine(Nets::built_in()));
        let end = play_out(game_at(variant, fen), |game| match game.turn() {
            Side::White => choose(&mut engines[0], game, level, 30_000),
            Side::Black => choose(&mut engines[1], game, Level::Master, 1000),
        });
        assert_eq!(end.outcome().unwrap().winner, Some(Side::White), "{level}: {}", end.fen());
    }
}

/// By the rules alone, the pawn is too small a lead to take care over.
#[test]
fn no_level_throws_away_an_ending_that_one_pawn_wins() {
    for level in Level::ALL {
        let mut engines = [(); 2].map(|()| engine(Nets::built_in()));
        let start = game_at("chess", "8/8/4k3/8/8/4K3/4P3/8 w - - 0 1");
        let end = play_out(start, |game| match game.turn() {
            Side::White => choose(&mut engines[0], game, level, 5000),
            Side::Black => choose(&mut engines[1], game, Level::Master, 1000),
        });
        assert_eq!(end.outcome().unwrap().winner, Some(Side::White), "{level}: {}", end.fen());
    }
}

#[test]
fn a_lapse_does_not_cost_a_mate_that_the_level_can_see() {
    let game = game_at("chess", "4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 0 1");
    let mut engine = engine(Nets::built_in());
    for _ in 0..40 {
        engine.forget();
        let chosen = choose(&mut engine, &game, Level::Sharp, 9000);
        assert_eq!(game.uci(chosen), "b3b8");
    }
}

/// The knight can fork the rooks, which a move made in haste misses.
#[test]
fn a_higher_level_has_fewer_lapses_and_master_has_none() {
    let game = game_at("chess", "r3r1k1/p4ppp/7n/3N4/8/8/P4PPP/R4RK1 w - - 0 1");
    let misses = [Level::Calm, Level::Steady, Level::Strong, Level::Master].map(|level| {
        let mut engine = engine(Nets::built_in());
        let tries = (0..150).map(|_| {
            engine.forget();
            choose(&mut engine, &game, level, 1500)
        });
        tries.filter(|&mv| game.uci(mv) != "d5c7").count()
    });
    assert!(misses.is_sorted_by(|weaker, stronger| weaker > stronger), "{misses:?}");
    assert_eq!(misses[3], 0);
}
