//! The sentences that a player reads.

use khagan_rules::view::Note;
use khagan_rules::{Game, Side};

use crate::support::{BUILT_IN, options};

/// `id`, or `id key=value`; an empty FEN is the start.
fn after(variant: &str, fen: &str, moves: &str) -> Game {
    let (id, option) = variant.split_once(' ').unwrap_or((variant, ""));
    let rules =
        BUILT_IN.get(id).unwrap().rules(&options(option.split_once('=').as_slice())).unwrap();
    let mut game =
        if fen.is_empty() { Game::new(&rules) } else { Game::from_fen(&rules, fen).unwrap() };
    moves.split_whitespace().for_each(|text| game.play(game.parse_move(text).unwrap()).unwrap());
    game
}

fn told(game: &Game) -> String {
    game.view().notes.iter().map(|note| note.text.as_str()).collect::<Vec<_>>().join(" ")
}

fn lines(note: &Note) -> Vec<String> {
    note.lines.iter().map(|line| line.concat()).collect()
}

const ROBOT: &str = "t3rminator-horde";

#[test]
fn waking() {
    assert_eq!(
        told(&after(ROBOT, "", "a5 Nf6")),
        "Black moved a Knight, so the T3rminator wakes up as a Knight."
    );
}

#[test]
fn frozen_rook() {
    let view = after(ROBOT, "8/3k1pp1/8/8/5PP1/3T4/1PP2P2/r7 b - - 0 20", "").view();
    assert_eq!(
        view.stuck["a1"].text,
        "The Rook has no move: any move of it would give the T3rminator on d3 a Rook's power, which attacks Black's King."
    );
    assert_eq!(lines(&view.stuck["a1"]), ["d3d7"]);
}

#[test]
fn escape_by_change() {
    let game = after(ROBOT, "4k3/5ppp/8/1T6/8/8/5PPP/n7 b - - 0 20 power=B", "");
    assert_eq!(
        told(&game),
        "Check from the T3rminator on b5 (as a Bishop). The ways out: move the King, block the line, capture the T3rminator or change its power."
    );
    assert_eq!(lines(&game.view().notes[0]), ["b5e8"]);
    let locked = after(ROBOT, "4k3/5ppp/8/1T6/8/8/5PPP/n7 b - - 0 20 power=B!", "");
    assert!(told(&locked).ends_with("block the line or capture the T3rminator."));
}

#[test]
fn lock() {
    let fen = "4k3/5ppp/2T5/8/8/8/5PPP/8 w - - 0 20 power=N";
    let game = after(ROBOT, fen, "");
    assert_eq!(
        told(&game),
        "The T3rminator can reach rank 8, which would lock it as a Knight for good."
    );
    assert_eq!(game.view().notes[0].squares, ["b8", "d8"]);
    assert_eq!(
        told(&after(ROBOT, fen, "Tb8")),
        "The T3rminator has locked its power: it stays a Knight for good."
    );
}

#[test]
fn arming_mate() {
    let game = after(ROBOT, "7k/4b2p/7P/8/8/8/1T6/2R5 w - - 0 30 power=N", "Rc8");
    assert_eq!(
        told(&game),
        "Checkmate by the Rook on c8. The King has no safe square, and each block would give the T3rminator on b2 a Bishop's power, which attacks Black's King."
    );
    assert_eq!(lines(&game.view().notes[0]), ["c8h8", "b2h8"]);
}

