use std::collections::HashSet;

use serde_json::{Value, json};

use crate::harness::{Answer, Client, Data, eventually};

on_both_databases!(
    a_club_night_pairs_alternates_and_survives_a_restart,
    two_who_are_back_first_wait_for_those_at_their_result,
    an_idle_player_loses_and_is_paused_and_standings_outlive_accounts,
    ones_arenas_are_listed_and_one_without_a_host_can_start,
);

fn wanted(name: &str) -> Value {
    json!({ "name": name, "game": "chess", "clock": "5+0", "minutes": 60 })
}

pub fn host(host: &Client) -> String {
    host.post("/site/arenas", wanted("Friday")).json()["code"].as_str().unwrap().to_owned()
}

fn act(who: &Client, code: &str, verb: &str) -> Answer {
    who.post(&format!("/site/arenas/{code}/{verb}"), Value::Null)
}

/// Each line's name and points.
pub fn points(arena: &Value) -> Value {
    let line = |line: &Value| json!([line["player"]["name"], line["points"]]);
    arena["standings"].as_array().unwrap().iter().map(line).collect()
}

/// Has them join, and the host among them start it. Waits there until all are paired.
fn next_round(players: &[&Client], code: &str) -> Vec<Value> {
    players.iter().for_each(|player| drop(act(player, code, "join").json()));
    players.iter().for_each(|player| drop(act(player, code, "start")));
    let query = format!("arena={code}");
    let mut sockets: Vec<_> = players.iter().map(|player| player.site_socket(&query)).collect();
    let tables = |arena: &Value| arena["tables"].as_array().unwrap().clone();
    let arena = sockets[0].until("arena", |arena| tables(arena).len() == players.len() / 2);
    for socket in &mut sockets {
        socket.0.close(None).unwrap();
        socket.until_closed();
    }
    tables(&arena)
}

pub fn next_game(players: [&Client; 2], code: &str) -> String {
    next_round(&players, code)[0]["id"].as_str().unwrap().to_owned()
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

fn two_who_are_back_first_wait_for_those_at_their_result(data: &Data) {
    let server = data.serve();
    let players = [(); 4].map(|()| server.guest());
    let code = host(&players[0]);
    let mut met = HashSet::new();
    for round in 0..3 {
        let mut early = Vec::new();
        for table in next_round(&players.each_ref(), &code) {
            let id = table["id"].as_str().unwrap();
            let seated =
                players.iter().enumerate().filter(|(_, p)| p.table(id)["you"] != json!([]));
            early = seated.map(|(index, _)| index).collect();
            assert!(met.insert(early.clone()), "round {round}: {early:?} meet again");
            players[early[0]].order(id, "resign");
        }
        if round == 0 {
            let there = |&index: &usize| players[index].site_socket(&format!("arena={code}"));
            let _sockets: Vec<_> = early.iter().map(there).collect();
            let waiting = "SELECT game FROM entrants WHERE waiting_since <> 0";
            eventually("pairing has seen them", || data.sql(waiting).len() == 2);
        }
    }
}

fn an_idle_player_loses_and_is_paused_and_standings_outlive_accounts(data: &Data) {
    let server = data.serve();
    let (ann, bob) = (server.member("ann"), server.member("bob"));
    let code = host(&ann);
    let id = next_game([&ann, &bob], &code);
    bob.command(&id, json!({ "t": "callOff" })).refused(409, "played, or resigned");
    let (idle, winner) =
        if ann.table(&id)["you"][0] == "white" { ("ann", "bob") } else { ("bob", "ann") };
    data.let_days_pass(1);
    let arena = || server.stranger().get(&format!("/site/arenas/{code}"));
    eventually("the game ends", || arena()["tables"] == json!([]));
    assert_eq!(points(&arena()), json!([[winner, 2], [idle, 0]]));
    assert_eq!([0, 1].map(|line| arena()["standings"][line]["paused"].take()), [false, true]);
    assert_eq!(ann.rating(winner), 1000);

    let password = json!({ "password": format!("{winner}'s password") });
    server.stranger().signing_in(winner).post("/site/account/delete", password).json();
    assert_eq!(points(&arena()), json!([["Former player", 2], [idle, 0]]));
    data.admin(&["ban", idle]);
    assert_eq!(points(&arena()), json!([["Former player", 2], ["Former player", 0]]));
}

fn ones_arenas_are_listed_and_one_without_a_host_can_start(data: &Data) {
    let server = data.serve();
    let (host, other) = (server.guest(), server.guest());
    // The form is sent again, changed, after a lost answer.
    let [first, second] = ["Fryday", "Friday"].map(|name| {
        let mut form = wanted(name);
        form["key"] = json!("one form");
        host.post("/site/arenas", form).json()
    });
    assert_eq!((&second["code"], &second["name"]), (&first["code"], &json!("Friday")));
    let code = first["code"].as_str().unwrap();
    assert_eq!(other.get("/site/arenas"), json!([]));
    for (player, hosting) in [(&host, true), (&other, false)] {
        act(player, code, "join").json();
        let list = player.get("/site/arenas");
        assert_eq!(list.as_array().unwrap().len(), 1);
        assert_eq!((&list[0]["code"], &list[0]["hosting"]), (&json!(code), &json!(hosting)));
    }
    host.post("/site/account/delete", json!({ "password": "" })).json();
    let arena = act(&other, code, "start").json();
    assert_eq!(arena["phase"], "running");
    assert_eq!(arena["standings"].as_array().unwrap().len(), 1);
}
