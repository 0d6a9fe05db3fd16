//! One visitor's requests and sockets. When a node fails, they go on with the next.

use std::io::ErrorKind;
use std::pin::Pin;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use axum::body::{Body, to_bytes};
use axum::http::{Method, Request};
use futures_util::{FutureExt, SinkExt, StreamExt};
use hyper_util::client::legacy::Client;
use hyper_util::client::legacy::connect::HttpConnector;
use hyper_util::rt::TokioExecutor;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::io::Interest;
use tokio::net::TcpStream;
use tokio::time::{Instant, Sleep, sleep, timeout};
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

use super::moves::Moves;

/// How long a server may be away before the run fails.
const PATIENCE: Duration = Duration::from_secs(60);
/// The server sends a beat every 5 seconds.
const LONGEST_SILENCE: Duration = Duration::from_secs(12);
const LARGEST_ANSWER: usize = 10 << 20;

pub type Socket = WebSocketStream<TcpStream>;

#[derive(Clone)]
pub struct Servers {
    hosts: Vec<String>,
    client: Client<HttpConnector, Body>,
}

#[derive(Clone)]
pub struct Visitor {
    pub name: String,
    cookie: String,
    /// Which server they use, counted round and round.
    node: usize,
}

impl Visitor {
    pub fn anonymous(node: usize) -> Visitor {
        Visitor { name: String::new(), cookie: String::new(), node }
    }
}

async fn pause_before_retry(began: Instant, error: anyhow::Error) -> Result<()> {
    if began.elapsed() > PATIENCE {
        return Err(error.context("the server has been away for a minute"));
    }
    let longest = (began.elapsed().as_millis() as u64).clamp(200, 1000);
    sleep(Duration::from_millis(fastrand::u64(50..longest))).await;
    Ok(())
}

impl Servers {
    pub fn new(urls: &[String]) -> Result<Servers> {
        let host = |url: &String| {
            let host = url.strip_prefix("http://").map(|rest| rest.trim_end_matches('/'));
            let host = host.filter(|host| host.contains(':')).map(str::to_owned);
            host.with_context(|| format!("--server {url}: expected http://HOST:PORT"))
        };
        let mut connector = HttpConnector::new();
        connector.set_nodelay(true);
        Ok(Servers {
            hosts: urls.iter().map(host).collect::<Result<_>>()?,
            client: Client::builder(TokioExecutor::new()).build(connector),
        })
    }

    fn host(&self, visitor: &Visitor) -> &str {
        &self.hosts[visitor.node % self.hosts.len()]
    }

    pub async fn check_health(&self) -> Result<()> {
        for host in &self.hosts {
            let answer = self.exchange(format!("http://{host}/health"), String::new(), None).await;
            let (status, ..) = answer.with_context(|| format!("no server at {host} (--server)"))?;
            ensure!(status == 200, "the server at {host} is not ready");
        }
        Ok(())
    }

    /// The status, the cookie if one is set, and the body.
    async fn exchange(
        &self,
        url: String,
        cookie: String,
        body: Option<String>,
    ) -> Result<(u16, Option<String>, String)> {
        let method = if body.is_some() { Method::POST } else { Method::GET };
        let request = Request::builder().method(method).uri(url).header("cookie", cookie);
        let request = request.body(Body::from(body.unwrap_or_default()))?;
        let exchange = async {
            let (head, body) = self.client.request(request).await?.into_parts();
            let cookie = head.headers.get("set-cookie").and_then(|all| all.to_str().ok());
            let cookie = cookie.and_then(|all| all.split(';').next()).map(str::to_owned);
            let body = to_bytes(Body::new(body), LARGEST_ANSWER).await?;
            Ok((head.status.as_u16(), cookie, String::from_utf8(body.into())?))
        };
        timeout(PATIENCE, exchange).await?
    }

    /// A GET, or with a body a POST. It is repeated until some node answers.
    pub async fn call(&self, who: &mut Visitor, path: &str, body: Option<Value>) -> Result<Value> {
        let began = Instant::now();
        loop {
            let url = format!("http://{}/site{path}", self.host(who));
            match self.exchange(url, who.cookie.clone(), body.as_ref().map(Value::to_string)).await
            {
                Ok((200, cookie, text)) => {
                    who.cookie = cookie.unwrap_or_else(|| who.cookie.clone());
                    return Ok(serde_json::from_str(&text)?);
                }
                Ok((429, ..)) => {
                    bail!("a rate limit was met; start the server with --no-rate-limits")
                }
                Ok((status @ ..500, _, text)) => bail!("{path} gave {status}: {text}"),
                Ok((.., text)) => pause_before_retry(began, anyhow!(text)).await?,
                Err(error) => pause_before_retry(began, error).await?,
            }
            who.node += 1;
        }
    }

