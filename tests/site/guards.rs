//! Requests that must be refused, and change nothing.

use serde_json::{Value, json};

use crate::harness::{Answer, Data, eventually, play};

#[test]
fn nobody_moves_resigns_or_chats_for_another() {
    let data = Data::folder();
    let server = data.serve();
    let (white, black, other) = (server.guest(), server.guest(), server.guest());
    let id = white.start_game(&black, json!({ "clock": "none" }));
    white.command(&id, json!({ "t": "say", "text": "between us" })).json();
    let before = white.table(&id);
    let a_move = json!({ "t": "move", "uci": "e2e4", "after": before["step"], "side": "white" });
    black.command(&id, a_move.clone()).refused(409, "not your turn");
    for (who, status, code) in [(&other, 403, "forbidden"), (&server.stranger(), 401, "signIn")] {
        let mut socket = who.table_socket(&id);
        assert_eq!(socket.table_until(|_| true)["chat"], Value::Null);
        for command in
            [a_move.clone(), json!({ "t": "resign" }), json!({ "t": "say", "text": "x" })]
        {
            who.command(&id, command.clone()).refused(status, "");
            socket.send(command);
            assert_eq!(socket.until("refused", |_| true)["code"], code);
        }
    }
    assert_eq!(white.table(&id), before);
}

