//! Starting and stopping.

use std::io::BufRead;
use std::process::Command;

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::harness::{Data, KHAGAN, Process};

fn failure(args: &[&str]) -> String {
    let output = Command::new(KHAGAN).args(args).output().unwrap();
    assert!(!output.status.success());
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_taken_port_or_folder_is_refused_with_the_flag_to_change() {
    let (data, other) = (Data::folder(), Data::folder());
    let server = data.serve();
    let said = failure(&["serve", "--listen", &server.host, "--data", other.flags()[1]]);
    assert!(said.contains("is taken") && said.contains("--listen"), "{said}");
    let said = failure(&["serve", "--listen", "127.0.0.1:0", "--data", data.flags()[1]]);
    assert!(said.contains("another server") && said.contains("--data"), "{said}");
    assert_eq!(server.stranger().try_get("/health").status, 200);
}

#[test]
fn the_bare_command_serves_by_the_environment_and_logs_json() {
    let data = Data::folder();
    let mut command = Command::new(KHAGAN);
    command.env("KHAGAN_LISTEN", "127.0.0.1:0").env("KHAGAN_DATA", data.folder.path());
    command.env("KHAGAN_LOG_FORMAT", "json").stderr(std::process::Stdio::piped());
    let mut server = Process(command.stdout(std::process::Stdio::piped()).spawn().unwrap());
    std::io::BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next();
    server.signal(Signal::INT);
    let log = std::io::read_to_string(server.0.stderr.take().unwrap()).unwrap();
    let last: Value = serde_json::from_str(log.lines().last().unwrap()).unwrap();
    assert_eq!(last["message"], "stopping");
    assert!(data.folder.path().join("khagan.sqlite").exists());
}

#[test]
fn a_graceful_stop_closes_sockets_and_keeps_games() {
    let data = Data::folder();
    let mut server = data.serve();
    let guest = server.guest();
    let id = guest.open(json!({ "opponent": { "kind": "local" } }));
    let mut socket = guest.table_socket(&id);
    server.process.signal(Signal::TERM);
    socket.until_closed();
    assert!(server.process.0.wait().unwrap().success());
    server.restart();
    assert_eq!(guest.table(&id)["phase"], "playing");
}

#[test]
fn lan_prints_a_code_and_invitations_use_its_address() {
    let data = Data::folder();
    let mut server = data.serve_with(&["--lan"]);
    let address = format!("http://{}", server.host);
    let lines: Vec<_> = (&mut server.output).lines().take(12).map(Result::unwrap).collect();
    assert!(lines[0].ends_with(&address));
    assert!(lines[3].contains("█▀▀▀▀▀█"), "no corner of a QR code in {lines:#?}");
    assert_eq!(server.stranger().post("/site/session", Value::Null).json()["address"], address);
}

#[test]
#[cfg(feature = "page")]
fn the_page_is_served_compressed_and_cached() {
    let data = Data::folder();
    let server = data.serve();
    let get =
        |path: &str, headers: &[(&str, &str)]| server.stranger().request("GET", path, headers, "");
    let home = get("/", &[]);
    assert_eq!(get("/t/0123456789", &[]).text, home.text);
    assert_eq!(get("/", &[("if-none-match", home.header("etag"))]).status, 304);
    let script = home.text.split('"').find(|part| part.ends_with(".js")).unwrap();
    let script = get(script, &[("accept-encoding", "br, gzip")]);
    assert_eq!(script.header("content-encoding"), "gzip");
    assert!(script.header("content-type").starts_with("text/javascript"));
    get("/assets/gone.js", &[]).refused(404, "no such");
}