#[test]
fn the_line_tells_what_a_move_changed() {
    let cases = [
        (
            ROBOT,
            "4k2r/8/8/8/8/8/P7/T7 b k - 0 1 power=N",
            "O-O",
            "Castling counts as moving a Rook, so the T3rminator turns from a Knight into a Rook.",
        ),
        ("chess", "", "e4 a6 e5 d5", "The Pawn on d5 may be taken en passant, on this move only."),
        ("chess", "", "e4 a6 e5 d5 exd6", "The Pawn on d5 was taken en passant, as it passed d6."),
        (
            "chess",
            "",
            "Nf3 Nf6 Ng1 Ng8",
            "This position has now occurred 2 times. Once more is a draw.",
        ),
        (
            "chess",
            "4k3/8/8/8/8/8/8/R3K3 w - - 93 80",
            "Ra2",
            "The game is drawn within 3 more moves each, unless there is a capture or pawn move.",
        ),
        (
            "chess",
            "",
            "f3 e5 g4 Qh4",
            "Checkmate by the Queen on h4. The King has no safe square, and no other move ends the check.",
        ),
        (
            "horde-riot",
            "7r/7p/8/8/8/8/8/N7 w - - 0 1 supers=a1",
            "a1b4",
            "The Knight used Gallop, and its Super is now spent.",
        ),
        (
            "horde-riot",
            "7r/P6p/8/8/8/8/8/8 w - - 0 1 supers=a7",
            "a8=A",
            "The Pawn became an Archbishop, and its unused Super is now Convert.",
        ),
        (
            "horde-riot",
            "7r/8/8/8/8/8/p7/R7 w - - 0 1",
            "Rxa2",
            "A duel: neither piece may go back to a square that it leaves from now on, except to capture.",
        ),
        (
            "orda-mirror",
            "4x3/p7/8/8/8/8/8/L3X3 w - - 0 1",
            "Lxa7",
            "The Lancer captures as a rook.",
        ),
        ("illogichess", "", "U-P", "Bold's You and Penguin swapped places."),
        ("chess", "", "e4", ""),
    ];
    for (variant, fen, moves, sentence) in cases {
        assert_eq!(told(&after(variant, fen, moves)), sentence);
    }
}

