//! Faults on one node under load. `Load::finish` checks the record after each.

use std::time::{Duration, Instant};

use serde_json::json;

use crate::harness::{Client, Data, Load, Server, eventually, play};

/// A game in which White's clock is running, to see what a fault costs.
pub struct Ticking {
    pub white: Client,
    id: String,
    began: Instant,
}

impl Ticking {
    pub fn start(server: &Server) -> Ticking {
        let (white, black) = (server.guest(), server.guest());
        let id = white.start_game(&black, json!({ "clock": "10+0" }));
        let began = Instant::now();
        play([&white, &black], &id, "e4 e5");
        Ticking { white, id, began }
    }

    /// White moves, and has been charged for none of the outage.
    pub fn assert_spared(&self, outage: Duration) {
        let table = play([&self.white; 2], &self.id, "Nf3");
        let charged = 600_000 - table["clock"]["ms"][0].as_u64().unwrap();
        let uptime = self.began.elapsed() - outage;
        assert!(u128::from(charged) <= uptime.as_millis(), "{charged} ms of {uptime:?} up");
    }
}

/// How long the faults here last.
pub const OUTAGE: Duration = Duration::from_secs(2);

#[test]
fn sigkill_loses_no_move_pays_once_and_charges_nobody() {
    let data = Data::folder();
    let mut server = data.serve_with(&Load::FLAGS);
    let load = Load::start(&[&server]);
    let ticking = Ticking::start(&server);
    let zen = json!({ "side": "black", "opponent": { "kind": "zen", "level": "master" } });
    let against_zen = ticking.white.open(zen);
    server.process.kill();
    std::thread::sleep(OUTAGE);
    server.restart();
    ticking.assert_spared(OUTAGE);
    eventually("Zen goes on unasked", || {
        let mine = ticking.white.get("/site/mine");
        mine["tables"][0]["id"] == against_zen && mine["tables"][0]["ply"] == 1
    });
    server.restart();
    assert!(load.finish(&server)["reconnections"].as_u64().unwrap() >= 8);
}

#[test]
#[cfg(target_os = "linux")]
fn on_a_full_disk_players_are_told_and_nothing_is_lost() {
    use rustix::process::{Pid, Resource, Rlimit, prlimit};
    let data = Data::folder();
    let server = data.serve_with(&Load::FLAGS);
    let limit_files = |current| {
        let pid = Pid::from_child(&server.process.0);
        prlimit(Some(pid), Resource::Fsize, Rlimit { current, maximum: None }).unwrap();
    };
    let load = Load::start(&[&server]);
    let ticking = Ticking::start(&server);
    let mut waiting = ticking.white.table_socket(&ticking.id);
    let arena = json!({ "name": "Evening", "game": "chess", "clock": "3+2", "minutes": 10 });
    let code = ticking.white.post("/site/arenas", arena).json()["code"].take();
    let arena = format!("/site/socket?arena={}", code.as_str().unwrap());
    let mut counting = ticking.white.try_socket(&arena, &[]).unwrap();
    limit_files(Some(0));
    let refusal = waiting.until("refused", |_| true);
    assert_eq!((&refusal["code"], &refusal["halted"]), (&json!("unavailable"), &json!(true)));
    server.stranger().try_get("/health").refused(503, "cannot save");
    ticking.white.command(&ticking.id, json!({ "t": "resign" })).refused(503, "cannot save");
    std::thread::sleep(OUTAGE);
    counting.until_closed();
    assert_eq!(ticking.white.try_socket(&arena, &[]).err(), Some(503));
    limit_files(None);
    eventually("the store is back", || server.stranger().try_get("/health").status == 200);
    waiting.table_until(|table| table["phase"] == "playing");
    ticking.assert_spared(OUTAGE);
    assert!(load.finish(&server)["warnings"].as_u64().unwrap() > 0);
}

#[test]
fn the_system_clock_jumping_costs_nobody_time() {
    let data = Data::folder();
    let server = data.serve_with(&Load::FLAGS);
    let load = Load::start(&[&server]);
    let ticking = Ticking::start(&server);
    for jump in ["+ 3600000", "- 7200000"] {
        let outages = server.metric("outages_total");
        // The server knows the system clock only by comparing it with this, its last reading.
        data.sql(&format!("UPDATE pulse SET beat = beat + 1, wall_time = wall_time {jump}"));
        eventually("the jump is noticed", || server.metric("outages_total") > outages);
    }
    ticking.assert_spared(Duration::ZERO);
    load.finish(&server);
}
