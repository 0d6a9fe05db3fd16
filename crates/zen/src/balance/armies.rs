//! Where each game's armies come from in a game with a draft, and what they held.

use std::collections::BTreeMap;

use fastrand::Rng;
use khagan_rules::draft::{Collection, Draft};
use khagan_rules::view::{GameInfo, PieceView};
use khagan_rules::{Game, Side, Variant};
use serde::Serialize;

use crate::draft::{self, Style};

/// The kind of table that a game with a draft is tried at.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Armies {
    /// An open table, at which Zen drafts its best for both sides.
    #[default]
    Drafted,
    /// An open table with both default armies, and Supers that Zen gives out.
    Default,
    /// A collection table of this game, at which Zen drafts its best for two new accounts.
    NewAccounts(Variant),
}

/// A kind of piece in one side's armies.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Fielded {
    /// Whose armies they were.
    pub side: Side,
    /// What the game calls the piece.
    pub name: String,
    /// How many an army had on average.
    pub pieces: f64,
    /// How many of those held a Super.
    pub supers: f64,
}

impl Armies {
    pub(super) fn start(&self, usual: &Game, limit: Option<u16>, rng: &mut Rng) -> Option<Game> {
        let open = Draft::new(usual.rules(), limit).ok()?;
        match self {
            Armies::Drafted => draft::drafted(open, Style::Best, rng),
            Armies::Default => draft::drafted(open, Style::Default, rng),
            Armies::NewAccounts(variant) => {
                let table = open.owning(Side::BOTH.map(|_| Collection::new(usual.rules(), [])));
                let rules = variant.rules(&table.options()).ok()?;
                Game::from_fen(&rules, &draft::drafted(table, Style::Best, rng)?.fen()).ok()
            }
        }
    }
}

/// The average army of each side, in the order of the game's pieces.
pub(super) fn fielded(info: &GameInfo, starts: &[&[PieceView]]) -> Vec<Fielded> {
    let mut counts = BTreeMap::<_, [u32; 2]>::new();
    for piece in starts.iter().copied().flatten() {
        let count = counts.entry((piece.side as usize, &piece.letter)).or_default();
        *count = [count[0] + 1, count[1] + u32::from(piece.has_super)];
    }
    let kinds =
        Side::BOTH.into_iter().flat_map(|side| info.pieces.iter().map(move |it| (side, it)));
    kinds
        .filter_map(|(side, kind)| {
            let [pieces, supers] = (counts.get(&(side as usize, &kind.letter))?)
                .map(|count| f64::from(count) / starts.len() as f64);
            Some(Fielded { side, name: kind.name.clone(), pieces, supers })
        })
        .collect()
}
