//! Two nodes on PostgreSQL and NATS.

use serde_json::json;

use crate::faults::{OUTAGE, Ticking};
use crate::harness::{Data, Load, Nats, Postgres, Server, eventually, play};
use crate::lobby::at_once;

struct Cluster {
    nodes: [Server; 2],
    data: Data,
    nats: Nats,
    postgres: Postgres,
}

impl Cluster {
    fn start(flags: &[&str]) -> Cluster {
        let (postgres, nats) = (Postgres::start(), Nats::start());
        let data = postgres.new_database();
        let nodes = [(); 2].map(|()| data.serve_with(&[&["--nats", &nats.url()], flags].concat()));
        Cluster { nodes, data, nats, postgres }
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
    at_once(&cluster.nodes, |node| bob.at(node).order(&id, "resign"));
    assert_eq!(anns.table_until(|table| table["phase"] == "over")["seq"], 4);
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
