//! What the search must find, and how it must stop.

use std::sync::atomic::{AtomicBool, Ordering};

use khagan_rules::{Catalogue, Game, Side};
use khagan_zen::{Level, Limits, Nets, Score};

use crate::*;

fn assert_finds(variant: &str, fen: &str, moves: &[&str], score: Option<Score>) {
    let game = game_at(variant, fen);
    for mut engine in both_engines() {
        let analysis = analyse(&mut engine, &game, Limits::default().depth(20).nodes(150_000));
        let found = game.uci(analysis.best_move().unwrap());
        assert!(moves.contains(&found.as_str()), "{fen}: {found}");
        assert!(score.is_none() || score == analysis.score(), "{fen}: {:?}", analysis.score());
    }
}

#[test]
fn mates_because_each_block_would_arm_the_t3rminator() {
    let fen = "7k/4b2p/7P/8/8/8/1T6/2R5 w - - 0 30 power=N";
    assert_finds("t3rminator-horde", fen, &["c1c8"], Some(Score::Mate(1)));
}

#[test]
fn escapes_a_check_by_changing_the_power() {
    let open = game_at("t3rminator-horde", "4k3/5ppp/8/1T6/8/8/5PPP/n7 b - - 0 20 power=B");
    let analysis =
        engine(Nets::built_in()).analyse(&open, Limits::default().depth(6), 9, &GO_ON, |_| {});
    let mut escapes: Vec<String> =
        analysis.lines.iter().map(|line| open.uci(line.moves[0])).collect();
    escapes.sort();
    assert_eq!(escapes, ["a1b3", "a1c2", "e8d8", "e8e7", "e8f8"]);
    // With the king shut in and no block, only the change saves it.
    let shut = "6nk/5Tpp/8/8/8/8/6P1/7b b - - 0 20 power=N";
    assert_finds("t3rminator-horde", shut, &["h1g2"], None);
}

#[test]
fn sees_each_kind_of_win_coming() {
    assert_finds("chess", "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", &["a1a6"], Some(Score::Mate(2)));
    assert_finds("illogichess", "4u3/8/8/8/8/8/8/U3V3 w - - 0 1", &["e1e8"], Some(Score::Mate(1)));
    assert_finds("horde-riot", "r7/8/8/8/8/8/8/P7 b - - 0 1", &["a8a1"], Some(Score::Mate(1)));
    assert_finds(
        "horde-riot",
        "8/8/8/8/8/1q6/2R5/7P w - - 0 1 supers=c2",
        &["c2b3"],
        Some(Score::Mate(1)),
    );
    assert_finds("orda", "8/8/K7/7k/7y/8/8/8 w - - 0 1", &["a6a7", "a6b7"], Some(Score::Mate(2)));
}

#[test]
fn puts_a_wall_where_it_stops_the_reply() {
    let best = |fen, nodes| {
        let game = game_at("duck", fen);
        let analysis =
            analyse(&mut engine(Nets::built_in()), &game, Limits::default().nodes(nodes));
        (game.uci(analysis.best_move().unwrap()), analysis.score().unwrap())
    };
    // The Rook cannot take back.
    let (theft, _) = best("3r2k1/5ppp/8/3n4/8/7*/5PPP/3Q2K1 w - - 0 20", 2000);
    assert!(["d1d5,d5d6", "d1d5,d5d7"].contains(&&*theft), "{theft}");
    // The Duck takes the one square that could shield the King, and has to leave it.
    let mate = best("7k/6pp/8/8/8/7*/6PP/5RK1 w - - 0 20", 5000);
    assert_eq!(mate, ("f1f8,f8g8".into(), Score::Mate(2)));
}

#[test]
fn mate_on_the_last_move_that_the_counter_allows_is_a_win() {
    assert_finds("chess", "7k/8/6K1/8/8/8/8/R7 w - - 99 90", &["a1a8"], Some(Score::Mate(1)));
}

#[test]
fn does_not_leave_you_to_be_captured() {
    let game = game_at("illogichess", "v6u/8/8/8/8/8/1p6/UV6 w - - 0 1");
    for mut engine in both_engines() {
        assert_eq!(game.uci(choose(&mut engine, &game, Level::Master, 2000)), "a1b2");
    }
}

