//! Shares out a position's spare words, and the kinds of move, among the mechanisms that ask.

use crate::engine::moves::{MOST_SPECIALS, Special};
use crate::format::{Fault, fault};

/// The spare words of a position.
pub(crate) const SLOTS: usize = 5;

/// A set of squares in a position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SetSlot(pub(in crate::engine) u8);

/// A number of up to 8 bits in a position.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Counter {
    pub(in crate::engine) slot: u8,
    pub(in crate::engine) shift: u8,
    pub most: u8,
}

/// A fact about the last move. It is no part of a FEN, a hash or a repetition.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Flag(pub(in crate::engine) u8);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Allotted {
    Set(SetSlot),
    Counter(Counter),
    Flag(Flag),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Allotment {
    /// Each piece of state with the key that asked for it, but for the counters that are tallies.
    pub named: Vec<(String, Allotted)>,
    /// The bits taken in each word, counted as 64 to a word on every board.
    taken: [u8; SLOTS],
    /// The words that do not tell one position from another.
    pub unhashed: [bool; SLOTS],
    flags: u8,
    specials: u8,
}

impl Allotment {
    pub fn is_empty(&self) -> bool {
        self.taken == [0; SLOTS]
    }

    fn bits(&mut self, key: &str, bits: u8) -> Result<(u8, u8), Fault> {
        let free = (0..).zip(&mut self.taken).find(|(_, taken)| **taken + bits <= 64);
        let (slot, taken) = free.ok_or_else(|| no_room(key))?;
        Ok((slot, std::mem::replace(taken, *taken + bits)))
    }

    pub fn set(&mut self, key: &str) -> Result<SetSlot, Fault> {
        let slot = SetSlot(self.bits(key, 64)?.0);
        self.named.push((key.into(), Allotted::Set(slot)));
        Ok(slot)
    }

    /// A set that a repetition ignores.
    pub fn unhashed_set(&mut self, key: &str) -> Result<SetSlot, Fault> {
        self.set(key).inspect(|slot| self.unhashed[usize::from(slot.0)] = true)
    }

    /// Two counters that a repetition ignores.
    pub fn unhashed_counters(&mut self, key: &str) -> Result<[Counter; 2], Fault> {
        let (slot, _) = self.bits(key, 64)?;
        self.unhashed[usize::from(slot)] = true;
        let counters = [0, 8].map(|shift| Counter { slot, shift, most: u8::MAX });
        self.named.extend(counters.map(|counter| (key.into(), Allotted::Counter(counter))));
        Ok(counters)
    }

    pub fn counter(&mut self, key: &str, bits: u8) -> Result<Counter, Fault> {
        let most = u8::MAX >> (8 - bits);
        self.bits(key, bits).map(|(slot, shift)| Counter { slot, shift, most })
    }

    pub fn flag(&mut self, key: &str) -> Result<Flag, Fault> {
        self.flags += 1;
        let flag = Flag(1u8.checked_shl(u32::from(self.flags) - 1).ok_or_else(|| no_room(key))?);
        self.named.push((key.into(), Allotted::Flag(flag)));
        Ok(flag)
    }

    pub fn special(&mut self, key: &str) -> Result<Special, Fault> {
        self.specials += 1;
        (self.specials <= MOST_SPECIALS)
            .then(|| Special(self.specials - 1))
            .ok_or_else(|| no_room(key))
    }
}

fn no_room(key: &str) -> Fault {
    fault(key, "a position has no room for this beside the game's other rules: leave one out")
}
