//! Zen's armies and Supers. Its net says what each pick is worth, and a search finds the best that
//! the limits allow.
//!
//! It looks only at what a person in its seat could see.
//!
//! ```
//! use khagan_rules::{Catalogue, Options, Side, draft::Draft};
//!
//! let rules = Catalogue::built_in().get("horde-riot")?.rules(&Options::new())?;
//! let mut draft = Draft::new(&rules, None)?;
//! let army = khagan_zen::draft::army(&draft, Side::Black, 1);
//! draft.set_army(Side::Black, &army)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod judge;
mod picks;
#[cfg(test)]
mod tests;

use fastrand::Rng;
use khagan_rules::draft::{Army, Draft};
use khagan_rules::{Game, Rules, Side};

use crate::{Level, Nets};
use judge::Judge;
use picks::Picks;

/// How far chance moves the worth of each kind, as a share of it: little when Zen drafts to win, and
/// much when its games should show it all sorts of armies.
const EARNEST: f32 = 0.2;
const VARIED: f32 = 0.7;
/// Two ways to spend that are this close, in centipawns, are both played.
const TOSS_UP: f32 = 60.0;

/// The best army that Zen finds for `side`, from what it owns. The same seed gives the same army.
pub fn army(draft: &Draft, side: Side, seed: u64) -> Army {
    Drafter::new(draft, &Nets::built_in()).army(side, seed)
}

/// As [`army`], but of any sort: it may be far from the best.
pub fn any_army(draft: &Draft, side: Side, seed: u64) -> Army {
    Drafter::new(draft, &Nets::built_in()).any_army(side, seed)
}

/// The squares of the pieces to which `side` does best to give Supers.
pub fn supers(draft: &Draft, side: Side, seed: u64) -> Vec<String> {
    Drafter::new(draft, &Nets::built_in()).supers(side, seed)
}

/// Makes the same choices with any nets.
pub struct Drafter<'a> {
    draft: &'a Draft,
    judge: Judge,
}

