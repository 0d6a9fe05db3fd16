//! The site's socket: one's own tables, the lobby and an arena, each sent when it changes.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::response::Response;
use serde::Deserialize;
use tokio::sync::watch::Receiver;
use tokio::time::{Instant, sleep_until};

use crate::events::arena;
use crate::games::lobby;
use crate::node::connections;
use crate::node::presence::{Place, Visit};
use crate::node::pubsub::Topic;
use crate::problem::Result;
use crate::protocol::{ArenaPhase, Lobby, Problem, SiteMessage};
use crate::store::json;
use crate::transport::common::extract::Query;
use crate::transport::common::websocket::{self, Closed, Incoming, Line, Upgrade};
use crate::transport::{Shared, Site};
use crate::user::{Caller, User};

/// A list is read at most once in this time, however often it changes.
const SHORTEST_GAP: Duration = Duration::from_millis(300);

#[derive(Deserialize)]
pub struct Wishes {
    #[serde(default)]
    lobby: bool,
    arena: Option<String>,
}

pub async fn open(
    State(site): Shared,
    caller: Option<Caller>,
    Query(wishes): Query<Wishes>,
    upgrade: Upgrade,
) -> Result<Response> {
    let upgrade = websocket::configure(upgrade)?;
    let pass = connections::admit(&site.node, caller.as_ref(), false).await?;
    let arena = match &wishes.arena {
        Some(_) if !site.node.clock.is_up() => return Err(Problem::store_down()),
        Some(code) => Some(arena::view(&site.node, code).await?.code),
        None => None,
    };
    let user = caller.map(|caller| caller.user);
    Ok(upgrade.on_upgrade(move |socket| {
        let places = [Some(Place::Site), arena.clone().map(Place::Arena)].into_iter().flatten();
        let visit = |place| Some(Visit::begin(&site.node, user.as_ref()?.id, place));
        let connection = Connection {
            visits: places.filter_map(visit).collect(),
            line: Line::new(socket, pass),
            lobby: wishes.lobby.then(|| site.games.lobby.subscribe()),
            mine: user.map(|user| List::new(&site, Topic::User(user.id), user)),
            arena: arena.map(|code| List::new(&site, Topic::Arena(code.clone()), code)),
            outage: site.node.clock.last_outage().number,
            site,
        };
        Box::new(connection).run()
    }))
}

struct Connection {
    site: Arc<Site>,
    line: Line,
    visits: Vec<Visit>,
    lobby: Option<Receiver<Option<Arc<Lobby>>>>,
    mine: Option<List<User>>,
    arena: Option<List<String>>,
    /// The last one before the socket opened.
    outage: u32,
}

/// Something that is read from the store and sent when its topic changes.
struct List<T> {
    subject: T,
    changes: Receiver<()>,
    not_before: Instant,
    /// When it must be read even if its topic is quiet.
    due: Option<Instant>,
}

impl<T> List<T> {
    fn new(site: &Site, topic: Topic, subject: T) -> List<T> {
        let now = Instant::now();
        List {
            subject,
            changes: site.node.pubsub.subscribe(topic),
            not_before: now,
            due: Some(now),
        }
    }

    /// Waits until it should be read. Safe to cancel.
    async fn stale(list: &mut Option<List<T>>) {
        let Some(list) = list else { return std::future::pending().await };
        loop {
            let due = list.due.map(|due| due.max(list.not_before));
            tokio::select! {
                () = sleep_until(due.unwrap_or(list.not_before)), if due.is_some() => break,
                Ok(()) = list.changes.changed() => list.due = Some(list.not_before),
            }
        }
        list.changes.mark_unchanged();
        list.not_before = Instant::now() + SHORTEST_GAP;
        // Until a read succeeds.
        list.due = Some(list.not_before + SHORTEST_GAP);
    }
}

async fn next_lobby(feed: &mut Option<Receiver<Option<Arc<Lobby>>>>) -> Arc<Lobby> {
    if let Some(feed) = feed {
        while feed.changed().await.is_ok() {
            if let Some(lobby) = feed.borrow_and_update().clone() {
                return lobby;
            }
        }
    }
    std::future::pending().await
}

impl Connection {
    async fn run(mut self: Box<Connection>) {
        let Err(Closed) = self.converse().await;
        let silent_for = self.line.silent_for();
        self.visits.into_iter().for_each(|visit| visit.end(silent_for));
        Box::pin(self.line.close()).await;
    }

    async fn converse(&mut self) -> Result<Infallible, Closed> {
        if self.mine.is_none() {
            self.line.send_text(json(&SiteMessage::SignedOut)).await?;
        }
        if let Some(feed) = &mut self.lobby {
            feed.mark_changed();
            self.site.games.lobby.wanted(&self.site.node);
        }
        loop {
            let text = tokio::select! {
                incoming = self.line.next() => match incoming {
                    Incoming::BeatDue if self.arena_time_has_stopped() => return Err(Closed),
                    Incoming::BeatDue => self.line.beat(&SiteMessage::Beat).await.map(|()| None)?,
                    Incoming::Text(_) => None,
                    Incoming::Broken(_) | Incoming::Closed => return Err(Closed),
                },
                lobby = next_lobby(&mut self.lobby) => Some(json(&SiteMessage::Lobby((*lobby).clone()))),
                () = List::stale(&mut self.mine) => Box::pin(self.read_mine()).await,
                () = List::stale(&mut self.arena) => Box::pin(self.read_arena()).await,
            };
            if let Some(text) = text {
                self.line.send_text(text).await?;
            }
        }
    }

    /// A client stops its countdown when the socket closes, and reads the time anew on the next one.
    fn arena_time_has_stopped(&self) -> bool {
        let pulse = &self.site.node.clock;
        self.arena.is_some() && (!pulse.is_up() || pulse.last_outage().number != self.outage)
    }

    async fn read_mine(&mut self) -> Option<String> {
        let list = self.mine.as_mut()?;
        let mine = lobby::mine(&self.site.node, &list.subject).await.ok()?;
        list.due = None;
        Some(json(&SiteMessage::Mine(mine)))
    }

    async fn read_arena(&mut self) -> Option<String> {
        let list = self.arena.as_mut()?;
        let view = arena::view(&self.site.node, &list.subject).await.ok()?;
        let end = Instant::now() + Duration::from_millis(view.left_ms as u64);
        list.due = (view.phase == ArenaPhase::Running).then_some(end);
        Some(json(&SiteMessage::Arena(view)))
    }
}
