//! Checks `[hands]`.

use super::pieces::{Letters, regions};
use super::{Kind, KindId, KindSet};
use crate::Side;
use crate::file::{self, Description, Fault, fault, region};
use crate::grid::{Grid, Region};

#[derive(Clone, Debug)]
pub(crate) struct Hands {
    pub file: file::Hands,
    pub demote_to: Option<KindId>,
    pub endless: KindSet,
    pub fill_first: Region,
    /// The kinds that can be held, in the order of the file.
    pub held: Vec<KindId>,
    /// By kind: where each side may drop it.
    pub regions: Vec<[Region; 2]>,
}

/// The kind that a "+" form came from, or the other way round.
pub(crate) fn other_face(kinds: &[Kind], kind: KindId) -> Option<KindId> {
    let letter = &kinds[kind].letter;
    let other = letter.strip_prefix('+').map_or_else(|| format!("+{letter}"), String::from);
    kinds.iter().position(|kind| kind.letter == other)
}

pub(super) fn check(
    file: &Description,
    grid: Grid,
    letters: &Letters,
    kinds: &[Kind],
) -> Result<Option<Hands>, Fault> {
    let Some(written) = &file.hands else { return refuse_drop_keys(kinds).map(|()| None) };
    let has_state =
        |kind: &Kind| !kind.copies.is_empty() || kind.super_gait.is_some() || kind.duels;
    if kinds.iter().any(has_state) {
        return Err(fault("hands", "cannot be combined with a copying piece, a Super or a duel"));
    }
    if written.keep_captures && kinds.iter().any(|kind| kind.file.side.is_some()) {
        return Err(fault("hands.keep-captures", "needs every piece to exist for both sides"));
    }
    let can_be_held = |&kind: &KindId| {
        let is_form = kinds[kind].is_special_form() && other_face(kinds, kind).is_some();
        kinds[kind].royal.is_none() && !is_form
    };
    let find = |key, letter: &String| match letters.find(key, letter)? {
        kind if can_be_held(&kind) => Ok(kind),
        _ => Err(fault(key, "expected a piece that is neither royal nor a \"+\" form")),
    };
    let anywhere = regions(grid, "hands.drop-on", written.drop_on.as_ref())?;
    let own_region = |kind: &Kind| {
        let own =
            regions(grid, &format!("pieces.{}.drop-on", kind.letter), kind.file.drop_on.as_ref())?;
        let wanted = own.or(anywhere).unwrap_or([grid.all(); 2]);
        Ok(Side::BOTH.map(|side| wanted[side] & kind.allowed[side]))
    };
    let fill_first = written.fill_first.as_ref().map_or(Ok(0), |text| region::parse(grid, text));
    let in_order = file.pieces.keys().filter_map(|letter| letters.find("", letter).ok());
    Ok(Some(Hands {
        demote_to: written.demote_to.as_ref().map(|it| find("hands.demote-to", it)).transpose()?,
        endless: written
            .endless
            .iter()
            .map(|it| find("hands.endless", it))
            .collect::<Result<_, _>>()?,
        fill_first: fill_first.map_err(|problem| fault("hands.fill-first", problem))?,
        held: in_order.filter(can_be_held).collect(),
        regions: kinds.iter().map(own_region).collect::<Result<_, Fault>>()?,
        file: written.clone(),
    }))
}

fn refuse_drop_keys(kinds: &[Kind]) -> Result<(), Fault> {
    for kind in kinds {
        let keys = [
            ("drop-on", kind.file.drop_on.is_some()),
            ("most-per-file", kind.file.most_per_file.is_some()),
            ("drop-mate-loses", kind.file.drop_mate_loses),
        ];
        if let Some((key, _)) = keys.iter().find(|(_, used)| *used) {
            let message = "is about drops, so the game needs a `[hands]` table";
            return Err(fault(format!("pieces.{}.{key}", kind.letter), message));
        }
    }
    Ok(())
}
