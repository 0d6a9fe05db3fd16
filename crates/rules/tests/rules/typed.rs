//! Typed moves whose first letter could be a piece or a file.

use crate::support::after;

fn read(variant: &str, fen: &str, moves: &str, text: &str) -> String {
    let game = after(variant, fen, moves);
    game.parse_move(text).map_or_else(|refusal| refusal.message, |found| game.uci(found))
}

#[test]
fn a_capital_is_the_piece_and_a_small_letter_the_file() {
    const BOTH: &str = "4k3/8/8/8/2p5/1P6/8/4KB2 w - - 0 1";
    const PINNED: &str = "4k3/8/8/1r6/2p5/1P6/8/1K3B2 w - - 0 1";
    #[rustfmt::skip]
    let cases = [
        ("chess", "", "b4 c5", "Bxc5", "The Bishop can't capture on c5"),
        ("chess", "", "b4 c5", "Bxc5", "For the Pawn's move, type bxc5."),
        ("chess", "", "b4 c5", "bxc5", "b4c5"),
        ("chess", BOTH, "", "bxc4", "b3c4"),
        ("chess", BOTH, "", "Bxc4", "f1c4"),
        ("chess", BOTH, "", "bc4", "is ambiguous: expected bxc4 or Bxc4"),
        ("chess", PINNED, "", "bxc4", "The Pawn is pinned"),
        ("chess", PINNED, "", "bxc4", "For the Bishop's move, type Bxc4."),
        ("chess", "", "e3 h6 b4 h5", "bb5", "is ambiguous: expected b5 or Bb5"),
        ("horde-riot", "7r/8/8/8/3p4/8/2G5/3C4 w - - 0 1", "", "cxd4", "type Cxd4."),
        ("chess", "", "", "nf3", "g1f3"),
        ("chess", "", "e4 e5", "ke2", "e1e2"),
        ("chess", "", "", "ke3", "The King can't go to e3"),
    ];
    for (variant, fen, moves, text, expected) in cases {
        let answer = read(variant, fen, moves, text);
        assert!(answer.contains(expected), "{text} after {fen}{moves}: {answer}");
    }
}
