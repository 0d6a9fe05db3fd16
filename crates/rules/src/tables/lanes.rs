//! A position's bitboards. They sort pieces by how they move, not by what they are, so the
//! generator's work does not grow with the number of kinds.

use super::forms::FormInfo;
use super::pawn_sets::SETS;
use crate::betza::Stride;
use crate::spec::Spec;

// Lanes 0 and 1 are White's and Black's pieces.
pub(crate) const STRAIGHT: usize = 2;
pub(crate) const DIAGONAL: usize = 3;
pub(crate) const LEAP: usize = 4;
/// The first of the lanes whose pieces move as sets.
pub(crate) const PAWNS: usize = 5;
/// Pawns and promoting pieces that fit no set, and those in a set that hold a Super.
pub(crate) const SINGLE: usize = PAWNS + SETS;
pub(crate) const ROYAL: usize = 9;
/// Pieces that swap, and copiers that are not locked.
pub(crate) const MARKED: usize = 10;
/// Kings and rooks that may still castle. No form belongs to it, so any move clears its squares.
pub(crate) const UNMOVED: usize = 11;
pub(crate) const LANES: usize = 12;

/// The lane that generates a stride.
pub(super) fn of_stride(stride: &Stride) -> usize {
    match (stride.range, stride.right * stride.forward) {
        (1, _) => LEAP,
        (_, 0) => STRAIGHT,
        _ => DIAGONAL,
    }
}

/// The lanes that a form belongs to, given the pawn set that it is in.
pub(super) fn of_form(spec: &Spec, form: &FormInfo, set: Option<usize>) -> [bool; LANES] {
    let kind = &spec.kinds[form.identity.kind];
    let mut lanes = [false; LANES];
    lanes[form.identity.side as usize] = true;
    match set {
        Some(set) => {
            lanes[PAWNS + set] = true;
            (lanes[LEAP], lanes[SINGLE]) = (form.identity.has_super, form.identity.has_super);
        }
        None => {
            form.all_strides().for_each(|stride| lanes[of_stride(stride)] = true);
            lanes[SINGLE] = kind.pawn || !form.promotions.is_empty();
        }
    }
    lanes[ROYAL] = kind.royal.is_some();
    lanes[MARKED] = !form.powers.is_empty()
        || spec.swap.is_some_and(|swap| swap.kinds.contains(&form.identity.kind));
    lanes
}
