//! The squares that pieces control, in the shape that an evaluator wants.

use super::Position;
use crate::board::cpu::{Level, Portable};
use crate::board::form::Form;
use crate::board::geometry::Slide;
use crate::board::grid::Square;
use crate::board::side::Side;
use crate::board::word::Word;
use crate::engine::movegen::attacks::whole_reach;
use crate::engine::tables::Tables;
use crate::engine::tables::lanes::PAWNS;
use crate::engine::tables::pawn_sets::{CAPTURE, FAR_CAPTURE, STEP};

/// Where some pieces get, whatever stands there. Pins, double steps and placed walls are left aside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Control<W> {
    /// The squares that they could move to if those were empty.
    pub steps: W,
    /// The squares that they attack.
    pub attacks: W,
}

impl<W: Word> Position<W> {
    /// A board with these pieces and no other state, to be judged and not played on.
    #[inline(always)]
    pub fn sketch(
        tables: &Tables<W>,
        turn: Side,
        pieces: impl IntoIterator<Item = (Square, Form)>,
    ) -> Self {
        let mut position = Position::empty(turn);
        for (at, form) in pieces {
            position.put(tables, at, form);
        }
        position
    }

    /// What the piece on a square controls. It is quick when inlined into [`Level::run`].
    #[inline(always)]
    pub fn control(&self, tables: &Tables<W>, cpu: Level, from: Square) -> Control<W> {
        let (form, blocked) = (self.form_at(from), self.occupied() | tables.walls);
        let [steps, attacks] = match cpu {
            #[cfg(target_arch = "x86_64")]
            Level::Pext(cpu) if W::SQUARES == 64 => whole_reach(cpu, tables, form, from, blocked),
            _ => whole_reach(Portable, tables, form, from, blocked),
        };
        Control { steps, attacks }
    }

    /// What a side's [`Position::pawns`] control, and the squares that two of them attack.
    #[inline(always)]
    pub fn pawn_control(&self, tables: &Tables<W>, side: Side) -> (Control<W>, W) {
        let (mut control, mut twice) = (Control::<W>::default(), W::ZERO);
        for (index, set) in tables.pawn_sets[side].iter().enumerate() {
            let pawns = self.lanes[PAWNS + index] & self.side(side);
            if !pawns.any() {
                continue;
            }
            for (slant, origins) in set.origins.iter().enumerate() {
                let bits = (W::FILES - 1 + slant) as u32;
                let step = |set: W| if side == Side::White { set << bits } else { set >> bits };
                let mut attacks = step(pawns & origins[CAPTURE]);
                // The first set is that of chess's pawn.
                if index > 0 {
                    attacks |= step(step(pawns & origins[FAR_CAPTURE]) & !self.occupied());
                }
                twice |= control.attacks & attacks;
                control.attacks |= attacks;
                control.steps |= step(pawns & origins[STEP]);
            }
        }
        (control, twice)
    }

    /// The squares that a queen would attack from a square.
    #[inline(always)]
    pub fn open_lines(&self, tables: &Tables<W>, cpu: Level, from: Square) -> W {
        let (geometry, blocked) = (tables.geometry, self.occupied() | tables.walls);
        tables.open_squares
            & match cpu {
                #[cfg(target_arch = "x86_64")]
                Level::Pext(cpu) => {
                    geometry.slide(cpu, Slide::Straight, from, blocked)
                        | geometry.slide(cpu, Slide::Diagonal, from, blocked)
                }
                _ => geometry.sight(from, blocked),
            }
    }
}
