//! What each piece is worth on each of a side's squares, and the best army that those make.

use std::ops::Range;

use fastrand::Rng;
use khagan_rules::Side;
use khagan_rules::draft::{AreaView, Army, Draft};

use super::judge::{self, Judge};

/// The share of a pick's worth that it gains for each rank further back. A dear piece in the front
/// line is soon traded for a cheap one, which games show and a net's view of the start does not.
const SHELTER: f32 = 0.6;
/// Centipawns off for each pair of one kind among the priced pieces: unlike pieces cover each
/// other's blind spots, and only one of a kind may hold a Super.
const SAMENESS: f32 = 18.0;
/// How far chance moves the worth of one square, in centipawns for a whim of 1.
const SQUARE_WHIM: f32 = 80.0;
const STEPS: usize = 6000;
/// The loss, in centipawns, that the search puts up with at first and at last.
const HEAT: (f32, f32) = (200.0, 3.0);

pub(super) struct Picks {
    /// With the default armies.
    draft: Draft,
    side: Side,
    slots: Vec<Slot>,
    areas: Vec<Area>,
}

struct Slot {
    square: String,
    area: usize,
    /// One for each of its area's kinds. `None` where it cannot go.
    worths: Vec<Option<Worth>>,
    default: usize,
}

/// In centipawns, against the area's cheapest piece.
#[derive(Clone, Copy)]
struct Worth {
    total: f32,
    /// The part that the net does not see.
    shelter: f32,
}

struct Area {
    slots: Range<usize>,
    priced: bool,
    most_replaced: Option<u32>,
    /// The last is the empty square.
    kinds: Vec<Kind>,
}

struct Kind {
    letter: String,
    /// What it takes of the price limit.
    price: u32,
    owned: bool,
    most: Option<u32>,
}

impl Area {
    fn new(view: &AreaView, first_slot: usize) -> Area {
        let recruits = view.recruits.iter().map(|recruit| Kind {
            letter: recruit.letter.clone(),
            price: if view.priced { recruit.price } else { 0 },
            owned: recruit.owned,
            most: recruit.picked.map(|picked| picked.most),
        });
        let owned = view.slots.iter().any(|slot| slot.choices.iter().any(String::is_empty));
        Area {
            slots: first_slot..first_slot + view.slots.len(),
            priced: view.priced,
            most_replaced: view.replaced.map(|replaced| replaced.most),
            kinds: recruits
                .chain([Kind { letter: String::new(), price: 0, owned, most: None }])
                .collect(),
        }
    }
}

/// Counted toward the enemy.
fn rank(square: &str, side: Side) -> f32 {
    square[1..].parse::<f32>().unwrap_or_default() * [1.0, -1.0][side]
}

impl Picks {
    pub fn new(judge: &Judge, draft: &Draft, side: Side, whim: f32, rng: &mut Rng) -> Picks {
        let mut draft = draft.clone();
        // The default army is always legal.
        let _ = draft.set_army(side, &Army::new());
        let value = |square: &String, letter: &String| {
            let army = Army::from([(square.clone(), letter.clone())]);
            judge.value(&draft.public_fen_with(side, &army).ok()?, side)
        };
        let (mut slots, mut areas) = (Vec::new(), Vec::new());
        let mut chance = || whim * (2.0 * rng.f32() - 1.0);
        for view in &draft.army_view(side).areas {
            let area = Area::new(view, slots.len());
            let ranks = view.slots.iter().map(|slot| rank(&slot.square, side));
            let middle = ranks.sum::<f32>() / view.slots.len() as f32;
            // Only a great whim puts dear pieces in front.
            let caution = SHELTER * (1.0 + 4.0 * whim * chance());
            let mut worths = vec![Vec::new(); view.slots.len()];
            let cheapest = view.recruits.iter().min_by_key(|recruit| recruit.price);
            let plain = view.slots.iter().map(|slot| value(&slot.square, &cheapest?.letter));
            let plain: Vec<_> = plain.collect();
            for kind in &area.kinds {
                let gains = view
                    .slots
                    .iter()
                    .zip(&plain)
                    .map(|(slot, plain)| Some(value(&slot.square, &kind.letter)? - (*plain)?));
                let gains: Vec<_> = gains.collect();
                let mean = judge::mean(gains.iter().flatten().copied());
                let liking = chance() * mean.abs().max(100.0);
                for ((slot, gain), worths) in view.slots.iter().zip(gains).zip(&mut worths) {
                    let shelter = caution * mean.max(0.0) * (middle - rank(&slot.square, side));
                    let whim = liking + SQUARE_WHIM * chance();
                    let gain = match kind.letter == slot.default {
                        true => gain.or(Some(mean)),
                        false => gain.filter(|_| kind.owned),
                    };
                    let total = |gain| judge::steadied(gain, mean) + shelter + whim;
                    worths.push(gain.map(|gain| Worth { total: total(gain), shelter }));
                }
            }
            for (slot, worths) in view.slots.iter().zip(worths) {
                let default = area.kinds.iter().position(|kind| kind.letter == slot.default);
                let (square, default) = (slot.square.clone(), default.unwrap_or_default());
                slots.push(Slot { square, area: areas.len(), worths, default });
            }
            areas.push(area);
        }
        Picks { draft, side, slots, areas }
    }

