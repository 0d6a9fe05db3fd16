//! Horde Riot's draft and collection, limit by limit.

use std::sync::LazyLock;
use std::time::Duration;

use khagan_rules::Side::{self, Black, White};
use khagan_rules::draft::{Army, Collection, Draft, Unlock, pawnpoints};
use khagan_rules::{Game, Options, Rules, Variant};

use crate::support::{BUILT_IN, game_with, legal, options};

const STRONG: &str = "rnbqgbnr/pppppppp/8/8/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP w - - 0 1";
const WEAK: &str = "rnbssbnr/pppppppp/8/8/8/PPPPPPPP/PPPPPPPP/PPPPPPPP w - - 0 1";

fn riot() -> Rules {
    static RIOT: LazyLock<Rules> = LazyLock::new(|| {
        let variant = Variant::parse("riot", include_str!("../untuned-riot.toml"), &BUILT_IN);
        variant.unwrap().rules(&Options::new()).unwrap()
    });
    RIOT.clone()
}

fn open(limit: u16) -> Draft {
    Draft::new(&riot(), Some(limit)).unwrap()
}

/// `Q` is a piece and `Q*` its Super.
fn item(text: &str) -> Unlock {
    Unlock { letter: text.trim_end_matches('*').into(), is_super: text.ends_with('*') }
}

fn owner_of(unlocked: &str) -> Collection {
    Collection::new(&riot(), unlocked.split_whitespace().map(item))
}

/// `Wa4` puts a Warrior on a4, and `a8` empties a8.
fn pick(draft: &mut Draft, side: Side, picks: &str) -> Result<(), String> {
    let entry = |pick: &str| {
        let (letter, square) = pick.split_at(pick.len() - 2);
        (square.into(), letter.into())
    };
    let army: Army = picks.split_whitespace().map(entry).collect();
    draft.set_army(side, &army).map_err(|error| error.to_string())
}

fn arm(draft: &mut Draft, side: Side, squares: &str) -> Result<(), String> {
    let squares: Vec<String> = squares.split_whitespace().map(String::from).collect();
    draft.set_supers(side, &squares).map_err(|error| error.to_string())
}

fn horde(draft: &Draft) -> String {
    draft.fen().split([' ', '/']).skip(4).take(4).collect::<Vec<_>>().join("/")
}

#[track_caller]
fn refused<T: std::fmt::Debug>(result: Result<T, impl ToString>, reason: &str) {
    let error = result.map_err(|error| error.to_string()).unwrap_err();
    assert!(error.contains(reason), "{error}");
}

#[test]
fn the_limit_chooses_the_default_armies() {
    for limit in 28..=56 {
        assert_eq!(open(limit).fen(), if limit >= 34 { STRONG } else { WEAK }, "{limit}");
    }
    assert_eq!(Draft::new(&riot(), None).unwrap().limit(), Some(34));
    refused(Draft::new(&riot(), Some(27)), "from 28 to 56");
    refused(Draft::new(&riot(), Some(57)), "from 28 to 56");
    let chess = BUILT_IN.get("chess").unwrap().rules(&Options::new()).unwrap();
    refused(Draft::new(&chess, None), "Chess has no draft");
}

#[test]
fn the_back_rank_stays_within_the_limit_and_pawn_like_pieces_are_free() {
    let mut draft = open(36);
    pick(&mut draft, Black, "Re8 Wa7 Fb7").unwrap();
    assert_eq!(draft.price(Black), 36);
    let before = draft.fen();
    refused(pick(&mut draft, Black, "Ae8"), "cost 38, which is 2 over the limit of 36");
    assert_eq!(draft.fen(), before);
}

#[test]
fn the_back_rank_has_one_to_eight_substantive_pieces() {
    let mut draft = open(34);
    pick(&mut draft, Black, "a8 b8 c8 e8 f8 g8 h8").unwrap();
    assert!(draft.fen().starts_with("3q4/pppppppp/8/8/8/"));
    refused(pick(&mut draft, Black, "a8 b8 c8 d8 e8 f8 g8 h8"), "at least 1 piece.");
    refused(pick(&mut draft, Black, "Wd8"), "The Warrior cannot stand on d8");
    refused(pick(&mut draft, Black, "+Pd8"), "The pro-Pawn cannot stand on d8");
}

