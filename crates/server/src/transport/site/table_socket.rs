//! A table's socket: commands in, and the table as its viewer may see it out.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::response::Response;
use khagan_rules::Options;
use serde::Deserialize;
use smallvec::SmallVec;

use crate::games::play;
use crate::games::tables::Cached;
use crate::games::watch::Watch;
use crate::node::connections;
use crate::problem::Result;
use crate::protocol::{Command, Problem, ProblemCode, TableMessage, TableState, quick};
use crate::store::json;
use crate::transport::common::extract::{Path, Query, nobody, parse_json};
use crate::transport::common::websocket::{self, Closed, Incoming, Line, Upgrade};
use crate::transport::{Shared, Site};
use crate::user::{Caller, User};

const RETRY_AFTER: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Detail {
    #[default]
    Whole,
    Moves,
}

#[derive(Deserialize)]
pub struct Wishes {
    #[serde(default)]
    view: Detail,
}

pub async fn open(
    State(site): Shared,
    caller: Option<Caller>,
    Path(id): Path<String>,
    Query(wishes): Query<Wishes>,
    upgrade: Upgrade,
) -> Result<Response> {
    let upgrade = websocket::configure(upgrade)?;
    let watch = Watch::open(&site.games, &id, caller.as_ref().map(|caller| caller.user.id)).await?;
    let pass = connections::admit(&site.node, caller.as_ref(), watch.is_seated().await?).await?;
    let viewer = Viewer {
        user: caller.map(|caller| caller.user),
        detail: wishes.view,
        sent: None,
        options: None,
    };
    Ok(upgrade.on_upgrade(move |socket| {
        Box::new(Connection { site, line: Line::new(socket, pass), watch, viewer, troubled: false })
            .run()
    }))
}

struct Connection {
    site: Arc<Site>,
    line: Line,
    watch: Watch,
    viewer: Viewer,
    /// The client has been told that the store is down.
    troubled: bool,
}

struct Viewer {
    user: Option<User>,
    detail: Detail,
    sent: Option<Sent>,
    /// Those of the last state that was sent.
    options: Option<Options>,
}

/// What the client knows.
struct Sent {
    seq: u32,
    connected: [bool; 2],
    generation: u64,
}

impl Connection {
    async fn run(mut self: Box<Connection>) {
        let Err(Closed) = self.converse().await;
        if let Some(visit) = self.watch.visit.take() {
            visit.end(self.line.silent_for());
        }
        Box::pin(self.line.close()).await;
    }

    async fn converse(&mut self) -> Result<std::convert::Infallible, Closed> {
        self.update().await?;
        // Measures the lag before the first move.
        self.line.beat(&TableMessage::Beat).await?;
        loop {
            let retry = async { Box::pin(tokio::time::sleep(RETRY_AFTER)).await };
            let incoming = tokio::select! {
                biased;
                () = self.watch.changed() => None,
                incoming = self.line.next() => Some(incoming),
                () = retry, if self.troubled => None,
            };
            match incoming {
                None => {
                    self.update().await?;
                    match self.line.is_beat_near() {
                        true => self.line.beat(&TableMessage::Beat).await?,
                        false => self.line.flush().await?,
                    }
                }
                Some(Incoming::Text(text)) => self.obey(&text).await?,
                Some(Incoming::BeatDue) => self.line.beat(&TableMessage::Beat).await?,
                Some(Incoming::Broken(problem)) => {
                    self.refuse(problem, None).await.and(Err(Closed))?
                }
                Some(Incoming::Closed) => return Err(Closed),
            }
        }
    }

    /// Queues the news.
    async fn update(&mut self) -> Result<(), Closed> {
        let (site, viewer) = (&self.site, &mut self.viewer);
        let news = self.watch.look().await.map(|cached| viewer.news(site, &cached));
        let is_well = news.is_ok() && site.node.clock.is_up();
        let news = news.unwrap_or_default();
        let had_news = !news.is_empty();
        for message in news {
            self.line.queue(message).await?;
        }
        match (std::mem::replace(&mut self.troubled, !is_well), is_well) {
            // Any state sets the client's clocks going again.
            (told, false) if !told || had_news => self.refuse(Problem::store_down(), None).await,
            (true, true) => {
                // The clocks have stood still, so the client needs a new state.
                self.viewer.sent = None;
                Box::pin(self.update()).await
            }
            _ => Ok(()),
        }
    }

    async fn obey(&mut self, text: &[u8]) -> Result<(), Closed> {
        let Err(problem) = self.carry_out(text).await else { return Ok(()) };
        let illegal = match parse_json(text) {
            Ok(Command::Move { uci, .. }) if problem.code == ProblemCode::Invalid => Some(uci),
            _ => None,
        };
        Box::pin(self.refuse(problem, illegal)).await
    }

    async fn carry_out(&mut self, text: &[u8]) -> Result<()> {
        let user = self.viewer.user.as_ref().ok_or_else(nobody)?;
        let command = quick::read_move(text).map_or_else(|| parse_json(text), Ok)?;
        let lag = self.line.lag;
        play::awaited_command(&self.site.games, &self.watch.slot, user, command, lag).await
    }

    async fn refuse(
        &mut self,
        problem: Problem,
        illegal_move: Option<String>,
    ) -> Result<(), Closed> {
        let mut note = None;
        if let Some(uci) = illegal_move {
            let cached = Box::pin(self.watch.slot.lock(&self.site.games)).await;
            note = cached.ok().and_then(|cached| cached.table.why_not(&uci));
        }
        let text = json(&TableMessage::Refused { problem, note, halted: self.troubled });
        self.line.send_text(text).await
    }
}

impl Viewer {
    /// The messages that bring the client up to date.
    fn news(&mut self, site: &Site, cached: &Cached) -> SmallVec<[String; 1]> {
        let table = &cached.table;
        let (connected, generation) = (cached.connected, cached.generation);
        let before = self.sent.replace(Sent { seq: table.seq, connected, generation });
        let same_people =
            |sent: &&Sent| (sent.connected, sent.generation) == (connected, generation);
        match before.as_ref().filter(same_people).map(|sent| sent.seq) {
            Some(seq) if seq == table.seq => SmallVec::new(),
            Some(seq) if self.detail == Detail::Moves && table.last_other <= seq => {
                let clock = table.clock.as_ref().map(|clock| clock.view(site.node.clock.now()));
                let known =
                    table.plies.iter().rposition(|ply| ply.step <= seq).map_or(0, |n| n + 1);
                let new = table.plies[known..].iter().zip(known as u32 + 1..);
                new.map(|(new, ply)| quick::write_move(new.step, ply, &new.played.uci, clock))
                    .collect()
            }
            _ => {
                let whole = self.detail == Detail::Whole;
                let options = table.game.rules().options();
                let earlier = self.options.replace(options.clone());
                let new_rules = before.is_none() || earlier.as_ref() != Some(options);
                let state = TableState {
                    table: cached.view(&site.node, self.user.as_ref().map(|user| user.id)),
                    position: whole.then(|| table.position()),
                    info: (whole && new_rules).then(|| table.game.rules().info().clone()),
                };
                [json(&TableMessage::State(Box::new(state)))].into()
            }
        }
    }
}
