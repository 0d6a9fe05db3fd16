//! Which moves force a reply, without making them: those that attack a king, and those that offer a
//! piece to a side that must take it. Discovered attacks are missed.

use khagan_rules::Move;
use khagan_rules::engine::{Position, Tables, Word};

use super::Searcher;

pub(super) struct Checks<'a, W: Word> {
    tables: &'a Tables<W>,
    position: &'a Position<W>,
    targets: W,
    blocked: W,
    /// The squares on which the enemy would have to capture.
    pub offers: W,
}

impl<'a, W: Word> Searcher<'a, W> {
    #[inline(always)]
    pub fn checks<'p>(&self, position: &'p Position<W>, ply: usize) -> Checks<'p, W>
    where
        'a: 'p,
    {
        let (tables, enemy) = (self.tables, !position.turn());
        Checks {
            tables,
            position,
            targets: self.knowledge.kings.weak_spots(tables, position, enemy),
            blocked: position.blocked(tables),
            offers: self.attacked[ply] & W::all_if(self.knowledge.must_capture[enemy]),
        }
    }
}

impl<W: Word> Checks<'_, W> {
    #[inline(always)]
    pub fn include(&self, mv: Move) -> bool {
        let form = mv.promotion().unwrap_or(self.position.mover(mv));
        self.offers.has(mv.to())
            || self.tables.attacks_any(
                form,
                mv.to(),
                self.blocked & !W::bit(mv.from()),
                self.targets,
            )
    }
}
