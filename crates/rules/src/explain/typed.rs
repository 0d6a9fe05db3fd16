//! Why a move that was typed as UCI or SAN is not legal.

use super::Scene;
use super::reason::{Bar, Reason};
use crate::grid::Square;
use crate::movegen::plain;
use crate::moves::Move;
use crate::notation::san::{Ordinary, San};
use crate::notation::uci::Uci;
use crate::spec::KindId;
use crate::view::Note;
use crate::word::Word;

impl<W: Word> Scene<'_, W> {
    /// For text that is no legal move's.
    pub fn refuse_uci(&self, written: Uci) -> Note {
        if written.dropped.is_some() {
            return self.refuse_drop(&written.origin(self.tables.spec.grid), written.to);
        }
        let promotion = written.promotion.map(|letter| letter.to_ascii_uppercase().to_string());
        self.word(self.refusal_promoting(written.from, written.to, promotion.as_deref()))
    }

    /// For text that matches no legal move.
    pub fn refuse_san(&self, written: San) -> Note {
        self.word(match written {
            San::Castle { short } => self.castling_reason(short),
            San::Drop(kind, to) => self.drop_reason(kind, to),
            San::Pass => return self.refuse_pass(),
            San::Swap(ends) => self.written_swap_reason(ends),
            San::Ordinary(written) => self.ordinary_reason(written),
        })
    }

    fn refusal_promoting(&self, from: Square, to: Square, letter: Option<&str>) -> Reason {
        let alike = |one: &Move| one.promotion().is_some() == letter.is_some();
        match self.legal_between(from, to).find(alike).or(self.legal_between(from, to).next()) {
            Some(near) => (self.promotion_bar(near, letter))
                .map_or(Reason::Spelling(near), |bar| Reason::Barred { from, to, bar }),
            None => self.refusal(from, to).unwrap_or(Reason::NoPiece(from)),
        }
    }

    fn promotion_bar(&self, legal: Move, letter: Option<&str>) -> Option<Bar> {
        let (tables, side) = (self.tables, self.position.turn);
        let letter = match (legal.promotion(), letter) {
            (None, None) => return None,
            (None, Some(_)) => return Some(Bar::NoPromotion),
            (Some(_), None) => return Some(Bar::PromotionNeeded),
            (Some(_), Some(letter)) => letter,
        };
        let kind = tables.kind(self.position.form_at(legal.from()));
        let wanted = tables.spec.kind_of_letter(letter);
        if let Some(wanted) = wanted.filter(|wanted| kind.promotions[side].contains(wanted)) {
            let full = plain::is_at_limit(tables, self.position, wanted);
            return full.then_some(Bar::PromotionLimit(Some(wanted)));
        }
        let written = kind.file.promotes.as_ref().and_then(|promotes| promotes.to.get(side));
        let offered = written.is_some_and(|letters| letters.iter().any(|one| one == letter));
        Some(wanted.filter(|_| offered).map_or(Bar::PromotionNotOffered, Bar::PromotionNotOwned))
    }

    fn written_swap_reason(&self, ends: [(KindId, Option<Square>); 2]) -> Reason {
        let position = self.position;
        let find = |(kind, named): (KindId, Option<Square>)| {
            let mut own = position.side(position.turn).squares();
            let fits = |&at: &Square| {
                self.tables.kind_of(position.form_at(at)) == kind && named.is_none_or(|to| to == at)
            };
            own.find(fits).ok_or(Reason::NoSuchPiece(Some(kind)))
        };
        match ends.map(find) {
            [Ok(one), Ok(other)] => self.swap_attempt(one, other).unwrap_or(Reason::NoSwap),
            [Err(missing), _] | [_, Err(missing)] => missing,
        }
    }

    /// Of the pieces that the text could name, it speaks of the one that comes nearest to the move.
    fn ordinary_reason(&self, written: Ordinary) -> Reason {
        let (tables, position, to) = (self.tables, self.position, written.to);
        let grid = tables.spec.grid;
        let letter = written.promotion.map(|kind| tables.spec.kinds[kind].letter.as_str());
        let reason = |from: Square| match self.refusal_promoting(from, to, letter) {
            Reason::Spelling(near) if written.captures && !position.victim(near).is_some() => {
                Reason::Barred { from, to, bar: Bar::NothingToCapture }
            }
            reason => reason,
        };
        let remoteness = |&(from, reason): &(Square, Reason)| {
            let vague = matches!(reason, Reason::Barred { bar: Bar::OutOfReach, .. });
            let files = grid.file(from).abs_diff(grid.file(to));
            let off_file = written.kind.is_none() && !written.captures && files > 0;
            (off_file, vague, files + grid.rank(from).abs_diff(grid.rank(to)))
        };
        (position.side(position.turn).squares())
            .filter(|&from| written.could_move_from(tables, position, from))
            .map(|from| (from, reason(from)))
            .min_by_key(remoteness)
            .map_or(Reason::NoSuchPiece(written.kind), |(_, reason)| reason)
    }
}
