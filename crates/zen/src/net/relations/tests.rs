use khagan_rules::Game;

use super::families::*;
use super::*;
use crate::eval::Knowledge;
use crate::testing::{game_at, random_game};

/// The numbers of a family's rows, for the piece with a label or else for White, in order.
fn found(game: &Game, label: Option<&str>, family: Family) -> Vec<Vec<usize>> {
    let knowledge = Knowledge::new(game, None);
    with_board!(game, |tables, positions| {
        let grade =
            |form| Grade { kind: tables.kind_of(form) as u8, tier: knowledge.tier(form) as u8 };
        let relations = Relations::new(tables, knowledge.kings.clone(), 16, grade);
        let form = label.map(|label| tables.forms().find(|&it| tables.label(it) == label).unwrap());
        let first = form.map_or(0, |form| relations.traits[form.index()].first_row as usize);
        let mut rows = Vec::new();
        relations.rows(tables, Cpu::best(), &positions[0], &mut { Controls::NONE }, &mut rows);
        let own = rows.iter().filter_map(|&row| usize::from(row).checked_sub(first));
        let own = own.filter(|row| (family.first..family.end()).contains(row));
        own.map(|row| family.numbers(row)).collect()
    })
}

#[test]
fn a_threat_tells_its_cheapest_attacker_the_defence_and_a_pin() {
    let game = game_at("chess", "4k3/3n4/4P3/1B6/8/8/8/3R2K1 b - - 0 1");
    assert_eq!(found(&game, Some("n"), THREAT), [[0, 1, 1, 1]]);
    assert_eq!(found(&game, Some("B"), SIEGE), [[2, 2, 1, 1]]);
    assert!(found(&game, Some("R"), THREAT).is_empty());
}

#[test]
fn a_move_to_where_a_piece_would_be_lost_is_not_counted() {
    let safe_moves = |variant, fen| found(&game_at(variant, fen), Some("N"), MOBILITY)[0][0];
    assert_eq!(safe_moves("chess", "7k/8/8/8/8/8/8/N6K w - - 0 1"), 2);
    assert_eq!(safe_moves("chess", "7k/8/8/8/p7/8/8/N6K w - - 0 1"), 1);
    // The rook will not take a defended knight, unless it has to.
    assert_eq!(safe_moves("chess", "2r4k/8/8/8/8/8/8/NK6 w - - 0 1"), 2);
    assert_eq!(safe_moves("antichess", "2r4k/8/8/8/8/8/8/NK6 w - - 0 1"), 1);
}

#[test]
fn a_piece_moves_and_checks_by_different_ways_if_its_rules_say_so() {
    // The Lancer leaps as a knight to the king's file, along which it captures.
    let siege = |fen| found(&game_at("orda-mirror", fen), Some("L"), SIEGE)[0][1];
    assert_eq!(siege("4x3/8/8/8/8/8/2L5/7X w - - 0 1"), 2);
    assert_eq!(siege("4x3/8/8/8/8/8/1L6/7X w - - 0 1"), 0);
}

#[test]
fn only_the_foremost_pawn_with_no_enemy_ahead_or_beside_has_passed() {
    let game = game_at("chess", "k7/6p1/2P5/7P/2P5/8/8/7K w - - 0 1");
    assert_eq!(found(&game, None, PASSER), [[1, 0, 0]]);
    assert_eq!(found(&game, None, RACE), [[1, 4, 1]]);
    assert_eq!(found(&game, None, WEAK_PAWNS), [[3, 1, 2]]);
}

#[test]
fn every_game_and_instruction_set_has_the_attacks_that_the_rules_give() {
    for variant in khagan_rules::Catalogue::built_in().ids() {
        let game = random_game(variant, 30, 1);
        with_board!(game, |tables, positions| for position in positions {
            for cpu in Cpu::available() {
                let attacks =
                    |at| tables.capture_reach(position.form_at(at), at, position.occupied());
                for at in position.occupied().squares() {
                    assert_eq!(position.control(tables, cpu, at).attacks, attacks(at), "{variant}");
                }
            }
            for side in Side::BOTH {
                let pawns = (position.pawns() & position.side(side)).squares();
                let each =
                    pawns.map(|at| position.control(tables, Cpu::best(), at).attacks.widen());
                let (all, together) =
                    (each.fold(0, |all, one| all | one), position.pawn_control(tables, side));
                // A pawn's Super is an extra.
                let missed = all & !together.0.attacks.widen();
                assert!(together.0.attacks.widen() & !all == 0, "{variant}");
                assert!(missed == 0 || game.rules().info().draft.is_some(), "{variant}");
            }
        });
    }
}