#[test]
fn another_sites_page_cannot_act_with_a_visitors_cookie() {
    let data = Data::folder();
    let server = data.serve();
    let cookie = server.stranger().post("/site/session", Value::Null);
    assert!(cookie.header("set-cookie").contains("; HttpOnly; SameSite=Lax"));
    assert!(cookie.header("content-security-policy").starts_with("default-src 'self'"));
    let guest = server.guest();
    let id = guest.open(json!({ "opponent": { "kind": "local" } }));
    let resign = |header| {
        guest.request("POST", &format!("/site/tables/{id}"), &[header], r#"{"t":"resign"}"#)
    };
    let paths = ["/site/socket".to_owned(), format!("/site/tables/{id}/socket")];
    for origin in ["http://elsewhere.example", "null", "http://127.0.0.1"] {
        resign(("origin", origin)).refused(403, "another site");
        for path in &paths {
            assert_eq!(guest.try_socket(path, &[("origin", origin)]).err(), Some(403));
        }
    }
    resign(("sec-fetch-site", "cross-site")).refused(403, "another site");
    assert_eq!(guest.table(&id)["phase"], "playing");
    resign(("origin", &format!("http://{}", server.host))).json();
}

#[test]
fn a_bad_request_is_told_what_is_wrong() {
    let data = Data::folder();
    let server = data.serve();
    let guest = server.guest();
    for (changes, says) in [
        (json!({ "game": "chss" }), "chss"),
        (json!({ "clock": "5 min" }), "minutes+seconds"),
        (json!({ "game": "t3rminator-horde", "clock": "1+1" }), "15+0"),
        (json!({ "fen": "8/8 w" }), "FEN"),
        (json!({ "fen": "R3k3/8/4K3/8/8/8/8/8 b - - 0 1" }), "already over"),
        (json!({ "options": { "speed": "high" } }), "speed"),
        (json!({ "side": "green" }), "green"),
    ] {
        guest.try_open(changes).refused(400, says);
    }
    guest.try_open(json!({ "fen": "8".repeat(20_000) })).refused(413, "too large");
    guest.request("POST", "/site/tables", &[], "{").refused(400, "malformed");
    guest.request("PUT", "/site/tables", &[], "").refused(405, "method");
    for path in ["tables/0123456789", "tables/%00", "arenas/%00", "players/%00", "games/x", "x"] {
        guest.try_get(&format!("/site/{path}")).refused(404, "");
    }
    for path in ["tables/0123456789/positions/-1", "players/x?before=x", "players/%FF", "socket"] {
        guest.try_get(&format!("/site/{path}")).refused(400, "");
    }
    assert_eq!(guest.get("/site/mine")["tables"], json!([]));
}

#[test]
fn a_bad_message_is_refused_and_a_huge_one_or_a_flood_closes_the_socket() {
    let data = Data::folder();
    let server = data.serve();
    let guest = server.guest();
    let id = guest.open(json!({ "clock": "none", "opponent": { "kind": "local" } }));
    let mut socket = guest.table_socket(&id);
    let a_move = |uci, after: i64| json!({ "t": "move", "uci": uci, "after": after });
    for (message, code) in [
        (json!("hello"), "invalid"),
        (a_move("e2e4", -1), "invalid"),
        (a_move("e2e5", 1), "invalid"),
        (a_move("e2e4", 7), "conflict"),
        (json!({ "t": "say", "text": "x".repeat(5000) }), "tooLarge"),
    ] {
        socket.send(message);
        assert_eq!(socket.until("refused", |_| true)["code"], code);
    }
    socket.until_closed();
    let mut flood = guest.table_socket(&id);
    eventually("a flood is cut off", || (0..2000).any(|_| flood.0.send("0".into()).is_err()));
    assert_eq!(guest.table(&id)["seq"], 1);
}

/// How many are allowed before the first refusal.
fn allowed(mut request: impl FnMut() -> Answer) -> usize {
    let mut answers = std::iter::repeat_with(&mut request).take(2000).enumerate();
    let (count, refusal) = answers.find(|(_, answer)| answer.status == 429).unwrap();
    refusal.refused(429, "Too many");
    count
}

#[test]
fn one_person_meets_the_rate_limits_and_their_club_does_not() {
    let data = Data::folder();
    let server = data.serve();
    let (greedy, other) = (server.guest(), server.member("ann"));
    let id = greedy.start_game(&other, json!({}));
    let say = json!({ "t": "say", "text": "hi" });
    assert!(allowed(|| greedy.command(&id, say.clone())) >= 20);
    other.command(&id, say).json();
    let zen = json!({ "opponent": { "kind": "zen", "level": "calm" } });
    assert!(allowed(|| greedy.try_open(zen.clone())) >= 50);
    assert!(allowed(|| greedy.try_open(json!({ "opponent": { "kind": "local" } }))) >= 45);
    other.open(zen);
    let guess = json!({ "name": "bob", "password": "a guess" });
    assert_eq!(allowed(|| greedy.post("/site/sign-in", guess.clone())), 10);
    greedy.signing_in("ann");
    for _ in 0..100 {
        server.guest().open(json!({}));
    }
}

#[test]
fn forwarded_headers_are_believed_only_from_a_trusted_proxy() {
    for (flags, believed) in [(&[][..], false), (&["--trusted-proxy", "127.0.0.1"], true)] {
        let data = Data::folder();
        let server = data.serve_with(flags);
        let post = |path, from: &str| {
            let headers = [("x-forwarded-for", from), ("x-forwarded-proto", "https")];
            server.stranger().request("POST", path, &headers, r#"{"name":"a","password":"b"}"#)
        };
        assert_eq!(allowed(|| post("/site/sign-in", "192.0.2.1")), 10);
        assert_eq!(post("/site/sign-in", "192.0.2.2, 192.0.2.1").status, 429);
        assert_eq!(post("/site/sign-in", "192.0.2.2").status, if believed { 403 } else { 429 });
        assert_eq!(post("/site/session", "").header("set-cookie").contains("Secure"), believed);
    }
}

#[test]
fn a_full_server_refuses_new_work_and_keeps_room_for_its_players() {
    let data = Data::folder();
    let server = data.serve_with(&["--max-sockets", "3", "--max-tables", "1"]);
    let (white, black) = (server.guest(), server.guest());
    let id = white.start_game(&black, json!({}));
    eventually("tables are refused", || black.try_open(json!({})).status == 503);
    let _spectators = [(); 2].map(|()| server.stranger().table_socket(&id));
    assert_eq!(server.stranger().try_socket("/site/socket", &[]).err(), Some(503));
    let mut seated = black.table_socket(&id);
    play([&white, &black], &id, "e4");
    seated.table_until(|table| table["moves"][0]["san"] == "e4");
}
