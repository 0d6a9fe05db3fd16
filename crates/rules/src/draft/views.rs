//! What a page needs to run a draft without knowing any rule.

use serde::Serialize;

use super::army::{either, pieces};
use super::plan::{Area, price};
use super::supers::{fits, in_group};
use super::{Army, Draft, DraftError};
use crate::Side;
use crate::board::grid::Square;
use crate::board::phrases::capitalised;
use crate::engine::spec::{Kind, KindId};

/// One side's army, and what may change in it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ArmyView {
    /// Whose army it is.
    pub side: Side,
    /// Each square that can be drafted, with the letter that is on it now.
    pub army: Army,
    /// Set for a side that the price limit binds.
    pub price: Option<Tally>,
    /// Its squares, grouped by the limits that they share.
    pub areas: Vec<AreaView>,
}

/// Squares that are drafted under the same limits, such as a back rank.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct AreaView {
    /// A heading for it.
    pub title: String,
    /// Its limits, in a sentence.
    pub rule: String,
    /// Its pieces count towards the price limit.
    pub priced: bool,
    /// How many of its squares are replaced, where that is limited.
    pub replaced: Option<Tally>,
    /// The kinds of piece that it takes.
    pub recruits: Vec<Recruit>,
    /// Its squares, less any extra ones that are absent.
    pub slots: Vec<Slot>,
}

/// How much of an allowance is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Tally {
    /// The part that is taken. In an army that is only tried, it may be above `most`.
    pub used: u32,
    /// The whole allowance.
    pub most: u32,
}

/// A kind of piece that an area takes.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Recruit {
    /// Its letter, in upper case.
    pub letter: String,
    /// What each one takes of the price limit, in an area that is priced.
    pub price: u32,
    /// It is in the player's collection.
    pub owned: bool,
    /// How often it has been picked, where that is limited.
    pub picked: Option<Tally>,
}

/// A square that can be drafted. In its letters, the empty text is an empty square.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Slot {
    /// Its name, such as `d8`.
    pub square: String,
    /// The piece that is on it now.
    pub letter: String,
    /// The piece that it holds unless the player picks another.
    pub default: String,
    /// Its piece is not the player's own.
    pub lent: bool,
    /// What may be put here while the other squares stay as they are.
    pub choices: Vec<String>,
}

/// Squares that a side has only against a strong enemy. Both sides may know this much.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ExtraView {
    /// The side that would have them.
    pub side: Side,
    /// Their names, whether or not they are present.
    pub squares: Vec<String>,
    /// The enemy spends enough for them, as the draft stands.
    pub present: bool,
    /// What the enemy must spend for them to be there.
    pub from: u16,
    /// A sentence that says whether they are there, and why.
    pub text: String,
}

/// An army, looked at away from any table.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct TriedArmy {
    /// The army as it was asked for, even if it breaks a limit.
    pub view: ArmyView,
    /// As they are against the enemy's default army.
    pub extras: Vec<ExtraView>,
    /// Why the draft would not take it.
    pub unfit: Option<String>,
}

/// One side's Supers, and where more may go.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SupersView {
    /// Whose Supers they are.
    pub side: Side,
    /// The squares of the pieces that hold one.
    pub given: Vec<String>,
    /// The squares of the pieces whose Supers the player owns.
    pub holders: Vec<String>,
    /// Those of them that may be given one now.
    pub open: Vec<String>,
    /// The limits on them, in words.
    pub rule: String,
    /// The ways to share them out. Those given must fit one.
    pub mixes: Vec<Mix>,
}

/// One way to share out Supers.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Mix {
    /// A group of pieces, and the Supers given to it.
    pub parts: Vec<(String, Tally)>,
    /// The Supers given so far are within it.
    pub fits: bool,
}

fn tally(used: usize, most: u8) -> Tally {
    Tally { used: used as u32, most: most.into() }
}

impl Draft {
    /// A side's army and its choices. It shows nothing of the other side but what
    /// [`Draft::extras`] does.
    pub fn army_view(&self, side: Side) -> ArmyView {
        let limit = self.limit.filter(|_| self.plan.areas_of(side).any(|area| area.file.priced));
        ArmyView {
            side,
            army: self.army(side),
            price: limit.map(|most| Tally { used: self.price(side), most: most.into() }),
            areas: self.plan.areas_of(side).map(|area| self.area_view(area)).collect(),
        }
    }

    /// Shows an army even if it breaks a limit, so that it can be mended pick by pick.
    pub fn try_army(&self, side: Side, army: &Army) -> Result<TriedArmy, DraftError> {
        let (mut trial, setup) = (self.clone(), self.read(side, army)?);
        let unfit = self.check_setup(side, &setup).err().map(|why| why.to_string());
        trial.place(side, setup);
        Ok(TriedArmy { view: trial.army_view(side), extras: trial.extras(), unfit })
    }

