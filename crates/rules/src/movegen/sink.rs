//! Where the tuned generator puts its sets of moves.

use crate::grid::Square;
use crate::moves::{Form, Manner, Move, MoveList};
use crate::word::Word;

pub(crate) trait Sink {
    /// Whether it takes captures and promotions.
    fn wants_noisy(&self) -> bool;
    /// Whether it takes all other moves.
    fn wants_quiet(&self) -> bool;
    fn one(&mut self, single: Move);
    /// The moves that `add` puts on a list.
    fn listed(&mut self, add: impl FnOnce(&mut MoveList));
    fn piece<W: Word>(&mut self, from: Square, targets: W);
    /// Moves that each come from `distance` bits before their target.
    fn pawns<W: Word>(&mut self, targets: W, distance: i8, manner: Manner);
    fn promotions(&mut self, bare: Move, choices: &[Form]);
}

pub(crate) struct Count(pub u64);

/// Apart, so that the list takes no room on the generator's stack.
#[inline(never)]
fn count_listed(add: impl FnOnce(&mut MoveList)) -> u64 {
    let mut list = MoveList::new();
    add(&mut list);
    list.len() as u64
}

impl Sink for Count {
    #[inline(always)]
    fn wants_noisy(&self) -> bool {
        true
    }

    #[inline(always)]
    fn wants_quiet(&self) -> bool {
        true
    }

    #[inline(always)]
    fn one(&mut self, _: Move) {
        self.0 += 1;
    }

    #[inline(always)]
    fn listed(&mut self, add: impl FnOnce(&mut MoveList)) {
        self.0 += count_listed(add);
    }

    #[inline(always)]
    fn piece<W: Word>(&mut self, _: Square, targets: W) {
        self.0 += u64::from(targets.count());
    }

    #[inline(always)]
    fn pawns<W: Word>(&mut self, targets: W, _: i8, _: Manner) {
        self.0 += u64::from(targets.count());
    }

    #[inline(always)]
    fn promotions(&mut self, _: Move, choices: &[Form]) {
        self.0 += choices.len() as u64;
    }
}

pub(crate) struct Collect<'a> {
    pub list: &'a mut MoveList,
    pub noisy: bool,
    pub quiet: bool,
}

impl Sink for Collect<'_> {
    #[inline(always)]
    fn wants_noisy(&self) -> bool {
        self.noisy
    }

    #[inline(always)]
    fn wants_quiet(&self) -> bool {
        self.quiet
    }

    #[inline(always)]
    fn one(&mut self, single: Move) {
        self.list.push(single);
    }

    #[inline(always)]
    fn listed(&mut self, add: impl FnOnce(&mut MoveList)) {
        add(self.list);
    }

    #[inline(always)]
    fn piece<W: Word>(&mut self, from: Square, targets: W) {
        for to in targets.squares() {
            self.list.push(Move::new(from, to, Manner::Plain));
        }
    }

    #[inline(always)]
    fn pawns<W: Word>(&mut self, targets: W, distance: i8, manner: Manner) {
        for to in targets.squares() {
            self.list.push(Move::new(Square(to.0.wrapping_add_signed(-distance)), to, manner));
        }
    }

    #[inline(always)]
    fn promotions(&mut self, bare: Move, choices: &[Form]) {
        for &choice in choices {
            self.list.push(bare.promoting(choice));
        }
    }
}
