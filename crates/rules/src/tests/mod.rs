//! Properties that hold in every position of seeded random games, for the built-in games and for
//! each file in `tests/variants/`.

pub mod playouts;

use playouts::for_each_position;

use crate::cpu::Level;
use crate::game::{moves_of, on_board, present};
use crate::movegen::plain;
use crate::moves::{Move, MoveList};
use crate::position::{Position, Recent};
use crate::tables::Tables;
use crate::word::Word;
use crate::{Game, Side};

fn sorted(moves: &[Move]) -> Vec<u32> {
    let mut bits: Vec<u32> = moves.iter().map(|one| one.to_bits()).collect();
    bits.sort_unstable();
    bits
}

fn generators_agree<W: Word>(
    tables: &Tables<W>,
    position: &Position<W>,
    place: &dyn Fn() -> String,
) {
    let expected = plain::legal_moves(tables, position);
    assert_eq!(sorted(&moves_of(tables, position)), sorted(&expected), "{}", place());
    let mut staged = MoveList::new();
    position.noisy_moves(tables, &mut staged);
    let is_noisy = |one: &&Move| position.victim(**one).is_some() || one.promotion().is_some();
    assert_eq!(staged.iter().filter(is_noisy).count(), staged.len(), "{}", place());
    assert_eq!(expected.iter().filter(is_noisy).count(), staged.len(), "{}", place());
    position.quiet_moves(tables, &mut staged);
    assert_eq!(sorted(&staged), sorted(&expected), "{}", place());
}

fn place(game: &Game) -> String {
    format!("{:?} {}", game.rules(), game.fen())
}

#[test]
fn the_tuned_generator_equals_the_plain_one_on_every_cpu_level() {
    for cpu in Level::available() {
        for_each_position(cpu, 24, |game| {
            on_board!(game, |tables, positions| generators_agree(
                tables,
                present(positions),
                &|| place(game)
            ));
        });
    }
}

#[test]
fn counting_sets_equals_listing_moves() {
    for_each_position(Level::best(), 4, |game| {
        on_board!(game, |tables, positions| {
            let position = present(positions);
            let replies =
                |&one: &Move| plain::legal_moves(tables, &position.play(tables, one)).len() as u64;
            let listed: u64 = plain::legal_moves(tables, position).iter().map(replies).sum();
            assert_eq!(tables.routines.perft(tables, position, 2), listed, "{}", place(game));
        });
    });
}

#[test]
fn attackers_from_tables_equal_those_found_by_walking() {
    for_each_position(Level::best(), 3, |game| {
        on_board!(game, |tables, positions| {
            let (position, occupied) = (present(positions), present(positions).occupied());
            for (square, by) in
                tables.board().squares().flat_map(|at| Side::BOTH.map(|by| (at, by)))
            {
                let walked = plain::attackers(tables, position, square, by, occupied);
                assert_eq!(
                    position.attackers(tables, square, by, occupied),
                    walked,
                    "{}",
                    place(game)
                );
            }
        });
    });
}

#[test]
fn a_fen_gives_back_the_position_and_so_a_fresh_hash_equals_the_incremental_one() {
    fn whole(game: &Game) -> (u64, String) {
        // A FEN does not say whether the last move was a pass or a drop.
        on_board!(game, |_tables, positions| {
            let mut position = *present(positions);
            position.recent = Recent::Other;
            (position.hash(), format!("{position:?}"))
        })
    }
    for_each_position(Level::best(), 10, |game| {
        let again = Game::from_fen(game.rules(), &game.fen())
            .unwrap_or_else(|error| panic!("{}: {error}", place(game)));
        assert_eq!(again.fen(), game.fen());
        assert_eq!(whole(&again), whole(game), "{}", place(game));
    });
}

#[test]
fn positions_that_differ_have_different_hashes() {
    let mut seen = std::collections::HashMap::new();
    for_each_position(Level::best(), 10, |game| {
        let fen = game.fen();
        let fields = fen.split(' ').filter(|field| field.parse::<u32>().is_err());
        let identity: Vec<String> = fields.map(String::from).collect();
        let hash = on_board!(game, |_tables, positions| present(positions).hash());
        let first =
            seen.entry((game.rules().play_hash(), hash)).or_insert_with(|| identity.clone());
        assert_eq!(*first, identity, "{}", place(game));
    });
}

#[test]
fn san_and_uci_give_back_each_move() {
    for_each_position(Level::best(), 3, |game| {
        for one in game.legal_moves() {
            assert_eq!(
                game.parse_move(&game.san(one)),
                Ok(one),
                "{} in {}",
                game.san(one),
                place(game)
            );
            assert_eq!(
                game.parse_uci(&game.uci(one)),
                Ok(one),
                "{} in {}",
                game.uci(one),
                place(game)
            );
        }
    });
}

#[test]
fn changed_squares_are_those_whose_form_differs() {
    for_each_position(Level::best(), 3, |game| {
        on_board!(game, |tables, positions| {
            let (first, now) = (&positions[0], present(positions));
            let differing =
                tables.board().squares().filter(|&at| first.form_at(at) != now.form_at(at));
            assert!(now.changed_squares(first).squares().eq(differing), "{}", place(game));
        });
    });
}
