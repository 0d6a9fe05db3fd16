//! Routes of the workshop, and of the games that are saved in it.

use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, State};
use axum::http::StatusCode;
use axum::routing::{get, post};
use axum::{Json, Router};

use crate::node::limits::Allowance;
use crate::problem::Result;
use crate::protocol::{
    Balance, Design, Gallery, IniGame, NewDesign, Preview, PreviewRequest, Problem, Publication,
    TakeDown,
};
use crate::study::balance;
use crate::transport::common::extract::{Body, Path, Query, Upload};
use crate::transport::{Shared, Site};
use crate::user::Caller;
use crate::workshop::{self, designs, gallery, ini};

/// Room for the largest file, with its quotes and line ends escaped.
const LARGEST_BODY: usize = 80 << 10;
const LARGEST_INI: usize = 200 << 10;
/// The same in UTF-16.
const LARGEST_OPENED: usize = 2 * LARGEST_INI;

pub(super) fn routes() -> Router<Arc<Site>> {
    Router::new()
        .route("/workshop/preview", post(preview))
        .route("/workshop/balance", post(test_balance))
        .route("/designs", get(list).post(create))
        .route("/designs/{id}", get(find).post(update).delete(delete))
        .route("/designs/{id}/publish", post(publish))
        .route("/designs/{id}/take-down", post(take_down))
        .route("/gallery", get(browse))
        .layer(DefaultBodyLimit::max(LARGEST_BODY))
        .route("/workshop/ini", post(read_ini).layer(DefaultBodyLimit::max(LARGEST_INI)))
        .route("/workshop/text", post(read_text).layer(DefaultBodyLimit::max(LARGEST_OPENED)))
}

fn decode(file: &[u8]) -> Result<String> {
    khagan_rules::text::decode(file).map_err(|error| Problem::invalid(error.to_string()))
}

/// So that a file reads in the workshop as it does on the command line.
async fn read_text(
    State(site): Shared,
    caller: Caller,
    Upload(file): Upload,
) -> Result<Json<String>> {
    site.node.limits.spend(Allowance::Previews, &caller.user)?;
    decode(&file).map(Json)
}

async fn read_ini(
    State(site): Shared,
    caller: Caller,
    Upload(file): Upload,
) -> Result<Json<Vec<IniGame>>> {
    site.node.limits.spend(Allowance::Files, &caller.user)?;
    ini::read(decode(&file)?).await.map(Json)
}

async fn preview(
    State(site): Shared,
    caller: Caller,
    Body(request): Body<PreviewRequest>,
) -> Result<Json<Preview>> {
    site.node.limits.spend(Allowance::Previews, &caller.user)?;
    workshop::preview(&site.workshop, request).await.map(Json)
}

async fn test_balance(
    State(site): Shared,
    caller: Caller,
    Body(file): Body<NewDesign>,
) -> Result<Json<Balance>> {
    balance::test(&site.games, &caller.user, &file.text).await.map(Json)
}

async fn list(State(site): Shared, caller: Caller) -> Result<Json<Vec<Design>>> {
    site.node.store.designs_of(caller.user.id).await.map(Json)
}

async fn create(
    State(site): Shared,
    caller: Caller,
    Body(new): Body<NewDesign>,
) -> Result<Json<Design>> {
    designs::create(&site.workshop, &caller.user, &new).await.map(Json)
}

async fn find(
    State(site): Shared,
    caller: Option<Caller>,
    Path(id): Path<String>,
) -> Result<Json<Design>> {
    designs::find(&site.workshop, caller.map(|caller| caller.user.id), &id).await.map(Json)
}

async fn update(
    State(site): Shared,
    caller: Caller,
    Path(id): Path<String>,
    Body(new): Body<NewDesign>,
) -> Result<Json<Design>> {
    designs::update(&site.workshop, &caller.user, &id, &new).await.map(Json)
}

async fn delete(State(site): Shared, caller: Caller, Path(id): Path<String>) -> Result<StatusCode> {
    designs::delete(&site.workshop, &caller.user, &id).await.map(|()| StatusCode::NO_CONTENT)
}

async fn browse(
    State(site): Shared,
    Query(wanted): Query<gallery::Selection>,
) -> Result<Json<Gallery>> {
    gallery::browse(&site.node, wanted).await.map(Json)
}

async fn publish(
    State(site): Shared,
    caller: Caller,
    Path(id): Path<String>,
    Body(Publication { public }): Body<Publication>,
) -> Result<Json<Design>> {
    gallery::publish(&site.workshop, &caller, &id, public).await.map(Json)
}

async fn take_down(
    State(site): Shared,
    caller: Caller,
    Path(id): Path<String>,
    Body(TakeDown { note }): Body<TakeDown>,
) -> Result<StatusCode> {
    gallery::take_down(&site.node, &caller, &id, &note).await.map(|()| StatusCode::NO_CONTENT)
}
