//! What a move does beyond its own squares: to hands, by explosions and flips, to the check count.

use super::{Position, Recent};
use crate::betza::Mode;
use crate::file::Flips;
use crate::grid::Square;
use crate::movegen::walk;
use crate::moves::{Form, Manner, Move};
use crate::tables::Tables;
use crate::word::Word;

const COMPASS: [(i8, i8); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

/// The squares that touch one, diagonally too.
pub(crate) fn around<W: Word>(tables: &Tables<W>, centre: Square) -> W {
    steps_from(tables, centre, &COMPASS)
}

/// The squares next to one on its rank and file.
pub(crate) fn beside<W: Word>(tables: &Tables<W>, centre: Square) -> W {
    steps_from(tables, centre, &COMPASS[..4])
}

fn steps_from<W: Word>(tables: &Tables<W>, centre: Square, steps: &[(i8, i8)]) -> W {
    let step = |&(files, ranks): &(i8, i8)| tables.spec.grid.offset(centre, files, ranks);
    steps.iter().filter_map(step).fold(W::ZERO, |set, square| set | W::bit(square))
}

impl<W: Word> Position<W> {
    /// Finishes [`Position::advance`], and returns any further squares that it changed.
    #[inline(never)]
    pub(super) fn aftermath(&self, tables: &Tables<W>, played: Move, next: &mut Self) -> W {
        let spec = &tables.spec;
        (next.spare, next.checks_left) = (self.spare, self.checks_left);
        next.recent = match (played.manner(), self.recent) {
            (Manner::Pass, Recent::Pass) => Recent::SecondPass,
            (Manner::Pass, _) => Recent::Pass,
            (Manner::Drop, _) if tables.kind(self.mover(played)).file.drop_mate_loses => {
                Recent::Drop
            }
            _ => Recent::Other,
        };
        if let Some(pocket) = played.dropped().and_then(|form| tables.pockets.of_form[form.index()])
        {
            next.adjust_pocket(tables, self.turn, pocket, -1);
        }
        let (victim, mut touched) = (self.victim(played), W::ZERO);
        if victim.is_some() {
            next.hand_over(tables, victim);
            if spec.file.explosions.is_some() {
                touched = next.explode(tables, played.to());
            }
        }
        if let Some(flips) = spec.file.flips.filter(|_| !played.is(Manner::Pass)) {
            touched = self.flipped_by(tables, flips, played, next);
            for square in touched.squares() {
                next.put(tables, square, tables.opposite(next.form_at(square)).unwrap_or_default());
            }
        }
        if spec.file.ends.checks.is_some() && next.in_check(tables) {
            next.checks_left[self.turn] = self.checks_left[self.turn].saturating_sub(1);
        }
        touched
    }

    /// Gives a piece that leaves the board to its owner's enemy, if this game does that.
    fn hand_over(&mut self, tables: &Tables<W>, lost: Form) {
        if tables.keeps_captures()
            && let Some(pocket) = tables.pockets.of_form[lost.index()]
        {
            self.adjust_pocket(tables, !tables.side_of(lost), pocket, 1);
        }
    }

    fn explode(&mut self, tables: &Tables<W>, centre: Square) -> W {
        let spared = self.pieces_of(tables, self.occupied(), tables.spec.spared);
        let blast = around(tables, centre) & self.occupied() & !spared | W::bit(centre);
        for square in blast.squares() {
            self.hand_over(tables, self.form_at(square));
            self.put(tables, square, Form::NONE);
        }
        blast
    }

    fn flipped_by(&self, tables: &Tables<W>, flips: Flips, played: Move, next: &Self) -> W {
        let (own, enemy) = (next.side(self.turn), next.side(!self.turn));
        let near = around(tables, played.to());
        match flips {
            Flips::Enclosed => enclosed(tables, played.to(), own, enemy),
            Flips::NeighboursWithSupport if played.is(Manner::Drop) && !(near & own).any() => {
                W::ZERO
            }
            Flips::Neighbours | Flips::NeighboursWithSupport => near & enemy,
        }
    }

    /// A drop, or a move by a pawn that has ways back, though not from where this one ends.
    #[inline(never)]
    pub(super) fn is_rare_progress(&self, tables: &Tables<W>, played: Move) -> bool {
        let (spec, form) = (&tables.spec, self.form_at(played.from()));
        if played.is(Manner::Drop) {
            return spec.ends.drop_is_progress;
        }
        let info = tables.info(form);
        let ordinary = info.strides.iter().copied().filter(|stride| !stride.first_only);
        let way_back = || walk::span::<W>(spec, info, ordinary, Mode::Quiet, played.to());
        spec.ends.pawn_move_is_progress
            && spec.ends.pawns.has(info.identity.kind)
            && !way_back().has(played.from())
    }
}

/// The enemy pieces in unbroken straight rows between a square and a piece of `own`.
pub(crate) fn enclosed<W: Word>(tables: &Tables<W>, from: Square, own: W, enemy: W) -> W {
    COMPASS.iter().fold(W::ZERO, |all, &(files, ranks)| {
        let next = |at: &Square| tables.spec.grid.offset(*at, files, ranks);
        let end = std::iter::successors(next(&from), next).find(|&at| !enemy.has(at));
        let end = end.filter(|&end| own.has(end));
        all | end.map_or(W::ZERO, |end| tables.geometry.between(from, end))
    })
}
