//! Each move of the pieces, with each wall that it may place.

use crate::board::cpu::Cpu;
use crate::board::grid::Square;
use crate::board::word::Word;
use crate::engine::movegen::legality;
use crate::engine::movegen::sink::{Output, Sink};
use crate::engine::moves::{Move, MoveList};
use crate::engine::position::Position;
use crate::engine::spec::Does;
use crate::engine::tables::Tables;

/// Where a mechanism puts the walls that it allows.
pub(crate) struct Walling<'a, 'b, W: Word> {
    pub tables: &'a Tables<W>,
    pub position: &'a Position<W>,
    /// Whether the pieces' moves are known to be legal with any wall.
    is_sure: bool,
    output: &'a mut Output<'b>,
}

impl<W: Word> Walling<'_, '_, W> {
    /// A move that is whole as it is.
    #[inline(always)]
    pub fn one(&mut self, whole: Move) {
        match self.is_sure {
            true => self.output.one(whole),
            false => self.output.test(self.tables, self.position, whole),
        }
    }

    /// A move with a wall on each of some squares.
    #[inline(always)]
    pub fn each(&mut self, bare: Move, squares: W) {
        match self.is_sure {
            true => self.output.set(squares, |at| bare.walling(at)),
            false => self.test(bare, squares),
        }
    }

    /// One test serves for all the walls that no rule can tell apart.
    #[inline(never)]
    fn test(&mut self, bare: Move, squares: W) {
        let (tables, position, output) = (self.tables, self.position, &mut *self.output);
        if !squares.any() || output.has_enough() {
            return;
        }
        let after = position.after(tables, bare);
        let mut alike = squares;
        for hooks in &tables.hooks.forbid {
            alike &= !hooks.doubtful_walls(tables, position, bare, &after);
        }
        let walled = |at: Square| bare.walling(at);
        let is_allowed = alike.any()
            && (!output.tested || legality::allows(tables, position, walled(alike.first())));
        output.tries -= 1;
        output.set(alike & W::all_if(is_allowed), walled);
        for at in (squares & !alike).squares() {
            output.test(tables, position, walled(at));
        }
    }
}

#[inline(never)]
pub(super) fn generate<W: Word, C: Cpu>(
    cpu: C,
    tables: &Tables<W>,
    position: &Position<W>,
    output: &mut Output,
) {
    // A rule that forbids moves sees the wall, so it cannot judge a move that has none yet.
    let is_sure = !tables.does(Does::FORBID);
    let (mut list, noisy, quiet) = (MoveList::new(), output.noisy, output.quiet);
    let mut listed = Output { noisy, quiet, tested: is_sure, ..Output::untested(&mut list) };
    super::generate_bare(cpu, tables, position, &mut listed);
    let mut walling = Walling { tables, position, is_sure, output };
    for hooks in &tables.hooks.wall {
        hooks.add_walls(&list, &mut walling);
    }
}
