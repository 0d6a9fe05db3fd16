//! Variant files: what is refused, what is warned of, and what must never change.

use khagan_rules::{Catalogue, Game, Options, Variant};

use crate::support::{BUILT_IN, options};

fn parse(text: &str) -> Variant {
    Variant::parse("test", text, &BUILT_IN).unwrap_or_else(|error| panic!("{text}\n{error}"))
}

fn play_hash(variant: &Variant) -> u64 {
    variant.rules(&Options::new()).unwrap().play_hash()
}

#[test]
fn a_fault_is_named_with_its_line_and_what_was_expected() {
    #[rustfmt::skip]
    let faults = [
        ("titel = 'x'", "unknown key `titel`: did you mean `title`?"),
        ("Title = 'x'", "keys are in lower case"),
        ("castlng = false", "did you mean `castling`?"),
        ("pieces.q = false", "nothing to remove"),
        ("pieces.P.dubble-step = false", "did you mean `double-step`?"),
        ("title = \u{2018}x\u{2019}", "curly quotes"),
        ("title =\u{a0}'x'", "no-break space"),
        ("```toml", "remove that line"),
        ("title = 3", "expected text"),
        ("duel = true", "expected a table of keys"),
        ("format = 2", "reads format 1"),
        ("start = '8/8/8/8/8/8/8/7 w - -'", "rank 1 has 7 squares: expected 8"),
        ("start = '13/13/13 w - -'", "expected 3×3 to 12×10"),
        ("start = 'k7/8/8/8/8/8/8/KZ6 w - -'", "`Z` is no piece"),
        ("pieces.ZZ.moves = 'N'", "expected one capital letter"),
        ("pieces.Z.name = 'Zebra'", "expected Betza notation"),
        ("pieces.N.moves = 'Nx'", "`x` is not Betza"),
        ("pieces.K.royal = 'chekmate'", "did you mean `checkmate`?"),
        ("pieces.P.promotes.to = ['X']", "no piece has the letter `X`"),
        ("pieces.P.promotes.to = ['K']", "royal"),
        ("pieces.P.double-step = 'rank 9'", "names no squares"),
        ("pieces.N.super = { name = 'S', moves = 'X' }", "pieces.N.super.moves"),
        ("pieces.N.copies.enemy-pieces = ['N']", "cannot be copied"),
        ("swap.pieces = ['K', 'K']", "listed twice"),
        ("clocks.default = 'soon'", "minutes+seconds"),
        ("options.x = { default = 'a', choices = { a = {}, b = { start = '?' } } }", "options.x.choices.b.start"),
        ("options.x = { default = 'a', choices = { a = {}, b = { castlng = false } } }", "`options.x.choices.b.castlng`: unknown key"),
    ];
    for (line, expected) in faults {
        let error = Variant::parse("test", &format!("extends = 'chess'\n{line}\n"), &BUILT_IN)
            .expect_err(line);
        assert!(error.to_string().contains(expected), "{line}\n{error}");
        assert_eq!(error.line, 2, "{line}\n{error}");
    }
}

#[test]
fn a_fault_in_a_later_item_of_a_list_points_at_that_item() {
    let text = "extends = 'chess'\n[[guide.examples]]\ntitle = 'One'\ntext = 'x'\n\
                [[guide.examples]]\ntitle = 2\ntext = 'y'\n";
    let error = Variant::parse("test", text, &BUILT_IN).unwrap_err();
    assert_eq!((error.key.as_str(), error.line), ("guide.examples[1].title", 6), "{error}");
}

#[test]
fn a_slip_is_warned_of() {
    #[rustfmt::skip]
    let slips = [
        ("pieces.N.moves = ''", "the Knight can never move or capture"),
        ("pieces.N.moves = 'mN'", "the Knight can never capture"),
        ("pieces.P.confined-to = 'ranks 1-6'", "can never reach a square on which it promotes"),
        ("start = 'k7/8/1Q6/8/8/8/8/K7 b - - 0 1'", "over before it starts. Draw by stalemate"),
        ("pieces.K.royal = false", "nobody can win"),
    ];
    for (line, expected) in slips {
        let text = format!("extends = 'chess'\n{line}\n");
        let warnings = parse(&text).warnings(&text);
        assert!(
            matches!(&warnings[..], [only] if only.message.contains(expected)),
            "{line}\n{warnings:?}"
        );
    }
}

#[test]
fn no_built_in_game_has_a_warning_and_its_starter_and_source_play_the_same() {
    for variant in BUILT_IN.iter() {
        let text = Catalogue::built_in_text(variant.id()).unwrap();
        assert_eq!(parse(text).warnings(text), []);
        assert_eq!(
            play_hash(&parse(&variant.starter("Mine \"too\""))),
            play_hash(variant),
            "{variant:?}"
        );
        let alone = Variant::parse("alone", variant.source(), &Catalogue::default()).unwrap();
        assert_eq!(
            (play_hash(&alone), alone.content_hash()),
            (play_hash(variant), variant.content_hash())
        );
    }
}

/// Nets are tied to these. One may change only together with the rules of its game.
#[test]
fn each_built_in_game_keeps_its_play_hash() {
    let hashes: Vec<String> =
        BUILT_IN.iter().map(|game| format!("{} {:016x}", game.id(), play_hash(game))).collect();
    assert_eq!(hashes, include_str!("../play-hashes.txt").lines().collect::<Vec<_>>());
}

#[test]
fn the_play_hash_follows_play_and_nothing_else() {
    let chess = play_hash(BUILT_IN.get("chess").unwrap());
    let with = |line: &str| play_hash(&parse(&format!("extends = 'chess'\n{line}")));
    for same in [
        "title = 'x'",
        "pieces.Q = { icon = 'ghost', price = 9, moves = 'BR' }",
        "ends.stalemate = 'draw'",
    ] {
        assert_eq!(with(same), chess, "{same}");
    }
    for other in
        ["pieces.Q.moves = 'QN'", "ends.repetition = 4", "castling = false", "en-passant = false"]
    {
        assert_ne!(with(other), chess, "{other}");
    }
}

#[test]
fn an_inherited_option_goes_with_what_it_changes() {
    let options = |text| parse(text).info().options.len();
    assert_eq!(options("extends = 'chess'\npieces.N.moves = 'C'"), 1);
    assert_eq!(options("extends = 'chess'\ncastling = false"), 0);
}

#[test]
fn options_have_one_spelling() {
    let riot = BUILT_IN.get("horde-riot").unwrap();
    let chosen =
        options(&[("white-promotions", "rn"), ("en-passant", "on"), ("black-supers", "all")]);
    assert_eq!(*riot.rules(&chosen).unwrap().options(), options(&[("white-promotions", "NR")]));
}

#[test]
fn a_game_can_mix_a_copying_piece_and_a_swap_in_an_orda_army_on_ten_by_eight() {
    let rules =
        parse(include_str!("../variants/mixed-ten-by-eight.toml")).rules(&Options::new()).unwrap();
    let mut game = Game::new(&rules);
    for text in ["X-Y", "Lb6", "Tc3"] {
        game.play(game.parse_move(text).unwrap()).unwrap();
    }
    let expected = "1kftyxsfkl/pppppppppp/1l8/10/10/2T7/PPPPPPPPPP/LKF1XYSFKL b - - 3 2 power=L/";
    assert_eq!(game.fen(), expected);
}
