//! Players' own games, as the store keeps them.

use serde_json::{Value, json};

use crate::harness::{Data, play};

on_both_databases!(
    a_design_is_its_owners_and_an_edit_spares_a_game_that_has_begun,
    a_save_from_an_older_version_is_refused,
    a_game_is_read_and_played_on_by_its_own_rules_once_its_design_has_gone,
);

fn file(knight: &str) -> String {
    format!("extends = 'chess'\ntitle = '<b>Mine'\npieces.N.moves = '{knight}'")
}

fn a_design_is_its_owners_and_an_edit_spares_a_game_that_has_begun(data: &Data) {
    let mut server = data.serve();
    let (ann, bob) = (server.member("ann"), server.member("bob"));
    let saved = ann.post("/site/designs", json!({ "text": file("C") })).json();
    let path = format!("/site/designs/{}", saved["id"].as_str().unwrap());
    assert_eq!(ann.get("/site/designs")[0]["title"], "<b>Mine");

    let id = ann.start_game(&bob, json!({ "game": saved["id"] }));
    assert_eq!(play([&ann, &bob], &id, "b1c4")["settings"]["rated"], false);
    bob.post(&path, json!({ "text": file("N") })).refused(403, "someone else's");
    ann.post(&path, json!({ "text": file("Nx") })).refused(400, "Line 3");
    assert_eq!(ann.post(&path, json!({ "text": file("N") })).json()["text"], file("N"));

    server.restart();
    let (ann, bob) = (ann.at(&server), bob.at(&server));
    play([&ann, &bob], &id, "b8c5");
    let later = ann.start_game(&bob, json!({ "game": saved["id"] }));
    play([&ann, &bob], &later, "b1c3");

    let pgn = bob.try_get(&format!("/site/tables/{later}/pgn")).text;
    let unknown = pgn.replace(saved["id"].as_str().unwrap(), "~gone");
    let read = bob.request("POST", "/site/pgn/read", &[], &(pgn + &unknown)).json();
    assert_eq!(read["games"][0]["start"]["game"], saved["id"], "{read}");
    assert_eq!(read["games"][0]["moves"][0]["uci"], "b1c3");
    assert!(read["errors"][0].as_str().unwrap().contains("unknown variant `~gone`"), "{read}");
}

fn a_save_from_an_older_version_is_refused(data: &Data) {
    let server = data.serve();
    let ann = server.member("ann");
    let first = ann.post("/site/designs", json!({ "text": file("C") })).json();
    let path = format!("/site/designs/{}", first["id"].as_str().unwrap());
    let save = |knight, from: &Value| {
        ann.post(&path, json!({ "text": file(knight), "version": from["updatedAt"] }))
    };
    let second = save("Z", &first).json();
    save("D", &first).refused(409, "saved elsewhere");
    assert_eq!(ann.get(&path), second);

    // As after a lost answer.
    let again = save("Z", &first).json();
    assert_eq!(save("D", &again).json()["text"], file("D"));
}

fn a_game_is_read_and_played_on_by_its_own_rules_once_its_design_has_gone(data: &Data) {
    let server = data.serve();
    let (ann, bob) = (server.member("ann"), server.member("bob"));
    let tried = |knight, first| {
        let design = ann.post("/site/designs", json!({ "text": file(knight), "scratch": true }));
        let game = design.json()["id"].clone();
        let table = ann.start_game(&bob, json!({ "game": game }));
        play([&ann, &bob], &table, first);
        (bob.try_get(&format!("/site/tables/{table}/pgn")).text, table, game)
    };
    let ((camels, table, game), (zebras, ..)) = (tried("C", "b1c4"), tried("Z", "b1d4"));
    ann.post("/site/designs", json!({ "text": file("N") })).json();

    let read = |pgn: &str| bob.request("POST", "/site/pgn/read", &[], pgn).json();
    let both = read(&(camels + &zebras));
    assert_eq!(both["errors"], json!([]));
    let firsts = [0, 1].map(|place| both["games"][place]["moves"][0]["uci"].clone());
    assert_eq!(firsts, ["b1c4", "b1d4"]);
    assert_eq!(both["games"][0]["start"]["table"], table);

    // A line of analysis has none of the game's tags.
    let mut line = both["games"][0].clone();
    line["tags"] = json!([]);
    let written = bob.post("/site/pgn/write", json!([line])).json();
    assert_eq!(read(written["pgn"].as_str().unwrap())["games"][0]["moves"][0]["uci"], "b1c4");

    let later = ann.start_game(&bob, json!({ "game": game, "rulesOf": table }));
    play([&ann, &bob], &later, "g1f4");
}
