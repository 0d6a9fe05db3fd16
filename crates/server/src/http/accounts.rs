//! Routes for accounts and profiles.

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderName, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Deserialize;

use super::Shared;
use super::extract::{Body, COOKIE, Client, Path, Query};
use crate::problem::Result;
use crate::protocol::{
    AccountDeletion, Credentials, NewToken, PasswordChange, Player, ProblemCode, Profile, Session,
    TokenInfo,
};
use crate::service::accounts::{self, SignedIn, User};
use crate::service::credentials::{self, Caller};
use crate::service::{Site, personal_data, profiles};

/// The longest that browsers keep a cookie.
const COOKIE_SECONDS: u32 = 400 * 24 * 60 * 60;

/// An empty secret removes the cookie.
fn set_cookie(secret: &str, client: Client) -> [(HeaderName, String); 1] {
    let age = if secret.is_empty() { 0 } else { COOKIE_SECONDS };
    let secure = if client.https { "; Secure" } else { "" };
    let cookie =
        format!("{COOKIE}={secret}; Path=/; Max-Age={age}; HttpOnly; SameSite=Lax{secure}");
    [(header::SET_COOKIE, cookie)]
}

fn describe(site: &Site, user: &User) -> Json<Session> {
    let rated = site.config.catalogue.iter().filter(|variant| site.rulebook.is_built_in(variant));
    Json(Session {
        me: user.player(),
        address: site.config.public_url.clone(),
        rated_games: rated.map(|variant| variant.id().to_owned()).collect(),
    })
}

fn welcome(site: &Site, (user, secret): SignedIn, client: Client) -> Response {
    (set_cookie(&secret, client), describe(site, &user)).into_response()
}

pub async fn session(
    State(site): Shared,
    client: Client,
    caller: Option<Caller>,
) -> Result<Response> {
    let Some(Caller { user, .. }) = caller else {
        return Ok(welcome(&site, accounts::new_guest(&site, client.address).await?, client));
    };
    accounts::note_visit(&site, &user).await?;
    Ok(describe(&site, &user).into_response())
}

pub async fn sign_up(
    State(site): Shared,
    client: Client,
    caller: Option<Caller>,
    Body(wanted): Body<Credentials>,
) -> Result<Response> {
    let user = caller.as_ref().map(|caller| &caller.user);
    Ok(welcome(&site, accounts::sign_up(&site, user, &wanted, client.address).await?, client))
}

pub async fn sign_in(
    State(site): Shared,
    client: Client,
    caller: Option<Caller>,
    Body(given): Body<Credentials>,
) -> Result<Response> {
    let user = caller.as_ref().map(|caller| &caller.user);
    Ok(welcome(&site, accounts::sign_in(&site, user, &given, client.address).await?, client))
}

pub async fn sign_out(
    State(site): Shared,
    client: Client,
    caller: Option<Caller>,
) -> Result<Response> {
    if let Some(caller) = caller {
        credentials::sign_out(&site, &caller).await?;
    }
    Ok((StatusCode::NO_CONTENT, set_cookie("", client)).into_response())
}

pub async fn change_password(
    State(site): Shared,
    caller: Caller,
    Body(change): Body<PasswordChange>,
) -> Result<StatusCode> {
    accounts::change_password(&site, &caller, &change).await?;
    Ok(StatusCode::NO_CONTENT)
}

pub async fn download(State(site): Shared, caller: Caller) -> Result<Response> {
    let data = personal_data::download(&site, &caller.user).await?;
    let as_file = [(header::CONTENT_DISPOSITION, "attachment; filename=\"khagan-account.json\"")];
    Ok((as_file, Json(data)).into_response())
}

pub async fn delete(
    State(site): Shared,
    client: Client,
    caller: Caller,
    Body(deletion): Body<AccountDeletion>,
) -> Result<Response> {
    personal_data::delete(&site, &caller, &deletion.password).await?;
    Ok((StatusCode::NO_CONTENT, set_cookie("", client)).into_response())
}

pub async fn tokens(State(site): Shared, caller: Caller) -> Result<Json<Vec<TokenInfo>>> {
    Ok(Json(credentials::tokens(&site, caller.member()?.id).await?))
}

pub async fn make_token(
    State(site): Shared,
    caller: Caller,
    Body(token): Body<NewToken>,
) -> Result<Json<TokenInfo>> {
    credentials::make_token(&site, &caller, &token.label).await.map(Json)
}

pub async fn revoke_token(
    State(site): Shared,
    caller: Caller,
    Path(id): Path<String>,
) -> Result<StatusCode> {
    credentials::revoke_token(&site, &caller, &id).await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Deserialize)]
pub struct Paging {
    before: Option<i64>,
}

pub async fn profile(
    State(site): Shared,
    Path(name): Path<String>,
    Query(paging): Query<Paging>,
) -> Result<Json<Profile>> {
    profiles::profile(&site, &name, paging.before).await.map(Json)
}

pub async fn named(State(site): Shared, Path(name): Path<String>) -> Result<Json<Option<Player>>> {
    match accounts::named(&site.store, &name).await {
        Err(problem) if problem.code == ProblemCode::NotFound => Ok(Json(None)),
        found => Ok(Json(Some(found?.player()))),
    }
}

pub async fn leaderboard(State(site): Shared) -> Result<Json<Vec<Player>>> {
    Ok(Json(profiles::leaderboard(&site).await?))
}
