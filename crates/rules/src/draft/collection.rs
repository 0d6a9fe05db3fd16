//! What a player owns, what a game earns and what more costs.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::DraftError;
use super::plan::price;
use crate::board::phrases::excerpt;
use crate::engine::spec::Kind;
use crate::{Game, Rules, Side};

/// The letters of the pieces that a player owns, and of those whose Supers they own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Collection {
    pieces: BTreeSet<String>,
    supers: BTreeSet<String>,
}

/// A piece, or its Super.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Unlock {
    /// The piece's letter, in upper case.
    pub letter: String,
    /// It is the piece's Super, and not the piece.
    #[serde(rename = "super", default)]
    pub is_super: bool,
}

/// Something in the armoury.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Ware {
    /// What would be unlocked.
    pub item: Unlock,
    /// In pawnpoints.
    pub cost: u32,
    /// The player has it already.
    pub owned: bool,
    /// It is not owned, and pawnpoints are all that it needs.
    pub offered: bool,
}

impl Collection {
    /// Every piece and Super, as at an open table.
    pub fn everything(rules: &Rules) -> Collection {
        let pieces: BTreeSet<_> =
            rules.spec().kinds.iter().map(|kind| kind.letter.clone()).collect();
        Collection { supers: pieces.clone(), pieces }
    }

    /// What a new account owns, with all that it has unlocked since.
    pub fn new(rules: &Rules, unlocked: impl IntoIterator<Item = Unlock>) -> Collection {
        let first = rules.spec().file.collection.iter().flat_map(|keys| &keys.starts_with);
        let mut owned = Collection { pieces: first.cloned().collect(), supers: BTreeSet::new() };
        for item in unlocked {
            if item.is_super { &mut owned.supers } else { &mut owned.pieces }.insert(item.letter);
        }
        owned
    }

    /// Whether the piece with this upper-case letter is owned.
    pub fn has_piece(&self, letter: &str) -> bool {
        self.pieces.contains(letter)
    }

    /// Whether both this piece and its Super are owned.
    pub fn has_super(&self, letter: &str) -> bool {
        self.has_piece(letter) && self.supers.contains(letter)
    }

    /// Each piece that can be owned, followed by its Super. None, if the game has no collection.
    pub fn wares(&self, rules: &Rules) -> Vec<Ware> {
        let spec = rules.spec();
        let Some((plan, keys)) = super::Plan::of(rules).zip(spec.file.collection.as_ref()) else {
            return Vec::new();
        };
        let of_kind = |kind: &Kind| {
            let item = |is_super| Unlock { letter: kind.letter.clone(), is_super };
            let (has_piece, has_super) =
                (self.has_piece(&kind.letter), self.has_super(&kind.letter));
            let times = u32::from(keys.piece_costs_price_times);
            let cost = price(kind) * times;
            let piece = Ware { item: item(false), cost, owned: has_piece, offered: !has_piece };
            let held = kind.charged().filter(|_| plan.file.supers.is_some());
            let its_super = held.map(|held| {
                let by_worth = held.price.map_or(cost, |price| u32::from(price) * times);
                let cost = keys.super_costs.map_or(by_worth, u32::from);
                Ware { item: item(true), cost, owned: has_super, offered: has_piece && !has_super }
            });
            std::iter::once(piece).chain(its_super)
        };
        plan.collectable(spec).flat_map(of_kind).collect()
    }

    /// The pawnpoints that unlocking takes out of `purse`, or nothing if it is owned already.
    pub fn cost(
        &self,
        rules: &Rules,
        item: &Unlock,
        purse: u64,
    ) -> Result<Option<u32>, DraftError> {
        let Some(ware) = self.wares(rules).into_iter().find(|ware| ware.item == *item) else {
            let what = if item.is_super { "Super" } else { "piece" };
            let letter = excerpt(&item.letter);
            return Err(DraftError(format!("There is no {what} `{letter}` to unlock.")));
        };
        let Ware { cost, owned, offered, .. } = ware;
        if owned {
            Ok(None)
        } else if !offered {
            Err(DraftError("Unlock the piece before its Super.".into()))
        } else if purse < cost.into() {
            Err(DraftError(format!("That costs {cost} pawnpoints, and you have {purse}.")))
        } else {
            Ok(Some(cost))
        }
    }
}

/// The prices of all that a side has captured in a game.
pub fn pawnpoints(game: &Game, side: Side) -> u32 {
    let spec = game.rules().spec();
    let lost = &game.view().lost[!side];
    lost.iter()
        .filter_map(|letter| spec.kind_of_letter(letter))
        .map(|k| price(&spec.kinds[k]))
        .sum()
}
