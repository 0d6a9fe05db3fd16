//! Compiles the search a second time, for x86-64 with AVX2, POPCNT and BMI, and picks at run time.

/// The 32-bit numbers that one vector holds.
pub(super) const LANES: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Cpu(#[cfg(target_arch = "x86_64")] Option<fearless_simd::Avx2>);

impl Cpu {
    pub fn detect() -> Cpu {
        Cpu(
            #[cfg(target_arch = "x86_64")]
            fearless_simd::Level::new().as_avx2(),
        )
    }

    #[cfg(test)]
    pub fn both() -> [Cpu; 2] {
        let portable = Cpu(
            #[cfg(target_arch = "x86_64")]
            None,
        );
        [portable, Cpu::detect()]
    }

    /// Only what is inlined into `work` gains the instructions, so a recursive function has to
    /// come through here each time.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.0 {
            return fearless_simd::Simd::vectorize(avx2, work);
        }
        portable(work)
    }

    /// The greatest of some keys. The compiler does not find the vector code by itself.
    #[inline(always)]
    pub fn greatest(self, keys: &[[i32; LANES]]) -> i32 {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.0 {
            use fearless_simd::{i32x8, prelude::*};
            let mut greatest = i32x8::splat(avx2, i32::MIN);
            for keys in keys {
                greatest = greatest.max(i32x8::from_slice(avx2, keys));
            }
            return greatest.reduce_max();
        }
        keys.as_flattened().iter().fold(i32::MIN, |greatest, &key| greatest.max(key))
    }
}

#[inline(never)]
fn portable<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// Evaluates `$work` with the best instructions that a searcher's CPU has.
macro_rules! accelerated {
    ($searcher:expr, $work:expr) => {{
        let cpu = $searcher.cpu;
        cpu.run(
            #[inline(always)]
            || $work,
        )
    }};
}

pub(super) use accelerated;
