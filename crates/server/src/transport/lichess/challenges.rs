//! Finding an opponent: challenges, seeks and games against Zen. Each is a table from the start.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use serde_json::{Value, json};

use super::request::{Flag, Form, Origin, Token};
use super::shapes::{self, Challenge, joined};
use super::stream::{self, Feed, Lines};
use super::{Answer, games, ok, terms};
use crate::games::create;
use crate::games::play;
use crate::games::tables::{self, Slot};
use crate::games::watch::Watch;
use crate::ids;
use crate::node::connections;
use crate::problem::Result;
use crate::protocol::{Command, OfferKind, Opponent, Phase, Problem, ProblemCode, Reason};
use crate::table::{Excuse, Table};
use crate::transport::common::extract::Path;
use crate::transport::{Shared, Site};
use crate::user::User;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Wishes {
    #[serde(default)]
    keep_alive_stream: Flag,
}

pub async fn create(
    State(site): Shared,
    Token(caller): Token,
    origin: Origin,
    Path(name): Path<String>,
    form: Form,
) -> Result<Response> {
    let request = terms::new_table(&site, &form, Opponent::Named { name }).await?;
    let pass = match form.read::<Wishes>()?.keep_alive_stream {
        Flag(true) => Some(connections::admit(&site.node, Some(&caller), false).await?),
        Flag(false) => None,
    };
    let made = create::create(&site.games, &caller.user, &request).await;
    let id = made.map_err(|problem| match problem.code {
        ProblemCode::NotFound => Problem::invalid(problem),
        _ => problem,
    })?;
    let slot = tables::find(&site.games, &id).await?;
    let describe = |challenge: Challenge| challenge.describe("created", &origin);
    let challenge = Challenge::of(&*slot.lock(&site.games).await?, caller.user.id).map(describe);
    Ok(match pass {
        Some(pass) => {
            stream::respond(Waiting::new(&site, &id, &caller.user, challenge).await?, pass)
        }
        None => Json(challenge).into_response(),
    })
}

#[derive(Deserialize)]
struct Strength {
    level: u8,
}

pub async fn play_zen(State(site): Shared, Token(caller): Token, form: Form) -> Result<Response> {
    let level = shapes::zen_level(form.read::<Strength>()?.level);
    let level = level.ok_or_else(|| Problem::invalid("The level is a number from 1 to 8."))?;
    let request = terms::new_table(&site, &form, Opponent::Zen { level }).await?;
    let slot =
        tables::find(&site.games, &create::create(&site.games, &caller.user, &request).await?)
            .await?;
    let table = &slot.lock(&site.games).await?.table;
    let (number, name) = shapes::status(table);
    let own = json!({
        "fullId": table.id,
        "fen": table.game.fen(),
        "turns": table.plies.len(),
        "source": shapes::source(table),
        "status": { "id": number, "name": name },
        "createdAt": table.created_at,
        "player": games::side_of(table, caller.user.id).map(|side| side.key()),
    });
    Ok((StatusCode::CREATED, Json(joined(shapes::basics(table), own))).into_response())
}

/// A timed seek lasts as long as its answer is being read. An untimed one stays in the lobby.
pub async fn seek(State(site): Shared, Token(caller): Token, form: Form) -> Result<Response> {
    let request = terms::new_table(&site, &form, Opponent::Quick).await?;
    let pass = connections::admit(&site.node, Some(&caller), false).await?;
    let id = create::create(&site.games, &caller.user, &request).await?;
    if request.clock.as_deref() == Some(terms::UNTIMED) {
        return Ok(Json(json!({ "id": id })).into_response());
    }
    Ok(stream::respond(Waiting::new(&site, &id, &caller.user, None).await?, pass))
}

/// Holds an open table until it is answered, and withdraws it if the client leaves first.
struct Waiting {
    site: Arc<Site>,
    watch: Watch,
    is_open: bool,
    /// A challenge's stream begins with it, and ends with its answer. A seek's has only empty lines.
    challenge: Option<Value>,
}

impl Waiting {
    async fn new(
        site: &Arc<Site>,
        id: &str,
        user: &User,
        challenge: Option<Value>,
    ) -> Result<Waiting> {
        let watch = Watch::open(&site.games, id, Some(user.id)).await?;
        Ok(Waiting { site: site.clone(), watch, is_open: true, challenge })
    }
}

impl Feed for Waiting {
    async fn changed(&mut self) {
        self.watch.changed().await;
    }

    async fn read(&mut self, lines: &mut Lines) -> Result<()> {
        if let Some(challenge) = self.challenge.take() {
            lines.push(&challenge);
        }
        let table = &self.watch.look().await?.table;
        self.is_open = table.phase == Phase::Open;
        if !self.is_open {
            if table.invited.is_some() {
                lines.push(&json!({ "done": fate(table) }));
            }
            lines.finish();
        }
        Ok(())
    }
}

fn fate(table: &Table) -> &'static str {
    match table.end {
        _ if table.has_started() && table.is_online() => "accepted",
        Some(end) if end.reason == Reason::Declined => "declined",
        _ => "canceled",
    }
}

