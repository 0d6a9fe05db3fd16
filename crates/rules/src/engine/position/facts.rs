//! What a position holds besides its pieces, its tallies and the side to move.

use super::Position;
use crate::board::side::Side;
use crate::board::word::Word;
use crate::engine::spec::Allotted;
use crate::engine::tables::Tables;

/// One of [`Position::facts`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact<W> {
    /// Such as the rooks that may castle.
    Squares(W),
    /// A count, or 0 or 1 for no or yes.
    Number(u16),
}

impl<W: Word> Position<W> {
    /// The rest of its state, for a learner. Under one set of rules the names and their order are
    /// always the same. A mechanism's facts have the name of its key.
    ///
    /// Give a `viewer` only where the rules hide squares: that side is then told nothing of the
    /// other's.
    pub fn facts<'a>(
        &self,
        tables: &'a Tables<W>,
        viewer: Option<Side>,
    ) -> Vec<(&'a str, Fact<W>)> {
        let spec = &tables.spec;
        let seen = viewer.map_or(*self, |side| self.seen_by(tables, side));
        let sight = viewer.map_or(tables.board(), |side| self.sight(tables, side));
        let known = viewer.map_or(sight, |side| self.side(side) | self.walls(tables) & sight);
        let told = |number: u8| Fact::Number(if viewer.is_none() { number.into() } else { 0 });
        let [white, black] = Side::BOTH.map(|side| seen.castling_rooks(tables, side));
        let skipped = W::of(seen.double_steps().map(|(skipped, _)| skipped));
        let usual = [
            (spec.castling.is_some(), "castling", Fact::Squares(white | black)),
            (spec.en_passant != [0; 2], "en passant", Fact::Squares(skipped & sight)),
            (tables.hides_squares(), "hidden", Fact::Squares(tables.board() & !sight)),
            (tables.has_long_turns(), "moves made in turn", Fact::Number(self.part.into())),
            (tables.no_progress_limit().is_some(), "idle plies", Fact::Number(seen.idle_plies)),
        ];
        let allotted = spec.allotment.named.iter().map(|(key, allotted)| {
            let fact = match *allotted {
                Allotted::Set(slot) => Fact::Squares(self.set(slot) & known),
                Allotted::Counter(counter) => told(self.count(counter)),
                Allotted::Flag(flag) => told(self.has(flag).into()),
            };
            (key.as_str(), fact)
        });
        let usual = usual.into_iter().filter(|&(is_kept, ..)| is_kept);
        usual.map(|(_, name, fact)| (name, fact)).chain(allotted).collect()
    }
}
