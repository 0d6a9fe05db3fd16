//! The draft and the armoury, on a real server.

use serde_json::{Value, json};

use crate::harness::{Client, Data, Server, eventually, play};

on_both_databases!(
    pawnpoints_are_paid_once_and_spent_once,
    saving_an_army_destroys_no_other,
    armies_are_saved_downloaded_and_erased,
);

const ARMOURY: &str = "/site/armoury/horde-riot";

/// Horde Riot has so long for each stage of its draft.
fn serve(data: &Data, seconds: u32) -> Server {
    let games = data.folder.path().join("games");
    std::fs::create_dir(&games).unwrap();
    let untuned = include_str!("../../crates/rules/tests/untuned-riot.toml");
    let file = format!("{untuned}seconds = {seconds}\nsupers.seconds = {seconds}");
    std::fs::write(games.join("horde-riot.toml"), file).unwrap();
    data.serve_with(&["--variants", games.to_str().unwrap()])
}

fn riot(draft: Value) -> Value {
    json!({ "game": "horde-riot", "clock": "7+0", "draft": draft })
}

#[track_caller]
fn choose(who: &Client, id: &str, what: &str, key: &str, value: Value) -> Value {
    who.command(id, json!({ "t": "draft", "do": what, key: value })).json()["table"].take()
}

#[track_caller]
fn ready(both: [&Client; 2], id: &str, stage: &str) -> Value {
    choose(both[0], id, "ready", "stage", stage.into());
    choose(both[1], id, "ready", "stage", stage.into())
}

fn purse(who: &Client) -> Value {
    who.get(ARMOURY)["pawnpoints"].take()
}

fn pawnpoints_are_paid_once_and_spent_once(data: &Data) {
    let mut server = serve(data, 600);
    let (ann, bob) = (server.member("ann"), server.member("bob"));
    let id = ann.start_game(&bob, riot(Value::Null));
    choose(&bob, &id, "army", "army", json!({ "a7": "W" }));
    server.restart();
    let table = ready([&ann, &bob], &id, "armies");
    assert!(table["draft"].is_null(), "new accounts own no Super");
    play([&ann, &bob], &id, "d4d5 e7e6 d5e6 d8h4 g3h4 a7b6 a4a5 d7e6 a5b6");
    assert_eq!(purse(&ann), 0);
    assert_eq!(bob.order(&id, "resign")["result"]["pawnpoints"], json!([12, 2]));
    bob.order(&id, "resign");
    server.restart();
    assert_eq!([purse(&ann), purse(&bob)], [12, 2]);

    let unlock = |who: &Client, item: Value| who.post(&format!("{ARMOURY}/unlock"), item);
    unlock(&ann, json!({ "letter": "N" })).refused(400, "costs 15 pawnpoints, and you have 12");
    unlock(&ann, json!({ "letter": "F", "super": true })).refused(400, "before its Super");
    unlock(&ann, json!({ "letter": "K" })).refused(400, "no piece `K`");
    unlock(&server.guest(), json!({ "letter": "F" })).refused(401, "Sign in");
    std::thread::scope(|clicks| {
        for _ in 0..6 {
            clicks.spawn(|| {
                assert_eq!(unlock(&ann, json!({ "letter": "F" })).json()["pawnpoints"], 2)
            });
        }
    });
    data.sql("UPDATE purses SET pawnpoints = 20");
    let bought = std::thread::scope(|tabs| {
        let buy = |letter| tabs.spawn(|| unlock(&ann, letter).status);
        ["N", "S", "B"]
            .map(|letter| buy(json!({ "letter": letter })))
            .map(|tab| tab.join().unwrap())
    });
    assert_eq!(
        (bought.iter().filter(|&&status| status == 200).count(), purse(&ann)),
        (1, json!(5))
    );

    let offer = json!({ "t": "offer", "kind": "rematch", "after": 0 });
    ann.command(&id, offer.clone()).json();
    let rematch = bob.command(&id, offer).json()["table"]["rematch"].take();
    let rematch = rematch.as_str().unwrap();
    let footman = |square: &str| json!({ "t": "draft", "do": "army", "army": { square: "F" } });
    ann.command(rematch, footman("a7")).json();
    bob.command(rematch, footman("a1")).refused(400, "not unlocked the Footman");
}

