//! `variants.ini` into variant files.

use std::collections::BTreeSet;

use khagan_rules::import::{self, Import};
use khagan_rules::view::GameInfo;
use khagan_rules::{Game, Options, Side, Variant};

use crate::referee;
use crate::support::{BUILT_IN, legal, public_file};

fn only(ini: &str) -> Import {
    import::from_ini(ini).pop().unwrap()
}

fn refusal(ini: &str) -> String {
    only(ini).result.unwrap_err().to_string()
}

fn imported(imports: &[Import]) -> usize {
    for Import { id, result, .. } in imports {
        result.as_ref().err().inspect(|refusal| println!("refused {id}: {refusal}"));
    }
    imports.iter().filter(|import| import.result.is_ok()).count()
}

#[test]
#[ignore = "needs KHAGAN_PUBLIC_DATA"]
fn the_public_collection_agrees_with_pyffish() {
    let ini = public_file("variants.ini");
    let imports = import::from_ini(&ini);
    let count = imported(&imports);
    referee::agree(&ini, &imports);
    assert_eq!(imports.len(), 143);
    assert!(count >= 133, "only {count} games were imported");
}

#[test]
fn each_built_in_parent_agrees_with_pyffish() {
    let ini: String =
        import::parents().iter().map(|name| format!("[my-{name}:{name}]\n")).collect();
    let imports = import::from_ini(&ini);
    let count = imported(&imports);
    referee::agree(&ini, &imports);
    assert!(count >= 114, "only {count} games were imported");
}

#[test]
fn a_small_change_to_chess_is_a_short_file() {
    let text =
        only("[sixth-rank:chess]\nflagPiece = p\nflagRegionWhite = *6\nflagRegionBlack = *3\n");
    let expected = r#"# Imported from Fairy-Stockfish's [sixth-rank].
title = "Sixth rank"
extends = "chess"

[ends]
goal = { pieces = ["P"], squares = "rank 6" }
"#;
    assert_eq!(text.result.unwrap(), expected);
}

#[test]
fn an_en_passant_field_of_two_squares_is_read_in_either_order() {
    let text = only("[it:berolina]").result.unwrap();
    let rules = Variant::parse("it", &text, &BUILT_IN).unwrap().rules(&Options::new()).unwrap();
    for field in ["e5d6", "d6e5"] {
        let game = Game::from_fen(&rules, &format!("4k3/8/8/3Pp3/8/8/8/4K3 w - {field} 0 1"));
        assert!(legal(&game.unwrap()).contains(&"d5d6".into()), "{field}");
    }
}

#[test]
fn a_refusal_gives_the_key_s_line_and_blames_only_what_was_written() {
    let found = |ini| {
        let import = only(ini);
        (import.line, import.result.unwrap_err().to_string())
    };
    assert_eq!(
        found("# Mine\n[a:chess]\nmustCapture = true\ntwoBoards = true\n\nnMoveRule = x\n"),
        (4, "twoBoards: Khagan has no such rule; nMoveRule (line 6): the value `x` is not supported".into())
    );
    assert_eq!(
        found("[a:chess]\n\nblastOnCapture = true\n"),
        (3, "blastOnCapture: not supported beside the other rules of `chess`".into())
    );
    assert_eq!(
        found("[a:shatar]\nnMoveRule = 9\n"),
        (1, "parent: `shatar` brings shatarMateRule: Khagan has no such rule".into())
    );
    assert!(only("[a:shatar]\nshatarMateRule = false\n").result.is_ok());
}

fn game(ini: &str, fen: Option<&str>) -> Game {
    let import = only(ini);
    let variant = Variant::parse(&import.id, &import.result.unwrap(), &BUILT_IN).unwrap();
    Game::start(&variant.rules(&Options::new()).unwrap(), fen).unwrap()
}

