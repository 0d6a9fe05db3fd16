//! A visitor, as the page would be.

use std::net::TcpStream;
use std::time::Instant;

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::http::{HeaderMap, HeaderName, Request};
use tokio_tungstenite::tungstenite::{self, Error, HandshakeError, Message, WebSocket};

use super::{PATIENCE, Server, patch};

pub fn credentials(name: &str) -> Value {
    json!({ "name": name, "password": format!("{name}'s password") })
}

#[derive(Clone)]
pub struct Client {
    host: String,
    /// The header that says who it is.
    pub proof: Option<(&'static str, String)>,
}

pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

impl Answer {
    #[track_caller]
    pub fn json(self) -> Value {
        assert!((200..300).contains(&self.status), "{}: {}", self.status, self.text);
        serde_json::from_str(&self.text).unwrap_or_default()
    }

    /// It must be this status, with a sentence that says so much.
    #[track_caller]
    pub fn refused(self, status: u16, says: &str) {
        let problem: Value = serde_json::from_str(&self.text).unwrap_or_default();
        let told = problem["error"].as_str().is_some_and(|error| error.contains(says));
        assert!(self.status == status && told, "{}: {}", self.status, self.text);
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }
}

impl Client {
    pub fn new(host: &str) -> Client {
        Client { host: host.to_owned(), proof: None }
    }

    /// The same person, at another server.
    pub fn at(&self, server: &Server) -> Client {
        Client { host: server.host.clone(), ..self.clone() }
    }

    pub fn with_token(&self, token: &str) -> Client {
        Client { proof: Some(("authorization", format!("Bearer {token}"))), ..self.clone() }
    }

    /// The visitor whose cookie this request sets.
    #[track_caller]
    pub fn entering(&self, path: &str, body: Value) -> Client {
        let answer = self.post(path, body);
        let cookie = answer.header("set-cookie").split(';').next().unwrap().to_owned();
        answer.json();
        Client { proof: Some(("cookie", cookie)), ..self.clone() }
    }

    #[track_caller]
    pub fn signing_in(&self, name: &str) -> Client {
        self.entering("/site/sign-in", credentials(name))
    }

    pub fn request(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &str,
    ) -> Answer {
        let mut request =
            Request::builder().method(method).uri(format!("http://{}{path}", self.host));
        let proof = self.proof.as_ref().map(|(name, value)| (*name, value.as_str()));
        for (name, value) in headers.iter().copied().chain(proof) {
            request = request.header(name, value);
        }
        let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
        let agent: ureq::Agent = config.timeout_global(Some(PATIENCE)).build().into();
        let (head, mut body) = agent.run(request.body(body).unwrap()).unwrap().into_parts();
        let text = String::from_utf8_lossy(&body.read_to_vec().unwrap()).into_owned();
        Answer { status: head.status.as_u16(), headers: head.headers, text }
    }

