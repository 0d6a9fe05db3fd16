//! Zen's armies and Supers. A seed gives it a taste, and it then improves its army by small swaps.
//!
//! It looks only at what a person in its seat could see.

use std::collections::BTreeMap;

use fastrand::Rng;
use khagan_rules::draft::{Army, ArmyView, Draft};
use khagan_rules::{Game, Rules, Side};

const SWAPS: usize = 400;
/// The price that each extra enemy square is taken to be worth.
const EXTRA_SQUARE: f32 = 0.9;
/// One draft in this many welcomes a larger enemy, for variety.
const BOLD_ONE_IN: u8 = 5;
/// Taken off for each pair of one kind, and again if the two stand on one shade.
const SAMENESS: f32 = 0.12;
const SYMMETRY: f32 = 0.15;

/// What one draft likes.
struct Taste {
    /// Each letter's worth on each square.
    worth: BTreeMap<String, BTreeMap<String, f32>>,
    priced: Vec<String>,
    /// What spending at least so much gives the enemy.
    gifts: Vec<(u32, f32)>,
    files: u8,
}

/// Counted from zero.
fn file_and_rank(square: &str) -> (u8, u8) {
    let file = square.bytes().next().map_or(0, |letter| letter - b'a');
    (file, square[1..].parse::<u8>().map_or(0, |rank| rank - 1))
}

/// From 0 on a side's first rank to 1 on its last.
fn advance(rules: &Rules, side: Side, square: &str) -> f32 {
    let height = f32::from(file_and_rank(square).1) / f32::from(rules.info().ranks - 1);
    [height, 1.0 - height][side]
}

impl Taste {
    fn new(draft: &Draft, view: &ArmyView, rng: &mut Rng) -> Taste {
        let mut worth = BTreeMap::<_, BTreeMap<_, _>>::new();
        // Mostly the better pieces go in front, where they fight; sometimes they wait behind.
        let forwardness = rng.f32() * 1.6 - 0.3;
        for area in &view.areas {
            for recruit in &area.recruits {
                let liking = (recruit.price as f32).max(1.0) * (0.9 + 0.2 * rng.f32());
                for slot in &area.slots {
                    let place = forwardness * advance(draft.rules(), view.side, &slot.square);
                    let value = liking * (1.0 + 0.5 * place + 0.06 * rng.f32());
                    worth
                        .entry(slot.square.clone())
                        .or_default()
                        .insert(recruit.letter.clone(), value);
                }
            }
        }
        let priced = view.areas.iter().filter(|area| area.priced).flat_map(|area| &area.slots);
        let fear = if rng.u8(..BOLD_ONE_IN) == 0 { 0.0 } else { EXTRA_SQUARE };
        let gifts = draft.extras().into_iter().filter(|extra| extra.side != view.side);
        Taste {
            worth,
            priced: priced.map(|slot| slot.square.clone()).collect(),
            gifts: gifts
                .map(|extra| (extra.from.into(), extra.squares.len() as f32 * fear))
                .collect(),
            files: draft.rules().info().files,
        }
    }

    fn score(&self, army: &Army, price: u32) -> f32 {
        // An empty square is a hole that no saving makes up for.
        let worth = |(square, letter)| self.worth[square].get(letter).copied().unwrap_or(-10.0);
        let gifts = self.gifts.iter().filter(|(from, _)| price >= *from).map(|(_, gift)| gift);
        army.iter().map(worth).sum::<f32>() - gifts.sum::<f32>() + self.harmony(army)
    }

    fn harmony(&self, army: &Army) -> f32 {
        let mut total = 0.0;
        for (index, one) in self.priced.iter().enumerate() {
            for other in self.priced[..index].iter().filter(|other| army[*other] == army[one]) {
                let (one, other) = (file_and_rank(one), file_and_rank(other));
                let same_shade = (one.0 + one.1 + other.0 + other.1) % 2 == 0;
                total -= SAMENESS * if same_shade { 3.0 } else { 1.0 };
                total += if one.0 + other.0 + 1 == self.files { SYMMETRY } else { 0.0 };
            }
        }
        total
    }
}

/// A legal army for `side`, from what it owns. The same seed gives the same army.
pub fn army(draft: &Draft, side: Side, seed: u64) -> Army {
    let (mut trial, mut rng) = (draft.clone(), Rng::with_seed(seed));
    // The default army is always legal.
    let _ = trial.set_army(side, &Army::new());
    let view = trial.army_view(side);
    let taste = Taste::new(draft, &view, &mut rng);
    let mut best = (taste.score(&view.army, trial.price(side)), view.army.clone());
    for _ in 0..SWAPS {
        let Some(area) = rng.choice(&view.areas) else { break };
        let mut army = best.1.clone();
        // Two changes at once let it trade one piece for another at the limit.
        for _ in 0..rng.u8(1..=2) {
            if let Some((slot, recruit)) = rng.choice(&area.slots).zip(rng.choice(&area.recruits)) {
                let letter = if recruit.owned { &recruit.letter } else { &slot.default };
                army.insert(slot.square.clone(), letter.clone());
            }
        }
        if trial.set_army(side, &army).is_ok() {
            let score = taste.score(&army, trial.price(side));
            if score > best.0 {
                best = (score, army);
            }
        }
    }
    best.1
}

