use serde_json::{Value, json};

use crate::harness::{Data, eventually, play};

on_both_databases!(
    a_rated_game_is_played_watched_and_repeated,
    each_result_gives_the_rating_that_it_left,
    offers_show_in_their_players_lists,
    a_flag_falls_by_itself,
    a_game_keeps_its_rules_when_their_file_is_edited,
);

fn plies(table: &Value) -> usize {
    table["moves"].as_array().unwrap().len()
}

fn a_rated_game_is_played_watched_and_repeated(data: &Data) {
    let server = data.serve();
    let (ann, bob) = (server.member("ann"), server.member("bob"));
    let id = ann.start_game(&bob, json!({}));
    let mut sockets = [&ann, &bob].map(|player| player.table_socket(&id));
    let mut spectator = server.stranger().table_socket(&id);
    assert_eq!(spectator.until("state", |_| true)["info"]["id"], "chess");
    for (ply, uci) in ["e2e4", "f7f6", "d2d4", "g7g5", "d1h5"].into_iter().enumerate() {
        let step = sockets[ply % 2].table_until(|table| plies(table) == ply)["step"].take();
        sockets[ply % 2].send(json!({ "t": "move", "uci": uci, "after": step }));
    }
    let end = spectator.table_until(|table| table["phase"] == "over");
    assert_eq!(end["result"]["ratingChange"], json!([5, 0]));
    assert_eq!((ann.rating("ann"), ann.rating("bob")), (json!(1005), json!(1000)));
    assert_eq!(bob.get("/site/leaderboard")[0]["name"], "ann");
    assert_eq!(bob.get(&format!("/site/tables/{id}/positions/1"))["lastMove"]["san"], "e4");

    for socket in &mut sockets {
        socket.send(json!({ "t": "offer", "kind": "rematch", "after": 0 }));
    }
    let next = spectator.table_until(|table| table["rematch"].is_string())["rematch"].take();
    let players = ann.table(next.as_str().unwrap())["players"].take();
    assert_eq!(players[1], json!({ "name": "ann", "kind": "member", "rating": 1005 }));
    assert_eq!(bob.get("/site/mine")["tables"].as_array().unwrap().len(), 1);
}

fn each_result_gives_the_rating_that_it_left(data: &Data) {
    let server = data.serve();
    let (ann, bob) = (server.member("ann"), server.member("bob"));
    let games = [(); 6].map(|()| ann.start_game(&bob, json!({ "clock": "none" })));
    for id in &games {
        play([&ann, &bob], id, "e4 e5");
    }
    let ratings = |id: &String| ann.table(id)["result"]["ratings"].take();
    let (in_turn, at_once) = games.split_at(2);
    for id in in_turn {
        bob.order(id, "resign");
    }
    assert_eq!(
        [ratings(&games[0]), ratings(&games[1])],
        [json!([1005, 1000]), json!([1010, 1000])]
    );

    std::thread::scope(|scope| {
        for id in at_once {
            scope.spawn(|| bob.order(id, "resign"));
        }
    });
    let mut told: Vec<_> = at_once.iter().map(|id| ratings(id)[0].as_i64().unwrap()).collect();
    told.sort_unstable();
    assert_eq!((told, ann.rating("ann")), (vec![1015, 1020, 1025, 1030], json!(1030)));
}

fn offers_show_in_their_players_lists(data: &Data) {
    let server = data.serve();
    let (ann, bob) = (server.member("ann"), server.member("bob"));
    let id = ann.start_game(&bob, json!({ "clock": "none" }));
    play([&ann, &bob], &id, "e4 e5");
    let offer = |kind: &str| {
        let command = json!({ "t": "offer", "kind": kind, "after": ann.table(&id)["step"] });
        ann.command(&id, command).json()["table"]["offers"].take()
    };
    let listed = |list: &str| bob.get("/site/mine")[list].take();
    let draw = offer("draw");
    assert_eq!((&listed("tables")[0]["offers"], &draw[0]["kind"]), (&draw, &json!("draw")));
    play([&ann, &bob], &id, "d4 d5");
    assert_eq!(listed("tables")[0]["offers"], json!([]));

    ann.order(&id, "resign");
    assert_eq!(listed("rematches"), json!([]));
    let rematch = offer("rematch");
    assert_eq!((&listed("rematches")[0]["offers"], listed("tables")), (&rematch, json!([])));
    bob.command(&id, json!({ "t": "answer", "offer": rematch[0]["seq"], "accept": false })).json();
    assert_eq!((listed("rematches"), &ann.table(&id)["declined"]), (json!([]), &rematch[0]));
}

fn a_flag_falls_by_itself(data: &Data) {
    let server = data.serve();
    let (ann, bob) = (server.member("ann"), server.member("bob"));
    let id = ann.start_game(&bob, json!({ "clock": "0+1" }));
    let _white = ann.table_socket(&id);
    play([&ann, &bob], &id, "e4 e5");
    let result =
        bob.table_socket(&id).table_until(|table| table["phase"] == "over")["result"].take();
    assert_eq!((&result["reason"], bob.rating("bob")), (&json!("time"), json!(1005)));
}