    fn area_view(&self, area: &Area) -> AreaView {
        let (side, keys) = (area.file.side, &area.file);
        let (limits, setup) = (self.limits(side), &self.setups[side]);
        let recruit = |&id: &KindId| {
            let kind = &self.spec().kinds[id];
            let is_filler = area.squares.iter().all(|at| limits.default.get(at) == Some(&id));
            let most = keys.most_of_one_kind.filter(|_| !is_filler);
            Recruit {
                letter: kind.letter.clone(),
                price: price(kind),
                owned: self.collections[side].has_piece(&kind.letter),
                picked: most.map(|most| tally(limits.picks_of(area, setup, id), most)),
            }
        };
        let absent = self.absent(side);
        let squares = area.squares.iter().filter(|square| absent & square.bit() == 0);
        AreaView {
            title: capitalised(&area.title),
            rule: self.area_rule(area),
            priced: keys.priced,
            replaced: keys
                .most_replaced
                .map(|most| tally(limits.replaced(area, setup).len(), most)),
            recruits: area.kinds.iter().map(recruit).collect(),
            slots: squares.map(|&square| self.slot(area, square)).collect(),
        }
    }

    fn area_rule(&self, area: &Area) -> String {
        let keys = &area.file;
        let start = match (keys.most_replaced, keys.fewest_pieces) {
            (Some(most), _) => format!("Replace up to {}", pieces(most)),
            (None, Some(fewest)) => format!("Field {fewest} to {} pieces", area.squares.len()),
            (None, None) => "Choose each piece".into(),
        };
        let kinds = keys.most_of_one_kind.map(|most| format!(", at most {most} by one kind"));
        let price = self.limit.filter(|_| keys.priced).map(|most| format!(", for {most} or less"));
        format!("{start}{}{}.", kinds.unwrap_or_default(), price.unwrap_or_default())
    }

    fn slot(&self, area: &Area, square: Square) -> Slot {
        let side = area.file.side;
        let mut trial = self.setups[side].clone();
        let allowed = |choice: &Option<KindId>| {
            trial.remove(&square);
            trial.extend(choice.map(|kind| (square, kind)));
            self.check_setup(side, &trial).is_ok()
        };
        let choices = area.kinds.iter().copied().map(Some).chain([None]).filter(allowed);
        let letter = self.letter(self.setups[side].get(&square).copied());
        Slot {
            square: self.spec().grid.name(square),
            lent: !letter.is_empty() && !self.collections[side].has_piece(&letter),
            letter,
            default: self.letter(self.defaults[side].get(&square).copied()),
            choices: choices.map(|choice| self.letter(choice)).collect(),
        }
    }

    /// Each group of squares that depends on what the enemy spends, and whether it is there now.
    pub fn extras(&self) -> Vec<ExtraView> {
        let spec = self.spec();
        let view = |area: &Area| {
            let (extra, side) = (area.file.extra.as_ref()?, area.file.side);
            let (present, from) = (self.has_extra(area), extra.when_enemy_spends);
            let name = extra.name.as_deref().unwrap_or("extra squares");
            let (own, enemy) = (capitalised(spec.side_name(side)), spec.side_name(!side));
            let squares = area.squares.iter().filter(|square| area.extra & square.bit() != 0);
            let text = match present {
                true => format!("{own} has the {name}, as {enemy} spends {from} or more."),
                false => format!("{own} has no {name}, as {enemy} spends less than {from}."),
            };
            let squares = squares.map(|&square| spec.grid.name(square)).collect();
            Some(ExtraView { side, squares, present, from, text })
        };
        self.plan.areas.iter().filter_map(view).collect()
    }

    /// What a side has given out so far, and what it still may.
    pub fn supers_view(&self, side: Side) -> SupersView {
        let given = &self.supers[side];
        let holders =
            || self.standing(side).map(|at| at.0).filter(|&at| self.holder(side, at).is_ok());
        let is_open = |square: &Square| {
            let mut more = given.clone();
            more.insert(*square) && self.check_supers(side, &more).is_ok()
        };
        let armed: Vec<&Kind> = given.iter().filter_map(|&at| self.holder(side, at).ok()).collect();
        let mixes = self.mixes().iter().map(|mix| Mix {
            parts: (mix.iter().filter(|(_, most)| *most > 0))
                .map(|(group, most)| (group.clone(), tally(in_group(&armed, group), *most)))
                .collect(),
            fits: fits(mix, &armed),
        });
        let name = |square| self.spec().grid.name(square);
        SupersView {
            side,
            given: self.supers(side),
            holders: holders().map(name).collect(),
            open: holders().filter(is_open).map(name).collect(),
            rule: self.supers_rule(),
            mixes: mixes.collect(),
        }
    }

    fn supers_rule(&self) -> String {
        let limits = self.plan.file.supers.iter().flat_map(|keys| keys.most_of_one_kind.iter());
        match either(limits.map(|(group, most)| format!("{most} of one {group} kind"))) {
            none if none.is_empty() => self.mixes_in_words(),
            limits => format!("{} No more than {limits}.", self.mixes_in_words()),
        }
    }
}
