//! Memory for the tables that a search reads at random.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

#[cfg(not(target_family = "wasm"))]
mod system {
    pub use memmap2::MmapMut as Map;

    pub const HUGE_PAGE: usize = 2 << 20;

    pub fn zeros(bytes: usize) -> Option<Map> {
        Map::map_anon(bytes).ok()
    }
}

/// WebAssembly has one stretch of memory, and no pages to map.
#[cfg(target_family = "wasm")]
mod system {
    pub type Map = Vec<u8>;

    pub const HUGE_PAGE: usize = 64;

    pub fn zeros(bytes: usize) -> Option<Map> {
        let mut map = Vec::new();
        map.try_reserve_exact(bytes).ok()?;
        map.resize(bytes, 0);
        Some(map)
    }
}

use system::{HUGE_PAGE, Map};

/// A type that can be made from zeroed memory.
///
/// # Safety
/// All-zero bytes must be a valid value, and the alignment must be at most a huge page.
pub(super) unsafe trait Zeroed {}

// SAFETY: any bytes are a valid array of integers.
unsafe impl<const N: usize> Zeroed for [i16; N] {}

/// A slice that starts as zeros, on huge pages where the system has them. With ordinary pages,
/// nearly every read would also miss the TLB. It takes no memory until it is touched.
pub(super) struct Pages<T> {
    map: Map,
    /// The bytes before the first huge page.
    start: usize,
    len: usize,
    items: PhantomData<T>,
}

impl<T: Zeroed> Pages<T> {
    pub fn new(len: usize) -> Option<Pages<T>> {
        let bytes = len.checked_mul(size_of::<T>())?.checked_next_multiple_of(HUGE_PAGE)?;
        let map = system::zeros(bytes.checked_add(HUGE_PAGE)?)?;
        let start = map.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        #[cfg(target_os = "linux")]
        let _ = map.advise_range(memmap2::Advice::HugePage, start, bytes);
        Some(Pages { map, start, len, items: PhantomData })
    }
}

impl<T: Zeroed> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: `new` mapped `len` items from `start`, which is aligned, and the system zeroed
        // them, which `Zeroed` says is valid. The map is reached through `self` alone.
        unsafe { std::slice::from_raw_parts(self.map.as_ptr().add(self.start).cast(), self.len) }
    }
}

impl<T: Zeroed> DerefMut for Pages<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and `self` is borrowed exclusively.
        unsafe {
            std::slice::from_raw_parts_mut(self.map.as_mut_ptr().add(self.start).cast(), self.len)
        }
    }
}