impl Drop for Waiting {
    fn drop(&mut self) {
        let (site, slot) = (self.site.clone(), self.watch.slot.clone());
        if let (true, Ok(runtime)) = (self.is_open, tokio::runtime::Handle::try_current()) {
            // If this fails, the table expires as any does whose creator has left.
            runtime.spawn(async move { play::withdraw(&site.games, &slot).await });
        }
    }
}

pub async fn list(State(site): Shared, Token(caller): Token, origin: Origin) -> Answer {
    let (mut incoming, mut outgoing) = (Vec::new(), Vec::new());
    let own = site.node.store.phases(caller.user.id, i64::MAX).await?;
    for (id, _) in own.into_iter().filter(|(_, phase)| *phase == Phase::Open) {
        let slot = tables::find(&site.games, &id).await?;
        if let Some(challenge) = Challenge::of(&*slot.lock(&site.games).await?, caller.user.id) {
            let list = if challenge.is_incoming() { &mut incoming } else { &mut outgoing };
            list.push(challenge.describe("created", &origin));
        }
    }
    Ok(Json(json!({ "in": incoming, "out": outgoing })))
}

/// What a challenge's id names.
struct Invitation {
    slot: Arc<Slot>,
    /// For a rematch, the number of its offer at the table of the game before.
    offer: Option<u32>,
}

#[derive(Clone, Copy, PartialEq)]
enum Party {
    Asker,
    Asked,
}

impl Invitation {
    /// Finds a challenge in which someone is that party. Any open table asks everyone.
    async fn find(site: &Site, id: &str, user: &User, party: Party) -> Result<Invitation> {
        let found = match tables::find(&site.games, id).await {
            Ok(slot) => Some(Invitation { slot, offer: None }),
            Err(problem) if problem.code != ProblemCode::NotFound => return Err(problem),
            Err(_) => Invitation::rematch(site, id, user).await?,
        };
        let nobodys = || Problem::not_found("You have no such challenge.");
        let found = found.ok_or_else(nobodys)?;
        let is_party =
            found.party_of(&found.slot.lock(&site.games).await?.table, user) == Some(party);
        is_party.then_some(found).ok_or_else(nobodys)
    }

    async fn rematch(site: &Site, id: &str, user: &User) -> Result<Option<Invitation>> {
        let earlier = site.node.store.lately_over(user.id).await?;
        let Some(old) = earlier.iter().find(|old| ids::rematch_id(old) == id) else {
            return Ok(None);
        };
        let slot = tables::find(&site.games, old).await?;
        let offer = slot.lock(&site.games).await?.table.pending(OfferKind::Rematch);
        Ok(offer.map(|offer| Invitation { slot, offer: Some(offer.seq) }))
    }

    fn party_of(&self, table: &Table, user: &User) -> Option<Party> {
        let seat = table.sides_of(user.id).next();
        let asks = match (self.offer, table.invited) {
            (Some(_), _) => seat? == table.pending(OfferKind::Rematch)?.by,
            (None, Some(invited)) if invited == user.id => false,
            (None, Some(_)) => seat.map(|_| true)?,
            (None, None) => seat.is_some(),
        };
        Some(if asks { Party::Asker } else { Party::Asked })
    }

    /// Sends a command to an open table, or answers the offer of a rematch in its place.
    async fn send(&self, site: &Arc<Site>, user: &User, command: Command) -> Answer {
        let accept = command == Command::Join;
        let command = self.offer.map_or(command, |offer| Command::Answer { offer, accept });
        play::command(&site.games, &self.slot, user, command).await.and(ok())
    }
}

pub async fn accept(State(site): Shared, Token(caller): Token, Path(id): Path<String>) -> Answer {
    let invitation = Invitation::find(&site, &id, &caller.user, Party::Asked).await?;
    invitation.send(&site, &caller.user, Command::Join).await
}

pub async fn cancel(State(site): Shared, Token(caller): Token, Path(id): Path<String>) -> Answer {
    let invitation = Invitation::find(&site, &id, &caller.user, Party::Asker).await?;
    invitation.send(&site, &caller.user, Command::CallOff).await
}

#[derive(Deserialize)]
struct Why {
    #[serde(default)]
    reason: String,
}

pub async fn decline(
    State(site): Shared,
    Token(caller): Token,
    Path(id): Path<String>,
    form: Form,
) -> Answer {
    // As on lichess, an unknown reason is the generic one.
    let reason = form.read::<Why>()?.reason.to_ascii_lowercase();
    let excuse: Excuse = serde_json::from_value(reason.into()).unwrap_or_default();
    let invitation = Invitation::find(&site, &id, &caller.user, Party::Asked).await?;
    match invitation.offer {
        Some(_) => invitation.send(&site, &caller.user, Command::Decline).await,
        None => play::decline(&site.games, &invitation.slot, &caller.user, excuse).await.and(ok()),
    }
}
