//! Positions that no game may begin in, and the stored ones that open all the same.

use khagan_rules::pgn::Reader;
use khagan_rules::{Game, Options, Rules, Variant};

use crate::support::{ALL_GAMES, BUILT_IN, after, game_with, options};

const EXPOSED: &str = "4k3/8/8/8/8/8/4R3/4K3 w - - 0 1";

fn rules(variant: &str) -> Rules {
    ALL_GAMES.get(variant).unwrap().rules(&Options::new()).unwrap()
}

#[test]
fn a_waiting_side_in_check_is_refused_unless_the_game_is_a_stored_one() {
    #[rustfmt::skip]
    let cases = [
        ("chess", EXPOSED, "the King on e8 is in check from the Rook on e2, but it is White's move: expected Black to move"),
        ("chess", "8/8/8/8/8/8/4k3/4K3 b - - 0 1", "the King on e1 is in check from the King on e2"),
        ("horde", "4k3/3P4/8/8/8/8/8/8 w - - 0 1", "from the Pawn on d7"),
        ("t3rminator-horde", "4k3/8/8/1T6/8/8/8/8 w - - 0 1 power=B", "the T3rminator on b5 (as a Bishop)"),
        ("orda-mirror", "4x3/8/8/8/8/8/4L3/3X4 w - - 0 1", "the Lancer on e2 (which captures as a rook)"),
        ("exploding", EXPOSED, "the Rook on e2"),
    ];
    for (variant, fen, sentence) in cases {
        let refusal = Game::from_fen(&rules(variant), fen).expect_err(fen);
        assert!(refusal.message.contains(sentence), "{fen}: {refusal}");
        assert_eq!(Game::from_stored_fen(&rules(variant), fen).unwrap().fen(), fen);
    }
}

#[test]
fn an_attack_that_is_no_check_is_accepted() {
    after("t3rminator-horde", "4k3/8/8/1T6/8/8/8/8 w - - 0 1 power=N", "");
    after("illogichess", "4u3/8/8/8/8/8/4P3/4U3 w - - 0 1", "");
    after("exploding", "8/8/8/8/8/8/4k3/R3K3 b - - 0 1", "");
}

#[test]
fn a_pgn_that_begins_so_is_refused() {
    let file = format!("[FEN \"{EXPOSED}\"]\n\n1. Rxe8 1-0\n");
    let refusal = Reader::new(file.as_bytes(), &BUILT_IN).next().unwrap().unwrap_err();
    assert!(refusal.to_string().contains("the King on e8 is in check"), "{refusal}");
}

#[test]
fn a_variant_file_that_begins_so_loads_but_starts_no_game() {
    let example = format!("[[guide.examples]]\ntitle = 'A'\ntext = 'B'\nfen = '{EXPOSED}'");
    let text = format!("extends = 'chess'\nstart = '{EXPOSED}'\n{example}");
    let variant = Variant::parse("exposed", &text, &BUILT_IN).unwrap();
    let keys: Vec<String> = variant.warnings(&text).into_iter().map(|it| it.key).collect();
    assert_eq!(keys, ["start", "guide.examples[0].fen"]);
    let rules = variant.rules(&Options::new()).unwrap();
    assert!(Game::start(&rules, None).unwrap_err().message.contains("is in check"));
    assert!(Game::start(&rules, Some("4k3/8/8/8/8/8/4R3/4K3 b - - 0 1")).is_ok());
}

#[test]
fn no_built_in_game_shows_a_position_that_is_refused() {
    BUILT_IN.iter().for_each(|variant| assert_eq!(variant.refused_positions(""), []));
}

#[test]
fn a_skipped_square_must_be_on_a_rank_that_a_double_step_skips() {
    for (variant, board, square, accepted) in [
        ("chess", "4k3/8/8/8/8/8/8/R3K3 b -", "e3", true),
        ("chess", "4k3/8/8/8/8/8/8/R3K3 b -", "e4", false),
        ("chess", "4k3/8/8/8/8/8/8/R3K3 b -", "e2", false),
        ("horde", "4k3/8/8/8/8/4P3/8/8 b -", "e2", true),
        ("illogichess", "4u3/8/8/8/8/8/8/P3U3 b -", "e3", false),
    ] {
        let fen = format!("{board} {square} 0 1");
        let field = Game::from_fen(&rules(variant), &fen).err().map(|refusal| refusal.field);
        assert_eq!(field, (!accepted).then_some("en passant"), "{fen}");
        assert!(Game::from_stored_fen(&rules(variant), &fen).is_ok());
    }
}

#[test]
fn rights_that_can_only_be_chess960s_are_refused_and_other_stale_ones_dropped() {
    for fen in [
        "bqnbrkrn/pppppppp/8/8/8/8/PPPPPPPP/BQNBRKRN w KQkq - 0 1",
        "nrbqkbrn/pppppppp/8/8/8/8/PPPPPPPP/NRBQKBRN w KQkq - 0 1",
        "4k3/8/8/8/8/8/8/1R2K3 w B - 0 1",
    ] {
        let refusal = Game::from_fen(&rules("chess"), fen).expect_err(fen);
        assert!(refusal.message.contains("`chess960=on`"), "{refusal}");
        assert!(!game_with("chess", &options(&[("chess960", "on")]), fen).fen().contains("w -"));
    }
    for (fen, kept) in [
        ("r4rk1/8/8/8/8/8/8/R4RK1 w KQkq - 0 1", "w - "),
        ("1r2k2r/8/8/8/8/8/8/1R2K2R w KQkq - 0 1", "w Kk "),
        ("r3k2r/8/8/8/8/8/8/R3K2R w HAha - 0 1", "w KQkq "),
    ] {
        assert!(after("chess", fen, "").fen().contains(kept), "{fen}");
    }
}
