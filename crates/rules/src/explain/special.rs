//! Why castling, a swap or en passant is not legal.

use super::Scene;
use super::reason::{Bar, CastlingBar, Reason};
use crate::betza::Mode;
use crate::grid::Square;
use crate::movegen::{castling, walk};
use crate::moves::{Manner, Move};
use crate::position::midway;
use crate::tables::lanes::MARKED;
use crate::word::Word;

impl<W: Word> Scene<'_, W> {
    /// Own pieces that a player puts one on the other to swap or castle, where that is not legal.
    pub fn refused_partners(&self) -> Vec<[String; 2]> {
        let (position, turn) = (self.position, self.position.turn);
        let own = position.side(turn);
        let swappers =
            if self.tables.spec.swap.is_some() { own & position.lanes[MARKED] } else { W::ZERO };
        let swaps = (swappers.squares())
            .flat_map(|one| swappers.squares().map(move |other| [one, other]))
            .filter(|&[one, other]| {
                self.swap_between(one, other).is_some_and(|swap| !self.legal.contains(&swap))
            });
        let king = position.castling_king(self.tables, turn);
        let rooks = self.tables.spec.castling.as_ref().map(|rule| rule.rooks);
        let rooks = rooks.map_or(W::ZERO, |kinds| position.pieces_of(self.tables, own, kinds));
        let castlings = (king.into_iter())
            .flat_map(|king| rooks.squares().map(move |other| [king, other]))
            .filter(|&[king, other]| {
                king != other
                    && self.tries_castling(king, other)
                    && self.legal_between(king, other).next().is_none()
            });
        swaps.chain(castlings).map(|pair| pair.map(|at| self.square(at))).collect()
    }

    /// For a royal piece at home that is put on its rook, or where castling would land it.
    pub(super) fn castling_attempt(&self, from: Square, to: Square) -> Option<Reason> {
        self.tries_castling(from, to).then(|| self.castling_reason(to > from))
    }

    fn tries_castling(&self, from: Square, to: Square) -> bool {
        let (position, spec) = (self.position, &self.tables.spec);
        let Some(rule) = &spec.castling else { return false };
        let Some(home) = rule.king_homes[position.turn] else { return false };
        let grid = spec.grid;
        let onto_rook = position.side(position.turn).has(to)
            && rule.rooks.has(self.tables.kind_of(position.form_at(to)));
        position.castling_king(self.tables, position.turn) == Some(from)
            && (from == home || rule.from_any_file && grid.rank(from) == grid.rank(home))
            && grid.rank(to) == grid.rank(from)
            && (onto_rook || grid.file(to) == rule.king_files[usize::from(to > from)])
    }

    pub(super) fn castling_reason(&self, short: bool) -> Reason {
        let (tables, position) = (self.tables, self.position);
        let rule = tables.spec.castling.as_ref();
        let Some(king) = rule.and(position.castling_king(tables, position.turn)) else {
            let had_right = rule.is_some_and(|rule| rule.king_homes[position.turn].is_some());
            return Reason::Castling(if had_right {
                CastlingBar::NoRight
            } else {
                CastlingBar::NotInGame
            });
        };
        let mut rooks = position.castling_rooks(tables, position.turn).squares();
        let Some(rook) = rooks.find(|&rook| (rook > king) == short) else {
            return Reason::Castling(CastlingBar::NoRight);
        };
        let (route, castle) =
            (castling::route(tables, king, rook), Move::new(king, rook, Manner::Castle));
        let attack_on =
            |square| self.attacks_on(square).next().filter(|_| tables.has_check(position.turn));
        ((route.must_be_empty & position.occupied()).squares().next().map(CastlingBar::Blocked))
            .or_else(|| attack_on(king).map(CastlingBar::InCheck))
            .or_else(|| {
                castling::watched(tables, route)
                    .squares()
                    .find_map(attack_on)
                    .map(CastlingBar::Crosses)
            })
            .or_else(|| self.danger(position, castle).map(CastlingBar::Lands))
            .map_or_else(|| self.restricted(castle), Reason::Castling)
    }

    /// The swap of two of the mover's pieces, in either order, if they are of the kinds that swap.
    fn swap_between(&self, one: Square, other: Square) -> Option<Move> {
        let (position, rule) = (self.position, self.tables.spec.swap?);
        let kinds =
            |squares: [Square; 2]| squares.map(|at| self.tables.kind_of(position.form_at(at)));
        let [from, to] = [[one, other], [other, one]]
            .into_iter()
            .find(|&pair| position.side(position.turn).has(other) && kinds(pair) == rule.kinds)?;
        Some(Move::new(from, to, Manner::Swap))
    }

    /// For one of the swapping pair that is put on the other.
    pub(super) fn swap_attempt(&self, one: Square, other: Square) -> Option<Reason> {
        let (position, rule) = (self.position, self.tables.spec.swap?);
        let swap = self.swap_between(one, other)?;
        let (from, to) = (swap.from(), swap.to());
        let mut attacks = self.attacks_on(from).chain(self.attacks_on(to));
        Some(match (attacks.next().filter(|_| !rule.under_attack), self.danger(position, swap)) {
            (Some(attack), _) => Reason::SwapAttacked(attack),
            (None, Some(danger)) => Reason::Barred { from, to, bar: Bar::Unsafe(danger) },
            (None, None) => self.restricted(swap),
        })
    }

    /// For a pawn that strikes at an empty square, which an enemy pawn may have skipped.
    pub(super) fn en_passant_bar(&self, from: Square, to: Square) -> Option<Bar> {
        let (position, spec) = (self.position, &*self.tables.spec);
        let (form, occupied) = (position.form_at(from), position.occupied());
        let info = self.tables.info(form);
        let strikes =
            walk::reach(spec, info, info.strides.iter().copied(), Mode::Capture, from, occupied);
        if !self.tables.kind(form).takes_en_passant() || !(strikes & !occupied).has(to) {
            return None;
        }
        let fresh = (self.played.last())
            .filter(|last| last.is(Manner::DoubleStep) && midway(last.from(), last.to()) == to)
            .map(|last| last.to());
        let victim = fresh.or_else(|| self.pawn_beyond(to))?;
        let takeable = spec.en_passant[!position.turn];
        if takeable & to.bit() == 0 {
            let bar = if takeable == 0 { Bar::EnPassantOff } else { Bar::EnPassantBarred(victim) };
            return fresh.map(|_| bar);
        }
        // A position forgets a double step that cannot be taken safely.
        let mut offered = *position;
        offered.set_en_passant(Some((to, victim)));
        let danger = self.danger(&offered, Move::new(from, to, Manner::EnPassant));
        let could_be_fresh = fresh.is_some() || self.played.is_empty();
        Some(danger.filter(|_| could_be_fresh).map_or(Bar::EnPassantLate(victim), Bar::Unsafe))
    }

    /// An enemy pawn that stands where its double step over `skipped` would end.
    fn pawn_beyond(&self, skipped: Square) -> Option<Square> {
        let (position, grid) = (self.position, self.tables.spec.grid);
        let (enemy, forward) = (!position.turn, [-1, 1][position.turn]);
        position.side(enemy).squares().find(|&at| {
            let kind = self.tables.kind(position.form_at(at));
            kind.double_step_slants().any(|right| {
                let back = |square| grid.offset(square, -right * forward, -forward);
                back(at) == Some(skipped)
                    && back(skipped).is_some_and(|home| kind.double_step[enemy] & home.bit() != 0)
            })
        })
    }
}
