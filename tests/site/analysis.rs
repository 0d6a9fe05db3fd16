//! Positions away from a table, Zen's opinion of them, and who may have it.

use serde_json::{Value, json};

use crate::harness::{Data, play};

on_both_databases!(nobody_gets_advice_on_their_own_game_against_a_person);

fn chess(moves: &str) -> Value {
    json!({ "game": "chess", "moves": moves.split_whitespace().collect::<Vec<_>>() })
}

#[test]
fn any_position_is_shown_and_explained_without_a_session() {
    let data = Data::folder();
    let server = data.serve();
    let anyone = server.stranger();
    assert_eq!(anyone.post("/site/position", chess("e4 e7e5")).json()["lastMove"]["san"], "e5");
    let repeated = chess("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 e4");
    let line = anyone.post("/site/position/line?last=2", repeated).json();
    assert_eq!(
        (&line[0]["ply"], &line[0]["outcome"], &line[1]["ply"]),
        (&json!(8), &json!(null), &json!(9))
    );
    assert!(anyone.post("/site/position/why?from=e2&to=e5", chess("")).json()["text"].is_string());
    assert!(anyone.post("/site/position/why?from=e2&to=e4", chess("")).json().is_null());

    anyone.post("/site/position", chess("e4 e4")).refused(400, "At move 1");
    anyone.post("/site/position", json!({ "game": "chess", "fen": "8" })).refused(400, "FEN");
    anyone.post("/site/position", json!({ "game": "nope" })).refused(404, "unknown game");
    anyone.post("/site/position", json!({})).refused(400, "Name a");
    anyone.post("/site/position", chess(&"Nf3 Nf6 Ng1 Ng8 ".repeat(751))).refused(413, "3000");
    anyone.post("/site/analysis", chess("")).refused(401, "session");
}

#[test]
fn zen_finds_the_mate_and_the_move_that_allowed_it() {
    let data = Data::folder();
    let server = data.serve();
    let guest = server.guest();
    let found = guest.post("/site/analysis?lines=2&ms=3000", chess("f3 e5 g4")).json();
    assert_eq!(found["lines"].as_array().unwrap().len(), 2);
    assert_eq!(found["lines"][0]["moves"][0]["san"], "Qh4#");
    assert_eq!(found["lines"][0]["evaluation"]["mate"], -1);
    assert_eq!(guest.post("/site/analysis", chess("f3 e5 g4 Qh4")).json()["lines"], json!([]));

    let judged = guest.post("/site/review?from=2", chess("f3 e5 g4 Qh4")).json();
    assert_eq!((&judged[0]["ply"], &judged[0]["fault"]), (&json!(2), &json!("blunder")));
    assert!(judged[0]["better"][0]["san"].as_str().is_some_and(|better| better != "g4"));
    assert_eq!((&judged[1]["fault"], &judged[1]["after"]["expects"]), (&json!(null), &json!(0.0)));
    assert_eq!(guest.post("/site/review?from=99", chess("e4")).json(), json!([]));
}

#[test]
fn ten_reviews_at_once_all_finish_while_zen_goes_on_playing() {
    let data = Data::folder();
    let server = data.serve_with(&["--zen-threads", "1"]);
    let player = server.guest();
    let id =
        player.open(json!({ "opponent": { "kind": "zen", "level": "calm" }, "clock": "none" }));
    std::thread::scope(|scope| {
        let review = || server.guest().post("/site/review?from=2", chess("f3 e5 g4 Qh4")).json();
        let reviews: Vec<_> = (0..10).map(|_| scope.spawn(review)).collect();
        play([&player, &player], &id, "e4");
        player.table_socket(&id).table_until(|table| table["moves"][1].is_object());
        for review in reviews {
            assert_eq!(review.join().unwrap()[0]["fault"], "blunder");
        }
    });
}

fn nobody_gets_advice_on_their_own_game_against_a_person(data: &Data) {
    const ASK: &str = "/site/analysis?ms=1";
    let server = data.serve();
    let (ann, bob) = (server.member("ann"), server.guest());
    let id = ann.start_game(&bob, json!({ "clock": "none" }));
    let moves = "e4 e5 Nf3 Nc6 Bb5 a6";
    play([&ann, &bob], &id, moves);
    let present = "r1bqkbnr/1ppp1ppp/p1n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R";
    let own = [
        json!({ "table": id }),
        chess("e4 e5"),
        chess(&format!("{moves} Ba4 Nf6 O-O Be7 Re1 b5")),
        json!({ "game": "chess", "fen": format!("{present} b - - 7 30") }),
        json!({ "game": "horde", "fen": format!("{} w - -", present.replace("QK", "QQ")) }),
    ];
    for position in own {
        ann.post(ASK, position.clone()).refused(403, "a game that you are playing");
        bob.post("/site/review?from=99", position).refused(403, "a game that you are playing");
    }
    for other in [chess(""), chess("d4 d5 c4")] {
        assert!(ann.post(ASK, other).json()["lines"][0].is_object());
    }
    server.guest().post(ASK, json!({ "table": id })).json();
    bob.order(&id, "resign");
    ann.post(ASK, json!({ "table": id })).json();

    let against_zen = ann.open(json!({ "opponent": { "kind": "zen", "level": "calm" } }));
    assert!(ann.post(ASK, json!({ "table": against_zen })).json()["lines"][0].is_object());
}
