use serde_json::{Value, json};

use crate::harness::{Client, Data, eventually, play};

on_both_databases!(
    a_timed_seek_shows_only_while_its_creator_is_there,
    a_double_click_or_a_second_tab_creates_once,
    of_many_who_reach_for_one_seat_one_has_it,
    starting_a_timed_game_withdraws_ones_other_timed_seeks,
    quick_pairing_seats_everyone_who_asks_at_once,
    quick_pairing_matches_a_member_with_a_guest_at_an_open_table,
    a_form_that_is_changed_after_a_lost_answer_replaces_its_table,
    a_challenge_reaches_its_person_and_then_says_whose_turn_it_is,
);

fn seek(clock: &str) -> Value {
    json!({ "clock": clock, "opponent": { "kind": "anyone" } })
}

fn ids(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|table| table["id"].as_str().unwrap()).collect()
}

pub fn at_once<I: Sync, T: Send>(inputs: &[I], act: impl Fn(&I) -> T + Sync) -> Vec<T> {
    std::thread::scope(|scope| {
        let threads: Vec<_> = inputs.iter().map(|input| scope.spawn(|| act(input))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

fn a_timed_seek_shows_only_while_its_creator_is_there(data: &Data) {
    let server = data.serve();
    let (creator, visitor) = (server.guest(), server.guest());
    let mut lobby = visitor.site_socket("lobby=true");
    let there = creator.site_socket("");
    creator.open(json!({}));
    let (timed, untimed) = (creator.open(seek("5+0")), creator.open(seek("none")));
    lobby.until("lobby", |lobby| ids(&lobby["open"]).len() == 2 && lobby["online"] == 2);
    drop(there);
    lobby.until("lobby", |lobby| ids(&lobby["open"]) == [&untimed]);
    visitor.order(&timed, "join");
    lobby.until("lobby", |lobby| ids(&lobby["playing"]) == [&timed]);
}

fn a_double_click_or_a_second_tab_creates_once(data: &Data) {
    let server = data.serve();
    let guest = server.guest();
    let clicked = json!({ "key": "form 1", "opponent": { "kind": "local" } });
    for request in [clicked, seek("3+2")] {
        let made = at_once(&[(); 4], |()| guest.open(request.clone()));
        assert!(made.iter().all(|id| *id == made[0]), "{made:?}");
    }
    assert_eq!(ids(&guest.get("/site/mine")["tables"]).len(), 2);
}

fn of_many_who_reach_for_one_seat_one_has_it(data: &Data) {
    let server = data.serve();
    let id = server.guest().open(seek("5+0"));
    let join = |guest: &Client| guest.command(&id, json!({ "t": "join" })).status;
    let mut statuses = at_once(&[(); 4].map(|()| server.guest()), join);
    statuses.sort_unstable();
    assert_eq!(statuses, [200, 409, 409, 409]);
}

fn starting_a_timed_game_withdraws_ones_other_timed_seeks(data: &Data) {
    let server = data.serve();
    let creator = server.guest();
    let untimed = creator.open(seek("none"));
    let timed =
        ["1+0", "2+0", "3+0", "4+0"].map(|clock| (creator.open(seek(clock)), server.guest()));
    let joined =
        at_once(&timed[1..], |(id, guest)| guest.command(id, json!({ "t": "join" })).status);
    assert_eq!(joined.iter().filter(|status| **status == 200).count(), 1, "{joined:?}");
    eventually("the untouched seek closes", || creator.table(&timed[0].0)["phase"] == "over");
    assert_eq!(ids(&creator.get("/site/lobby")["open"]), [&untimed]);
}

fn quick_pairing_seats_everyone_who_asks_at_once(data: &Data) {
    let server = data.serve();
    let quick = json!({ "side": null, "key": "tap", "opponent": { "kind": "quick" } });
    let guests = [(); 6].map(|()| server.guest());
    for (guest, id) in guests.iter().zip(at_once(&guests, |guest| guest.open(quick.clone()))) {
        assert_eq!(guest.table(&id)["phase"], "playing");
        assert_eq!(guest.open(quick.clone()), id);
        assert_eq!(ids(&guest.get("/site/mine")["tables"]), [&id]);
    }
}

fn quick_pairing_matches_a_member_with_a_guest_at_an_open_table(data: &Data) {
    let mut server = data.serve();
    let (ann, bob, guest) = (server.member("ann"), server.member("bob"), server.guest());
    let mut quick = json!({ "game": "horde-riot", "clock": null, "side": null, "opponent": { "kind": "quick" } });
    let pairs = [(&ann, &guest, false), (&guest, &ann, false), (&ann, &bob, true)];
    let tables = pairs.map(|(first, second, _)| {
        let id = first.open(quick.clone());
        assert_eq!(second.open(quick.clone()), id);
        id
    });
    server.restart();
    for (id, (.., members)) in tables.iter().zip(pairs) {
        let settings = ann.table(id)["settings"].take();
        assert_eq!([&settings["rated"], &settings["draft"]["collection"]], [members; 2]);
    }
    let guests = quick.clone();
    quick["draft"] = json!({ "collection": true });
    assert_ne!(ann.open(quick), guest.open(guests));
}

fn a_form_that_is_changed_after_a_lost_answer_replaces_its_table(data: &Data) {
    let server = data.serve();
    let (guest, friend) = (server.guest(), server.guest());
    let taken = guest.start_game(&friend, json!({ "key": "taken" }));
    guest.open(json!({ "key": "open" }));
    guest.open(json!({ "key": "alone", "opponent": { "kind": "local" } }));
    let changed = json!({ "key": "last", "replaces": ["taken", "open", "alone", "never came"] });
    let last = guest.open(changed.clone());
    assert_eq!(guest.open(changed), last);
    assert_eq!(ids(&guest.get("/site/mine")["tables"]), [&last, &taken]);
}

fn a_challenge_reaches_its_person_and_then_says_whose_turn_it_is(data: &Data) {
    let server = data.serve();
    let (ann, bob) = (server.member("ann"), server.member("bob"));
    let challenge =
        |name| json!({ "clock": "none", "opponent": { "kind": "named", "name": name } });
    ann.try_open(challenge("nobody")).refused(404, "Nobody");
    ann.try_open(challenge("ann")).refused(400, "yourself");
    let mut inbox = bob.site_socket("");
    let id = ann.open(challenge("Bob"));
    inbox.until("mine", |mine| ids(&mine["challenges"]) == [&id]);
    assert_eq!(ann.get("/site/lobby")["open"], json!([]));
    bob.order(&id, "join");
    play([&ann, &bob], &id, "e4");
    let mine = inbox.until("mine", |mine| mine["tables"][0]["turn"] == "black");
    assert_eq!(mine["challenges"], json!([]));
}