#[test]
fn black_replaces_four_pawns_and_two_of_a_kind() {
    let mut draft = open(34);
    pick(&mut draft, Black, "Wa7 Wb7 Fc7 Fd7").unwrap();
    refused(pick(&mut draft, Black, "Wa7 Wb7 Fc7 Fd7 Fe7"), "At most 4 pieces");
    refused(pick(&mut draft, Black, "Wa7 Wb7 Wc7"), "the Warrior at most 2 times");
    refused(pick(&mut draft, Black, "a7"), "a7 cannot be left empty");
    refused(pick(&mut draft, Black, "Na7"), "takes Pawn, Warrior or Footman");
}

#[test]
fn white_replaces_eight_pawns_and_six_of_a_kind() {
    let mut draft = open(34);
    let six = "Wa1 Wb1 Wc2 Wd3 We4 Wf4";
    pick(&mut draft, White, &format!("{six} Fg4 Fh4")).unwrap();
    refused(pick(&mut draft, White, &format!("{six} Fg4 Fh4 Fh1")), "At most 8 pieces");
    refused(pick(&mut draft, White, &format!("{six} Wg4")), "the Warrior at most 6 times");
    refused(pick(&mut draft, White, "Qa1"), "The Queen cannot stand on a1");
    refused(pick(&mut draft, White, "a4"), "a4 cannot be left empty");
}

#[test]
fn nonsense_is_refused_with_its_cause() {
    let mut draft = open(34);
    refused(pick(&mut draft, White, "Wa7"), "a7 is not yours to draft");
    refused(pick(&mut draft, White, "Wa5"), "a5 is not yours to draft");
    refused(pick(&mut draft, White, "Wz9"), "`z9` is no square");
    refused(pick(&mut draft, White, "Za1"), "No piece has the letter `Z`");
    refused(arm(&mut draft, White, "a7"), "You have no piece on a7");
    refused(arm(&mut draft, White, "é"), "is no square");
    assert_eq!(draft.fen(), STRONG);
}

#[test]
fn the_fourth_rank_comes_at_34_and_goes_at_33() {
    let mut draft = open(56);
    pick(&mut draft, Black, "Cd8").unwrap();
    assert_eq!((draft.price(Black), draft.extras()[0].present), (33, false));
    assert_eq!(horde(&draft), "8/PPPPPPPP/PPPPPPPP/PPPPPPPP");
    assert_eq!(draft.army_view(White).areas[0].slots.len(), 24);
    refused(arm(&mut draft, White, "a4"), "no piece on a4");
    pick(&mut draft, Black, "").unwrap();
    assert_eq!((draft.fen().as_str(), draft.extras()[0].present), (STRONG, true));
}

#[test]
fn picks_leave_the_fourth_rank_by_steps_then_rank_then_file() {
    let cases = [
        ("Wa4", "8/WPPPPPPP/PPPPPPPP/PPPPPPPP"),
        ("Wd4", "8/PPWPPPPP/PPPPPPPP/PPPPPPPP"),
        ("Wa4 Fb4", "8/WFPPPPPP/PPPPPPPP/PPPPPPPP"),
        ("Wa3 Wb3 Fa4", "8/WWFPPPPP/PPPPPPPP/PPPPPPPP"),
        ("Wa3 Wb3 Wc3 Fa4", "8/WWWPPPPP/FPPPPPPP/PPPPPPPP"),
        ("Wf3 Wg3 Wh3 Fg4 Fh4", "8/PPPPFWWW/PPPPPFPP/PPPPPPPP"),
    ];
    for (picks, expected) in cases {
        let mut draft = open(34);
        pick(&mut draft, White, picks).unwrap();
        pick(&mut draft, Black, "d8").unwrap();
        assert_eq!(horde(&draft), expected, "{picks}");
        pick(&mut draft, Black, "").unwrap();
        assert_eq!(horde(&draft), expected.replace('8', "PPPPPPPP"), "they stay where they went");

        let mut late = open(28);
        pick(&mut late, White, picks).unwrap();
        assert_eq!(horde(&late), expected, "{picks}, sent once the rank has gone");
    }
}

#[test]
fn the_public_start_shows_the_ranks_and_no_pick() {
    let mut draft = open(34);
    pick(&mut draft, White, "Wa1").unwrap();
    pick(&mut draft, Black, "Gd8 Fa7").unwrap();
    assert_eq!(draft.public_fen(), STRONG.replacen("PPPPPPPP", "8", 1));
}

