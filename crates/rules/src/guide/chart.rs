//! The power chart of a copying piece, read from the tables that the game is played by.

use super::{ChartMove, ChartState, PowerChart};
use crate::explain::names::a;
use crate::moves::Form;
use crate::tables::Tables;
use crate::tables::forms::Identity;
use crate::view::PowerView;
use crate::word::Word;

pub(super) fn all<W: Word>(tables: &Tables<W>) -> Vec<PowerChart> {
    let mut dormant: Vec<Form> = (tables.forms())
        .filter(|&form| tables.identity(form).power.is_none() && !tables.powers(form).is_empty())
        .collect();
    // One chart serves both sides.
    dormant.sort_by_key(|&form| tables.kind_of(form));
    dormant.dedup_by_key(|form| tables.kind_of(*form));
    dormant.into_iter().map(|form| chart(tables, form)).collect()
}

fn chart<W: Word>(tables: &Tables<W>, dormant: Form) -> PowerChart {
    let (spec, side) = (&tables.spec, tables.side_of(dormant));
    let active = tables.powers(dormant).iter().copied();
    let locked = active.clone().map(|form| tables.info(form).changed);
    let locked = locked.filter(|&form| tables.identity(form).locked);
    let states: Vec<Form> = [dormant].into_iter().chain(active).chain(locked).collect();

    let copied = &tables.kind(dormant).copies;
    let others = (spec.file.pieces.keys().filter_map(|letter| spec.kind_of_letter(letter)))
        .filter(|kind| !copied.contains(kind));
    let castling = spec.castling.as_ref().filter(|_| spec.royals[!side].is_some());
    let movers: Vec<(&str, Form)> = (copied.iter().copied().chain(others))
        .map(|kind| (spec.kinds[kind].name.as_str(), kind))
        .chain(castling.map(|rule| ("Castling", rule.rook)))
        .filter_map(|(label, kind)| Some((label, tables.form_of(Identity::plain(!side, kind))?)))
        .collect();

    let state = |&form: &Form| {
        let result = |&(label, mover): &(&str, Form)| {
            let next = tables.reactions[form.index()][mover.index()];
            let index = states.iter().position(|&state| state == next).unwrap_or_default();
            (index as u32, sentence(tables, form, next, label, mover))
        };
        let Identity { power, locked, .. } = tables.identity(form);
        let power = power.map(|kind| &spec.kinds[kind]);
        let name = power.map_or("Dormant", |kind| &kind.name);
        ChartState {
            label: if locked { format!("Locked {name}") } else { name.into() },
            power: PowerView { letter: power.map(|kind| kind.letter.clone()), locked },
            results: movers.iter().map(result).collect(),
        }
    };
    let column = |&(label, form): &(&str, Form)| ChartMove {
        label: label.into(),
        letter: tables.letter(form).into(),
    };
    PowerChart {
        letter: tables.letter(dormant).into(),
        side,
        moves: movers.iter().map(column).collect(),
        states: states.iter().map(state).collect(),
    }
}

fn sentence<W: Word>(
    tables: &Tables<W>,
    now: Form,
    next: Form,
    label: &str,
    mover: Form,
) -> String {
    let power = |form| tables.identity(form).power.map(|kind| a(&tables.spec.kinds[kind].name));
    let (moved, becomes) = (&tables.kind(mover).name, power(next).unwrap_or("dormant".into()));
    let castling = if label == moved {
        String::new()
    } else {
        format!("Castling counts as moving {}. ", a(moved))
    };
    castling
        + &if tables.identity(now).locked {
            format!("Its power is locked, so it stays {becomes}.")
        } else if !tables.kind(now).copies.contains(&tables.kind_of(mover)) {
            format!("It does not copy the {moved}, so it stays {becomes}.")
        } else if next == now {
            format!("It is {becomes} already, and stays one.")
        } else if power(now).is_none() {
            format!("It wakes up as {becomes}.")
        } else {
            format!("It turns into {becomes}.")
        }
}
