//! Chooses the CPU's instructions at run time, for the generators and for a search.
//!
//! Code gains them by being inlined into [`Cpu::run`]. A function that is not inlined, such as a
//! recursive one, has to call `run` again.

use std::sync::LazyLock;

/// Proof that a set of instructions is present.
pub(crate) trait Cpu: Copy + Send + Sync {
    const FAST_PEXT: bool = false;

    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    /// Called only where `FAST_PEXT` holds.
    fn pext(self, _value: u64, _mask: u64) -> u64 {
        0
    }
}

/// What every CPU of the target has. On aarch64 that includes NEON.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Cpu for Portable {
    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// A set of instructions that this CPU has.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Level {
    /// Plain code, which every CPU runs.
    Portable(Portable),
    /// AVX2, with POPCNT and BMI.
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2<false>),
    /// Those, and PEXT for the moves of sliding pieces.
    #[cfg(target_arch = "x86_64")]
    Pext(x86::Avx2<true>),
}

impl Level {
    /// The levels that this CPU can run, the fastest last.
    pub fn available() -> Vec<Level> {
        let portable = std::iter::once(Level::Portable(Portable));
        #[cfg(target_arch = "x86_64")]
        let portable = portable.chain(x86::levels());
        portable.collect()
    }

    /// The fastest level that this CPU can run. It is detected once.
    pub fn best() -> Level {
        static BEST: LazyLock<Level> =
            LazyLock::new(|| Level::available().pop().unwrap_or(Level::Portable(Portable)));
        *BEST
    }

    /// The proof that vector code needs.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn avx2(self) -> Option<fearless_simd::Avx2> {
        match self {
            Level::Portable(_) => None,
            Level::Avx2(x86::Avx2(proof)) | Level::Pext(x86::Avx2(proof)) => Some(proof),
        }
    }

    /// Only what is inlined into `work` gains the instructions.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if let Some(proof) = self.avx2() {
            return fearless_simd::Simd::vectorize(proof, work);
        }
        Portable.run(work)
    }
}

/// Evaluates `$work` in a function of its own that keeps the CPU's instructions.
macro_rules! outline {
    ($cpu:expr, $work:expr) => {
        $crate::board::cpu::Cpu::run(
            $cpu,
            #[inline(always)]
            || $work,
        )
    };
}

pub(crate) use outline;

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{__cpuid, _pext_u64};

    use super::{Cpu, Level};

    /// AVX2, and with it POPCNT, LZCNT, BMI1 and BMI2.
    #[derive(Clone, Copy, Debug)]
    pub struct Avx2<const PEXT: bool>(pub(super) fearless_simd::Avx2);

    impl Avx2<true> {
        pub(crate) fn without_pext(self) -> Avx2<false> {
            Avx2(self.0)
        }
    }

    pub fn levels() -> Vec<Level> {
        let Some(proof) = fearless_simd::Level::new().as_avx2() else { return Vec::new() };
        let pext = (!pext_is_slow()).then_some(Level::Pext(Avx2(proof)));
        [Level::Avx2(Avx2(proof))].into_iter().chain(pext).collect()
    }

    /// AMD and Hygon run PEXT in microcode before family 19h (Zen 3).
    fn pext_is_slow() -> bool {
        let vendor = __cpuid(0).ebx.to_le_bytes();
        let signature = __cpuid(1).eax;
        let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
        matches!(&vendor, b"Auth" | b"Hygo") && family < 0x19
    }

    /// Unlike the library's own, it is never inlined, which keeps hot loops small.
    #[inline(never)]
    #[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2")]
    fn run<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    impl<const PEXT: bool> Cpu for Avx2<PEXT> {
        const FAST_PEXT: bool = PEXT;

        #[inline(always)]
        fn run<R>(self, work: impl FnOnce() -> R) -> R {
            // SAFETY: `self` holds the library's proof of AVX2, which covers these features.
            unsafe { run(work) }
        }

        #[inline(always)]
        fn pext(self, value: u64, mask: u64) -> u64 {
            // SAFETY: `self` holds the library's proof of AVX2, which covers BMI2.
            unsafe { _pext_u64(value, mask) }
        }
    }
}