/// The squares of as many Supers as `side` can give, mostly to dear pieces and those in front.
pub fn supers(draft: &Draft, side: Side, seed: u64) -> Vec<String> {
    let (mut trial, mut rng) = (draft.clone(), Rng::with_seed(seed));
    let (rules, army) = (draft.rules(), draft.army(side));
    let price = |square: &String| {
        let piece =
            rules.info().pieces.iter().find(|piece| Some(&piece.letter) == army.get(square));
        f32::from(piece.and_then(|piece| piece.price).unwrap_or(1))
    };
    let appeal = |square: String| {
        (price(&square).sqrt() + 4.0 * advance(rules, side, &square) + 2.0 * rng.f32(), square)
    };
    let mut holders: Vec<_> = draft.supers_view(side).holders.into_iter().map(appeal).collect();
    holders.sort_by(|one, other| other.0.total_cmp(&one.0));
    let mut given = Vec::new();
    for (_, square) in holders {
        given.push(square);
        if trial.set_supers(side, &given).is_err() {
            given.pop();
        }
    }
    given
}

/// A game in which Zen has drafted for both sides at an open table, or nothing if the rules have no
/// draft. The price limit is the default one half of the time, and otherwise any.
pub fn start(rules: &Rules, seed: u64) -> Option<Game> {
    let (info, mut rng) = (rules.info().draft.as_ref()?, Rng::with_seed(seed));
    let limit =
        info.price_limit.filter(|_| rng.bool()).map(|limit| rng.u16(limit.least..=limit.most));
    start_at(rules, limit, &mut rng)
}

/// As [`start`], at one price limit or the default one.
pub(crate) fn start_at(rules: &Rules, limit: Option<u16>, rng: &mut Rng) -> Option<Game> {
    let (info, mut draft) = (rules.info().draft.as_ref()?, Draft::new(rules, limit).ok()?);
    // Whoever spends goes first, as that decides how many squares the other has.
    let mut sides = Side::BOTH;
    sides.sort_by_key(|side| !info.priced.contains(side));
    for side in sides {
        draft.set_army(side, &army(&draft, side, rng.u64(..))).ok()?;
    }
    for side in sides {
        draft.set_supers(side, &supers(&draft, side, rng.u64(..))).ok()?;
    }
    Game::from_fen(rules, &draft.fen()).ok().filter(|game| game.outcome().is_none())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use khagan_rules::Side::{Black, White};
    use khagan_rules::draft::Collection;
    use khagan_rules::{Catalogue, Options};

    use super::*;

    fn rules(id: &str) -> Rules {
        Catalogue::built_in().get(id).unwrap().rules(&Options::new()).unwrap()
    }

    #[test]
    fn its_back_ranks_are_full_varied_and_spend_the_limit() {
        let rules = rules("horde-riot");
        for (limit, least) in [(28, 26), (34, 30), (56, 52)] {
            let mut draft = Draft::new(&rules, Some(limit)).unwrap();
            let (mut ranks, mut denials) = (BTreeSet::new(), 0);
            for seed in 0..20 {
                let army = army(&draft, Black, seed);
                draft.set_army(Black, &army).unwrap();
                assert!(draft.price(Black) >= least, "{}", draft.fen());
                assert!(army.values().all(|letter| !letter.is_empty()), "{}", draft.fen());
                ranks.insert(draft.fen().split('/').next().unwrap().to_owned());
                denials += usize::from(!draft.extras()[0].present);
            }
            assert!(ranks.len() >= 14, "{ranks:?}");
            match limit {
                34 => {
                    assert!((12..20).contains(&denials), "one point less saves a rank: {denials}")
                }
                56 => assert_eq!(denials, 0),
                _ => assert_eq!(denials, 20),
            }
        }
    }

    #[test]
    fn it_uses_every_free_replacement_and_as_many_supers_as_fit() {
        let mut draft = Draft::new(&rules("horde-riot"), None).unwrap();
        for seed in 0..10 {
            for (side, replaced) in [(Black, 4), (White, 8)] {
                draft.set_army(side, &army(&draft, side, seed)).unwrap();
                let view = draft.army_view(side);
                assert_eq!(view.areas.last().unwrap().replaced.unwrap().used, replaced);
                draft.set_supers(side, &supers(&draft, side, seed)).unwrap();
                let given = draft.supers_view(side);
                assert!(given.given.len() >= 3 && given.open.is_empty(), "{}", draft.fen());
            }
        }
    }

    #[test]
    fn it_keeps_to_a_collection() {
        let rules = rules("horde-riot");
        let new = || Collection::new(&rules, []);
        let mut draft = Draft::new(&rules, None).unwrap().owning([new(), new()]);
        draft.set_army(Black, &army(&draft, Black, 1)).unwrap();
        assert!(draft.fen().starts_with("rnbqgbnr/"));
        assert_eq!(draft.fen().matches('w').count(), 2 + 1, "two Warriors, and White to move");
        assert!(supers(&draft, Black, 1).is_empty());
    }

    #[test]
    fn it_does_not_look_at_the_enemys_picks() {
        let plain = Draft::new(&rules("horde-riot"), None).unwrap();
        let mut other = plain.clone();
        other.set_army(White, &Army::from([("d4".into(), "W".into())])).unwrap();
        assert_eq!(army(&plain, Black, 7), army(&other, Black, 7));
    }

    #[test]
    fn a_seed_gives_one_drafted_start() {
        let riot = rules("horde-riot");
        let fen = |seed| start(&riot, seed).unwrap().fen();
        assert!(fen(1) == fen(1) && fen(1) != fen(2) && fen(1).contains("supers="));
        assert!(start(&rules("chess"), 1).is_none());
    }
}
