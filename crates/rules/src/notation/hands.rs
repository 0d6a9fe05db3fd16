//! A FEN's pieces in hand, `[QPp]`, and its checks still to give, `3+3`.

use super::{excerpt, placement};
use crate::Side;
use crate::position::Position;
use crate::tables::Tables;
use crate::word::Word;

/// The board and the hands. These may also follow the last rank after one more `/`.
pub(super) fn split<'a, W: Word>(tables: &Tables<W>, field: &'a str) -> (&'a str, &'a str) {
    let extra_rank = tables.has_hands && field.matches('/').count() == usize::from(tables.ranks());
    match field.rsplit_once('/') {
        Some(parts) if extra_rank => parts,
        _ => placement::split_hands(field),
    }
}

pub(super) fn read<W: Word>(
    tables: &Tables<W>,
    position: &mut Position<W>,
    text: &str,
) -> Result<(), String> {
    let pockets = &tables.pockets;
    let too_many = |pocket: usize| {
        let name = &tables.spec.kinds[pockets.all[pocket].kind].name;
        format!(
            "too many pieces could be held as a {name}: expected at most {}",
            pockets.capacity()
        )
    };
    for letter in text.chars().filter(|&letter| letter != '-') {
        let written = excerpt(letter.encode_utf8(&mut [0; 4]));
        let (side, kind) = placement::identify(&tables.spec.kinds, &written)?;
        let pocket = pockets.all.iter().position(|pocket| pocket.kind == kind);
        let pocket = pocket.ok_or(format!("`{written}` cannot be held in hand in this game"))?;
        if position.in_pocket(tables, side, pocket) == pockets.capacity() {
            return Err(too_many(pocket));
        }
        position.adjust_pocket(tables, side, pocket, 1);
    }
    let on_board = position.occupied().squares().map(|square| (position.form_at(square), 1));
    let held = Side::BOTH.iter().flat_map(|&side| position.held(tables, side));
    let pieces: Vec<_> = on_board.chain(held).filter(|_| tables.keeps_captures()).collect();
    let overflows = |&pocket: &usize| {
        let bound = pieces.iter().filter(|&&(form, _)| tables.may_reach_pocket(form, pocket));
        !pockets.all[pocket].endless
            && bound.map(|(_, count)| count).sum::<u32>() > pockets.capacity()
    };
    (0..pockets.all.len()).find(overflows).map_or(Ok(()), |pocket| Err(too_many(pocket)))
}

pub(super) fn write<W: Word>(tables: &Tables<W>, position: &Position<W>) -> String {
    if tables.pockets.all.iter().all(|pocket| pocket.endless) {
        return String::new();
    }
    let held = Side::BOTH.iter().flat_map(|&side| position.held(tables, side));
    let letters = held.map(|(form, count)| tables.label(form).repeat(count as usize));
    format!("[{}]", letters.collect::<String>())
}

/// Without the field, each side has all of its checks still to give.
pub(super) fn read_checks<W: Word>(
    tables: &Tables<W>,
    field: Option<&str>,
) -> Result<[u8; 2], String> {
    let Some(text) = field else {
        return Ok([tables.spec.file.ends.checks.unwrap_or_default(); 2]);
    };
    let counts = text
        .split_once('+')
        .and_then(|(white, black)| Some([white.parse().ok()?, black.parse().ok()?]));
    counts.ok_or_else(|| {
        format!("found `{}`: expected White's and Black's, such as `3+3`", excerpt(text))
    })
}

/// With the space that follows it.
pub(super) fn write_checks<W: Word>(tables: &Tables<W>, position: &Position<W>) -> String {
    let [white, black] = position.checks_left;
    tables.spec.file.ends.checks.map_or(String::new(), |_| format!("{white}+{black} "))
}
