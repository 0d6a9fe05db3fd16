//! Masks that let all pawns move in a few shifts.

use super::forms::FormInfo;
use crate::betza::{Mode, Stride, Way};
use crate::grid::Square;
use crate::movegen::walk;
use crate::spec::Spec;
use crate::word::Word;

/// Set 0 is for the pawn of chess, which has shorter code; the others take any forward steps.
pub(crate) const SETS: usize = 3;

pub(crate) const STEP: usize = 0;
pub(crate) const DOUBLE_STEP: usize = 1;
pub(crate) const CAPTURE: usize = 2;
/// Over one empty square.
pub(crate) const FAR_CAPTURE: usize = 3;

/// For each slant (left, ahead, right) and each kind of move above, where it can be made from.
pub(crate) type Origins<W> = [[W; 4]; 3];

#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(32))]
pub(crate) struct PawnSet<W> {
    pub origins: Origins<W>,
    /// Where a pawn could promote next move, and so is generated singly.
    pub near_promotion: W,
}

fn fits(spec: &Spec, form: &FormInfo) -> bool {
    let kind = &spec.kinds[form.identity.kind];
    let is_step = |stride: &Stride| {
        let short = stride.range == 1 || stride.range == 2 && !stride.moves;
        stride.forward == 1
            && stride.is_unit()
            && short
            && stride.way == Way::Open
            && !stride.first_only
    };
    let gives_power = spec.kinds.iter().any(|copier| copier.copies.contains(&form.identity.kind));
    kind.pawn
        && !gives_power
        && kind.file.confined_to.is_none()
        && form.strides.iter().all(is_step)
        && form.super_strides.iter().all(|stride| stride.range == 1)
}

/// The set of each form, while sets last. The forms of one kind share a set.
pub(super) fn assign(spec: &Spec, forms: &[FormInfo]) -> Vec<Option<usize>> {
    let mut owners = [[None; SETS]; 2];
    let place = |form: &FormInfo| {
        let (kind, owners) = (form.identity.kind, &mut owners[form.identity.side]);
        let first = if spec.kinds[kind].gait.is("fmWfcF") { 0 } else { 1 };
        let open = |&set: &usize| owners[set].is_none_or(|owner| owner == kind);
        let set = (first..SETS).find(open).filter(|_| fits(spec, form))?;
        owners[set] = Some(kind);
        Some(set)
    };
    std::iter::once(None).chain(forms[1..].iter().map(place)).collect()
}

impl<W: Word> PawnSet<W> {
    pub(super) fn add(&mut self, spec: &Spec, form: &FormInfo, from: Square) {
        let (side, kind) = (form.identity.side, &spec.kinds[form.identity.kind]);
        for stride in &form.strides {
            let (files, ranks) = stride.vector(side);
            let fits = |times: i8| spec.grid.offset(from, files * times, ranks * times).is_some();
            let steps_twice = kind.double_step[side] & from.bit() != 0
                && kind.double_step_slants().any(|right| right == stride.right);
            for (sort, possible) in [
                (STEP, stride.moves && fits(1)),
                (DOUBLE_STEP, steps_twice && fits(2)),
                (CAPTURE, stride.captures && fits(1)),
                (FAR_CAPTURE, stride.range == 2 && fits(2)),
            ] {
                if possible {
                    self.origins[(stride.right + 1) as usize][sort] |= W::bit(from);
                }
            }
        }
        let reach =
            |mode| walk::reach(spec, form, form.all_strides().copied(), mode, from, W::ZERO);
        let landings = reach(Mode::Quiet)
            | reach(Mode::Capture)
            | walk::double_steps(spec, form, from, W::ZERO);
        if landings.widen() & kind.promotion_zone[side] != 0 {
            self.near_promotion |= W::bit(from);
        }
    }
}