fn armies_are_saved_downloaded_and_erased(data: &Data) {
    let server = serve(data, 600);
    let (ann, bob) = (server.member("ann"), server.member("bob"));
    let save = |name: &str, army: Value| {
        ann.post(&format!("{ARMOURY}/save"), json!({ "name": name, "side": "black", "army": army }))
    };
    save("<b>'; --", json!({ "e8": "R" })).json();
    let saved = save("<b>'; --", json!({ "e8": "Q" })).json()["armies"].take();
    assert_eq!(
        (&saved[0]["name"], &saved[0]["price"], &saved[1]),
        (&json!("<b>'; --"), &json!(40), &Value::Null)
    );
    let unfit =
        |terms: &str| ann.get(&format!("{ARMOURY}?{terms}"))["armies"][0]["unfit"].to_string();
    assert_eq!(unfit("limit=40"), "null");
    assert!(
        unfit("limit=39").contains("1 over the limit") && unfit("collection=true").contains("lent")
    );
    save("", json!({})).refused(400, "1 to 24 characters");
    save("x", json!({ "a7": "Q" })).refused(400, "cannot stand on a7");
    ann.try_get(&format!("{ARMOURY}?limit=5")).refused(400, "from 28 to 56");
    ann.try_get("/site/armoury/chess").refused(404, "no draft");
    server.stranger().try_get(ARMOURY).refused(401, "session");
    for number in 2..=12 {
        save(&format!("Army {number}"), json!({})).json();
    }
    save("One more", json!({})).refused(409, "12 armies");
    save("Army 2", json!({ "a8": "" })).json();
    let forget = |who: &Client| {
        who.post(&format!("{ARMOURY}/forget"), json!({ "name": "Army 3", "side": "black" }))
    };
    assert_eq!(forget(&bob).json()["armies"], json!([]));
    assert_eq!(ann.get(ARMOURY)["armies"].as_array().unwrap().len(), 12);
    assert_eq!(forget(&ann).json()["armies"].as_array().unwrap().len(), 11);

    data.sql("INSERT INTO purses SELECT id, 'horde-riot', 17 FROM users WHERE name = 'ann'");
    ann.post(&format!("{ARMOURY}/unlock"), json!({ "letter": "N" })).json();
    let own = ann.get("/site/account/data")["armoury"].take();
    assert_eq!(own["purses"], json!([{ "game": "horde-riot", "pawnpoints": 2 }]));
    assert_eq!(own["unlocks"], json!([{ "game": "horde-riot", "letter": "N", "super": false }]));
    assert_eq!(own["armies"].as_array().unwrap().len(), 11);
    ann.post("/site/account/delete", json!({ "password": "ann's password" })).json();
    for table in ["purses", "unlocks", "armies"] {
        assert_eq!(data.sql(&format!("SELECT variant FROM {table}")), [""; 0]);
    }
}

fn saving_an_army_destroys_no_other(data: &Data) {
    let server = serve(data, 600);
    let ann = server.member("ann");
    let listed = || {
        let armies = ann.get(ARMOURY)["armies"].take();
        let entry =
            |saved: &Value| format!("{} {}", saved["name"], saved["army"]["e8"]).replace('"', "");
        armies.as_array().unwrap().iter().map(entry).collect::<Vec<_>>()
    };
    let save = |name: &str, letter: &str, was: &Value, replace: bool| {
        let army = json!({ "e8": letter });
        let new =
            json!({ "name": name, "side": "black", "army": army, "was": was, "replace": replace });
        ann.post(&format!("{ARMOURY}/save"), new)
    };
    let first = save("One", "R", &Value::Null, false).json()["armies"][0].take();
    save("One", "R", &Value::Null, false).json();
    save(" One ", "Q", &Value::Null, false).refused(409, "another army called “One”");
    save("Two", "N", &Value::Null, false).json();
    save("Two", "R", &first, false).refused(409, "another army called “Two”");
    save("Uno", "A", &first, false).json();
    assert_eq!(listed(), ["Uno A", "Two N"], "renaming leaves no copy");
    // A second tab, whose army has changed since it was opened.
    let stale = json!({ "name": "Uno", "army": first["army"] });
    save("Uno", "B", &stale, false).refused(409, "another army");
    save("Tres", "B", &stale, false).json();
    save("Two", "C", &Value::Null, true).json();
    assert_eq!(listed(), ["Uno A", "Two C", "Tres B"]);
}