#[test]
fn a_game_keeps_the_draws_of_its_parent_unless_it_changes_how_to_win() {
    for (ini, fen, is_dead) in [
        ("[a:chess]", "4k3/8/8/8/8/8/8/3NK3 w - - 0 1", true),
        ("[a:capablanca]", "4k5/10/10/10/10/10/10/3BK5 w - - 0 1", true),
        ("[a:chess]\nflagPiece = k\nflagRegion = e4", "4k3/8/8/8/8/8/8/4K3 w - - 0 1", false),
        ("[a:chess]\nstalemateValue = loss", "4k3/8/8/8/8/8/8/3BK3 w - - 0 1", false),
        ("[a:knightmate]", "4k3/8/8/8/8/8/8/3BK3 w - - 0 1", false),
        ("[a:knightmate]", "4k3/8/8/8/8/8/8/4K3 w - - 0 1", true),
        ("[a:atomic]\ncastling = false", "4k3/8/8/8/8/8/8/3RK3 w - - 0 1", true),
        ("[a:antichess]", "2b5/8/8/8/8/8/8/2B5 w - - 0 1", true),
        ("[a:antichess]\nflagPiece = b\nflagRegion = e5", "2b5/8/8/8/8/8/8/2B5 w - - 0 1", false),
        ("[a:xiangqi]", "3k5/9/9/9/9/9/9/9/4A4/4K4 w - - 0 1", true),
    ] {
        assert_eq!(game(ini, Some(fen)).outcome().is_some(), is_dead, "{ini}");
    }
    assert!(!game("[a:chess]", Some("4k3/8/8/8/8/8/8/3QK3 w - - 0 1")).can_win(Side::Black));
}

#[test]
fn a_game_looks_like_the_built_in_one_that_it_descends_from() {
    for ini in ["[shogi:shogi]", "[mine:shogi]\nnFoldRule = 3"] {
        let (mine, shogi) = (game(ini, None), BUILT_IN.get("shogi").unwrap().info());
        let names = |info: &GameInfo| {
            BTreeSet::from_iter(
                info.pieces.iter().map(|it| (it.name.clone(), it.characters.clone())),
            )
        };
        assert_eq!(names(mine.rules().info()), names(shogi));
    }
}

#[test]
fn a_game_that_is_named_for_its_fog_has_it() {
    let ini = "[fogofwar:chess]\nking = -\ncommoner = k\nextinctionValue = loss\nextinctionPieceTypes = k\ncastlingKingPiece = k\n";
    assert!(game(ini, None).rules().info().fog);
    assert!(game(&ini.replace("fogofwar", "Fog-Of-War"), None).rules().info().fog);
    assert!(refusal("[fogofwar:chess]").contains("has fog"));
    assert!(game(&format!("{ini}[child:fogofwar]"), None).rules().info().fog);
}

#[test]
fn first_move_pieces_and_shuffled_atomic_agree_with_pyffish() {
    let start = "startFen = 4k3/dddddddd/8/1P2P2P/p2p2p1/8/DDDDDDDD/4K3 w - - 0 1";
    let moves = ["sW2vW3iF2", "WiD", "FiN", "fKifW3", "WifnD", "KimA"];
    let mut ini = "[atomic960:atomic]\nchess960 = true\nstartFen = rk4r1/pppppppp/8/8/8/8/PPPPPPPP/RK4R1 w GAga - 0 1\n".to_owned();
    for (index, moves) in moves.iter().enumerate() {
        ini += &format!("[first{index}:chess]\ncustomPiece1 = d:{moves}\n{start}\n");
    }
    ini += "[leaper:chess]\nking = k:KimN\ndoubleStepRegionWhite = *1 *2\n";
    let imports = import::from_ini(&ini);
    assert_eq!(imported(&imports), 8);
    referee::agree(&ini, &imports);
}

#[test]
fn a_wall_shields_a_pseudo_royal_piece_and_excuses_no_forbidden_check() {
    let ini = "[a:chess]\nking = -\ncommoner = k\nextinctionValue = loss\nextinctionPieceTypes = k\n\
               extinctionPseudoRoyal = true\ncastling = false\nwallingRule = static\n";
    let moves = legal(&game(ini, Some("k3r3/8/8/8/8/8/P7/4K3 w - - 0 1")));
    assert!(moves.len() == 257 && moves.iter().any(|it| it == "a2a3,a3e2"));
    assert!(refusal("[a:chess]\nchecking = false\nwallingRule = static\n").contains("checking"));
}

