//! A browser keeps one jar of cookies for all the ports of a host.

use serde_json::{Value, json};

use crate::harness::{Data, Server};

/// Names and values, the oldest first.
#[derive(Default)]
struct Jar(Vec<(String, String)>);

impl Jar {
    fn post(&mut self, server: &Server, path: &str, body: Value) -> Value {
        let sent: Vec<_> = self.0.iter().map(|(name, value)| format!("{name}={value}")).collect();
        let answer = server.stranger().request(
            "POST",
            path,
            &[("cookie", &sent.join("; "))],
            &body.to_string(),
        );
        if let Some((name, value)) =
            answer.header("set-cookie").split(';').next().unwrap().split_once('=')
        {
            self.0.retain(|(known, _)| known != name);
            self.0.push((name.into(), value.into()));
        }
        answer.json()
    }

    fn me(&mut self, server: &Server) -> Value {
        self.post(server, "/site/session", Value::Null)["me"].take()
    }
}

#[test]
fn sites_on_one_host_keep_their_own_guests_and_so_does_a_restored_copy() {
    let (data, mut jar) = ([Data::folder(), Data::folder(), Data::folder()], Jar::default());
    let (mut live, other) = (data[0].serve(), data[1].serve());
    let guests = [jar.me(&live), jar.me(&other)];
    live.restart();
    assert_eq!([jar.me(&live), jar.me(&other)], guests);

    let backup = data[1].folder.path().join("backup");
    data[0].admin(&["backup", backup.to_str().unwrap()]);
    data[2].admin(&["restore", backup.to_str().unwrap()]);
    let copy = data[2].serve();
    assert_eq!(jar.me(&copy), guests[0]);
    jar.post(&copy, "/site/sign-up", json!({ "name": "ann", "password": "ann's password" }));
    assert_eq!(jar.me(&copy)["name"], "ann");
    assert_eq!([jar.me(&live), jar.me(&other)], guests);
}

#[test]
fn a_cookie_under_the_shared_name_keeps_working_until_its_owner_signs_out() {
    let data = [Data::folder(), Data::folder()];
    let (server, other, mut jar) = (data[0].serve(), data[1].serve(), Jar::default());
    server.member("ann");
    server.member("bob");
    jar.post(&server, "/site/sign-in", json!({ "name": "ann", "password": "ann's password" }));
    jar.0[0].0 = "khagan".into();
    assert_eq!(jar.me(&other)["kind"], "guest");
    assert_eq!(jar.me(&server)["name"], "ann");

    // A site of an older release overwrites the shared name.
    let secret = std::mem::replace(&mut jar.0[0].1, "another site's".into());
    assert_eq!(jar.me(&server)["name"], "ann");

    jar.0[0].1 = secret;
    jar.post(&server, "/site/sign-in", json!({ "name": "bob", "password": "bob's password" }));
    jar.post(&server, "/site/sign-out", Value::Null);
    assert_eq!(jar.me(&server)["kind"], "guest");
}
