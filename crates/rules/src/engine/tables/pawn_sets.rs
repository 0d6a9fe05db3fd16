//! Masks that let all pawns move in a few shifts.

use super::reach;
use crate::board::betza::{Mode, Step, Way};
use crate::board::grid::Square;
use crate::board::word::Word;
use crate::engine::movegen::walk;
use crate::engine::spec::{FormInfo, Spec};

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
    /// Where a pawn could promote or reach a dead end next move, and so is generated singly.
    pub near_promotion: W,
}

fn fits(spec: &Spec, form: &FormInfo) -> bool {
    let kind = &spec.kinds[form.identity.kind];
    let is_step = |step: &Step| {
        let short = step.range == 1 || step.range == 2 && !step.moves;
        let is_free = !(step.first_only || step.on_lines || step.wraps);
        step.forward == 1 && step.is_unit() && short && step.way == Way::Open && is_free
    };
    let mut reactions = spec.kinds.iter().flat_map(|kind| &kind.states[0].reactions);
    kind.pawn
        && !reactions.any(|reaction| reaction.to == form.identity.kind)
        && kind.file.confined_to.is_none()
        && form.steps.iter().all(is_step)
        && form.once_steps.iter().all(|step| step.range == 1 && step.is_simple())
        && !reach::overlaps(spec, form)
}

/// The set of each form, while sets last. The forms of one kind share a set. Stored nets take the
/// forms that have one for pawns, so which those are must not change.
pub(super) fn assign(spec: &Spec) -> Vec<Option<usize>> {
    let mut owners = [[None; SETS]; 2];
    let place = |form: &FormInfo| {
        let (kind, owners) = (form.identity.kind, &mut owners[form.identity.side]);
        let first = if spec.kinds[kind].movement.is("fmWfcF") { 0 } else { 1 };
        let open = |&set: &usize| owners[set].is_none_or(|owner| owner == kind);
        let set = (first..SETS).find(open).filter(|_| fits(spec, form))?;
        owners[set] = Some(kind);
        Some(set)
    };
    std::iter::once(None).chain(spec.forms[1..].iter().map(place)).collect()
}

impl<W: Word> PawnSet<W> {
    pub(super) fn add(&mut self, spec: &Spec, form: &FormInfo, from: Square) {
        let (side, kind) = (form.identity.side, &spec.kinds[form.identity.kind]);
        for step in &form.steps {
            let (files, ranks) = step.vector(side);
            let fits = |times: i8| spec.grid.offset(from, files * times, ranks * times).is_some();
            let steps_twice = kind.double_step[side] & from.bit() != 0
                && kind.double_step_slants().any(|right| right == step.right);
            for (sort, possible) in [
                (STEP, step.moves && fits(1)),
                (DOUBLE_STEP, steps_twice && fits(2)),
                (CAPTURE, step.captures && fits(1)),
                (FAR_CAPTURE, step.range == 2 && fits(2)),
            ] {
                if possible {
                    self.origins[(step.right + 1) as usize][sort] |= W::bit(from);
                }
            }
        }
        let reach = |mode| walk::reach(spec, form, form.all_steps(), mode, from, W::ZERO);
        let landings = reach(Mode::Quiet)
            | reach(Mode::Capture)
            | walk::double_steps(spec, form, from, W::ZERO);
        let left = if kind.promotion.also_leaving { from.bit() } else { 0 };
        if (landings.widen() | left) & kind.promotion.zone[side]
            | landings.widen() & kind.dead_ends[side]
            != 0
        {
            self.near_promotion |= W::bit(from);
        }
    }
}
