//! Follows a piece's strides square by square.

use crate::betza::{Mode, Stride, Way};
use crate::grid::{Grid, Square};
use crate::spec::Spec;
use crate::tables::forms::FormInfo;
use crate::word::Word;

/// The squares that `strides` lead to, whatever stands on them.
pub(crate) fn reach<W: Word>(
    spec: &Spec,
    form: &FormInfo,
    strides: impl Iterator<Item = Stride>,
    mode: Mode,
    from: Square,
    occupied: W,
) -> W {
    follow_all(spec, form, strides, mode, from, occupied | W::narrow(spec.walls))
}

/// Whether a piece could capture on `target`. Only the strides that point there are followed.
pub(crate) fn strikes<W: Word>(
    spec: &Spec,
    form: &FormInfo,
    from: Square,
    target: Square,
    occupied: W,
) -> bool {
    let across = i32::from(spec.grid.file(target)) - i32::from(spec.grid.file(from));
    let along = i32::from(spec.grid.rank(target)) - i32::from(spec.grid.rank(from));
    let aimed = form.all_strides().copied().filter(|stride| {
        let (files, ranks) = stride.vector(form.identity.side);
        i32::from(files) * along == i32::from(ranks) * across
    });
    reach(spec, form, aimed, Mode::Capture, from, occupied).has(target)
}

/// The squares that `strides` could lead to with the right pieces in between.
pub(crate) fn span<W: Word>(
    spec: &Spec,
    form: &FormInfo,
    strides: impl Iterator<Item = Stride>,
    mode: Mode,
    from: Square,
) -> W {
    let unhindered = strides.map(|stride| Stride { way: Way::Open, ..stride });
    follow_all(spec, form, unhindered, mode, from, W::ZERO)
}

fn follow_all<W: Word>(
    spec: &Spec,
    form: &FormInfo,
    strides: impl Iterator<Item = Stride>,
    mode: Mode,
    from: Square,
    occupied: W,
) -> W {
    let (side, kind) = (form.identity.side, &spec.kinds[form.identity.kind]);
    let first_move = kind.first_move_from[side] & from.bit() != 0;
    let reached = strides
        .filter(|stride| stride.allows(mode) && (first_move || !stride.first_only))
        .fold(W::ZERO, |reached, stride| {
            reached | follow(spec.grid, stride, stride.vector(side), from, occupied)
        });
    reached & W::narrow(kind.allowed[side])
}

fn follow<W: Word>(
    grid: Grid,
    stride: Stride,
    (files, ranks): (i8, i8),
    from: Square,
    occupied: W,
) -> W {
    let next = |at: &Square| grid.offset(*at, files, ranks);
    let mut line = std::iter::successors(next(&from), next).take(stride.range.into());
    match stride.way {
        Way::Open => up_to_first_piece(line, occupied),
        Way::Lame if (legs::<W>(grid, from, files, ranks) & occupied).any() => W::ZERO,
        Way::Lame => up_to_first_piece(line, occupied),
        Way::Hop | Way::ShortHop => {
            line.find(|&hurdle| occupied.has(hurdle));
            let landings = if stride.way == Way::Hop { usize::MAX } else { 1 };
            up_to_first_piece(line.take(landings), occupied)
        }
    }
}

fn up_to_first_piece<W: Word>(line: impl Iterator<Item = Square>, occupied: W) -> W {
    let mut reached = W::ZERO;
    for square in line {
        reached |= W::bit(square);
        if occupied.has(square) {
            break;
        }
    }
    reached
}

/// The squares that a lame leap passes: along its longer side first, then diagonally.
pub(crate) fn legs<W: Word>(grid: Grid, from: Square, mut files: i8, mut ranks: i8) -> W {
    let (mut at, mut passed) = (from, W::ZERO);
    while files.abs().max(ranks.abs()) > 1 {
        let across = if files.abs() >= ranks.abs() { files.signum() } else { 0 };
        let along = if ranks.abs() >= files.abs() { ranks.signum() } else { 0 };
        let Some(next) = grid.offset(at, across, along) else { break };
        (at, files, ranks) = (next, files - across, ranks - along);
        passed |= W::bit(at);
    }
    passed
}

/// Where a pawn lands by going two empty squares in one line.
pub(crate) fn double_steps<W: Word>(spec: &Spec, form: &FormInfo, from: Square, occupied: W) -> W {
    let (side, kind) = (form.identity.side, &spec.kinds[form.identity.kind]);
    if kind.double_step[side] & from.bit() == 0 {
        return W::ZERO;
    }
    let (forward, occupied) = ([1, -1][side], occupied | W::narrow(spec.walls));
    let step = |at, right: i8| {
        spec.grid.offset(at, right * forward, forward).filter(|&to| !occupied.has(to))
    };
    let landings = kind.double_step_slants().filter_map(|right| step(step(from, right)?, right));
    landings.fold(W::ZERO, |set, to| set | W::bit(to)) & W::narrow(kind.allowed[side])
}