    pub async fn visitor(&self, node: usize, signed_up: bool) -> Result<Visitor> {
        let mut who = Visitor::anonymous(node);
        let word = |length| (0..length).map(|_| fastrand::alphanumeric()).collect::<String>();
        let account = json!({ "name": format!("load-{}", word(12)), "password": word(20) });
        let path = if signed_up { "/sign-up" } else { "/session" };
        let session = self.call(&mut who, path, Some(account)).await?;
        who.name = session["me"]["name"].as_str().unwrap_or_default().to_owned();
        Ok(who)
    }

    async fn connect(&self, who: &mut Visitor, path: &str) -> Result<Socket> {
        let began = Instant::now();
        loop {
            let error = match timeout(PATIENCE / 2, open(self.host(who), path, &who.cookie)).await {
                Ok(Ok(socket)) => return Ok(socket),
                Ok(Err(Error::Http(answer))) if answer.status().is_client_error() => {
                    bail!("{path} gave {}", answer.status())
                }
                Ok(Err(error)) => error.into(),
                Err(elapsed) => elapsed.into(),
            };
            pause_before_retry(began, error).await?;
            who.node += 1;
        }
    }
}

pub async fn open(host: &str, path: &str, cookie: &str) -> Result<Socket, Error> {
    let mut request = format!("ws://{host}{path}").into_client_request()?;
    request.headers_mut().insert("cookie", cookie.parse()?);
    let stream = TcpStream::connect(host).await?;
    stream.set_nodelay(true)?;
    let config = WebSocketConfig::default().read_buffer_size(1024);
    Ok(client_async_with_config(request, stream, Some(config)).await?.0)
}

/// Connects a visitor who does nothing, and returns the task that keeps them connected.
pub async fn idler(
    servers: &Servers,
    node: usize,
) -> Result<impl Future<Output = Result<()>> + use<>> {
    let servers = servers.clone();
    let mut who = servers.visitor(node, false).await?;
    let mut socket = servers.connect(&mut who, "/site/socket").await?;
    Ok(async move {
        loop {
            while let Some(Ok(_)) = socket.next().await {}
            socket = servers.connect(&mut who, "/site/socket").await?;
        }
    })
}

/// The parts of a `TableMessage` that matter here.
#[derive(Deserialize)]
struct Heard<'a> {
    t: &'a str,
    step: Option<u32>,
    ply: Option<usize>,
    uci: Option<&'a str>,
    #[serde(borrow)]
    table: Option<HeardTable<'a>>,
    code: Option<&'a str>,
}

impl Heard<'_> {
    /// A move as the server usually spells it, read without the cost of its clocks.
    fn usual_move(text: &str) -> Option<Heard<'_>> {
        let (step, rest) = text.strip_prefix(r#"{"t":"move","step":"#)?.split_once(',')?;
        let (ply, rest) = rest.strip_prefix(r#""ply":"#)?.split_once(',')?;
        let (uci, _) = rest.strip_prefix(r#""uci":""#)?.split_once('"')?;
        let (step, ply) = (Some(step.parse().ok()?), Some(ply.parse().ok()?));
        Some(Heard { t: "move", step, ply, uci: Some(uci), table: None, code: None })
    }
}

#[derive(Deserialize)]
struct HeardTable<'a> {
    step: u32,
    phase: &'a str,
    #[serde(borrow)]
    moves: Vec<HeardMove<'a>>,
}

#[derive(Deserialize)]
struct HeardMove<'a> {
    uci: &'a str,
}

/// One client's view of one table, which it checks against all that it has seen before.
pub struct Follower {
    pub who: Visitor,
    path: String,
    socket: Option<Socket>,
    alarm: Pin<Box<Sleep>>,
    pub moves: Moves,
    pub step: u32,
    pub is_over: bool,
    /// Times that it was told that the store is down.
    pub warnings: u32,
    pub reconnections: u32,
    lost_at: Option<Instant>,
    pub longest_absence: Duration,
}

