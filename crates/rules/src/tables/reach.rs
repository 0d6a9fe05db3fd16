//! Where each form gets from each square of an empty board.

use super::forms::FormInfo;
use super::lanes::{self, LEAP};
use crate::betza::{Mode, Stride};
use crate::file::{Fault, fault};
use crate::grid::Square;
use crate::movegen::walk;
use crate::spec::Spec;
use crate::word::Word;

/// Arrays are by [`Mode`]. One cache line on a small board.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(crate) struct Reach<W> {
    pub leaps: [W; 2],
    /// Squares that it gets to if the line is open, less those that it also leaps to.
    pub slides: [W; 2],
    /// Squares on which arriving spends its Super or locks its power.
    pub changes: [W; 2],
    pub double_steps: W,
    /// Every square that it could capture on, with any pieces in between.
    pub span: W,
}

impl<W: Word> Reach<W> {
    pub(super) fn new(spec: &Spec, form: &FormInfo, from: Square) -> Result<Self, Fault> {
        let (side, kind) = (form.identity.side, &spec.kinds[form.identity.kind]);
        let double_steps = walk::double_steps(spec, form, from, W::ZERO);
        let mut reach = Reach { double_steps, ..Reach::default() };
        for mode in Mode::BOTH {
            let span = |strides: &[Stride], wanted: &dyn Fn(&Stride) -> bool| {
                walk::span::<W>(spec, form, strides.iter().copied().filter(wanted), mode, from)
            };
            let leaps = |stride: &Stride| lanes::of_stride(stride) == LEAP;
            let (ordinary, once) =
                (span(&form.strides, &|_| true), span(&form.super_strides, &|_| true));
            let doubles = if mode == Mode::Quiet { reach.double_steps } else { W::ZERO };
            if (once & (ordinary | doubles)).any() {
                let message =
                    "shares a square with an ordinary move: a move could not say which it is";
                return Err(fault(format!("pieces.{}.super.moves", kind.letter), message));
            }
            let locks = form.identity.power.is_some() && !form.identity.locked;
            let at = mode as usize;
            reach.leaps[at] = span(&form.strides, &leaps) | span(&form.super_strides, &leaps);
            reach.slides[at] = (ordinary | once) & !reach.leaps[at];
            reach.changes[at] = if locks { W::narrow(kind.locks_on[side]) } else { once };
            if mode == Mode::Capture {
                reach.span = ordinary | once;
            }
        }
        Ok(reach)
    }
}
