//! The transposition table. An entry is one atomic word, so threads share it with no lock and
//! never see half of one.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use khagan_rules::Move;

use super::pages::{Pages, Zeroed};
use super::value::{is_loss, is_win};

/// Sixteen bits that pick a move out of a position's legal ones. The move itself is never taken
/// from the table, so a clash of keys cannot bring an illegal one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Hint(u16);

impl Hint {
    pub const NONE: Hint = Hint(0);

    #[inline(always)]
    pub fn new(mv: Move, noisy: bool) -> Hint {
        let digest = (mv.to_bits().wrapping_mul(0x9E37_79B1) >> 17) as u16;
        Hint(digest.max(1) << 1 | u16::from(noisy))
    }

    #[inline(always)]
    pub fn is_noisy(self) -> bool {
        self.0 & 1 != 0
    }
}

/// What a stored value says of the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub hint: Hint,
    pub value: i32,
    pub depth: i32,
    pub bound: Bound,
    /// The position has been on a principal variation.
    pub principal: bool,
}

impl Entry {
    /// Whether the true value is known to lie on the same side of `threshold` as the stored one.
    #[inline(always)]
    pub fn settles(&self, threshold: i32) -> bool {
        self.bound != if self.value >= threshold { Bound::Upper } else { Bound::Lower }
    }
}

/// From the low end: key 16, hint 16, value 16, depth 8, bound 2, principal 1, age 5. Zero is empty.
#[derive(Clone, Copy)]
struct Packed(u64);

impl Packed {
    fn holds(self, key: u64) -> bool {
        self.0 as u16 == key as u16 && self.0 != 0
    }

    fn hint(self) -> Hint {
        Hint((self.0 >> 16) as u16)
    }

    fn depth(self) -> i32 {
        i32::from((self.0 >> 48) as u8)
    }

    /// How many searches ago it was stored.
    fn staleness(self, age: u64) -> i32 {
        (age.wrapping_sub(self.0 >> 59) % AGES) as i32
    }
}

const AGES: u64 = 32;

#[derive(Default)]
#[repr(align(32))]
struct Bucket([AtomicU64; 4]);

// SAFETY: an atomic integer of zero bytes is zero.
unsafe impl Zeroed for Bucket {}

pub(crate) struct Table {
    buckets: Pages<Bucket>,
    age: u64,
}

impl Table {
    /// A table of this size, or as large a part of it as the system grants.
    pub fn new(bytes: usize) -> Table {
        let wanted = (bytes / size_of::<Bucket>()).max(1);
        let buckets = (0..=wanted.ilog2()).find_map(|halvings| Pages::new(wanted >> halvings));
        Table { buckets: buckets.expect("the system is out of memory"), age: 0 }
    }

    pub fn clear(&mut self) {
        self.buckets.fill_with(Bucket::default);
        self.age = 0;
    }

    pub fn begin_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize]
    }

    /// Starts the bucket on its way to the cache.
    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        let bucket = std::ptr::from_ref(self.bucket(key));
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 has SSE, and a prefetch has no effect that a program can see.
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(bucket.cast());
        }
        #[cfg(not(target_arch = "x86_64"))]
        let _ = bucket;
    }

    #[inline(always)]
    pub(super) fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        let mut slots = self.bucket(key).0.iter().map(|slot| Packed(slot.load(Relaxed)));
        let packed = slots.find(|packed| packed.holds(key))?;
        Some(Entry {
            hint: packed.hint(),
            value: shift_wins(i32::from((packed.0 >> 32) as i16), -(ply as i32)),
            depth: packed.depth(),
            bound: match packed.0 >> 56 & 3 {
                1 => Bound::Upper,
                2 => Bound::Lower,
                _ => Bound::Exact,
            },
            principal: packed.0 >> 58 & 1 != 0,
        })
    }

    #[inline(always)]
    pub(super) fn store(&self, key: u64, ply: usize, mut entry: Entry) {
        let slots = &self.bucket(key).0;
        let (mut target, mut least) = (&slots[0], i32::MAX);
        for slot in slots {
            let old = Packed(slot.load(Relaxed));
            if old.holds(key) {
                let deeper = old.depth() > entry.depth + 3 && old.staleness(self.age) == 0;
                if deeper && entry.bound != Bound::Exact {
                    return;
                }
                if entry.hint == Hint::NONE {
                    entry.hint = old.hint();
                }
                target = slot;
                break;
            }
            let worth = if old.0 == 0 { -1000 } else { old.depth() - 4 * old.staleness(self.age) };
            if worth < least {
                (target, least) = (slot, worth);
            }
        }
        let word = u64::from(key as u16)
            | u64::from(entry.hint.0) << 16
            | u64::from(shift_wins(entry.value, ply as i32) as u16) << 32
            | (entry.depth.clamp(0, 255) as u64) << 48
            | (entry.bound as u64) << 56
            | u64::from(entry.principal) << 58
            | self.age << 59;
        target.store(word, Relaxed);
    }
}

/// The table counts the way to a win from the position, and the search from its root.
#[inline(always)]
fn shift_wins(value: i32, plies: i32) -> i32 {
    value + plies * (i32::from(is_win(value)) - i32::from(is_loss(value)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::value::win_at;

    const ENTRY: Entry =
        Entry { hint: Hint(77), value: -123, depth: 9, bound: Bound::Lower, principal: true };

    #[test]
    fn an_entry_comes_back_under_its_own_key_only() {
        let table = Table::new(1 << 10);
        table.store(0xABCD_0000_0000_1234, 3, ENTRY);
        assert_eq!(table.probe(0xABCD_0000_0000_1234, 8), Some(ENTRY));
        assert_eq!(table.probe(0xABCD_0000_0000_1235, 8), None);
    }

    #[test]
    fn a_win_keeps_its_distance_from_the_position() {
        let table = Table::new(1 << 10);
        table.store(5, 4, Entry { value: -win_at(10), ..ENTRY });
        assert_eq!(table.probe(5, 2).unwrap().value, -win_at(8));
    }

    #[test]
    fn the_shallowest_entry_gives_way() {
        let table = Table::new(1 << 10);
        for (key, depth) in [(1, 8), (2, 2), (3, 6), (4, 7), (5, 1)] {
            table.store(key, 0, Entry { depth, ..ENTRY });
        }
        let kept: Vec<u64> = (1..=5).filter(|&key| table.probe(key, 0).is_some()).collect();
        assert_eq!(kept, [1, 3, 4, 5]);
    }
}