#[test]
fn a_refusal_names_the_rule() {
    let castles = "4kr2/8/8/8/8/8/8/RN2K2R w KQ - 0 1";
    let promotes = "7r/P6p/8/8/8/8/8/8 w - - 0 1";
    let gallops = "7r/7p/8/8/8/8/8/N7 w - - 0 1 supers=a1";
    let cases = [
        ("chess", "", "e7e5", "It is White's move, and the Pawn on e7 is Black's."),
        ("chess", "", "e4e5", "There is no piece on e4."),
        ("chess", "", "Bc4", "The Pawn on e2 is in the Bishop's way."),
        ("chess", "", "e5", "The Pawn can't go to e5. It moves one square forward."),
        (
            "chess",
            "",
            "Ng3",
            "The Knight can't go to g3. It moves by a leap of two squares one way and one the other.",
        ),
        ("chess", "", "Nxf3", "There is nothing to capture on f3."),
        ("chess", "", "e3 e6 e5", "The Pawn may step two squares only from rank 2."),
        (
            "chess",
            "",
            "e4 e5 e4e5",
            "The Pawn can't capture the way it moves. It captures one square diagonally forward.",
        ),
        (
            "chess",
            "",
            "e4 d5 e5 f5 a3 a6 exf6",
            "The Pawn on f5 could be taken en passant only straight after a double step.",
        ),
        (
            "chess",
            "",
            "d4 e6 Nc3 Bb4 Ne4",
            "The Knight is pinned: the Bishop on b4 would attack the King.",
        ),
        ("chess", "", "d4 e6 h3 Bb4 h4", "That leaves the King in check from the Bishop on b4."),
        (
            "chess",
            "8/2p5/8/KP5r/8/8/8/7k b - - 0 1",
            "c5 bxc6",
            "That would let the Rook on h5 attack the King.",
        ),
        ("chess", castles, "O-O", "The King can't castle across f1: the Rook on f8 attacks it."),
        (
            "chess",
            castles,
            "e1c1",
            "Castling needs a clear path, and the Knight on b1 is in the way.",
        ),
        (
            "chess",
            castles,
            "Rh2 Kd8 O-O",
            "Castling on that side needs a King and a Rook that have never moved.",
        ),
        ("chess", castles, "Qd4", "White has no such Queen to move."),
        (
            "horde",
            "4k3/8/8/8/8/p7/8/1P6 w - - 0 1",
            "b3 axb2",
            "The Pawn on b3 can't be taken en passant: that works only on a double step over rank 3.",
        ),
        (
            ROBOT,
            "",
            "d3e5",
            "The T3rminator is dormant: it has no move until Black moves a Knight, Bishop or Rook.",
        ),
        (ROBOT, "", "a5 Nf6 Td5", "The T3rminator can't go to d5. For now it moves as a Knight."),
        (
            ROBOT,
            "4k2r/8/8/8/8/8/6T1/8 b k - 0 1",
            "O-O",
            "Castling would give the T3rminator on g2 a Rook's power, which attacks Black's King.",
        ),
        (
            "orda-mirror",
            "4x3/8/8/8/8/1p6/8/L3X3 w - - 0 1",
            "Lxb3",
            "The Lancer can't capture the way it moves. It captures as a rook.",
        ),
        (
            "orda-mirror",
            "4x3/8/8/8/8/1p6/8/L3X3 w - - 0 1",
            "La5",
            "The Lancer goes to a5 only to capture. It moves as a knight.",
        ),
        (
            "orda-mirror",
            "3lx3/8/8/8/8/8/8/4X3 w - - 0 1",
            "Xd1",
            "The Khagan would be in check on d1, from the Lancer on d8 (which captures as a rook).",
        ),
        (
            "illogichess",
            "3vu3/8/8/8/8/8/8/3PU3 w - - 0 1",
            "U-P",
            "No swap while either piece is under attack: the Vampire on d8 attacks the Penguin on d1.",
        ),
        ("illogichess", "", "d1e1", "To swap them, put the You on the Penguin: e1d1."),
        (
            "horde-riot",
            gallops,
            "a1b4 h6 b4c7",
            "That is the Super Gallop, and this Knight has spent its Super.",
        ),
        (
            "horde-riot",
            gallops,
            "Nb3 h8g7",
            "That is the Super Swerve, which this Rook does not hold.",
        ),
        (
            "horde-riot",
            "7r/8/8/8/8/8/8/G7 w - - 0 1",
            "Ga2 Rh7 Ga1",
            "The Guard has already left a1 in this duel, and may go back only to capture.",
        ),
        ("horde-riot en-passant=off", "", "e5 d5 exd6", "En passant is off in this game."),
        (
            "horde-riot white-promotions=NR",
            promotes,
            "a7a8",
            "The Pawn must promote on a8, to a Rook or Knight.",
        ),
        (
            "horde-riot white-promotions=NR",
            promotes,
            "a8=Q",
            "White has not unlocked the Queen: the Pawn can become a Rook or Knight.",
        ),
    ];
    for (variant, fen, moves, sentence) in cases {
        let (earlier, tried) = moves.rsplit_once(' ').unwrap_or(("", moves));
        let error = after(variant, fen, earlier).parse_move(tried).unwrap_err();
        assert!(error.message.contains(tried) && error.message.ends_with(sentence), "{error}");
        assert_eq!(error.why.map(|why| why.text).unwrap_or_default(), sentence);
    }
}

#[test]
fn a_pair_of_squares_needs_no_promotion_letter() {
    let game = after("chess", "7k/P7/8/8/8/8/8/K7 w - - 0 1", "");
    assert_eq!(game.why_not("a7", "a8"), None);
    assert_eq!(game.why_not("a7", "z9").unwrap().text, "`z9` is not a square: they run a1 to h8.");
}

#[test]
fn a_side_attacks_where_it_captures() {
    let game = after("orda-mirror", "4x3/8/8/8/8/8/P7/L1X5 w - - 0 1", "");
    assert_eq!(game.attacked_by(Side::White), ["b1", "c1", "d1", "a2", "b2", "c2", "d2", "b3"]);
}

#[test]
fn no_attack_passes_a_placed_wall() {
    let attacked = after("duck", "4k3/8/8/8/8/*7/8/R6K w - - 0 1", "").attacked_by(Side::White);
    let has = |square: &str| attacked.iter().any(|it| it == square);
    assert!(has("a2") && !has("a4"), "{attacked:?}");
}
