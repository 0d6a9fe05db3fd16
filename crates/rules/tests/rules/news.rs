//! What a view keeps of the moves that led to it.

use crate::support::after;

const LOCKING: &str = "4k3/5ppp/2T5/7r/8/8/5PPP/8 w - - 0 20 power=N";

#[test]
fn the_news_of_a_move_outlasts_the_reply_and_no_more() {
    #[rustfmt::skip]
    let cases = [
        ("t3rminator-horde", LOCKING, "Tb8 h6", Some("Tb8: The T3rminator has locked its power: it stays a Knight for good.")),
        ("t3rminator-horde", LOCKING, "Tb8 h6 h3", None),
        ("t3rminator-horde", LOCKING, "h3 Rh6 h4", Some("Rh6: Black moved a Rook, so the T3rminator turns from a Knight into a Rook.")),
        ("horde-riot", "7n/p7/8/8/8/8/8/R7 w - - 0 1 supers=a1", "Rb2 a6", Some("its Super is now spent.")),
        // A check has been answered by then.
        ("chess", "", "e4 f5 Qh5 g6", None),
    ];
    for (variant, fen, moves, expected) in cases {
        let recap = after(variant, fen, moves).view().recap;
        let told = recap.map(|recap| format!("{}: {}", recap.san, recap.text));
        let fits = told.as_ref().zip(expected).map(|(told, end)| told.ends_with(end));
        assert!(fits.unwrap_or(told.is_none() && expected.is_none()), "{moves}: {told:?}");
    }
}

#[test]
fn a_capture_of_a_copying_piece_or_by_one_is_told() {
    let first = |moves| after("t3rminator-horde", LOCKING, moves).view().notes.remove(0).text;
    assert_eq!(first("Te5 Rxe5"), "Black's Rook captured the T3rminator.");
    assert_eq!(first("Te5 h6 Txf7"), "The T3rminator, moving as a Knight, captured a Pawn.");
}

#[test]
fn a_piece_keeps_its_origin_through_castling_swaps_promotion_and_drops() {
    for (variant, fen, moves, square, origin) in [
        ("chess", "", "e4 e5 Nf3 Nf6 Bc4 Bc5 O-O", "f1", Some("h1")),
        ("chess", "", "Nf3 e5 Ng1", "g1", None),
        ("chess", "1n2k3/8/P7/8/8/8/8/4K3 w - - 0 1", "a7 Ke7 axb8=Q", "b8", Some("a6")),
        ("illogichess", "", "U-P", "e1", Some("d1")),
        ("crazyhouse", "", "e4 d5 exd5 e6 P@e4 a6 e5", "e5", Some("@5")),
    ] {
        let pieces = after(variant, fen, moves).view().pieces;
        let piece = pieces.iter().find(|piece| piece.square == square).unwrap();
        assert_eq!(piece.origin.as_deref(), origin, "{moves}");
    }
}

#[test]
fn partners_are_the_swaps_and_castlings_that_are_refused() {
    let partners = |variant, moves| {
        let pairs = after(variant, "", moves).view().partners;
        pairs.iter().map(|pair| pair.concat()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(partners("illogichess", ""), "");
    assert_eq!(partners("illogichess", "U-P e7d5 c2d4 d5e3"), "d1e1 e1d1");
    assert_eq!(partners("chess", "e4 e5 Nf3 Nf6 Bc4 Bc5"), "e1a1");
}