fn a_game_keeps_its_rules_when_their_file_is_edited(data: &Data) {
    let folder = data.folder.path().join("variants");
    std::fs::create_dir(&folder).unwrap();
    let write = |start: &str| {
        let text = format!("title = 'Mine'\nextends = 'chess'\nstart = '{start} w - - 0 1'");
        std::fs::write(folder.join("mine.toml"), text).unwrap();
    };
    write("4k3/8/8/8/8/8/8/R3K3");
    let mut server = data.serve_with(&["--variants", folder.to_str().unwrap()]);
    let (ann, bob) = (server.member("ann"), server.member("bob"));
    let id = ann.start_game(&bob, json!({ "game": "mine" }));
    play([&ann, &bob], &id, "Ra2");
    write("4k3/8/8/8/8/8/8/Q3K3");
    server.restart();
    assert_eq!(play([&ann, &bob], &id, "Kd8 Ra3")["settings"]["rated"], false);
}

#[test]
fn a_lost_connection_is_shown_and_a_new_one_has_missed_nothing() {
    let data = Data::folder();
    let server = data.serve();
    let (white, black) = (server.guest(), server.guest());
    let id = white.start_game(&black, json!({}));
    let mut stays = white.table_socket(&id);
    let goes = black.table_socket(&id);
    stays.table_until(|table| table["connected"] == json!([true, true]));
    drop(goes);
    stays.table_until(|table| table["connected"] == json!([true, false]));
    play([&white, &black], &id, "e4");
    white.command(&id, json!({ "t": "say", "text": "still there?" })).json();
    let table = black.table_socket(&id).table_until(|_| true);
    assert_eq!((plies(&table), &table["chat"]["lines"][0]["text"]), (1, &json!("still there?")));
}

#[test]
fn a_table_can_start_from_a_position_and_says_why_a_move_is_refused() {
    let data = Data::folder();
    let server = data.serve();
    let ann = server.member("ann");
    let fen = "4k3/P7/8/8/8/8/8/4K3 w - - 0 1";
    let id = ann.start_game(&server.member("bob"), json!({ "fen": fen }));
    let table = ann.table(&id);
    assert_eq!((&table["startFen"], &table["settings"]["rated"]), (&json!(fen), &json!(false)));
    let why = |squares: &str| ann.get(&format!("/site/tables/{id}/why?{squares}"));
    assert_eq!(why("from=a7&to=a8"), Value::Null);
    assert!(why("from=e1&to=e3")["text"].is_string());
    let mut socket = ann.table_socket(&id);
    socket.send(json!({ "t": "move", "uci": "e1e3", "after": table["step"] }));
    assert_eq!(socket.until("refused", |_| true)["note"], why("from=e1&to=e3"));
}

#[test]
fn zen_answers_twenty_games_at_once_and_is_not_charged_for_waiting() {
    let data = Data::folder();
    let server = data.serve();
    let guest = server.guest();
    let zen = json!({ "clock": "1+0", "opponent": { "kind": "zen", "level": "master" } });
    let games: Vec<_> = (0..20).map(|_| guest.open(zen.clone())).collect();
    for (round, uci) in ["a3", "h3"].into_iter().enumerate() {
        games.iter().for_each(|id| drop(play([&guest; 2], id, uci)));
        for id in &games {
            guest.table_socket(id).table_until(|table| plies(table) == 2 * round + 2);
        }
    }
    let charged = |id: &String| 60_000 - guest.table(id)["clock"]["ms"][1].as_i64().unwrap();
    let least = games.iter().rev().take(5).map(charged).min().unwrap();
    assert!(least < 1500, "the last in the queue were charged {least} ms or more");
}

#[test]
fn a_finished_table_goes_on_as_its_watchers_come_and_go() {
    let data = Data::folder();
    let server = data.serve();
    let (ann, bob) = (server.guest(), server.guest());
    let id = ann.start_game(&bob, json!({}));
    let [first, mut last] = [&ann, &bob].map(|player| player.table_socket(&id));
    last.table_until(|table| table["connected"] == json!([true, true]));
    let after = play([&ann, &bob], &id, "f3 e5 g4 Qh4")["step"].take();
    drop(first);
    last.table_until(|table| table["connected"] == json!([false, true]));
    let offer = json!({ "t": "offer", "kind": "rematch", "after": after });
    ann.command(&id, offer.clone()).json();
    last.table_until(|table| table["offers"][0]["kind"] == "rematch");
    drop(last);
    eventually("both have left", || ann.table(&id)["connected"] == json!([false, false]));
    assert!(bob.command(&id, offer).json()["table"]["rematch"].is_string());
}
