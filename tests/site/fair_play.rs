//! The ways round analysis by which Zen could advise a player.

use serde_json::{Value, json};

use crate::harness::{Client, Data, play};

const OWN: &str = "a game that you are playing";
const MOVES: &str = "e4 e5 Nf3 Nc6 Bb5";
const PRESENT: &str = "r1bqkbnr/pppp1ppp/2n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R b KQkq - 3 3";

fn against_zen(more: Value) -> Value {
    let mut table = json!({ "opponent": { "kind": "zen", "level": "calm" }, "clock": "none" });
    table.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    table
}

fn analyse(who: &Client, moves: &[&str]) -> u16 {
    who.post("/site/analysis?ms=1", json!({ "game": "chess", "moves": moves })).status
}

#[test]
fn zen_neither_plays_nor_tests_the_position_of_a_live_game() {
    let data = Data::folder();
    let server = data.serve();
    let (ann, bob) = (server.guest(), server.guest());
    let earlier = bob.open(against_zen(json!({ "fen": PRESENT, "side": "black" })));
    bob.order(&earlier, "resign");
    let id = ann.start_game(&bob, json!({ "clock": "none" }));
    play([&ann, &bob], &id, MOVES);

    bob.try_open(against_zen(json!({ "fen": PRESENT }))).refused(403, OWN);
    let flipped = "rnbqk2r/pppp1ppp/5n2/4p3/1b2P3/2N5/PPPP1PPP/R1BQKBNR w - - 0 1";
    bob.try_open(against_zen(json!({ "fen": flipped, "side": "black" }))).refused(403, OWN);
    let open = bob.open(json!({ "fen": PRESENT, "clock": "none" }));
    bob.command(&open, json!({ "t": "seatZen", "level": "calm" })).refused(403, OWN);
    let rematch = json!({ "t": "offer", "kind": "rematch", "after": 0 });
    bob.command(&earlier, rematch).refused(403, OWN);

    // The Bishops go by another letter.
    let (board, _) = PRESENT.split_once(' ').unwrap();
    let start = board.replace('b', "x").replace('B', "X");
    let text = format!(
        "extends = 'chess'\ntitle = 'Mine'\nstart = '{start} b - - 0 1'\npieces.X.moves = 'B'"
    );
    bob.post("/site/workshop/balance", json!({ "text": text })).refused(403, OWN);
    bob.post("/site/analysis?ms=1", json!({ "source": text })).refused(403, OWN);
    let design = bob.post("/site/designs", json!({ "text": text })).json()["id"].take();
    bob.try_open(against_zen(json!({ "game": design }))).refused(403, OWN);

    bob.open(against_zen(json!({})));
    ann.order(&id, "resign");
    bob.open(against_zen(json!({ "fen": PRESENT })));
}

#[test]
fn a_move_cannot_be_relayed_to_zen() {
    let data = Data::folder();
    let server = data.serve();
    let (ann, bob) = (server.guest(), server.guest());
    let zen = bob.open(against_zen(json!({})));
    let id = ann.start_game(&bob, json!({ "clock": "none" }));
    // The two games share an opening, with Bob on opposite sides.
    for (number, white) in ["a3", "h3"].into_iter().enumerate() {
        play([&ann, &bob], &id, white);
        play([&bob, &bob], &zen, white);
        let table =
            bob.table_socket(&zen).table_until(|it| it["moves"][2 * number + 1].is_object());
        play([&ann, &bob], &id, table["moves"][2 * number + 1]["uci"].as_str().unwrap());
    }
    let position = bob.get(&format!("/site/tables/{id}/positions/4"));
    let relayed = position["moves"][0]["uci"].as_str().unwrap();
    play([&ann, &bob], &id, relayed);
    let command = json!({ "t": "move", "uci": relayed, "after": bob.table(&zen)["step"] });
    bob.command(&zen, command).refused(403, OWN);
    play([&bob, &bob], &zen, position["moves"][1]["uci"].as_str().unwrap());
}

#[test]
fn one_opening_does_not_bar_the_others() {
    let data = Data::folder();
    let server = data.serve();
    let (ann, bob) = (server.guest(), server.guest());
    let id = ann.start_game(&bob, json!({ "clock": "none" }));
    play([&ann, &bob], &id, "e4");
    for other in [&[][..], &["d4"], &["e3"], &["Nf3"], &["d4", "d5"]] {
        assert_eq!(analyse(&bob, other), 200, "{other:?}");
    }
    assert_eq!([analyse(&bob, &["e4"]), analyse(&bob, &["e4", "c5"])], [403, 403]);
}
