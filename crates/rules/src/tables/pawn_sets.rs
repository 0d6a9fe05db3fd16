//! Masks that let all pawns of one kind move in a few shifts.

use super::forms::FormInfo;
use crate::betza::{Stride, Way};
use crate::grid::Square;
use crate::spec::Spec;
use crate::word::Word;

/// Set 0 is for the pawn of chess, which has shorter code; the others take any forward steps.
pub(crate) const SETS: usize = 3;

/// Arrays are by slant: left, straight, right. Masks hold the squares that may be landed on.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PawnSet<W> {
    pub steps: [W; 3],
    pub captures: [W; 3],
    /// Over one empty square.
    pub far_captures: [W; 3],
    pub double_steps: [W; 3],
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
        && !form.identity.has_super
        && !gives_power
        && kind.file.confined_to.is_none()
        && form.strides.iter().all(is_step)
}

/// The set of each form, while sets last.
pub(super) fn assign(spec: &Spec, forms: &[FormInfo]) -> Vec<Option<usize>> {
    let mut taken = [[false; SETS]; 2];
    let mut place = |form: &FormInfo| {
        let first = if spec.kinds[form.identity.kind].gait.is("fmWfcF") { 0 } else { 1 };
        let taken = &mut taken[form.identity.side];
        let set = (first..SETS).find(|&set| !taken[set] && fits(spec, form))?;
        taken[set] = true;
        Some(set)
    };
    std::iter::once(None).chain(forms[1..].iter().map(&mut place)).collect()
}

impl<W: Word> PawnSet<W> {
    pub(super) fn new(spec: &Spec, form: &FormInfo) -> Self {
        let (side, kind) = (form.identity.side, &spec.kinds[form.identity.kind]);
        let mut set = PawnSet::default();
        for from in spec.grid.squares() {
            for stride in &form.strides {
                let slant = (stride.right + 1) as usize;
                let (files, ranks) = stride.vector(side);
                let land = |times: i8, allowed: bool| -> W {
                    let to: Option<Square> = spec.grid.offset(from, files * times, ranks * times);
                    to.filter(|_| allowed).map_or(W::ZERO, W::bit)
                };
                let steps_twice = kind.double_step[side] & from.bit() != 0
                    && kind.double_step_slants().any(|right| right == stride.right);
                let (step, capture) = (land(1, stride.moves), land(1, stride.captures));
                let (double_step, far_capture) = (land(2, steps_twice), land(2, stride.range == 2));
                set.steps[slant] |= step;
                set.captures[slant] |= capture;
                set.double_steps[slant] |= double_step;
                set.far_captures[slant] |= far_capture;
                if (step | capture | double_step | far_capture).widen() & kind.promotion_zone[side]
                    != 0
                {
                    set.near_promotion |= W::bit(from);
                }
            }
        }
        set
    }
}
