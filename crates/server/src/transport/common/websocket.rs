//! What all WebSockets have in common: small buffers, beats, signs of life and a message budget.

use std::pin::Pin;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{Message, Utf8Bytes, WebSocket, WebSocketUpgrade};
use futures_util::SinkExt;
use serde::Serialize;
use tokio::time::{Instant, Sleep, sleep, timeout};

use super::seldom::Seldom;
use crate::node::connections::{Ended, Pass};
use crate::problem::Result;
use crate::protocol::{Problem, ProblemCode};
use crate::store::json;
use crate::table::CONNECTED_FOR;
use crate::time::Ms;

const BEAT: Duration = Duration::from_secs(5);
/// A beat may go this much early, to share a packet with other news.
const BEAT_LEEWAY: Duration = Duration::from_secs(1);
const LARGEST_MESSAGE: usize = 4096;
/// A client that takes no more for this long has stopped reading.
const SEND_PATIENCE: Duration = Duration::from_secs(10);
const MESSAGES_A_BEAT: u32 = 1000;

pub(crate) type Upgrade = Result<WebSocketUpgrade, WebSocketUpgradeRejection>;

pub(crate) fn configure(upgrade: Upgrade) -> Result<WebSocketUpgrade> {
    Ok(upgrade
        .map_err(|rejection| Problem::invalid(rejection.body_text()))?
        .read_buffer_size(512)
        .max_message_size(LARGEST_MESSAGE)
        .max_frame_size(LARGEST_MESSAGE))
}

/// The line is closed, or must be.
pub(crate) struct Closed;

pub(crate) enum Incoming {
    Text(Bytes),
    /// Call [`Line::beat`].
    BeatDue,
    /// The client broke a limit. Tell it, and close.
    Broken(Problem),
    Closed,
}

pub(crate) struct Line {
    socket: WebSocket,
    _pass: Pass,
    ended: Seldom<Ended>,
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
            ended: Seldom::new(pass.ended()),
            _pass: pass,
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
                () = &mut self.ended => return Incoming::Closed,
                message = self.socket.recv() => message,
                () = &mut self.next_beat => return Incoming::BeatDue,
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

    /// Whether a beat may as well go with what is about to be sent.
    pub fn is_beat_near(&self) -> bool {
        // A silent client is judged only after its socket has been read.
        let now = Instant::now();
        self.next_beat.deadline() < now + BEAT_LEEWAY && now < self.heard_at + 2 * BEAT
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
        self.send_text(json(message)).await
    }

    pub async fn send_text(&mut self, text: impl Into<Utf8Bytes>) -> Result<(), Closed> {
        self.queue(text).await?;
        self.flush().await
    }

    /// It goes out with the next message that is sent, or the next flush.
    pub async fn queue(&mut self, text: impl Into<Utf8Bytes>) -> Result<(), Closed> {
        patiently(self.socket.feed(Message::Text(text.into()))).await
    }

    pub async fn flush(&mut self) -> Result<(), Closed> {
        patiently(self.socket.flush()).await
    }

    pub async fn close(mut self) {
        let _ = timeout(Duration::from_secs(1), self.socket.close()).await;
    }
}

async fn patiently(sending: impl Future<Output = Result<(), axum::Error>>) -> Result<(), Closed> {
    // The timer is made only for the rare message that has to wait.
    let too_long = async { Box::pin(sleep(SEND_PATIENCE)).await };
    tokio::select! {
        biased;
        sent = sending => sent.map_err(|_| Closed),
        () = too_long => Err(Closed),
    }
}
