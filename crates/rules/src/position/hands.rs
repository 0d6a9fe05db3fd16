//! The pieces that each side holds.

use super::Position;
use crate::Side;
use crate::moves::Form;
use crate::tables::Tables;
use crate::word::Word;

impl<W: Word> Position<W> {
    pub(crate) fn in_pocket(&self, tables: &Tables<W>, side: Side, pocket: usize) -> u32 {
        let counts = self.spare[side].widen() as u64;
        (counts >> (pocket as u32 * tables.pockets.bits)) as u32 & tables.pockets.capacity()
    }

    /// A FEN is refused if a count could ever overflow. An endless supply is not counted.
    pub(crate) fn adjust_pocket(&mut self, tables: &Tables<W>, side: Side, pocket: usize, by: i64) {
        if !tables.pockets.all[pocket].endless {
            let change = by << (pocket as u32 * tables.pockets.bits);
            let counts = (self.spare[side].widen() as u64).wrapping_add_signed(change);
            self.spare[side] = W::narrow(counts.into());
        }
    }

    /// Each kind of piece that a side holds, with how many. An endless supply is left out.
    pub fn held(&self, tables: &Tables<W>, side: Side) -> impl Iterator<Item = (Form, u32)> {
        tables.pockets.all.iter().enumerate().filter_map(move |(at, pocket)| {
            let count = self.in_pocket(tables, side, at);
            pocket.drops[side].first().filter(|_| count > 0).map(|&(form, _)| (form, count))
        })
    }
}