#[test]
fn a_lent_piece_stays_or_gives_way_to_an_owned_one() {
    let mut draft = open(34).owning([owner_of(""), owner_of("N N* Q*")]);
    pick(&mut draft, Black, "Na8 h8 Wa7").unwrap();
    refused(pick(&mut draft, Black, "Rd8"), "The Rook is only lent to you");
    refused(pick(&mut draft, Black, "Sd8"), "You have not unlocked the Silver");
    refused(pick(&mut draft, White, "Fa1"), "You have not unlocked the Footman");
    refused(arm(&mut draft, Black, "d8"), "The Queen is only lent to you, so it has no Super");
    refused(arm(&mut draft, Black, "a7"), "You have not unlocked the Warrior's Super");
    arm(&mut draft, Black, "a8").unwrap();
    assert_eq!(Side::BOTH.map(|side| draft.can_give_supers(side)), [false, true]);
    let slots = &draft.army_view(Black).areas[0].slots;
    assert_eq!((slots[0].lent, slots[3].lent), (false, true));
    assert_eq!(slots[3].choices, ["N", "Q", ""]);
    pick(&mut draft, Black, "b8 g8").unwrap();
    assert!(!draft.can_give_supers(Black), "no Knight is left in the army");
}

#[test]
fn a_player_promotes_only_to_what_they_own() {
    let draft = open(34).owning([owner_of(""), owner_of("N R R* P*")]);
    let narrowed = [
        ("white-promotions", "none"),
        ("white-supers", "none"),
        ("black-promotions", "NR"),
        ("black-supers", "PR"),
    ];
    assert_eq!(draft.options(), options(&narrowed));
    let game = game_with("horde-riot", &draft.options(), "7r/P7/8/8/8/8/8/8 w - - 0 1");
    assert_eq!(legal(&game), ["a7a8+"]);
    assert_eq!(open(34).options(), Options::new());
}

#[test]
fn supers_fit_one_of_the_mixes() {
    let (heavy, light) = (["a8", "b8", "c8", "d8"], ["a7", "b7", "c7", "d7", "e7", "f7"]);
    let mut draft = open(34);
    pick(&mut draft, Black, "Wa7 Wb7 Fc7").unwrap();
    for (substantive, most_pawn_like) in
        [(0, Some(5)), (1, Some(3)), (2, Some(2)), (3, Some(0)), (4, None)]
    {
        for pawn_like in 0..=6 {
            let squares = [&heavy[..substantive], &light[..pawn_like]].concat().join(" ");
            let allowed = most_pawn_like.is_some_and(|most| pawn_like <= most);
            assert_eq!(arm(&mut draft, Black, &squares).is_ok(), allowed, "{squares}");
        }
    }
}

#[test]
fn supers_go_to_three_of_a_pawn_like_kind_and_one_of_a_substantive() {
    let mut draft = open(34);
    refused(arm(&mut draft, White, "a1 b1 c1 d1"), "The Pawn's Super may be given at most 3 times");
    refused(arm(&mut draft, Black, "a8 h8"), "Only one Rook may hold a Super");
    arm(&mut draft, White, "c1 a2 b1").unwrap();
    arm(&mut draft, Black, "a8 b8").unwrap();
    assert_eq!(draft.fen(), format!("{STRONG} supers=b1,c1,a2,a8,b8"));
    assert_eq!(Game::from_fen(&riot(), &draft.fen()).unwrap().fen(), draft.fen());
    assert!(draft.supers_view(White).open.is_empty());
    let view = draft.supers_view(Black);
    assert_eq!(view.open[8..], ["c8", "d8", "e8", "f8"]);
    assert_eq!(
        view.mixes.iter().map(|mix| mix.fits).collect::<Vec<_>>(),
        [true, true, false, false]
    );
}

#[test]
fn a_view_offers_exactly_what_is_allowed() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut draft = open(40).owning([owner_of("F"), owner_of("F S R C")]);
    for _ in 0..600 {
        let side = Side::BOTH[rng.usize(..2)];
        let view = draft.army_view(side);
        let area = rng.choice(&view.areas).unwrap();
        let slot = rng.choice(&area.slots).unwrap();
        let letter = area.recruits.get(rng.usize(..=area.recruits.len())).map_or("", |r| &r.letter);
        let mut army = view.army.clone();
        army.insert(slot.square.clone(), letter.into());
        assert_eq!(draft.set_army(side, &army).is_ok(), slot.choices.iter().any(|c| c == letter));
        assert_eq!(Game::from_fen(&riot(), &draft.fen()).unwrap().outcome(), None);
    }
}