    pub fn try_get(&self, path: &str) -> Answer {
        self.request("GET", path, &[], "")
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> Value {
        self.try_get(path).json()
    }

    pub fn post(&self, path: &str, body: Value) -> Answer {
        self.request("POST", path, &[], &body.to_string())
    }

    /// Asks for a table. It is chess, 5+0, as White, by a link, but for what `changes` says.
    pub fn try_open(&self, changes: Value) -> Answer {
        let mut request = json!({
            "game": "chess", "clock": "5+0", "side": "white", "opponent": { "kind": "friend" },
        });
        request.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        self.post("/site/tables", request)
    }

    #[track_caller]
    pub fn open(&self, changes: Value) -> String {
        self.try_open(changes).json()["id"].as_str().unwrap().to_owned()
    }

    #[track_caller]
    pub fn start_game(&self, black: &Client, changes: Value) -> String {
        let id = self.open(changes);
        black.order(&id, "join");
        id
    }

    #[track_caller]
    pub fn table(&self, id: &str) -> Value {
        self.get(&format!("/site/tables/{id}"))["table"].take()
    }

    pub fn command(&self, id: &str, command: Value) -> Answer {
        self.post(&format!("/site/tables/{id}"), command)
    }

    /// Gives a command that has no fields, and returns the table.
    #[track_caller]
    pub fn order(&self, id: &str, name: &str) -> Value {
        self.command(id, json!({ "t": name })).json()["table"].take()
    }

    #[track_caller]
    pub fn rating(&self, name: &str) -> Value {
        self.get(&format!("/site/players/{name}"))["player"]["rating"].take()
    }

    /// The socket, or the status that refused it.
    pub fn try_socket(&self, path: &str, headers: &[(&'static str, &str)]) -> Result<Socket, u16> {
        let mut request = format!("ws://{}{path}", self.host).into_client_request().unwrap();
        let proof = self.proof.as_ref().map(|(name, value)| (*name, value.as_str()));
        for (name, value) in headers.iter().copied().chain(proof) {
            request.headers_mut().insert(HeaderName::from_static(name), value.parse().unwrap());
        }
        let stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        match tungstenite::client(request, stream) {
            Ok((socket, _)) => Ok(Socket(socket, Value::Null)),
            Err(HandshakeError::Failure(Error::Http(answer))) => Err(answer.status().as_u16()),
            Err(other) => panic!("{other}"),
        }
    }

    pub fn site_socket(&self, query: &str) -> Socket {
        self.try_socket(&format!("/site/socket?{query}"), &[]).unwrap()
    }

    pub fn table_socket(&self, id: &str) -> Socket {
        self.try_socket(&format!("/site/tables/{id}/socket"), &[]).unwrap()
    }
}

/// Plays moves by POST, each for the side whose turn it is, and returns the table.
#[track_caller]
pub fn play(players: [&Client; 2], id: &str, moves: &str) -> Value {
    let mut state = players[0].get(&format!("/site/tables/{id}"));
    for uci in moves.split(' ') {
        let mover = players[usize::from(state["position"]["turn"] == "black")];
        let command = json!({ "t": "move", "uci": uci, "after": state["table"]["step"] });
        state = mover.command(id, command).json();
    }
    state["table"].take()
}

/// It holds the last whole table or arena, to apply changes to as the page does.
pub struct Socket(pub WebSocket<TcpStream>, Value);

impl Socket {
    pub fn send(&mut self, command: Value) {
        self.0.send(command.to_string().into()).unwrap();
    }

    /// The next message, with a change made into a whole `state` or `arena`.
    pub fn next(&mut self) -> Option<Value> {
        let mut message = self.next_as_sent()?;
        match message["t"].as_str().unwrap() {
            "state" | "arena" => self.1 = message,
            "change" => patch::apply_to_table(&mut self.1, message).unwrap(),
            "arenaChange" => patch::apply(&mut self.1, message["patch"].take()).unwrap(),
            _ => return Some(message),
        }
        Some(self.1.clone())
    }

    /// The next message, or none once the socket has closed.
    pub fn next_as_sent(&mut self) -> Option<Value> {
        loop {
            if let Message::Text(text) = self.0.read().ok()? {
                return Some(serde_json::from_str(&text).unwrap());
            }
        }
    }

    /// Skips to the first message of this type that is as wanted.
    #[track_caller]
    pub fn until(&mut self, kind: &str, wanted: impl Fn(&Value) -> bool) -> Value {
        let began = Instant::now();
        loop {
            let message = self.next().expect("the socket closed");
            if message["t"] == kind && wanted(&message) {
                return message;
            }
            assert!(began.elapsed() < PATIENCE, "the wanted {kind} never came");
        }
    }

    #[track_caller]
    pub fn table_until(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        self.until("state", |state| wanted(&state["table"]))["table"].take()
    }

    #[track_caller]
    pub fn until_closed(&mut self) {
        let began = Instant::now();
        while self.next_as_sent().is_some() {
            assert!(began.elapsed() < PATIENCE, "the socket stayed open");
        }
    }
}
