//! Finishing a won game: the last enemy pieces are driven to the edge and closed in on.

use khagan_rules::engine::{Position, Tables, Word};

use super::geometry::{distance, off_centre};

/// The hunt begins at this lead, and is in full cry at twice as much.
const LEAD: i32 = 200;

/// What to add to `value`. Both are for the side to move.
#[inline(always)]
pub(super) fn bonus<W: Word>(tables: &Tables<W>, position: &Position<W>, value: i32) -> i32 {
    let hunted = if value > 0 { !position.turn() } else { position.turn() };
    let more_than_two = position.side(hunted).without_first().several();
    if more_than_two || value.abs() <= LEAD {
        return 0;
    }
    value.signum() * closeness(tables, position, hunted) * (value.abs() - LEAD).min(LEAD) / LEAD
}

/// Never negative, so that the capture which starts the hunt is not put off.
fn closeness<W: Word>(
    tables: &Tables<W>,
    position: &Position<W>,
    hunted: khagan_rules::Side,
) -> i32 {
    let quarry = position.side(hunted);
    let Some(target) = position.royal(hunted).or_else(|| quarry.squares().next()) else { return 0 };
    let span = i32::from(tables.files() + tables.ranks());
    let hunters = position.side(!hunted).squares().map(|square| match position.form_at(square) {
        form if tables.is_royal(form) => 14 * (span - distance::<W>(square, target)),
        form if tables.is_pawn_like(form) => 0,
        _ => 3 * (span - distance::<W>(square, target)),
    });
    24 * off_centre(tables, target) + hunters.sum::<i32>() + if quarry.several() { 0 } else { 150 }
}