#[test]
fn wins_won_endings_before_the_counter_runs_out() {
    let endings = [
        ("chess", "8/8/8/4k3/8/8/8/R3K3 w - - 0 1", Side::White),
        ("horde", "8/8/8/4k3/8/8/8/1Q1R4 w - - 0 1", Side::White),
        ("horde", "r3k2r/8/8/8/8/8/PP6/8 b - - 0 1", Side::Black),
        ("t3rminator-horde", "q3k2r/8/8/8/8/8/8/2T5 b - - 0 1 power=N!", Side::Black),
        ("orda-mirror", "8/8/8/4x3/8/8/8/1YL1X3 w - - 0 1", Side::White),
        ("illogichess", "8/8/8/4u3/8/8/8/V3U3 w - - 0 1", Side::White),
        ("horde-riot", "q6r/8/8/8/8/8/8/2N5 b - - 0 1", Side::Black),
        ("horde-riot", "7r/8/8/8/4n3/8/8/Q7 w - - 0 1", Side::White),
    ];
    for (variant, fen, winner) in endings {
        for (index, mut engine) in both_engines().into_iter().enumerate() {
            let nodes = |game: &Game| if game.turn() == winner { 20_000 } else { 3000 };
            let end = play_out(game_at(variant, fen), |game| {
                choose(&mut engine, game, Level::Master, nodes(game))
            });
            assert!(end.moves().len() > 2, "{fen} is no test");
            assert_eq!(
                end.outcome().unwrap().winner,
                Some(winner),
                "{variant}, engine {index}: {}",
                end.fen()
            );
        }
    }
}

#[test]
fn wins_a_duel_by_the_closed_squares_and_keeps_out_of_a_lost_one() {
    let cornered = "8/8/8/8/8/8/8/n2G4 w - - 0 1 visited=/b3";
    assert_finds("horde-riot", cornered, &["d1c1", "d1d2"], Some(Score::Mate(2)));
    // Qa8 gives the queen away, and the knight then loses its duel.
    let ahead = game_at("horde-riot", "2Q5/8/8/2n5/8/8/q7/8 b - - 0 1");
    for mut engine in both_engines() {
        let all = engine.analyse(&ahead, Limits::default().depth(11), 99, &GO_ON, |_| {});
        let blunder = all.lines.iter().find(|line| ahead.uci(line.moves[0]) == "a2a8").unwrap();
        assert!(matches!(blunder.score, Score::Mate(..0)), "{:?}", blunder.score);
        assert!(matches!(all.score(), Some(Score::Centipawns(100..))), "{:?}", all.score());
    }
}

#[test]
fn the_side_ahead_avoids_a_repetition_and_the_side_behind_takes_it() {
    let mut game = game_at("orda-mirror", "7x/8/8/8/8/8/8/LL2X3 b - - 0 1");
    play(&mut game, "h8g8 e1e2 g8h8 e2e1 h8g8 e1e2 g8h8");
    for mut engine in both_engines() {
        let all = engine.analyse(&game, Limits::default().depth(4), 99, &GO_ON, |_| {});
        let worst = all.lines.last().unwrap();
        assert_eq!(
            (game.uci(worst.moves[0]).as_str(), worst.score),
            ("e2e1", Score::Centipawns(0))
        );
    }
    let mut game = game_at("orda-mirror", "7x/8/8/8/8/8/8/LL2X3 w - - 0 1");
    play(&mut game, "e1e2 h8g8 e2e1 g8h8 e1e2 h8g8 e2e1");
    for mut engine in both_engines() {
        assert_eq!(game.uci(choose(&mut engine, &game, Level::Master, 5000)), "g8h8");
    }
}

