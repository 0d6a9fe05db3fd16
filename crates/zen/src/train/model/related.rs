//! The weights of the relations, as they learn.

use crate::net::VIEW;
use crate::train::optimiser::{Block, Tensor};
use crate::train::relations::RelationInputs;

/// The two halves of a row.
pub(super) type Pair = Block<{ 2 * VIEW }>;

pub(super) struct RelationWeights {
    pub factors: Tensor<{ 2 * VIEW }>,
    /// What each row fades to without lessons.
    pub prior: Vec<Pair>,
    /// The sums of each row's prior and factors.
    pub rows: Vec<Pair>,
}

impl RelationWeights {
    pub fn new(inputs: &RelationInputs) -> RelationWeights {
        let rows = vec![Pair::ZERO; inputs.factors.len()];
        RelationWeights { factors: Tensor::new(inputs.factor_count), prior: rows.clone(), rows }
    }

    /// Every number that a folder stores.
    pub fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        self.factors.numbers().chain(self.prior.iter_mut().flat_map(|block| &mut block.0))
    }

    #[inline(always)]
    pub fn sum(&self, rows: &[u16]) -> Pair {
        let mut sum = Pair::ZERO;
        for &row in rows {
            sum.add(&self.rows[usize::from(row)]);
        }
        sum
    }

    #[inline(always)]
    pub fn sum_factors(&mut self, inputs: &RelationInputs) {
        let side = self.rows.len() / 2;
        for (row, factors) in inputs.factors.iter().enumerate().filter(|(_, it)| !it.is_empty()) {
            let mut sum = self.prior[row];
            for &factor in factors {
                sum.add(&self.factors.values[factor as usize]);
            }
            self.rows[row] = sum;
            if inputs.has_like_sides {
                self.rows[row + side] = swapped(&sum);
            }
        }
    }

    /// Hands each row's slopes to its factors, and clears them.
    #[inline(always)]
    pub fn gather(&mut self, inputs: &RelationInputs, slopes: &mut [Pair]) {
        let side = self.rows.len() / 2;
        for (row, factors) in inputs.factors.iter().enumerate().filter(|(_, it)| !it.is_empty()) {
            let mut sum = Pair::ZERO;
            if inputs.has_like_sides {
                sum.take_from(&mut slopes[row + side]);
                sum = swapped(&sum);
            }
            sum.take_from(&mut slopes[row]);
            for &factor in factors {
                self.factors.gradients[factor as usize].add(&sum);
            }
        }
    }
}

/// As the other side sees it.
#[inline(always)]
fn swapped(block: &Pair) -> Pair {
    let mut swapped = *block;
    swapped.0[..VIEW].copy_from_slice(&block.0[VIEW..2 * VIEW]);
    swapped.0[VIEW..2 * VIEW].copy_from_slice(&block.0[..VIEW]);
    swapped
}
