//! The draft as a mechanism that any file can ask for.

use khagan_rules::draft::{Army, Collection, Draft};
use khagan_rules::{FileError, Game, Options, Rules, Side, Variant};

use crate::support::BUILT_IN;

fn load(parent: &str, keys: &str) -> Result<Rules, FileError> {
    let variant = Variant::parse("mine", &format!("extends = \"{parent}\"\n{keys}"), &BUILT_IN)?;
    Ok(variant.rules(&Options::new()).unwrap())
}

#[test]
fn chess_can_have_a_draft() {
    let keys = r#"
        pieces = { Q.price = 9, R.price = 5, B.price = 3, N.price = 3 }
        [draft]
        seconds = 60
        price-limit = { least = 31, most = 45, default = 35 }
        areas.white = { side = "white", squares = "a1-d1, f1-h1", pieces = ["Q", "R", "B", "N"], priced = true }
    "#;
    let rules = load("chess", keys).unwrap();
    let mut draft = Draft::new(&rules, None).unwrap();
    draft.set_army(Side::White, &Army::from([("a1".into(), "Q".into())])).unwrap();
    let game = Game::from_fen(&rules, &draft.fen()).unwrap();
    assert_eq!(game.fen(), "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/QNBQKBNR w Kkq - 0 1");
    assert!(!draft.can_give_supers(Side::White));
    assert_eq!(rules.info().draft.as_ref().unwrap().sides, [Side::White]);
}

#[test]
fn a_drafted_start_keeps_walls_and_hands() {
    let keys = r#"
        start = "4k3/8/8/3**3/8/8/8/N3K2Q~[Pr] b - - 0 1"
        hands = {}
        draft = { seconds = 9, areas.own = { side = "white", squares = "a1", pieces = ["N", "B"] } }
    "#;
    let rules = load("chess", keys).unwrap();
    let mut draft = Draft::new(&rules, None).unwrap();
    draft.set_army(Side::White, &Army::from([("a1".into(), "B".into())])).unwrap();
    let game = Game::from_fen(&rules, &draft.fen()).unwrap();
    assert_eq!(game.fen(), rules.info().start_fen.replace("/N3K", "/B3K"));
}

#[test]
fn the_draft_is_no_part_of_the_play_hash() {
    let plain = load("horde-riot", "draft = false\ncollection = false\nclocks.first-move = false");
    assert_eq!(plain.unwrap().play_hash(), load("horde-riot", "").unwrap().play_hash());
}

