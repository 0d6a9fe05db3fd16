//! Players' own games, as the store keeps them.

use serde_json::json;

use crate::harness::{Data, play};

on_both_databases!(a_design_is_its_owners_and_an_edit_spares_a_game_that_has_begun);

fn a_design_is_its_owners_and_an_edit_spares_a_game_that_has_begun(data: &Data) {
    let mut server = data.serve();
    let (ann, bob) = (server.member("ann"), server.member("bob"));
    let file =
        |knight: &str| format!("extends = 'chess'\ntitle = '<b>Mine'\npieces.N.moves = '{knight}'");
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
