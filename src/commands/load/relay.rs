//! The yardstick: the server's stack with no rules and no store. It passes each message on.

use std::collections::HashMap;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result};
use axum::Router;
use axum::extract::ws::{WebSocket, WebSocketUpgrade};
use axum::extract::{Path, State};
use axum::response::Response;
use axum::serve::ListenerExt;
use futures_util::{SinkExt, StreamExt};
use tokio::task::JoinSet;
use tokio::time::Instant;

use super::client::{self, Socket};
use crate::commands::serve::bind;

/// The first of each pair, until the second comes.
type Waiting = Arc<Mutex<HashMap<u32, WebSocket>>>;

pub async fn serve() -> Result<()> {
    let listener = tokio::net::TcpListener::from_std(bind(([127, 0, 0, 1], 0).into())?)?;
    println!("{}", listener.local_addr()?);
    let listener = listener.tap_io(|stream| stream.set_nodelay(true).unwrap_or_default());
    let routes = Router::new().route("/{pair}", axum::routing::get(open));
    tokio::spawn(axum::serve(listener, routes.with_state(Waiting::default())).into_future());
    // However the parent ends, its end of the pipe closes.
    tokio::task::spawn_blocking(|| std::io::stdin().read_line(&mut String::new())).await??;
    Ok(())
}

async fn open(
    State(waiting): State<Waiting>,
    Path(pair): Path<u32>,
    up: WebSocketUpgrade,
) -> Response {
    up.read_buffer_size(512).on_upgrade(move |socket| async move {
        let (mut one, mut other) = {
            let Ok(mut waiting) = waiting.lock() else { return };
            match waiting.remove(&pair) {
                Some(first) => (first, socket),
                None => return drop(waiting.insert(pair, socket)),
            }
        };
        loop {
            let passed = tokio::select! {
                Some(Ok(message)) = one.recv() => other.send(message).await,
                Some(Ok(message)) = other.recv() => one.send(message).await,
                else => break,
            };
            if passed.is_err() {
                break;
            }
        }
    })
}

/// Messages a second, with so many pairs each sending as fast as they are answered.
pub async fn measure(pairs: u32, seconds: u32) -> Result<f64> {
    let mut relay = Command::new(std::env::current_exe()?)
        .args(["load", "--be-relay"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let mut host = String::new();
    BufReader::new(relay.stdout.take().context("no pipe")?).read_line(&mut host)?;
    let mut sockets = Vec::new();
    for pair in 0..pairs {
        let path = format!("/{pair}");
        let open = || client::open(host.trim(), &path, "");
        sockets.push([open().await?, open().await?]);
    }
    let end = Instant::now() + Duration::from_secs(seconds.into());
    let rallies: JoinSet<_> = sockets.into_iter().map(|pair| rally(pair, end)).collect();
    let messages: u32 = rallies.join_all().await.into_iter().sum::<Result<u32>>()?;
    relay.wait()?;
    Ok(f64::from(messages) / f64::from(seconds))
}

async fn rally(mut sockets: [Socket; 2], end: Instant) -> Result<u32> {
    let [mut from, mut to] = sockets.each_mut();
    let mut messages = 0;
    loop {
        from.send(r#"{"t":"move","uci":"e2e4","after":12}"#.into()).await?;
        to.next().await.context("the relay closed")??;
        if Instant::now() > end {
            return Ok(messages);
        }
        messages += 1;
        (from, to) = (to, from);
    }
}