#[test]
fn a_draft_that_cannot_work_is_refused_at_its_key() {
    let cases = [
        ("draft.seconds = 0", "draft.seconds", "1 to 600"),
        ("draft.secnds = 5", "draft.secnds", "did you mean `seconds`"),
        ("draft = false", "collection", "needs a `[draft]`"),
        ("draft.price-limit = false", "draft.price-limit", "needs a limit"),
        ("draft.price-limit.default = 60", "draft.price-limit", "from `least` to `most`"),
        ("draft.price-limit.least = 7", "draft.price-limit.least", "cost black more"),
        ("draft.cheaper-starts = ['8/8']", "draft.cheaper-starts", "found 2 ranks"),
        ("draft.cheaper-starts = ['n7/8/8/8/8/8/8/n7']", "draft.cheaper-starts", "on a1"),
        (
            "draft.cheaper-starts = ['p7/8/8/8/8/8/8/8']",
            "draft.cheaper-starts",
            "cannot stand on a8",
        ),
        ("draft.areas.horde.squares = 'rank 9'", "draft.areas.horde.squares", "no squares"),
        ("draft.areas.horde.squares = 'ranks 1-7'", "draft.areas.horde.squares", "another area"),
        ("draft.areas.horde.pieces = ['Z']", "draft.areas.horde.pieces", "letter `Z`"),
        ("draft.areas.horde.pieces = []", "draft.areas.horde.pieces", "at least one"),
        ("draft.areas.horde.pieces = ['W']", "start", "The Pawn cannot stand on a1"),
        ("draft.areas.horde.extra.squares = 'rank 5'", "draft.areas.horde.extra", "inside"),
        ("draft.areas.horde.most-replaced = 25", "draft.areas.horde.extra", "somewhere to go"),
        ("draft.areas.horde.priced = true", "draft.areas.horde.extra", "`priced`"),
        ("draft.areas.back-rank.priced = false", "draft.areas.horde.extra", "spends nothing"),
        ("draft.areas.back-rank.fewest-pieces = 9", "start", "at least 9 pieces"),
        ("pieces.Q.price = false", "draft.areas.back-rank.pieces", "has no `price`"),
        ("pieces.Q.confined-to = 'file d'", "draft.areas.back-rank.pieces", "every square"),
        ("pieces.F.price = false", "pieces.F.price", "needs a price"),
        ("draft.supers.mixes = [{ heavy = 1 }]", "draft.supers.mixes", "(pawn-like, substantive)"),
        ("draft.supers.mixes = []", "draft.supers.mixes", "1 to 16"),
        ("collection.starts-with = ['K']", "collection.starts-with", "letter `K`"),
        (
            "draft.supers = false\ncollection.super-costs = 9",
            "collection.super-costs",
            "[draft.supers]",
        ),
        ("guide.balance = [{ white-scores = 101 }]", "guide.balance[0].white-scores", "0 to 100"),
        (
            "guide.balance = [{ white-scores = 9, options.x = 'y' }]",
            "guide.balance[0].options",
            "`x`",
        ),
        ("options.black-promotions = false", "collection", "black-promotions = {"),
    ];
    for (keys, key, reason) in cases {
        let error = load("horde-riot", keys).unwrap_err();
        assert!(error.key == key && error.message.contains(reason), "{keys}: {error}");
    }
    let royal =
        "draft = { seconds = 9, areas.all = { side = 'white', squares = 'e1', pieces = ['K'] } }";
    assert!(load("chess", royal).unwrap_err().message.contains("only one"));
}

#[test]
fn a_file_still_opens_when_prices_that_it_inherits_have_risen() {
    let own = "draft.cheaper-starts = ['rnbssbnr/pppppppp/8/8/8/PPPPPPPP/PPPPPPPP/PPPPPPPP']";
    let rules = load("horde-riot", own).unwrap();
    for limit in 28..=56 {
        let draft = Draft::new(&rules, Some(limit)).unwrap();
        assert!(draft.price(Side::Black) <= limit.into(), "{}", draft.fen());
        assert!(draft.army(Side::Black).values().all(|letter| !letter.is_empty()));
    }
    let flat = load("horde-riot", "collection.super-costs = 7").unwrap();
    let wares = Collection::new(&flat, []).wares(&flat);
    let supers: Vec<_> = wares.iter().filter(|ware| ware.item.is_super).map(|it| it.cost).collect();
    assert_eq!(supers, [7; 11]);
}

#[test]
fn a_measured_balance_is_worded_once_and_not_inherited() {
    let odds = |keys| load("t3rminator-horde", keys).unwrap().info().odds.clone();
    assert!(odds("").is_empty());
    let texts =
        odds("guide.balance = [{ white-scores = 75 }, { white-scores = 46, collection = true }]");
    assert_eq!(
        texts[0].text,
        "Black is the harder side: the Horde scores about 75% when Zen plays itself."
    );
    assert_eq!(
        (texts[1].harder, &*texts[1].when),
        (None, "With two new accounts at a collection table")
    );
    for game in BUILT_IN.iter().filter(|game| game.info().featured) {
        assert!(game.info().odds.iter().any(|odds| odds.when.is_empty()), "{}", game.id());
    }
}

#[test]
fn the_rules_page_shows_the_default_armies_and_not_a_start_that_no_table_has() {
    let start = BUILT_IN.get("horde-riot").unwrap().guide().start;
    let back_rank = start.iter().filter(|piece| piece.square.ends_with('8'));
    assert_eq!(back_rank.map(|piece| &*piece.letter).collect::<String>(), "RNBSSSNR");
}
