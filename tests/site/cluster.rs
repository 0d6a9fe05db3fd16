//! Two nodes on PostgreSQL and NATS.

use std::time::{Duration, Instant};

use rustix::process::Signal;
use serde_json::json;

use crate::faults::{OUTAGE, Ticking};
use crate::harness::{Data, Load, Nats, Postgres, Proxy, Server, eventually, play};
use crate::lobby::at_once;

struct Cluster {
    nodes: [Server; 2],
    /// The first one's key in the table `nodes`.
    first_id: String,
    data: Data,
    nats: Nats,
    postgres: Postgres,
}

impl Cluster {
    fn start(flags: &[&str]) -> Cluster {
        let (postgres, nats) = (Postgres::start(), Nats::start());
        let data = postgres.new_database();
        let serve = || data.serve_with(&[&["--nats", &nats.url()], flags].concat());
        let first = serve();
        let first_id = data.sql("SELECT CAST(id AS TEXT) FROM nodes").remove(0);
        Cluster { nodes: [first, serve()], first_id, data, nats, postgres }
    }

    fn under_load() -> (Cluster, Load) {
        let cluster = Cluster::start(&Load::FLAGS);
        let load = Load::start(&cluster.nodes.each_ref());
        (cluster, load)
    }
}

#[test]
fn any_node_serves_any_player() {
    let cluster = Cluster::start(&[]);
    let [one, two] = &cluster.nodes;
    let (ann, bob) = (one.member("ann"), two.member("bob"));
    let mut lobby = bob.site_socket("lobby=true");
    let id = ann.open(json!({ "opponent": { "kind": "anyone" } }));
    let mut anns = ann.table_socket(&id);
    lobby.until("lobby", |lobby| lobby["open"][0]["id"] == id && lobby["online"] == 2);
    bob.order(&id, "join");
    let bobs = bob.table_socket(&id);
    anns.table_until(|table| table["connected"] == json!([true, true]));
    drop(bobs);
    anns.table_until(|table| table["connected"] == json!([true, false]));

    let e4 = json!({ "t": "move", "uci": "e4", "after": ann.table(&id)["step"] });
    at_once(&cluster.nodes, |node| ann.at(node).command(&id, e4.clone()).json());
    play([&ann, &bob], &id, "e5");
    at_once(&cluster.nodes, |node| bob.at(node).order(&id, "resign"));
    assert_eq!(anns.table_until(|table| table["phase"] == "over")["seq"], 5);
    assert_eq!(bob.rating("ann"), 1005);

    let guess = |node: &Server| {
        node.stranger()
            .post("/site/sign-in", json!({ "name": "ann", "password": "a guess" }))
            .status
    };
    let statuses: Vec<_> = cluster.nodes.iter().cycle().take(12).map(guess).collect();
    assert_eq!(statuses[9..], [403, 429, 429]);
}

#[test]
fn flags_and_zens_moves_happen_once_when_their_node_has_died() {
    let mut cluster = Cluster::start(&[]);
    let [dying, other] = &mut cluster.nodes;
    let (ann, bob) = (dying.member("ann"), dying.member("bob"));
    let flagged = ann.start_game(&bob, json!({ "clock": "0+2" }));
    play([&ann, &bob], &flagged, "e4 e5");
    let zen = json!({ "side": "black", "opponent": { "kind": "zen", "level": "master" } });
    let against_zen = ann.open(zen);
    dying.process.kill();
    let ann = ann.at(other);
    eventually("the flag falls", || ann.table(&flagged)["phase"] == "over");
    eventually("Zen moves", || ann.table(&against_zen)["seq"] != 1);
    assert_eq!(ann.table(&against_zen)["moves"].as_array().unwrap().len(), 1);
    assert_eq!(ann.rating("bob"), 1005);
}

