//! Lines and sliding attacks. They depend on the word alone, so every game shares one copy.

use std::sync::LazyLock;

use crate::cpu::Cpu;
use crate::grid::{Grid, MAX_FILES, MAX_RANKS, Square};
use crate::word::Word;

const SLOTS: usize = 128;
/// Room for the 107,648 blocker patterns of an 8×8 board; a power of two, so a mask bounds it.
const PATTERNS: usize = 1 << 17;
/// Two straight directions, then two diagonal ones, each towards higher squares.
const AXES: [(i8, i8); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

pub(crate) static NARROW: LazyLock<Geometry<u64>> =
    LazyLock::new(|| Geometry::new(Grid { files: 8, ranks: 8 }));
pub(crate) static WIDE: LazyLock<Geometry<u128>> =
    LazyLock::new(|| Geometry::new(Grid { files: MAX_FILES, ranks: MAX_RANKS }));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slide {
    Straight,
    Diagonal,
}

#[derive(Clone, Copy, Default)]
struct Lookup {
    blockers: u64,
    offset: usize,
}

pub(crate) struct Geometry<W> {
    between: Box<[[W; SLOTS]; SLOTS]>,
    rays: Box<[[W; SLOTS]; SLOTS]>,
    /// For each axis, the squares below and above.
    halves: Box<[[[W; 2]; 4]; SLOTS]>,
    lookups: [[Lookup; 2]; SLOTS],
    patterns: Box<[u64; PATTERNS]>,
}

/// An array made on the heap, as some would not fit a thread's stack.
pub(crate) fn boxed<T: Clone, const N: usize>(value: T) -> Box<[T; N]> {
    let slice = vec![value; N].into_boxed_slice();
    slice.try_into().unwrap_or_else(|_| unreachable!("the slice has N items"))
}

impl<W: Word> Geometry<W> {
    fn new(grid: Grid) -> Self {
        let mut geometry = Geometry {
            between: boxed([W::ZERO; SLOTS]),
            rays: boxed([W::ZERO; SLOTS]),
            halves: boxed([[W::ZERO; 2]; 4]),
            lookups: [[Lookup::default(); 2]; SLOTS],
            patterns: boxed(0),
        };
        grid.squares().for_each(|from| geometry.trace_lines(grid, from));
        if !grid.is_wide() {
            geometry.fill_patterns(grid);
        }
        geometry
    }

    fn trace_lines(&mut self, grid: Grid, from: Square) {
        for (axis, (files, ranks)) in AXES.into_iter().enumerate() {
            for (half, sign) in [-1, 1].into_iter().enumerate() {
                let next = |at: &Square| grid.offset(*at, files * sign, ranks * sign);
                let mut passed = W::ZERO;
                for to in std::iter::successors(next(&from), next) {
                    self.between[from.index()][to.index()] = passed;
                    passed |= W::bit(to);
                }
                passed.squares().for_each(|to| self.rays[from.index()][to.index()] = passed);
                self.halves[from.index()][axis][half] = passed;
            }
        }
    }

    fn fill_patterns(&mut self, grid: Grid) {
        let mut offset = 0;
        for from in grid.squares() {
            for slide in [Slide::Straight, Slide::Diagonal] {
                // A piece at the end of a line blocks nothing.
                let ends = self.scan(slide, from, W::ZERO).squares();
                let inner = ends.fold(W::ZERO, |inner, end| inner | self.between(from, end));
                let blockers = inner.widen() as u64;
                self.lookups[from.index()][slide as usize] = Lookup { blockers, offset };
                // Subsets come in the order of their PEXT index.
                let mut subset = W::ZERO;
                for _ in 0..1 << inner.count() {
                    self.patterns[offset] = self.scan(slide, from, subset).widen() as u64;
                    offset += 1;
                    subset = subset.minus(inner) & inner;
                }
            }
        }
    }

    /// The squares strictly between two on one line; otherwise none.
    #[inline(always)]
    pub fn between(&self, from: Square, to: Square) -> W {
        self.between[from.index()][to.index()]
    }

    /// The squares from `from`, through `through`, to the edge.
    #[inline(always)]
    pub fn ray(&self, from: Square, through: Square) -> W {
        self.rays[from.index()][through.index()]
    }

    /// Where a rook or a bishop gets, up to and including the first piece on each line.
    #[inline(always)]
    pub fn slide<C: Cpu>(&self, cpu: C, slide: Slide, from: Square, occupied: W) -> W {
        if C::FAST_PEXT && W::SQUARES == 64 {
            let Lookup { blockers, offset } = self.lookups[from.index()][slide as usize];
            let pattern = offset + cpu.pext(occupied.widen() as u64, blockers) as usize;
            W::narrow(self.patterns[pattern % PATTERNS].into())
        } else {
            self.scan(slide, from, occupied)
        }
    }

    /// Subtracting the nearest blocker below from the blockers above sets the bits between them.
    #[inline(always)]
    fn scan(&self, slide: Slide, from: Square, occupied: W) -> W {
        let mut reached = W::ZERO;
        for axis in 0..2 {
            let [below, above] = self.halves[from.index()][slide as usize * 2 + axis];
            let floor = W::bit((below & occupied | W::bit(Square(0))).last());
            let ceiling = above & occupied;
            reached |= (ceiling ^ ceiling.minus(floor)) & (below | above);
        }
        reached
    }
}