impl<'a> Drafter<'a> {
    /// It judges by the one of `nets` that fits the draft's rules, if any does.
    pub fn new(draft: &'a Draft, nets: &Nets) -> Drafter<'a> {
        Drafter { draft, judge: Judge::with_nets(draft.rules(), nets) }
    }

    /// As [`army`].
    pub fn army(&self, side: Side, seed: u64) -> Army {
        best_army(&self.judge, self.draft, side, &mut Rng::with_seed(seed))
    }

    /// As [`any_army`].
    pub fn any_army(&self, side: Side, seed: u64) -> Army {
        varied_army(&self.judge, self.draft, side, &mut Rng::with_seed(seed))
    }

    /// What a level fields: the weakest any army, and the others the best.
    pub fn army_at(&self, level: Level, side: Side, seed: u64) -> Army {
        if level == Level::Calm { self.any_army(side, seed) } else { self.army(side, seed) }
    }

    /// As [`supers`].
    pub fn supers(&self, side: Side, seed: u64) -> Vec<String> {
        best_supers(&self.judge, self.draft, side, EARNEST, &mut Rng::with_seed(seed))
    }
}

/// What a side might spend at most: the limit, or just too little to give the enemy more squares.
fn budgets(draft: &Draft, side: Side) -> Vec<u32> {
    let limit = draft.limit().map_or(u32::MAX, u32::from);
    let gifts = draft.extras().into_iter().filter(|extra| extra.side != side);
    let below = gifts.filter_map(|extra| u32::from(extra.from).checked_sub(1));
    below.filter(|&budget| budget < limit).chain([limit]).collect()
}

fn best_army(judge: &Judge, draft: &Draft, side: Side, rng: &mut Rng) -> Army {
    let picks = Picks::new(judge, draft, side, EARNEST, rng);
    let mut armies: Vec<Army> =
        budgets(draft, side).into_iter().filter_map(|budget| picks.best(budget, rng)).collect();
    if armies.len() < 2 {
        return armies.pop().unwrap_or_default();
    }
    // Whether staying cheap pays shows only beside the enemy's answer.
    let outlook = |army: Army| {
        let mut trial = draft.clone();
        let _ = trial.set_army(side, &army);
        let _ = trial.set_army(!side, &Army::new());
        let answer = Picks::new(judge, &trial, !side, 0.0, rng);
        let reply = budgets(&trial, !side).pop().and_then(|budget| answer.best(budget, rng));
        let reply = reply.unwrap_or_default();
        let _ = trial.set_army(!side, &reply);
        let value = judge.value(&trial.armies_fen(), side).unwrap_or(f32::MIN);
        (value + picks.shelter(&army) - answer.shelter(&reply) + TOSS_UP * rng.f32(), army)
    };
    let best = armies.into_iter().map(outlook).max_by(|one, other| one.0.total_cmp(&other.0));
    best.map(|(_, army)| army).unwrap_or_default()
}

fn varied_army(judge: &Judge, draft: &Draft, side: Side, rng: &mut Rng) -> Army {
    let picks = Picks::new(judge, draft, side, VARIED, rng);
    rng.choice(budgets(draft, side)).and_then(|budget| picks.best(budget, rng)).unwrap_or_default()
}

fn best_supers(judge: &Judge, draft: &Draft, side: Side, whim: f32, rng: &mut Rng) -> Vec<String> {
    let mut trial = draft.clone();
    for either in Side::BOTH {
        let _ = trial.set_supers(either, &[]);
    }
    let (view, army) = (trial.supers_view(side), trial.army(side));
    let group = |square: &String| {
        let mut pieces = draft.rules().info().pieces.iter();
        pieces.find(|piece| Some(&piece.letter) == army.get(square))?.group.as_ref()
    };
    let bare = judge.value(&trial.fen(), side).unwrap_or_default();
    let gain = |square: &String| {
        let _ = trial.set_supers(side, std::slice::from_ref(square));
        judge.value(&trial.fen(), side).map_or(0.0, |armed| armed - bare)
    };
    let gains: Vec<f32> = view.holders.iter().map(gain).collect();
    let appeal = |(square, &gain)| {
        let alike = view.holders.iter().zip(&gains).filter(|it| army.get(it.0) == army.get(square));
        // A Super need never be used, so it is worth something whatever the net says.
        let gain = judge::steadied(gain, judge::mean(alike.map(|it| *it.1))).max(1.0);
        (gain * (1.0 + whim * (2.0 * rng.f32() - 1.0)), square)
    };
    let mut holders: Vec<(f32, &String)> = view.holders.iter().zip(&gains).map(appeal).collect();
    holders.sort_by(|one, other| other.0.total_cmp(&one.0));
    let mut best = (0.0, Vec::new());
    for mix in &view.mixes {
        let (mut worth, mut given) = (0.0, Vec::new());
        for &(gain, square) in &holders {
            let part = mix.parts.iter().find(|(name, _)| Some(name) == group(square));
            let alike = given.iter().filter(|other| group(other) == group(square)).count();
            given.push(square.clone());
            let has_room = part.is_some_and(|(_, tally)| alike < tally.most as usize);
            match has_room && trial.set_supers(side, &given).is_ok() {
                true => worth += gain,
                false => drop(given.pop()),
            }
        }
        if worth > best.0 {
            best = (worth, given);
        }
    }
    best.1
}

/// A game in which Zen has drafted all sorts of armies for both sides at an open table, or nothing
/// if the rules have no draft. The price limit is the default one half of the time, and otherwise any.
pub fn start(rules: &Rules, seed: u64) -> Option<Game> {
    let (info, mut rng) = (rules.info().draft.as_ref()?, Rng::with_seed(seed));
    let limit =
        info.price_limit.filter(|_| rng.bool()).map(|limit| rng.u16(limit.least..=limit.most));
    drafted(Draft::new(rules, limit).ok()?, Style::Varied, &mut rng)
}

/// How Zen chooses the armies of both sides.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    Best,
    Varied,
    /// It keeps the default armies, and only gives out Supers.
    Default,
}

/// The game that a draft leads to when Zen makes every choice.
pub(crate) fn drafted(mut draft: Draft, style: Style, rng: &mut Rng) -> Option<Game> {
    let (rules, judge) = (draft.rules().clone(), Judge::new(draft.rules()));
    let info = rules.info().draft.as_ref()?;
    // Whoever spends goes first, as that decides how many squares the other has.
    let mut sides = Side::BOTH;
    sides.sort_by_key(|side| !info.priced.contains(side));
    for side in sides {
        let army = match style {
            Style::Best => best_army(&judge, &draft, side, rng),
            Style::Varied => varied_army(&judge, &draft, side, rng),
            Style::Default => Army::new(),
        };
        draft.set_army(side, &army).ok()?;
    }
    let whim = if style == Style::Varied { VARIED } else { EARNEST };
    for side in sides {
        draft.set_supers(side, &best_supers(&judge, &draft, side, whim, rng)).ok()?;
    }
    Game::from_fen(&rules, &draft.fen()).ok().filter(|game| game.outcome().is_none())
}