    /// What an army gains by where its picks stand.
    pub fn shelter(&self, army: &Army) -> f32 {
        let of_slot = |slot: &Slot| {
            let mut kinds = self.areas[slot.area].kinds.iter();
            let kind = kinds.position(|kind| Some(&kind.letter) == army.get(&slot.square))?;
            Some(slot.worths[kind]?.shelter)
        };
        self.slots.iter().filter_map(of_slot).sum()
    }

    /// The best army that it finds for `budget` or less, by simulated annealing.
    pub fn best(&self, budget: u32, rng: &mut Rng) -> Option<Army> {
        let mut now: Vec<usize> = self.slots.iter().map(|slot| slot.default).collect();
        let mut standing = self.weigh(&now, budget)?;
        let (mut best, mut next, mut trial) = (None, now.clone(), self.draft.clone());
        for step in 0..STEPS {
            let (over, worth) = standing;
            if over == 0 && best.as_ref().is_none_or(|&(most, _)| worth > most) {
                let army = self.army(&now);
                // The draft has the last word on what is allowed.
                if trial.set_army(self.side, &army).is_ok() {
                    best = Some((worth, army));
                }
            }
            next.copy_from_slice(&now);
            self.vary(&mut next, rng);
            let heat = HEAT.0 * (HEAT.1 / HEAT.0).powf(step as f32 / STEPS as f32);
            let Some(after) = self.weigh(&next, budget) else { continue };
            if after.0 < over || after.0 == over && after.1 - worth > heat * rng.f32().ln() {
                std::mem::swap(&mut now, &mut next);
                standing = after;
            }
        }
        best.map(|(_, army)| army)
    }

    /// Swaps two squares, or changes up to three, which lets it trade pieces at a limit.
    fn vary(&self, kinds: &mut [usize], rng: &mut Rng) {
        let Some(area) = rng.choice(&self.areas).filter(|area| !area.slots.is_empty()) else {
            return;
        };
        match rng.u8(..4) {
            0 => kinds.swap(rng.usize(area.slots.clone()), rng.usize(area.slots.clone())),
            changes => (0..changes)
                .for_each(|_| kinds[rng.usize(area.slots.clone())] = rng.usize(..area.kinds.len())),
        }
    }

    /// How far an army is over the budget, and its worth. Nothing if it breaks another limit.
    fn weigh(&self, kinds: &[usize], budget: u32) -> Option<(u32, f32)> {
        let (mut price, mut worth) = (0, 0.0);
        for area in &self.areas {
            let (slots, kinds) = (&self.slots[area.slots.clone()], &kinds[area.slots.clone()]);
            let picks = || slots.iter().zip(kinds).filter(|(slot, kind)| slot.default != **kind);
            let within =
                |count: usize, most: Option<u32>| most.is_none_or(|most| count <= most as usize);
            let has_room = |(index, kind): (usize, &Kind)| {
                kind.most.is_none()
                    || within(picks().filter(|pick| *pick.1 == index).count(), kind.most)
            };
            if !within(picks().count(), area.most_replaced)
                || !area.kinds.iter().enumerate().all(has_room)
            {
                return None;
            }
            for (index, (slot, &kind)) in slots.iter().zip(kinds).enumerate() {
                price += area.kinds[kind].price;
                worth += slot.worths[kind]?.total;
                if area.priced {
                    worth -= SAMENESS
                        * kinds[..index].iter().filter(|&&other| other == kind).count() as f32;
                }
            }
        }
        Some((price.saturating_sub(budget), worth))
    }

    fn army(&self, kinds: &[usize]) -> Army {
        let pick = |(slot, &kind): (&Slot, &usize)| {
            (slot.square.clone(), self.areas[slot.area].kinds[kind].letter.clone())
        };
        self.slots.iter().zip(kinds).map(pick).collect()
    }
}