#[test]
fn what_was_owned_and_saved_outlasts_a_rise_in_prices() {
    let data = Data::folder();
    let server = data.serve();
    let ann = server.member("ann");
    data.sql("INSERT INTO unlocks SELECT id, 'horde-riot', 'Q', 0 FROM users");
    let old = r#"{"a8":"R","b8":"N","c8":"B","d8":"Q","e8":"Q","f8":"B","g8":"N","h8":"R"}"#;
    data.sql(&format!(
        "INSERT INTO armies SELECT id, 'horde-riot', 'black', 'Old', '{old}', 1 FROM users"
    ));
    let armoury = ann.get(ARMOURY);
    let queen = json!({ "item": { "letter": "Q", "super": false }, "cost": 115, "owned": true, "offered": false });
    assert!(armoury["wares"].as_array().unwrap().contains(&queen));
    let saved = &armoury["armies"][0];
    assert_eq!((&saved["price"], &saved["army"]["e8"]), (&json!(98), &json!("Q")));
    assert!(saved["unfit"].to_string().contains("42 over the limit of 56"), "{saved}");
    let mut trial = json!({ "side": "black", "army": saved["army"] });
    ann.post(&format!("{ARMOURY}/try"), trial.clone()).refused(400, "over the limit");
    trial["mending"] = true.into();
    assert_eq!(ann.post(&format!("{ARMOURY}/try"), trial).json()["view"]["price"]["used"], 98);
}

/// What each route and socket tells `viewer` of a table, without what differs from one to the next.
fn all_that_is_told(viewer: &Client, id: &str) -> String {
    let table = format!("/site/tables/{id}");
    let gets = ["", "/positions/0", "/why?from=d8&to=d5", "/why?from=a4&to=b5", "/pgn"];
    let mut told: Vec<String> =
        gets.map(|rest| viewer.try_get(&format!("{table}{rest}")).text).into();
    told.push(viewer.post("/site/position", json!({ "table": id })).text);
    told.push(viewer.table_socket(id).until("state", |_| true).to_string());
    let lists = ["/site/lobby", "/site/mine", "/site/account/data", "/site/players/bob"];
    told.extend(lists.map(|path| viewer.try_get(path).text));
    told.join("\n")
}

