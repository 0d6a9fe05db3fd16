//! Backups, copies, and the data of every release.

use serde_json::{Value, json};

use crate::harness::{Data, Load, Postgres, eventually, play};

on_both_databases!(a_backup_of_a_running_site_restores_whole);

fn a_backup_of_a_running_site_restores_whole(data: &Data) {
    let server = data.serve_with(&Load::FLAGS);
    let (ann, bob) = (server.member("ann"), server.member("bob"));
    let id = ann.start_game(&bob, json!({}));
    play([&ann, &bob], &id, "e4 e5");
    let file = data.folder.path().join("a backup?.sqlite");
    let file = file.to_str().unwrap();
    let load = Load::light(&[&server]);
    data.admin(&["backup", file]);
    load.finish(&server);
    assert!(!data.try_admin(&["backup", file]).status.success());
    assert!(!data.try_admin(&["restore", file]).status.success());

    let restored = Data::folder();
    restored.admin(&["restore", file]);
    let copy = restored.serve();
    let (ann, bob) = (ann.at(&copy), bob.at(&copy).signing_in("bob"));
    play([&ann, &bob], &id, "Nf3");
    bob.order(&id, "resign");
    assert_eq!(ann.rating("ann"), 1005);
    let torn =
        "SELECT game FROM live WHERE seq <> (SELECT MAX(seq) FROM events WHERE game = live.game)";
    assert_eq!(restored.sql(torn), [""; 0]);
}

#[test]
fn lists_show_the_last_move_before_and_after_a_crash() {
    let data = Data::folder();
    let mut server = data.serve();
    let (ann, bob) = (server.guest(), server.guest());
    let id = ann.start_game(&bob, json!({ "clock": "10+0" }));
    play([&ann, &bob], &id, "e4 e5 Nf3");
    for _ in 0..2 {
        let listed = ann.get("/site/mine")["tables"][0].take();
        assert_eq!((&listed["ply"], &listed["turn"]), (&json!(3), &json!("black")));
        server.restart();
    }
}

#[test]
fn a_moves_deadline_is_stored_with_it_and_its_flag_falls() {
    let data = Data::folder();
    let server = data.serve();
    let (ann, bob) = (server.guest(), server.guest());
    let id = ann.start_game(&bob, json!({ "clock": "0+2" }));
    play([&ann, &bob], &id, "e4 e5");
    assert_eq!(data.sql("SELECT body FROM events WHERE body LIKE '%moved%'").len(), 2);
    eventually("the flag falls", || ann.table(&id)["result"]["reason"] == "time");
}

#[test]
fn postgres_is_reached_over_tls_and_a_strangers_certificate_can_be_refused() {
    let postgres = Postgres::start_with_tls();
    let mut data = postgres.new_database();
    let url = data.database.clone().unwrap();
    data.database = Some(format!("{url}?sslmode=verify-full"));
    let said = String::from_utf8(data.try_admin(&["add-user", "ann"]).stderr).unwrap();
    assert!(said.contains("certificate"), "{said}");
    data.database = Some(format!("{url}?sslmode=require"));
    let server = data.serve();
    server.guest();
    assert_eq!(data.sql("SELECT DISTINCT CAST(ssl AS TEXT) FROM pg_stat_ssl"), ["true"]);
}

#[test]
fn what_is_not_a_site_of_this_release_is_refused_and_left_alone() {
    let (newer, target) = (Data::folder(), Data::folder());
    drop(newer.serve());
    newer.sql("INSERT INTO _sqlx_migrations SELECT 9999, description, installed_on, success, checksum, 0 FROM _sqlx_migrations LIMIT 1");
    newer.refuses(&["add-user", "bob"], "newer Khagan");
    target.refuses(&["restore", newer.file().to_str().unwrap()], "newer Khagan");
    assert!(newer.fails_to_serve(&[]).contains("newer Khagan"));
    let file = newer.folder.path().join("notes.txt");
    for text in ["", "not a database, though long enough to have a header"] {
        std::fs::write(&file, text).unwrap();
        target.refuses(&["restore", file.to_str().unwrap()], "cannot read");
        assert_eq!(std::fs::read_to_string(&file).unwrap(), text);
    }
}

/// A later release may answer with more fields, and with none changed.
fn assert_holds(answer: &Value, recorded: &Value, at: &str) {
    match recorded {
        Value::Object(fields) => fields
            .iter()
            .for_each(|(key, field)| assert_holds(&answer[key], field, &format!("{at}.{key}"))),
        Value::Array(items) => {
            assert_eq!(answer.as_array().map(Vec::len), Some(items.len()), "{at}");
            items.iter().enumerate().for_each(|(n, item)| assert_holds(&answer[n], item, at));
        }
        _ => assert_eq!(answer, recorded, "{at}"),
    }
}

#[test]
fn the_data_of_every_release_opens_whole_and_its_games_go_on() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/site/formats"));
    let mut samples: Vec<_> = folder.unwrap().map(|entry| entry.unwrap().path()).collect();
    samples.retain(|path| path.extension().is_some_and(|extension| extension == "sqlite"));
    assert!(!samples.is_empty());
    let postgres = Postgres::start();
    let on_both = |sample| [(sample, Data::folder()), (sample, postgres.new_database())];
    for (sample, data) in samples.iter().flat_map(on_both) {
        // A restore keeps the format, so it is the server that migrates on either database.
        match data.database {
            Some(_) => drop(data.admin(&["restore", sample.to_str().unwrap()])),
            None => drop(std::fs::copy(sample, data.file()).unwrap()),
        }
        let server = data.serve();
        let ann = server.stranger().signing_in("ann");
        let recorded = std::fs::read(sample.with_extension("json")).unwrap();
        let recorded: Value = serde_json::from_slice(&recorded).unwrap();
        for (route, answer) in recorded.as_object().unwrap() {
            assert_holds(&ann.get(&format!("/site{route}")), answer, route);
        }
        let id = recorded["/mine"]["tables"][0]["id"].as_str().unwrap();
        let position = ann.get(&format!("/site/tables/{id}"))["position"].take();
        play([&ann; 2], id, position["moves"][0]["uci"].as_str().unwrap());
    }
}
