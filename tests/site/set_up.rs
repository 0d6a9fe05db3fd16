//! Positions whose waiting side is in check: no new game begins so, and stored ones still open.

use serde_json::json;

use crate::harness::{Data, play};

const QUIET: &str = "4k3/8/8/8/8/8/3R4/4K3 w - - 0 1";
const EXPOSED: &str = "4k3/8/8/8/8/8/4R3/4K3 w - - 0 1";
const WHY: &str = "the King on e8 is in check from the Rook on e2";

#[test]
fn stored_games_and_designs_that_began_so_open_and_no_new_game_does() {
    let data = Data::folder();
    let mut server = data.serve();
    let (ann, bob) = (server.member("ann"), server.member("bob"));
    ann.try_open(json!({ "fen": EXPOSED })).refused(400, WHY);
    ann.post("/site/position", json!({ "game": "chess", "fen": EXPOSED })).refused(400, WHY);

    let text = format!("extends = 'chess'\ntitle = 'Exposed'\nstart = '{QUIET}'");
    let design = ann.post("/site/designs", json!({ "text": text })).json()["id"].take();
    let over = ann.start_game(&bob, json!({ "fen": QUIET }));
    play([&ann, &bob], &over, "Kf1 Kf8");
    bob.order(&over, "resign");
    let running = [json!({ "fen": QUIET }), json!({ "game": design })];
    let running = running.map(|changes| ann.start_game(&bob, changes));
    // The rows become what an earlier release wrote.
    server.process.kill();
    let columns =
        ["events.body", "games.outline", "rules.source", "designs.body", "designs.source"];
    for (table, column) in columns.iter().filter_map(|name| name.split_once('.')) {
        data.sql(&format!(
            "UPDATE {table} SET {column} = REPLACE({column}, '{QUIET}', '{EXPOSED}')"
        ));
    }
    let server = data.serve();
    let (ann, bob) = (ann.at(&server), bob.at(&server));

    for id in &running {
        assert_eq!(play([&ann, &bob], id, "Kf1 Kf8")["startFen"], EXPOSED);
        bob.order(id, "resign");
    }
    for id in running.iter().chain([&over]) {
        assert_eq!(ann.get(&format!("/site/tables/{id}/positions/0"))["fen"], EXPOSED);
        let record = ann.get(&format!("/site/tables/{id}/record"));
        let mut line = record["start"].clone();
        line["moves"] = json!(["e1f1", "e8f8"]);
        assert_eq!(ann.post("/site/position", line.clone()).json()["ply"], 2);
        let review = ann.post("/site/review", line);
        assert_eq!(review.status, 200, "{}", review.text);
        assert!(ann.try_get(&format!("/site/tables/{id}/pgn")).text.contains("1. Kf1"));
    }
    assert_eq!(ann.try_get("/site/players/ann/pgn").text.matches("1. Kf1").count(), 3);
    assert_eq!(ann.get("/site/players/ann")["games"].as_array().unwrap().len(), 3);
    let design = design.as_str().unwrap();
    let text = ann.get(&format!("/site/designs/{design}"))["text"].take();
    let preview = ann.post("/site/workshop/preview", json!({ "text": text, "edits": [] })).json();
    assert!(preview["warnings"][0]["text"].as_str().unwrap().contains(WHY), "{preview}");
    ann.get(&format!("/site/games/{design}/guide"));

    ann.try_open(json!({ "game": design })).refused(400, WHY);
    let rematch = || json!({ "t": "offer", "kind": "rematch", "after": ann.table(&over)["step"] });
    ann.command(&over, rematch()).json();
    bob.command(&over, rematch()).refused(400, WHY);
}