#[test]
fn lines_are_legal_distinct_and_in_order_in_every_game() {
    let mut engine = engine(Nets::built_in());
    engine.set_threads(2);
    for variant in Catalogue::built_in().iter() {
        let (game, mut depths) = (Game::new(&rules(variant.id())), Vec::new());
        let found = engine.analyse(&game, Limits::default().depth(5), 3, &GO_ON, |so_far| {
            depths.push(so_far.depth)
        });
        assert_eq!((depths, found.lines.len()), (vec![1, 2, 3, 4, 5], 3));
        for (rank, line) in found.lines.iter().enumerate() {
            let better = &found.lines[..rank];
            assert!(better.iter().all(|other| other.moves[0] != line.moves[0]));
            assert!(
                better.iter().all(|other| other.score.expectation() >= line.score.expectation())
            );
            let mut game = game.clone();
            line.moves.iter().for_each(|&mv| game.play(mv).unwrap());
        }
    }
}

#[test]
fn plays_on_a_board_wider_than_eight() {
    let wide = rules_from(WIDE_GAME);
    let mut engine = engine(Nets::built_in());
    let mut rng = fastrand::Rng::with_seed(1);
    let end = play_out(Game::new(&wide), |game| match game.turn() {
        Side::White => choose(&mut engine, game, Level::Master, 1500),
        Side::Black => rng.choice(game.legal_moves()).unwrap(),
    });
    assert_eq!(end.outcome().unwrap().winner, Some(Side::White));
}

const WIDE_GAME: &str = r#"
extends = "orda-mirror"
start = "llkfyxfkll/pppppppppp/10/10/10/10/PPPPPPPPPP/LLKFYXFKLL w - - 0 1"
"#;

#[test]
fn a_search_keeps_to_its_nodes_and_repeats_itself() {
    let game = Game::new(&rules("horde-riot"));
    let [first, second] = [(); 2]
        .map(|()| analyse(&mut engine(Nets::built_in()), &game, Limits::default().nodes(7000)));
    assert!((7000..7050).contains(&first.nodes), "{}", first.nodes);
    assert_eq!((first.nodes, first.lines), (second.nodes, second.lines));
}

#[test]
fn an_endless_search_stops_when_told_to() {
    let (game, stop) = (Game::new(&rules("horde")), AtomicBool::new(false));
    let told = |so_far: &Analysis| stop.store(so_far.depth >= 6, Ordering::Relaxed);
    let found = engine(Nets::built_in()).analyse(&game, Limits::infinite(), 1, &stop, told);
    assert!((6..9).contains(&found.depth) && found.best_move().is_some());
}

#[test]
fn a_finished_game_has_no_move() {
    let game = game_at("chess", "R6k/8/6K1/8/8/8/8/8 b - - 0 1");
    for level in [Level::Calm, Level::Master] {
        assert_eq!(engine(Nets::built_in()).choose(&game, level, Limits::default(), &GO_ON), None);
    }
}

/// With a copier in range, each check has some 3,000 replies to make and test.
#[test]
fn a_game_of_slow_nodes_is_answered_soon_after_the_stop() {
    let kinds: Vec<String> =
        ('A'..='Z').filter(|&it| !"KT".contains(it)).map(String::from).collect();
    let pieces: String = kinds.iter().map(|it| format!("{it}.moves = 'QNNCCZZ'\n")).collect();
    let game = Game::new(&rules_from(&format!(
        "start = 'k11/12/12/12/12/12/12/12/12/T4K6 w - - 0 1'\n\
         hands.endless = {kinds:?}\n[pieces]\nT.copies.enemy-pieces = ['Q']\n\
         K = {{ moves = 'K', royal = 'checkmate' }}\n{pieces}"
    )));
    let found = engine(Nets::none()).analyse(&game, Limits::infinite(), 1, &true.into(), |_| {});
    assert!(found.best_move().is_some() && found.nodes < 2000, "{} nodes", found.nodes);
}

#[test]
fn a_mate_is_found_across_the_two_moves_of_a_turn() {
    let mut game = game_at("marseillais", "6k1/5ppp/8/8/8/8/5PPP/5RK1 w - - 0 20");
    let (mut engine, stop) = (Engine::new(1), AtomicBool::new(false));
    for _ in 0..2 {
        let found = engine.analyse(&game, Limits::default().depth(4), 1, &stop, |_| {});
        game.play(found.best_move().unwrap()).unwrap();
    }
    assert_eq!(game.describe(game.outcome().unwrap()), "White wins by checkmate.");
}