#[test]
fn killing_a_node_loses_no_move_and_flags_nobody() {
    let (mut cluster, load) = Cluster::under_load();
    let [dying, other] = &mut cluster.nodes;
    let (white, black) = (dying.guest(), other.guest());
    let id = white.start_game(&black, json!({ "clock": "0+3" }));
    let _socket = white.table_socket(&id);
    eventually("the other node sees White", || black.table(&id)["connected"][0] == true);
    play([&white, &black], &id, "e4 e5");
    dying.process.kill();
    eventually("the node is missed", || cluster.data.sql("SELECT 'node' FROM nodes").len() == 1);
    assert_eq!(play([&white.at(other); 2], &id, "Nf3")["phase"], "playing");
    assert!(load.finish(&cluster.nodes[1])["reconnections"].as_u64().unwrap() >= 4);
}

#[test]
fn a_restart_of_postgres_loses_no_move_and_charges_nobody() {
    let (mut cluster, load) = Cluster::under_load();
    let ticking = Ticking::start(&cluster.nodes[0]);
    cluster.postgres.crash();
    for node in &cluster.nodes {
        eventually("the node knows", || node.stranger().try_get("/health").status == 503);
    }
    std::thread::sleep(OUTAGE);
    cluster.postgres.resume();
    eventually("the node is back", || cluster.nodes[0].stranger().try_get("/health").status == 200);
    ticking.assert_spared(OUTAGE);
    assert!(load.finish(&cluster.nodes[1])["warnings"].as_u64().unwrap() > 0);
}

#[test]
fn games_go_on_while_nats_restarts() {
    let (mut cluster, load) = Cluster::under_load();
    let node = &cluster.nodes[0];
    cluster.nats.process.kill();
    eventually("the node knows", || node.metric("bus_up") == 0.0);
    node.await_moves(10);
    cluster.nats.resume();
    eventually("the node reconnects", || node.metric("bus_up") == 1.0);
    assert_eq!(load.finish(&cluster.nodes[1])["reconnections"], 0);
}

#[test]
fn a_node_frozen_in_a_transaction_holds_nobody_up() {
    let (cluster, load) = Cluster::under_load();
    let (data, [frozen, other]) = (&cluster.data, &cluster.nodes);
    let (white, black) = (other.guest(), other.guest());
    let id = white.start_game(&black, json!({}));
    let backends = |which: &str| {
        let all = "SELECT state FROM pg_stat_activity WHERE datname = current_database()";
        data.sql(&format!("{all} AND pid <> pg_backend_pid() AND {which}")).len()
    };
    // Holding the node's own row catches it with the site clock's row locked, which all need.
    let hold = format!(
        "DO $$ BEGIN PERFORM 1 FROM nodes WHERE id = {} FOR UPDATE; PERFORM pg_sleep(30);
         EXCEPTION WHEN query_canceled THEN END $$",
        cluster.first_id
    );
    std::thread::scope(|scope| {
        scope.spawn(|| data.sql(&hold));
        let caught = "wait_event_type = 'Lock' AND query LIKE 'INSERT INTO nodes%'";
        eventually("the node is caught", || backends(caught) == 1);
        frozen.process.signal(Signal::STOP);
        data.sql("SELECT CAST(pg_cancel_backend(pid) AS TEXT) FROM pg_stat_activity WHERE wait_event = 'PgSleep'");
    });
    let began = Instant::now();
    let e4 = json!({ "t": "move", "uci": "e4", "after": white.table(&id)["step"] });
    eventually("a move is stored", || white.command(&id, e4.clone()).status == 200);
    assert!(began.elapsed() < Duration::from_secs(5), "{:?}", began.elapsed());
    eventually("the node is missed", || data.sql("SELECT 'node' FROM nodes").len() == 1);
    assert_eq!(backends("xact_start < now() - interval '3s'"), 0);
    assert!(backends("application_name = 'khagan node'") <= 20);
    frozen.process.signal(Signal::CONT);
    eventually("the node is listed", || data.sql("SELECT 'node' FROM nodes").len() == 2);
    // It takes moves only once it has heard that its row was stored.
    eventually("the node is back", || frozen.stranger().try_get("/health").status == 200);
    play([&white, &black.at(frozen)], &id, "e5");
    load.finish(frozen);
}

