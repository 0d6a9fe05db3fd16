//! The pieces on which a game hangs, and the threats that cannot wait.

use khagan_rules::Side;
use khagan_rules::engine::{Form, Position, Square, Tables, Word};

/// The royal pieces, and any others of which a side has one or two and cannot lose all.
#[derive(Clone, Debug)]
pub(crate) struct Kings {
    vital: Vec<Form>,
}

impl Kings {
    pub fn new<W: Word>(tables: &Tables<W>, start: &Position<W>) -> Kings {
        let is_vital = |&form: &Form| {
            let pieces = start.pieces_like(tables, form);
            let gone: Vec<_> = pieces.squares().map(|at| (at, Form::NONE)).collect();
            (1..=2).contains(&gone.len())
                && start.form_at(pieces.first()) == form
                && !tables.is_royal(form)
                && pieces != start.side(tables.side_of(form))
                && start
                    .with_pieces(tables, &gone)
                    .decided(tables)
                    .is_some_and(|end| end.winner == Some(!tables.side_of(form)))
        };
        let is_playable = start.decided(tables).is_none();
        Kings { vital: tables.forms().filter(|_| is_playable).filter(is_vital).collect() }
    }

    pub fn include<W: Word>(&self, tables: &Tables<W>, form: Form) -> bool {
        let identity = |form| (tables.side_of(form), tables.kind_of(form));
        tables.is_royal(form) || self.vital.iter().any(|&vital| identity(vital) == identity(form))
    }

    /// Those of both sides.
    #[inline(always)]
    pub fn squares<W: Word>(&self, tables: &Tables<W>, position: &Position<W>) -> W {
        let mut squares = position.royals();
        for &form in &self.vital {
            squares |= position.pieces_like(tables, form);
        }
        squares
    }

    /// The pieces of a side whose capture would cost it its only king.
    #[inline(always)]
    pub fn weak_spots<W: Word>(&self, tables: &Tables<W>, position: &Position<W>, side: Side) -> W {
        let (all, own) = (self.squares(tables, position), position.side(side));
        let king = all & own & W::all_if(!(all & own).several());
        if tables.captures_clear_neighbours() {
            (king | tables.around(king)) & own & !tables.around(all & !own)
        } else {
            king
        }
    }

    /// Check, or what amounts to it: the side to move would lose its king if it passed.
    #[inline(always)]
    pub fn is_threatened<W: Word>(&self, tables: &Tables<W>, position: &Position<W>) -> bool {
        let side = position.turn();
        let is_checked = position.in_check(tables);
        if is_checked || tables.has_check(side) {
            return is_checked;
        }
        if tables.has_roaming_wall() {
            return self.is_open_to_attack(tables, position);
        }
        let harmless = match tables.captures_clear_neighbours() {
            true => self.squares(tables, position),
            false => W::ZERO,
        };
        let attackers = |at: Square| position.attackers(tables, at, !side, position.occupied());
        for spot in self.weak_spots(tables, position, side).squares() {
            if (attackers(spot) & !harmless).any() {
                return true;
            }
        }
        false
    }

    /// The same without the wall, which the side to move has to take elsewhere.
    #[inline(never)]
    fn is_open_to_attack<W: Word>(&self, tables: &Tables<W>, position: &Position<W>) -> bool {
        let (side, occupied) = (position.turn(), position.occupied());
        let spots = self.weak_spots(tables, position, side);
        let attacks = |from| tables.attacks_any(position.form_at(from), from, occupied, spots);
        position.side(!side).squares().any(attacks)
    }
}

/// Whether a quiet attack on a king often decides: a drop can follow it up, checks are counted,
/// or a capture nearby is enough.
pub(crate) fn is_sharp<W: Word>(tables: &Tables<W>, start: &Position<W>) -> bool {
    tables.keeps_captures()
        || tables.checks_left(start, start.turn()).is_some()
        || tables.captures_clear_neighbours()
}

/// Whether the side to move has a capture, in a game where it must then make one.
#[inline(always)]
pub(crate) fn is_forced<W: Word>(tables: &Tables<W>, position: &Position<W>) -> bool {
    let side = position.turn();
    if !tables.captures_are_a_duty(side) {
        return false;
    }
    for from in position.side(side).squares() {
        let form = position.form_at(from);
        if tables.attacks_any(form, from, position.blocked(tables), position.side(!side)) {
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{game_at, start_of};

    fn is_threatened(variant: &str, fen: &str) -> bool {
        let kings = with_board!(start_of(variant), |tables, start| Kings::new(tables, &start[0]));
        with_board!(game_at(variant, fen), |tables, now| kings.is_threatened(tables, &now[0]))
    }

    #[test]
    fn a_king_is_whatever_a_side_cannot_do_without() {
        let count = |variant| {
            with_board!(start_of(variant), |tables, positions| {
                Kings::new(tables, &positions[0]).squares(tables, &positions[0]).count()
            })
        };
        assert_eq!(["chess", "atomic", "horde", "antichess", "duck"].map(count), [2, 2, 1, 0, 2]);
    }

    #[test]
    fn an_attack_beside_a_king_is_a_threat_where_captures_explode() {
        let knight_on_f7 = "4k3/5p2/8/6N1/8/8/8/4K3 b - - 0 1";
        assert!(is_threatened("atomic", knight_on_f7) && !is_threatened("chess", knight_on_f7));
        assert!(!is_threatened("atomic", "4k3/4Kp2/8/6N1/8/8/8/8 b - - 0 1"));
    }

    #[test]
    fn a_check_to_a_king_that_is_not_royal_is_a_threat() {
        assert!(is_threatened("spartan", "4k3/8/8/8/8/8/8/K3R3 b - - 0 1"));
        assert!(!is_threatened("spartan", "k3k3/8/8/8/8/8/8/1K2R3 b - - 0 1"));
    }

    #[test]
    fn a_wall_that_has_to_move_is_no_shield() {
        assert!(is_threatened("duck", "5R*k/6pp/8/8/8/8/8/6K1 b - - 0 1"));
        assert!(!is_threatened("duck", "4R*nk/6pp/8/8/8/8/8/6K1 b - - 0 1"));
    }

    #[test]
    fn only_a_capture_that_must_be_made_is_forced() {
        let forced = |variant, fen| {
            with_board!(game_at(variant, fen), |tables, now| is_forced(tables, &now[0]))
        };
        let fen = "4k3/8/8/3p4/4P3/8/8/4K3 w - - 0 1";
        assert!(forced("antichess", fen) && !forced("chess", fen));
        assert!(!forced("antichess", "4k3/8/8/4p3/4P3/8/8/4K3 w - - 0 1"));
    }
}