#[test]
fn first_move_time_is_ten_seconds_and_three_a_minute() {
    let time = |rules: &Rules, minutes| rules.first_move_time(Duration::from_mins(minutes));
    assert_eq!(time(&riot(), 2), Some(Duration::from_secs(16)));
    assert_eq!(time(&riot(), 7), Some(Duration::from_secs(31)));
    assert_eq!(time(&BUILT_IN.get("horde").unwrap().rules(&Options::new()).unwrap(), 5), None);
}

#[test]
fn a_capture_earns_the_victims_price() {
    let fen = "r6n/1p6/8/P7/8/8/7R/+W6Q b - - 0 1";
    let mut game = Game::from_fen(&riot(), fen).unwrap();
    for uci in ["b7b5", "a5b6", "a8a1", "h1a1"] {
        game.play(game.parse_move(uci).unwrap()).unwrap();
    }
    assert_eq!(Side::BOTH.map(|side| pawnpoints(&game, side)), [1 + 5, 3]);
    game.undo();
    assert_eq!(pawnpoints(&game, White), 1);
}

#[test]
fn a_piece_costs_five_times_its_price_and_its_super_thirty() {
    let cost = |unlocked, wanted, purse| owner_of(unlocked).cost(&riot(), &item(wanted), purse);
    for (letter, expected) in [("F", 10), ("N", 15), ("R", 25), ("A", 35), ("C", 40), ("Q", 45)] {
        assert_eq!(cost("", letter, expected), Ok(Some(expected as u32)));
        refused(cost("", letter, expected - 1), &format!("costs {expected} pawnpoints"));
    }
    assert_eq!(cost("", "W*", 30), Ok(Some(30)));
    assert_eq!(cost("Q", "Q*", 30), Ok(Some(30)));
    assert_eq!(cost("", "W", 0), Ok(None));
    refused(cost("", "Q*", 99), "Unlock the piece before its Super");
    refused(cost("", "+P", 99), "no piece `+P` to unlock");
    assert_eq!(owner_of("").wares(&riot()).len(), 22);
}

fn tuned(limit: Option<u16>) -> Draft {
    Draft::new(&BUILT_IN.get("horde-riot").unwrap().rules(&Options::new()).unwrap(), limit).unwrap()
}

#[test]
fn only_a_player_who_lacks_the_default_army_is_lent_the_small_one() {
    let back_rank = |draft: &Draft| draft.fen().split('/').next().unwrap().to_owned();
    assert_eq!((back_rank(&tuned(None)), tuned(None).price(Black)), ("rnbsssnr".into(), 51));
    for (unlocked, expected) in [("", "1ssssss1"), ("R N S", "1ssssss1"), ("R N B S", "rnbsssnr")] {
        let draft = tuned(None).owning([owner_of(""), owner_of(unlocked)]);
        assert_eq!(back_rank(&draft), expected);
        assert_eq!(draft.extras()[0].present, expected == "rnbsssnr");
    }
    let mut lent = tuned(None).owning([owner_of(""), owner_of("N")]);
    pick(&mut lent, Black, "Na8 Nh8").unwrap();
    assert_eq!(back_rank(&lent), "nssssssn");
}

#[test]
fn a_super_costs_by_its_own_price() {
    let rules = tuned(None).rules().clone();
    let cost = |wanted| Collection::new(&rules, [item("Q")]).cost(&rules, &item(wanted), 999);
    assert_eq!(["P*", "Q*", "R"].map(cost), [5, 15, 80].map(|cost| Ok(Some(cost))));
}

#[test]
fn an_army_that_does_not_fit_is_shown_with_its_price_and_the_reason() {
    let queens = Army::from(["a8", "b8", "c8"].map(|square| (square.into(), "Q".into())));
    let tried = open(34).try_army(Black, &queens).unwrap();
    assert_eq!((tried.view.army["b8"].as_str(), tried.view.price.unwrap().used), ("Q", 50));
    assert!(tried.unfit.unwrap().contains("16 over the limit"));
    assert_eq!(open(56).try_army(Black, &queens).unwrap().unfit, None);
}