#[test]
fn a_silent_link_to_the_database_is_reported_and_then_made_anew() {
    let postgres = Postgres::start();
    let (proxy, mut data) = (Proxy::to(postgres.port), postgres.new_database());
    let [direct, by_proxy] = [postgres.port, proxy.port].map(|port| format!(":{port}/"));
    data.database = data.database.map(|url| url.replace(&direct, &by_proxy));
    let server = data.serve_with(&Load::FLAGS);
    let load = Load::start(&[&server]);
    let ticking = Ticking::start(&server);
    let health = || server.stranger().try_get("/health").status;
    let soon = |what, status| {
        let began = Instant::now();
        eventually(what, || health() == status);
        assert!(began.elapsed() < Duration::from_secs(8), "{what} after {:?}", began.elapsed());
    };
    proxy.go_silent();
    soon("the node knows", 503);
    std::thread::sleep(OUTAGE);
    assert_eq!(health(), 503);
    proxy.come_back();
    soon("the node is back", 200);
    ticking.assert_spared(OUTAGE);
    load.finish(&server);
}

#[test]
fn a_restored_copy_on_the_same_nats_is_not_heard() {
    let cluster = Cluster::start(&["--metrics"]);
    let [one, two] = &cluster.nodes;
    let (ann, bob) = (one.guest(), two.guest());
    let id = ann.start_game(&bob, json!({}));
    let (file, restored) = (cluster.data.file(), cluster.postgres.new_database());
    cluster.data.admin(&["backup", file.to_str().unwrap()]);
    restored.admin(&["restore", file.to_str().unwrap()]);
    let copy = restored.serve_with(&["--nats", &cluster.nats.url()]);
    let mut watching = ann.table_socket(&id);
    watching.table_until(|table| table["phase"] == "playing");
    play([&ann.at(&copy), &bob.at(&copy)], &id, "a3 a6 b3");
    play([&ann, &bob], &id, "e4 e5");
    let moves = watching.table_until(|table| table["moves"][1].is_object())["moves"].take();
    assert_eq!((&moves[0]["san"], &moves[1]["san"]), (&json!("e4"), &json!("e5")));
    assert_eq!(ann.at(&copy).table(&id)["moves"][0]["san"], "a3");
    let identity =
        |data: &Data, column| data.sql(&format!("SELECT CAST({column} AS TEXT) FROM identity"));
    assert_eq!(identity(&restored, "site"), identity(&cluster.data, "site"));
    assert_ne!(identity(&restored, "replica"), identity(&cluster.data, "replica"));
}

#[test]
fn nats_takes_a_token_or_an_encoded_password_and_a_refusal_stops_the_start() {
    let postgres = Postgres::start();
    let data = postgres.new_database();
    let by_password = ["--user", "ann", "--pass", "p@ss/word"];
    for (flags, proof) in
        [(&["--auth", "s3cr/t"][..], "s3cr%2Ft"), (&by_password, "ann:p%40ss%2Fword")]
    {
        let mut nats = Nats::start_with(flags);
        let url = nats.url().replace("//", &format!("//{proof}@"));
        let server = data.serve_with(&["--metrics", "--nats", &url]);
        assert_eq!(server.metric("bus_up"), 1.0);
        let said = data.fails_to_serve(&["--nats", &url.replace('@', "x@")]);
        assert!(said.contains("--nats") && said.contains("authorization"), "{said}");
        nats.process.kill();
        let said = data.fails_to_serve(&["--nats", &url]);
        assert!(said.contains("--nats") && !said.contains(proof), "{said}");
    }
}
