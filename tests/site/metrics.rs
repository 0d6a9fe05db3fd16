//! What a host's dashboards read.

use serde_json::json;

use crate::harness::{Data, play};

#[test]
fn each_figure_keeps_its_name() {
    let data = Data::folder();
    let server = data.serve_with(&["--metrics"]);
    let guest = server.guest();
    let id = guest.open(json!({ "opponent": { "kind": "local" } }));
    play([&guest; 2], &id, "f2f3 e7e5 g2g4 d8h4");
    guest.command(&id, json!({ "t": "resign" })).refused(409, "over");
    for (name, value) in [
        ("moves_total", 4),
        ("games_ended_total", 1),
        ("refused_total", 1),
        ("command_seconds_count", 5),
        ("command_seconds_bucket{le=\"+Inf\"}", 5),
        ("sockets", 0),
        ("zen_jobs", 0),
        ("store_up", 1),
        ("bus_up", 0),
    ] {
        assert_eq!(server.metric(name), f64::from(value), "{name}");
    }
    let answer = guest.try_get("/metrics");
    assert!(answer.header("content-type").starts_with("application/openmetrics-text"));
    for name in ["outages_total", "live_tables", "cached_tables", "command_seconds_sum"] {
        assert!(answer.text.contains(&format!("\nkhagan_{name} ")), "{name}");
    }
}