#[test]
fn gating_is_imported_only_as_in_s_chess() {
    let ini = "[it:seirawan]\n[house:shouse]\n";
    let imports = import::from_ini(ini);
    assert_eq!(imported(&imports), 2);
    referee::agree(ini, &imports);
    let text = imports[0].result.as_ref().unwrap();
    let game = |it: &Variant| Game::new(&it.rules(&Options::new()).unwrap());
    let start = game(&Variant::parse("it", text, &BUILT_IN).unwrap());
    assert!(start.fen().ends_with("[EHeh] w KQBCDFGkqbcdfg - 0 1"), "{}", start.fen());
    assert_eq!(legal(&start), legal(&game(BUILT_IN.get("seirawan").unwrap())));
    assert!(legal(&start).contains(&"g1f3h".into()));
    for (line, reason) in [
        ("seirawanGating = false", "expected both or neither"),
        ("checkCounting = true", "checkCounting: not supported beside"),
        ("cannon = h", "hoppers"),
        ("promotedPieceType = n:q", "a piece on the back rank that promotes"),
        ("startFen = 4k3/8/8/8/8/8/8/R3K3[H] w AE - 0 1", "startFen: not supported beside"),
    ] {
        let found = refusal(&format!("{ini}[a:it]\n{line}\n"));
        assert!(found.contains(reason), "{line}: {found}");
    }
}

#[test]
fn what_fairy_stockfish_would_silently_misread_is_refused() {
    for (line, reason) in [
        ("mustCaptur = true", "did you mean `mustCapture`?"),
        ("mustCapture = True", "mustCapture: the value `True`"),
        ("mustCapture = true ", "mustCapture: the line has a trailing space"),
        ("king = k ", "king: the line has a trailing space"),
        ("mustCapture\u{a0}= true", "no-break space"),
        ("flagRegion = d4\u{a0}e4", "flagRegion: the line has a no-break space"),
        ("customPiece1 = n:(4,1)", "reads no brackets"),
        ("  mustCapture = true", "an indent"),
        ("mustCapture", "expected `key = value`"),
        ("promotionPieceTypes = qx", "promotionPieceTypes: the value `qx`"),
        ("customPiece1 = n:DD", "customPiece1: `DD`: only W, F and N can ride"),
        ("customPiece1 = n:gNN", "only R, B and Q can hop"),
        ("customPiece1 = n:gW0", "takes no range"),
        ("commoner = k\npromotedPieceType = n:q\npass = true", "promotedPieceType, pass (line 4)"),
        ("customPiece1 = n:fRbpR", "must go equally far"),
        ("startFen = 4k3/8/8/8/8/8/8/3XK3 w", "`X` is no piece"),
        ("startFen = 4k3/4R3/8/8/8/8/8/4K3 w", "can be taken"),
    ] {
        let found = refusal(&format!("[a:chess]\n{line}\n"));
        assert!(found.contains(reason), "{line}: {found}");
    }
}

#[test]
fn a_fault_passes_to_a_child_unless_it_sets_the_key_again() {
    let parent = "[a:chess]\nnMoveRule = many\n";
    assert!(refusal(&format!("{parent}[b:a]\n")).contains("nMoveRule"));
    assert!(only(&format!("{parent}[b:a]\nnMoveRule = 30\n")).result.is_ok());
}

#[test]
fn names_that_are_taken_or_unsafe_for_a_file_are_refused() {
    assert!(refusal("[horde:chess]\n").contains("already defined"));
    assert!(refusal("[a:chess]\n[a:chess]\n").contains("already defined"));
    assert!(refusal("[a:nowhere]\n").contains("`nowhere` is not defined"));
    for name in ["../a", "a/b", "a\\b", ".a", ""] {
        assert!(refusal(&format!("[{name}:chess]\n")).starts_with("name:"), "{name}");
    }
}
