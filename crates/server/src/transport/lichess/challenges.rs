//! Finding an opponent: challenges, seeks and games against Zen. Each is a table from the start.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use utoipa::IntoParams;

use super::answers::{
    Challenge, ChallengeLine, ChallengeStatus, Challenges, Color, Direction, NewGame, Seek,
};
use super::request::{Flag, Form, Origin, Token};
use super::stream::{self, Feed, Lines};
use super::terms::{self, Terms};
use super::{Answer, look, shapes};
use crate::games::watch::Watch;
use crate::games::{create, play, tables};
use crate::ids::UserId;
use crate::node::connections;
use crate::problem::Result;
use crate::protocol::{NewTable, Opponent, Phase, Problem, ProblemCode, ZenLevel};
use crate::table::{Seen, TimeControl};
use crate::transport::common::extract::Path;
use crate::transport::{Shared, Site};
use crate::user::User;

/// Makes a table, and reads it as its maker sees it.
async fn make<T>(
    site: &Site,
    user: &User,
    request: &NewTable,
    read: impl FnOnce(&Seen) -> T,
) -> Result<T> {
    let id = create::create(&site.games, user, request).await?;
    let slot = tables::find(&site.games, &id).await?;
    look(site, &slot, user, read).await
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(rename_all = "camelCase")]
struct Wishes {
    /// Stream the challenge and then its fate. Closing the stream cancels it.
    #[serde(default)]
    keep_alive_stream: Flag,
}

/// Challenge someone
///
/// The game will have the challenge's id.
#[utoipa::path(
    post, path = "/api/challenge/{name}",
    params(Wishes),
    request_body(content = Terms, content_type = "application/x-www-form-urlencoded"),
    responses((status = OK, content(
        (Challenge = "application/json"),
        (ChallengeLine = "application/x-ndjson"),
    ))),
)]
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
    let made = make(&site, &caller.user, &request, |seen| shapes::challenge(seen, &origin)).await;
    let challenge = made.map_err(|problem| match problem.code {
        ProblemCode::NotFound => Problem::invalid(problem),
        _ => problem,
    })?;
    let Some(pass) = pass else {
        return Ok(Json(challenge).into_response());
    };
    let id = challenge.heading.id.clone();
    Ok(stream::respond(Waiting::new(&site, &id, &caller.user, Some(challenge)).await?, pass))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Strength {
    /// From 1 for Calm to 8 for Master.
    #[param(minimum = 1, maximum = 8)]
    level: u8,
}

/// Start a game against Zen
#[utoipa::path(
    post, path = "/api/challenge/ai",
    params(Strength),
    request_body(content = Terms, content_type = "application/x-www-form-urlencoded"),
    responses((status = CREATED, body = NewGame)),
)]
pub async fn play_zen(
    State(site): Shared,
    Token(caller): Token,
    form: Form,
) -> Result<(StatusCode, Json<NewGame>)> {
    let level = ZenLevel::from_number(form.read::<Strength>()?.level);
    let level = level.ok_or_else(|| Problem::invalid("The level is a number from 1 to 8."))?;
    let request = terms::new_table(&site, &form, Opponent::Zen { level }).await?;
    let describe = |seen: &Seen| NewGame {
        heading: shapes::heading(seen),
        full_id: seen.view.id.clone(),
        perf: shapes::perf(&seen.view.settings).to_owned(),
        fen: seen.game.fen(),
        turns: seen.plies.len(),
        source: shapes::source(seen),
        status: shapes::status(seen).into(),
        created_at: seen.view.created_at,
        player: seen.side().map(Color::from),
    };
    Ok((StatusCode::CREATED, Json(make(&site, &caller.user, &request, describe).await?)))
}

/// Take a seat at an open table on these terms, or else open one in the lobby
///
/// A timed seek is answered with empty lines until its game starts, and closing the stream withdraws
/// it. One that is untimed, or has `days`, stays in the lobby.
#[utoipa::path(
    post, path = "/api/board/seek",
    request_body(content = Terms, content_type = "application/x-www-form-urlencoded"),
    responses((status = OK, content(
        (Seek = "application/json"),
        (String = "application/x-ndjson"),
    ))),
)]
pub async fn seek(State(site): Shared, Token(caller): Token, form: Form) -> Result<Response> {
    let request = terms::new_table(&site, &form, Opponent::Quick).await?;
    let pass = connections::admit(&site.node, Some(&caller), false).await?;
    let id = create::create(&site.games, &caller.user, &request).await?;
    if request.clock.as_deref().is_some_and(|clock| !TimeControl::is_live(clock)) {
        return Ok(Json(Seek { id }).into_response());
    }
    Ok(stream::respond(Waiting::new(&site, &id, &caller.user, None).await?, pass))
}

/// Holds an open table until it is answered, and withdraws it if the client leaves first.
struct Waiting {
    site: Arc<Site>,
    watch: Watch,
    user: UserId,
    is_open: bool,
    /// A challenge's stream begins with it, and ends with its answer. A seek's has only empty lines.
    challenge: Option<Challenge>,
}

impl Waiting {
    async fn new(
        site: &Arc<Site>,
        id: &str,
        user: &User,
        challenge: Option<Challenge>,
    ) -> Result<Waiting> {
        let watch = Watch::open(&site.games, id, Some(user.id)).await?;
        Ok(Waiting { site: site.clone(), watch, user: user.id, is_open: true, challenge })
    }
}

impl Feed for Waiting {
    async fn changed(&mut self) {
        self.watch.changed().await;
    }

    async fn read(&mut self, lines: &mut Lines) -> Result<()> {
        if let Some(challenge) = self.challenge.take() {
            lines.push(&ChallengeLine::Made(Box::new(challenge)));
        }
        let cached = self.watch.look().await?;
        let seen = cached.seen_by(&self.site.node, self.user);
        self.is_open = seen.view.phase == Phase::Open;
        if !self.is_open {
            if seen.invited.is_some() {
                lines.push(&ChallengeLine::Fate { done: shapes::challenge_status(&seen) });
            }
            lines.finish();
        }
        Ok(())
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

/// Your challenges that wait for an answer
#[utoipa::path(get, path = "/api/challenge", responses((status = OK, body = Challenges)))]
pub async fn list(State(site): Shared, Token(caller): Token, origin: Origin) -> Answer<Challenges> {
    let (mut incoming, mut outgoing) = (Vec::new(), Vec::new());
    let own = site.node.store.phases(caller.user.id, i64::MAX).await?;
    for (id, _) in own.into_iter().filter(|(_, phase)| *phase == Phase::Open) {
        let Some(slot) = tables::find_if_readable(&site.games, &id).await? else { continue };
        let challenge =
            look(&site, &slot, &caller.user, |seen| shapes::challenge(seen, &origin)).await?;
        if challenge.status == ChallengeStatus::Created && challenge.dest_user.is_some() {
            let is_incoming = challenge.direction == Some(Direction::In);
            let list = if is_incoming { &mut incoming } else { &mut outgoing };
            list.push(challenge);
        }
    }
    Ok(Json(Challenges { incoming, outgoing }))
}
