use serde_json::{Value, json};

use crate::harness::{Client, Data};

on_both_databases!(a_club_night_pairs_alternates_and_survives_a_restart);

/// Waits at the arena until everyone is paired, and returns the table.
fn next_game(players: [&Client; 2], code: &str) -> String {
    let mut sockets = players.map(|player| player.site_socket(&format!("arena={code}")));
    let arena = sockets[0].until("arena", |arena| arena["standings"][0]["table"].is_string());
    for socket in &mut sockets {
        socket.0.close(None).unwrap();
        socket.until_closed();
    }
    arena["tables"][0]["id"].as_str().unwrap().to_owned()
}

fn a_club_night_pairs_alternates_and_survives_a_restart(data: &Data) {
    let mut server = data.serve();
    let (ann, bob) = (server.member("ann"), server.member("bob"));
    let wanted = json!({ "name": "Friday", "game": "chess", "clock": "5+0", "minutes": 60 });
    let code = ann.post("/site/arenas", wanted).json()["code"].as_str().unwrap().to_lowercase();
    let path = format!("/site/arenas/{code}");
    let act = |who: &Client, verb| who.post(&format!("{path}/{verb}"), Value::Null);
    act(&ann, "join").json();
    assert_eq!(act(&bob, "join").json()["phase"], "gathering");
    act(&bob, "start").refused(403, "host");
    assert_eq!(act(&ann, "start").json()["phase"], "running");

    let first = next_game([&ann, &bob], &code);
    server.restart();
    let side = ann.order(&first, "resign")["you"].take();
    let second = next_game([&ann, &bob], &code);
    assert_ne!(ann.table(&second)["you"], side);
    assert_eq!(act(&ann, "pause").json()["standings"][1]["paused"], true);
    ann.order(&second, "resign");

    server.process.kill();
    data.let_days_pass(1);
    server.restart();
    let arena = bob.get(&path);
    assert_eq!((&arena["phase"], &arena["tables"]), (&json!("over"), &json!([])));
    assert_eq!(arena["standings"][0]["player"]["name"], "bob");
    assert_eq!(arena["standings"][0]["points"], 4);
    act(&ann, "join").refused(409, "over");
}
