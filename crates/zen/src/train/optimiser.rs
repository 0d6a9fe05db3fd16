//! Weights that learn by Adam with weight decay, in blocks that the compiler turns into vectors.

use crate::net::BLOCK;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Block<const N: usize = BLOCK>(pub [f32; N]);

impl<const N: usize> Block<N> {
    pub const ZERO: Self = Block([0.0; N]);

    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        for lane in 0..N {
            self.0[lane] += other.0[lane];
        }
    }

    /// Adds another block, and clears it.
    #[inline(always)]
    pub fn take_from(&mut self, other: &mut Self) {
        self.add(other);
        *other = Block::ZERO;
    }
}

impl Block {
    /// By halves, as a sum in order could not be vectorised.
    #[inline(always)]
    pub fn sum(mut self) -> f32 {
        for half in [32, 16, 8, 4, 2, 1] {
            for lane in 0..half {
                self.0[lane] += self.0[lane + half];
            }
        }
        self.0[0]
    }
}

pub(super) struct Tensor<const N: usize = BLOCK> {
    pub values: Vec<Block<N>>,
    pub gradients: Vec<Block<N>>,
    momenta: Vec<Block<N>>,
    variances: Vec<Block<N>>,
}

/// How one step changes the weights.
#[derive(Clone, Copy)]
pub(super) struct Update {
    pub rate: f32,
    pub decay: f32,
    /// No weight gets further from zero.
    pub limit: f32,
    /// Counted from one since the tensor was made.
    pub step: u32,
}

const MOMENTUM: f32 = 0.9;
const SMOOTHING: f32 = 0.995;
/// A weight with gradients as small as this is seldom used, and takes smaller steps.
const DAMPING: f32 = 0.015;
/// Added to every gradient, so that those of unused weights never fade to subnormal numbers,
/// which are slow.
const FLOOR: f32 = 1e-15;

impl<const N: usize> Tensor<N> {
    pub fn new(blocks: usize) -> Self {
        let zeros = || vec![Block::ZERO; blocks];
        Tensor { values: zeros(), gradients: zeros(), momenta: zeros(), variances: zeros() }
    }

    pub fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        self.values.iter_mut().flat_map(|block| &mut block.0)
    }

    #[inline(always)]
    pub fn value(&self, index: usize) -> f32 {
        self.values[index / N].0[index % N]
    }

    #[inline(always)]
    pub fn gradient(&mut self, index: usize) -> &mut f32 {
        &mut self.gradients[index / N].0[index % N]
    }

    /// Applies the gradients, which are sums over a batch, and clears them.
    #[inline(always)]
    pub fn update(&mut self, update: Update) {
        let step = update.step.min(10_000) as i32;
        let rate = update.rate * (1.0 - SMOOTHING.powi(step)).sqrt() / (1.0 - MOMENTUM.powi(step));
        let keep = 1.0 - update.rate * update.decay;
        let state = self.momenta.iter_mut().zip(&mut self.variances);
        for ((values, gradients), (momenta, variances)) in
            self.values.iter_mut().zip(&mut self.gradients).zip(state)
        {
            for lane in 0..N {
                let gradient = gradients.0[lane] + FLOOR;
                let momentum = MOMENTUM * momenta.0[lane] + (1.0 - MOMENTUM) * gradient;
                let variance =
                    SMOOTHING * variances.0[lane] + (1.0 - SMOOTHING) * gradient * gradient;
                let value = keep * values.0[lane] - rate * momentum / (variance.sqrt() + DAMPING);
                values.0[lane] = value.clamp(-update.limit, update.limit);
                (gradients.0[lane], momenta.0[lane], variances.0[lane]) = (0.0, momentum, variance);
            }
        }
    }
}