#[test]
fn no_route_or_socket_shows_the_other_sides_draft() {
    let data = Data::folder();
    let server = serve(&data, 600);
    let (ann, bob, eve) = (server.member("ann"), server.member("bob"), server.member("eve"));
    let id = ann.start_game(&bob, riot(json!({ "collection": false, "limit": 56 })));
    let mut stream = ann.table_socket(&id);
    choose(&bob, &id, "army", "army", json!({ "d8": "C", "e8": "A" }));
    let shows_army = |text: &str| {
        [
            "rnbcabnr",
            r#""d8":"C""#,
            r#""square":"d8","side":"black","letter":"C""#,
            r#""letter":"C","side":"black","square":"d8""#,
            "Chancellor on d8",
        ]
        .iter()
        .any(|sign| text.contains(sign))
    };
    let seq = bob.table(&id)["seq"].take();
    assert!(shows_army(&bob.table(&id).to_string()));
    assert!(!shows_army(&stream.until("state", |state| state["table"]["seq"] == seq).to_string()));
    for viewer in [&ann, &eve, &server.stranger()] {
        assert!(!shows_army(&all_that_is_told(viewer, &id)));
    }

    ready([&ann, &bob], &id, "armies");
    let shows_super = |text: &str| {
        ["supers=", "hasSuper", r#""given":["d8"]"#].iter().any(|sign| text.contains(sign))
    };
    assert!(shows_super(&choose(&bob, &id, "supers", "squares", json!(["d8"])).to_string()));
    for viewer in [&ann, &eve, &server.stranger()] {
        let told = all_that_is_told(viewer, &id);
        assert!(shows_army(&told) && !shows_super(&told));
    }
    ready([&ann, &bob], &id, "supers");
    assert!(shows_super(&all_that_is_told(&eve, &id)));
}

#[test]
fn in_a_draft_it_is_the_turn_of_whoever_is_not_ready() {
    let data = Data::folder();
    let server = serve(&data, 600);
    let (ann, bob) = (server.guest(), server.guest());
    let id = ann.start_game(&bob, riot(json!({})));
    let turns = || [&ann, &bob].map(|who| who.get("/site/mine")["tables"][0]["turn"].take());
    assert_eq!(turns(), ["white", "black"]);
    choose(&ann, &id, "ready", "stage", "armies".into());
    assert_eq!(turns(), ["black", "black"]);
    choose(&bob, &id, "ready", "stage", "armies".into());
    choose(&bob, &id, "ready", "stage", "supers".into());
    assert_eq!(turns(), ["white", "white"]);
}

#[test]
fn a_draft_ends_by_itself_and_zen_then_moves() {
    let data = Data::folder();
    let server = serve(&data, 1);
    let mut request = riot(json!({ "timed": true }));
    request["opponent"] = json!({ "kind": "zen", "level": "calm" });
    request["side"] = "black".into();
    let guest = server.guest();
    let id = guest.open(request);
    eventually("Zen's first move", || guest.table(&id)["moves"] != json!([]));
    let start = guest.table(&id)["startFen"].to_string();
    assert!(start.contains("rnbqgbnr/pppppppp") && start.contains("supers="), "{start}");
}

#[test]
fn a_tables_draft_has_defaults_and_limits() {
    let data = Data::folder();
    let server = data.serve();
    let (ann, guest) = (server.member("ann"), server.guest());
    let asked = |who: &Client, opponent: Value, draft: Value| {
        let mut request = riot(draft);
        request["opponent"] = opponent;
        who.try_open(request)
    };
    let settings = |who: &Client, opponent: Value| {
        let id = asked(who, opponent, Value::Null).json()["id"].take();
        let draft = who.table(id.as_str().unwrap())["settings"]["draft"].take();
        assert_eq!(draft["limit"], 52);
        [draft["collection"] == true, draft["timed"] == true]
    };
    let kind = |kind: &str| json!({ "kind": kind, "level": "calm" });
    assert_eq!(settings(&ann, kind("friend")), [true, true]);
    assert_eq!(settings(&guest, kind("friend")), [false, true]);
    assert_eq!(settings(&ann, kind("zen")), [true, false]);
    assert_eq!(settings(&ann, kind("local")), [false, false]);
    let name = guest.get("/site/mine")["me"]["name"].take();
    assert_eq!(settings(&ann, json!({ "kind": "named", "name": name })), [false, true]);

    asked(&guest, kind("friend"), json!({ "collection": true })).refused(400, "signed in");
    asked(&ann, kind("local"), json!({ "collection": true })).refused(400, "one screen");
    asked(&ann, kind("friend"), json!({ "timed": false })).refused(400, "untimed only");
    asked(&ann, kind("friend"), json!({ "limit": 57 })).refused(400, "from 28 to 56");
    ann.try_open(json!({ "draft": {} })).refused(400, "a game that has one");
    let id = ann.open(riot(Value::Null));
    guest.command(&id, json!({ "t": "join" })).refused(401, "collection table");
}
