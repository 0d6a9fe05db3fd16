//! The bitboard word: `u64` for boards up to 8×8, `u128` up to 12×10.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Shl, Shr};

use crate::board::form::Form;
use crate::board::grid::{Region, Square};

mod sealed {
    pub trait Sealed {}
    impl Sealed for u64 {}
    impl Sealed for u128 {}
}

/// A set of squares.
pub trait Word:
    sealed::Sealed
    + Copy
    + Debug
    + Default
    + Eq
    + Hash
    + Send
    + Sync
    + 'static
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + BitXorAssign
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// The empty set.
    const ZERO: Self;
    /// Every bit, also those that are off the board.
    const ALL: Self;
    /// Every square's index is below this.
    const SQUARES: usize;
    /// Bits from one rank to the next.
    const FILES: usize;

    /// One [`Form`] for each bit.
    type Mailbox: Copy + Debug + Eq + Send + Sync + AsRef<[Form]> + AsMut<[Form]>;
    /// [`Form::NONE`] for each bit.
    const EMPTY_MAILBOX: Self::Mailbox;

    /// The set of one square.
    fn bit(square: Square) -> Self;
    /// How many squares it holds.
    fn count(self) -> u32;
    /// The lowest square of a set that is not empty.
    fn first(self) -> Square;
    /// The highest square of a set that is not empty.
    fn last(self) -> Square;
    /// Wrapping subtraction of the two as numbers, for bit tricks. It is not the sets' difference.
    fn minus(self, other: Self) -> Self;
    /// The low bits of a `u128`.
    fn narrow(region: Region) -> Self;
    /// The same bits in a `u128`.
    fn widen(self) -> Region;

    /// The set of these squares.
    #[inline(always)]
    fn of(squares: impl IntoIterator<Item = Square>) -> Self {
        let mut set = Self::ZERO;
        for square in squares {
            set |= Self::bit(square);
        }
        set
    }

    /// Every square if `holds`, and else none: it stands in for a branch.
    #[inline(always)]
    fn all_if(holds: bool) -> Self {
        if holds { Self::ALL } else { Self::ZERO }
    }

    /// Whether it holds a square at all.
    #[inline(always)]
    fn any(self) -> bool {
        self != Self::ZERO
    }

    /// Whether it holds this square.
    #[inline(always)]
    fn has(self, square: Square) -> bool {
        (self & Self::bit(square)).any()
    }

    /// The set less its lowest square.
    #[inline(always)]
    fn without_first(self) -> Self {
        self & self.minus(Self::bit(Square(0)))
    }

    /// Whether it holds two squares or more.
    #[inline(always)]
    fn several(self) -> bool {
        self.without_first().any()
    }

    /// Goes through its squares, lowest first.
    #[inline(always)]
    fn squares(self) -> Squares<Self> {
        Squares(self)
    }
}

macro_rules! word {
    ($word:ty, $bits:literal, $files:literal) => {
        impl Word for $word {
            const ZERO: Self = 0;
            const ALL: Self = !0;
            const SQUARES: usize = $bits;
            const FILES: usize = $files;

            type Mailbox = [Form; $bits];
            const EMPTY_MAILBOX: Self::Mailbox = [Form::NONE; $bits];

            #[inline(always)]
            fn bit(square: Square) -> Self {
                (1 as $word).wrapping_shl(square.0.into())
            }

            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }

            #[inline(always)]
            fn first(self) -> Square {
                Square(self.trailing_zeros() as u8)
            }

            #[inline(always)]
            fn last(self) -> Square {
                Square((self.leading_zeros() ^ ($bits - 1)) as u8)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }

            #[inline(always)]
            fn narrow(region: Region) -> Self {
                region as $word
            }

            #[inline(always)]
            fn widen(self) -> Region {
                self as Region
            }
        }
    };
}

word!(u64, 64, 8);
word!(u128, 128, 12);

/// The squares of a set, lowest first.
#[derive(Clone, Copy, Debug)]
pub struct Squares<W>(W);

impl<W: Word> Iterator for Squares<W> {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        if !self.0.any() {
            return None;
        }
        let square = self.0.first();
        self.0 = self.0.without_first();
        Some(square)
    }
}
