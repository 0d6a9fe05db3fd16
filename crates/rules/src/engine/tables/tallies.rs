//! The numbers that a position keeps beside its board, for an engine to weigh.

use super::Tables;
use crate::board::form::Form;
use crate::board::side::Side;
use crate::board::word::Word;
use crate::engine::position::Position;
use crate::engine::spec::Counter;

/// One of a side's numbers: how many it holds of a piece, or how many checks it has still to give.
#[derive(Clone, Copy, Debug)]
pub struct Tally {
    /// Whose number it is.
    pub side: Side,
    /// The piece, or `None` for the checks.
    pub form: Option<Form>,
    counter: Counter,
}

impl Tally {
    /// Its value in a position.
    #[inline(always)]
    pub fn of<W: Word>(&self, position: &Position<W>) -> u8 {
        position.count(self.counter)
    }
}

impl<W: Word> Tables<W> {
    /// Every tally that this game has.
    pub fn tallies(&self) -> Vec<Tally> {
        let mut tallies = Vec::new();
        for side in Side::BOTH {
            for pocket in &self.spec.reserve.pockets {
                if let (Some(counts), Some(&(form, _))) =
                    (pocket.counts, pocket.entries[side].first())
                {
                    tallies.push(Tally { side, form: Some(form), counter: counts[side] });
                }
            }
            let checks = self.spec.countdown;
            tallies.extend(checks.map(|counts| Tally { side, form: None, counter: counts[side] }));
        }
        tallies
    }
}
