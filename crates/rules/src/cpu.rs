//! Chooses the CPU's instructions at run time.
//!
//! Code gains them by being inlined into [`Cpu::run`]. A function that is not inlined, such as a
//! recursive one, has to call `run` again.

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
pub(crate) struct Portable;

impl Cpu for Portable {
    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Level {
    Portable(Portable),
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2<false>),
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

    pub fn best() -> Level {
        Level::available().pop().unwrap_or(Level::Portable(Portable))
    }
}

/// Evaluates `$work` in a function of its own that keeps the CPU's instructions.
macro_rules! outline {
    ($cpu:expr, $work:expr) => {
        $crate::cpu::Cpu::run(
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

    /// POPCNT, LZCNT, BMI1, BMI2 and AVX2. Only [`levels`] makes one.
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Avx2<const PEXT: bool>(());

    impl Avx2<true> {
        pub fn without_pext(self) -> Avx2<false> {
            Avx2(())
        }
    }

    pub fn levels() -> Vec<Level> {
        let present = is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("avx2");
        match (present, pext_is_slow()) {
            (false, _) => vec![],
            (true, true) => vec![Level::Avx2(Avx2(()))],
            (true, false) => vec![Level::Avx2(Avx2(())), Level::Pext(Avx2(()))],
        }
    }

    /// AMD and Hygon run PEXT in microcode before family 19h (Zen 3).
    fn pext_is_slow() -> bool {
        let vendor = __cpuid(0).ebx.to_le_bytes();
        let signature = __cpuid(1).eax;
        let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
        matches!(&vendor, b"Auth" | b"Hygo") && family < 0x19
    }

    #[inline(never)]
    #[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2")]
    fn run<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    impl<const PEXT: bool> Cpu for Avx2<PEXT> {
        const FAST_PEXT: bool = PEXT;

        #[inline(always)]
        fn run<R>(self, work: impl FnOnce() -> R) -> R {
            // SAFETY: `self` exists only once `levels` has detected each of these features.
            unsafe { run(work) }
        }

        #[inline(always)]
        fn pext(self, value: u64, mask: u64) -> u64 {
            // SAFETY: `self` exists only once `levels` has detected BMI2.
            unsafe { _pext_u64(value, mask) }
        }
    }
}
