//! What all WebSockets have in common: small buffers, beats, signs of life and a message budget.

use std::pin::Pin;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use futures_util::SinkExt;
use serde::Serialize;
use tokio::time::{Instant, Sleep, sleep, timeout};

use crate::problem::Result;
use crate::protocol::{Problem, ProblemCode};
use crate::service::doors::{Ended, Pass};
use crate::store::json;
use crate::table::CONNECTED_FOR;
use crate::time::Ms;

const BEAT: Duration = Duration::from_secs(5);
const LARGEST_MESSAGE: usize = 4096;
/// A client that takes no more for this long has stopped reading.
const SEND_PATIENCE: Duration = Duration::from_secs(10);
const MESSAGES_A_BEAT: u32 = 1000;

pub(super) type Upgrade = Result<WebSocketUpgrade, WebSocketUpgradeRejection>;

pub(super) fn configure(upgrade: Upgrade) -> Result<WebSocketUpgrade> {
    Ok(upgrade
        .map_err(|rejection| Problem::invalid(rejection.body_text()))?
        .read_buffer_size(512)
        .max_message_size(LARGEST_MESSAGE)
        .max_frame_size(LARGEST_MESSAGE))
}

/// The line is closed, or must be.
pub(super) struct Closed;

pub(super) enum Incoming {
    Text(Bytes),
    /// Call [`Line::beat`].
    BeatDue,
    /// The client broke a limit. Tell it, and close.
    Broken(Problem),
    Closed,
}

pub(super) struct Line {
    socket: WebSocket,
    pass: Pass,
    ended: Ended,
    next_beat: Pin<Box<Sleep>>,
    heard_at: Instant,
    /// The last ping's payload, which a client cannot answer before it has arrived.
    ping: Option<([u8; 4], Instant)>,
    /// The measured round trip.
    pub lag: Ms,
    messages_left: u32,
}

impl Line {
    pub fn new(socket: WebSocket, pass: Pass) -> Line {
        // Sockets that reconnect together should not beat together.
        let first_beat = BEAT.mul_f32(0.2 + 0.8 * fastrand::f32());
        Line {
            socket,
            ended: pass.ended(),
            pass,
            next_beat: Box::pin(sleep(first_beat)),
            heard_at: Instant::now(),
            ping: None,
            lag: 0,
            messages_left: MESSAGES_A_BEAT,
        }
    }

    pub fn silent_for(&self) -> Ms {
        self.heard_at.elapsed().as_millis() as Ms
    }

    /// Safe to cancel.
    pub async fn next(&mut self) -> Incoming {
        loop {
            let message = tokio::select! {
                biased;
                message = self.socket.recv() => message,
                () = &mut self.next_beat => return Incoming::BeatDue,
                () = &mut self.ended => return Incoming::Closed,
            };
            if let Some(incoming) = self.hear(message) {
                return incoming;
            }
        }
    }

    fn hear(&mut self, message: Option<Result<Message, axum::Error>>) -> Option<Incoming> {
        let broken = |code, text| Some(Incoming::Broken(Problem::new(code, text)));
        let message = match message {
            None | Some(Ok(Message::Close(_))) => return Some(Incoming::Closed),
            Some(Err(_)) => return broken(ProblemCode::TooLarge, "Send UTF-8 of at most 4 kB."),
            Some(Ok(_)) if self.pass.has_ended() => return Some(Incoming::Closed),
            Some(Ok(message)) => message,
        };
        self.heard_at = Instant::now();
        let Some(left) = self.messages_left.checked_sub(1) else {
            return broken(ProblemCode::RateLimited, "Send at most 200 messages a second.");
        };
        self.messages_left = left;
        match message {
            Message::Pong(payload) => {
                let (_, sent) = self.ping.take_if(|(sent, _)| sent[..] == payload[..])?;
                let trip = sent.elapsed().as_millis() as Ms;
                self.lag = if self.lag == 0 { trip } else { (self.lag + trip) / 2 };
                None
            }
            Message::Ping(_) => None,
            other => Some(Incoming::Text(other.into_data())),
        }
    }

    /// Shows life with `message` and asks for some, or gives up on a silent client.
    pub async fn beat(&mut self, message: &impl Serialize) -> Result<(), Closed> {
        if self.silent_for() >= CONNECTED_FOR {
            return Err(Closed);
        }
        self.next_beat.as_mut().reset(Instant::now() + BEAT);
        self.messages_left = MESSAGES_A_BEAT;
        let payload = fastrand::u32(..).to_le_bytes();
        self.ping = Some((payload, Instant::now()));
        patiently(self.socket.feed(Message::Ping(payload.to_vec().into()))).await?;
        self.send(message).await
    }

    pub fn send(&mut self, message: &impl Serialize) -> impl Future<Output = Result<(), Closed>> {
        self.send_text(json(message))
    }

    pub async fn send_text(&mut self, text: String) -> Result<(), Closed> {
        patiently(self.socket.send(Message::Text(text.into()))).await
    }

    pub async fn close(mut self) {
        let _ = timeout(Duration::from_secs(1), self.socket.close()).await;
    }
}

async fn patiently(sending: impl Future<Output = Result<(), axum::Error>>) -> Result<(), Closed> {
    timeout(SEND_PATIENCE, sending).await.ok().and_then(Result::ok).ok_or(Closed)
}
