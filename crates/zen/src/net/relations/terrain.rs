//! What can be worked out about a board before any piece is on it.

use khagan_rules::Side;
use khagan_rules::engine::{Form, Square, Tables, Word};

use crate::eval::geometry::{self, file, rank};

/// Stands for the square of a king that a side does not have. Nothing is near it.
pub(super) const NOWHERE: usize = 127;

/// Sets are kept in the wider word, so that one type serves every board.
pub(super) struct Terrain {
    pub board: u128,
    pub dark: u128,
    /// The squares from which a step left, and a step right, stays on the board.
    sidesteps: [u128; 2],
    /// The squares within one step of a square, and within two.
    near: Box<[[u128; 2]; 128]>,
    gaps: Box<[[u8; 128]; 128]>,
    /// By a target and a form: where it would attack the target from by a leap, and along a line.
    sources: Vec<[u128; 2]>,
    forms: usize,
}

impl Terrain {
    pub fn new<W: Word>(tables: &Tables<W>) -> Terrain {
        let squares = || geometry::squares(tables);
        let region =
            |holds: &dyn Fn(Square) -> bool| W::of(squares().filter(|&at| holds(at))).widen();
        let forms = tables.form_count();
        let mut terrain = Terrain {
            board: region(&|_| true),
            dark: region(&|at| (file::<W>(at) + rank::<W>(at)) % 2 == 0),
            sidesteps: [0, i32::from(tables.files()) - 1]
                .map(|edge| region(&|at| file::<W>(at) != edge)),
            near: Box::new([[0; 2]; 128]),
            gaps: Box::new([[u8::MAX; 128]; 128]),
            sources: vec![[0; 2]; 128 * forms],
            forms,
        };
        for from in squares() {
            let steps = |to: Square| {
                (file::<W>(from) - file::<W>(to)).abs().max((rank::<W>(from) - rank::<W>(to)).abs())
            };
            terrain.near[from.index()] = [1, 2].map(|most| region(&|to| steps(to) <= most));
            for to in squares() {
                terrain.gaps[from.index()][to.index()] = (steps(to) - 1).max(0) as u8;
            }
            for form in tables.forms() {
                let leaps = tables.capture_reach(form, from, W::ALL);
                for to in tables.capture_reach(form, from, W::ZERO).squares() {
                    let slides = !leaps.has(to) && tables.between(from, to).any();
                    terrain.sources[to.index() * forms + form.index()][usize::from(slides)] |=
                        W::bit(from).widen();
                }
            }
        }
        terrain
    }

    #[inline(always)]
    pub fn near<W: Word>(&self, king: usize) -> [W; 2] {
        let [ring, zone] = self.near[king];
        [W::narrow(ring), W::narrow(zone)]
    }

    /// The squares that a king has to cross to get to another.
    #[inline(always)]
    pub fn gap(&self, king: usize, at: Square) -> usize {
        self.gaps[king][at.index()].into()
    }

    #[inline(always)]
    pub fn sources<W: Word>(&self, target: usize, form: Form) -> [W; 2] {
        let [leaps, lines] = self.sources[target * self.forms + form.index()];
        [W::narrow(leaps), W::narrow(lines)]
    }

    /// The squares to the left and to the right of some.
    #[inline(always)]
    pub fn beside<W: Word>(&self, set: W) -> W {
        (set & W::narrow(self.sidesteps[0])) >> 1 | (set & W::narrow(self.sidesteps[1])) << 1
    }
}

/// A set, some ranks further from a side's own edge.
#[inline(always)]
pub(super) fn ahead<W: Word>(side: Side, set: W, ranks: usize) -> W {
    let bits = (ranks * W::FILES) as u32;
    if side == Side::White { set << bits } else { set >> bits }
}

/// Every square ahead of some, also off the board.
#[inline(always)]
pub(super) fn beyond<W: Word>(side: Side, set: W) -> W {
    let mut filled = ahead(side, set, 1);
    for ranks in [1, 2, 4, 8] {
        if ranks * W::FILES < W::SQUARES {
            filled |= ahead(side, filled, ranks);
        }
    }
    filled
}
