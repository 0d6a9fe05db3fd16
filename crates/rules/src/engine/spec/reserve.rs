//! Pieces that wait off the board, from where a move can bring them on.

use super::KindId;
use super::allotment::Counter;
use crate::board::form::Form;
use crate::board::grid::Region;

/// One kind that can wait.
#[derive(Clone, Debug)]
pub(crate) struct Pocket {
    pub kind: KindId,
    /// How many each side has. Without them, the supply is endless.
    pub counts: Option<[Counter; 2]>,
    /// For each side, the forms in which it can enter, with the squares open to each.
    pub entries: [Vec<(Form, Region)>; 2],
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Reserve {
    pub pockets: Vec<Pocket>,
    /// By form: the pocket that it comes from, and would go back to.
    pub of_form: Vec<Option<usize>>,
}

impl Reserve {
    /// Every form in which a piece can enter, for either side.
    pub fn entering(&self) -> impl Iterator<Item = Form> {
        self.pockets.iter().flat_map(|it| it.entries.iter().flatten()).map(|&(form, _)| form)
    }

    #[inline(always)]
    pub fn pocket_of(&self, form: Form) -> Option<&Pocket> {
        Some(&self.pockets[(*self.of_form.get(form.index())?)?])
    }
}
