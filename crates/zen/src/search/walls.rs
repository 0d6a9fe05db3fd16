//! A wall that each move takes elsewhere, such as a duck. It matters only to the reply, so a move is
//! searched with one wall, and again only with a wall in the way of every reply that has answered it.

use khagan_rules::Move;
use khagan_rules::engine::{Position, Square, Word};

use super::Searcher;

/// The walls that are still worth trying, for each move of the pieces.
#[derive(Clone, Default)]
pub(super) struct Walls(Vec<Open>);

#[derive(Clone, Copy)]
struct Open {
    bare: Move,
    squares: u128,
    /// The wall that it gets when nothing speaks for another.
    idle: Option<Square>,
}

impl Walls {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// One of each run of moves that differ only in their wall: the first that has the most `liking`.
    pub fn thin(&mut self, moves: &[Move], liking: impl Fn(Move) -> u8) -> Vec<Move> {
        let runs = moves.chunk_by(|one, other| one.without_wall() == other.without_wall());
        let choose = |run: &[Move]| {
            let squares = u128::of(run.iter().filter_map(|mv| mv.wall()));
            self.0.push(Open { bare: run[0].without_wall(), squares, idle: run[0].wall() });
            run.iter().copied().rev().max_by_key(|&mv| liking(mv)).unwrap_or(run[0])
        };
        runs.map(choose).collect()
    }

    /// The same move with an untried wall that is among `hindrances`, and among all given before.
    pub fn another<W: Word>(&mut self, tried: Move, hindrances: W) -> Option<Move> {
        let open = self.0.iter_mut().find(|open| open.bare == tried.without_wall())?;
        open.squares &= hindrances.widen() & !u128::bit(tried.wall()?);
        open.squares.any().then(|| open.bare.walling(open.squares.first()))
    }

    /// Those of one move.
    pub fn of(&self, mv: Move) -> Walls {
        Walls(self.0.iter().copied().filter(|open| open.bare == mv.without_wall()).collect())
    }

    /// A move's wall, if it was chosen for a reason.
    fn needed_by(&self, mv: Move) -> Option<Square> {
        let open = self.0.iter().find(|open| open.bare == mv.without_wall())?;
        mv.wall().filter(|_| mv.wall() != open.idle)
    }
}

impl<W: Word> Searcher<'_, W> {
    /// Notes where a wall would have prevented the best move so far at `ply`.
    #[inline(never)]
    pub fn note_answer(&mut self, ply: usize, slot: usize, answer: Move) {
        let wall = self.memory.lists[slot].walls.needed_by(answer);
        self.hindrances[ply] =
            self.tables.between(answer.from(), answer.to()) | W::of(wall) | W::bit(answer.to());
    }

    /// The same for a royal piece that has been left to be captured.
    #[inline(never)]
    pub fn note_exposure(&mut self, position: &Position<W>, ply: usize) {
        let Some(royal) = position.royal(!position.turn()) else { return };
        let captors = position.attackers(self.tables, royal, position.turn(), position.occupied());
        let lines = captors.squares().map(|from| self.tables.between(from, royal));
        self.hindrances[ply] = lines.reduce(|all, line| all & line).unwrap_or(W::ZERO);
    }
}
