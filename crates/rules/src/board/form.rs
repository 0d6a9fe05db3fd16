//! What a square holds.

/// A piece with its side and its state, such as a power that it has or a move that it can spend.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(transparent)]
pub struct Form(pub(crate) u8);

impl Form {
    /// What an empty square holds.
    pub const NONE: Form = Form(0);

    /// Its place in a table that has [`Tables::form_count`](crate::engine::Tables::form_count)
    /// entries.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// False only for [`Form::NONE`].
    #[inline(always)]
    pub const fn is_some(self) -> bool {
        self.0 != 0
    }
}