impl Follower {
    pub fn new(who: Visitor, table: &str) -> Follower {
        Follower {
            who,
            path: format!("/site/tables/{table}/socket?view=moves"),
            socket: None,
            alarm: Box::pin(sleep(LONGEST_SILENCE)),
            moves: Moves::default(),
            step: 0,
            is_over: false,
            warnings: 0,
            reconnections: 0,
            lost_at: None,
            longest_absence: Duration::ZERO,
        }
    }

    fn lose_socket(&mut self) {
        self.socket = None;
        self.reconnections += 1;
        self.who.node += 1;
        self.lost_at.get_or_insert_with(Instant::now);
    }

    /// Connects, or takes in one message. Returns whether a command that is under way should be sent again.
    pub async fn hear(&mut self, servers: &Servers) -> Result<bool> {
        let Some(socket) = &mut self.socket else {
            self.socket = Some(Box::pin(servers.connect(&mut self.who, &self.path)).await?);
            return Ok(true);
        };
        // One timer serves many messages, as setting one for each would weigh on the measure.
        let began = Instant::now();
        let message = loop {
            tokio::select! {
                biased;
                message = socket.next() => break message,
                () = &mut self.alarm => match began.elapsed() >= LONGEST_SILENCE {
                    true => break None,
                    false => self.alarm.as_mut().reset(began + LONGEST_SILENCE),
                },
            }
        };
        self.take(message)
    }

    /// Takes in what has arrived, which also answers the server's pings.
    pub fn keep_alive(&mut self) -> Result<()> {
        while let Some(message) = self.socket.as_mut().and_then(|open| open.next().now_or_never()) {
            self.take(message)?;
        }
        Ok(())
    }

    /// Leaves what has arrived unread until more does, so that one system call reads both.
    pub fn await_more(&mut self) {
        if let Some(socket) = &self.socket {
            let nothing = || Err::<(), _>(ErrorKind::WouldBlock.into());
            let _ = socket.get_ref().try_io(Interest::READABLE, nothing);
        }
    }

    fn take(&mut self, message: Option<Result<Message, Error>>) -> Result<bool> {
        let text = match message {
            Some(Ok(Message::Text(text))) => text,
            Some(Ok(Message::Ping(_) | Message::Pong(_))) => return Ok(false),
            _ => {
                self.lose_socket();
                return Ok(false);
            }
        };
        let heard = match Heard::usual_move(&text) {
            Some(heard) => heard,
            None => serde_json::from_str(&text)?,
        };
        match (heard.t, heard.table) {
            ("move", _) => {
                self.moves.push(heard.uci.unwrap_or_default());
                self.step = heard.step.unwrap_or_default();
                ensure!(
                    heard.ply == Some(self.moves.len()),
                    "{} skipped or doubled a move",
                    self.path
                );
            }
            ("state", Some(table)) => self.take_state(table)?,
            ("refused", _) if heard.code == Some("unavailable") => {
                self.warnings += 1;
                return Ok(true);
            }
            ("refused", _) if !self.is_over => bail!("{} refused a legal move: {text}", self.path),
            _ => {}
        }
        Ok(false)
    }

    fn take_state(&mut self, table: HeardTable) -> Result<()> {
        let moves = table.moves.iter().map(|played| played.uci);
        ensure!(self.moves.begin(moves.clone()), "{} lost a move that it had sent", self.path);
        moves.skip(self.moves.len()).for_each(|uci| self.moves.push(uci));
        self.step = table.step;
        self.is_over = table.phase == "over";
        if let Some(lost_at) = self.lost_at.take() {
            self.longest_absence = self.longest_absence.max(lost_at.elapsed());
        }
        Ok(())
    }

    pub async fn send(&mut self, text: String) {
        if let Some(socket) = &mut self.socket
            && socket.send(text.into()).await.is_err()
        {
            self.lose_socket();
        }
    }

    /// Listens until the table is as wanted, or over. Meanwhile `command` is resent as needed.
    pub async fn until(
        &mut self,
        servers: &Servers,
        command: Option<&str>,
        wanted: impl Fn(&Follower) -> bool,
    ) -> Result<()> {
        let began = Instant::now();
        while !wanted(self) && !self.is_over {
            if self.hear(servers).await?
                && let Some(command) = command
            {
                pause_before_retry(began, anyhow!("a command was never answered")).await?;
                self.send(command.to_owned()).await;
            }
            ensure!(began.elapsed() < 2 * PATIENCE, "{} has stopped", self.path);
        }
        Ok(())
    }
}
