//! Routes of the workshop, and of the games that are saved in it.

use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, State};
use axum::http::StatusCode;
use axum::routing::{get, post};
use axum::{Json, Router};

use super::Shared;
use super::extract::{Body, Path};
use crate::problem::Result;
use crate::protocol::{Balance, Design, NewDesign, Preview, PreviewRequest};
use crate::service::credentials::Caller;
use crate::service::limits::Allowance;
use crate::service::{Site, balance, designs, workshop};

/// Room for the largest file, with its quotes and line ends escaped.
const LARGEST_BODY: usize = 80 << 10;

pub(super) fn routes() -> Router<Arc<Site>> {
    Router::new()
        .route("/workshop/preview", post(preview))
        .route("/workshop/balance", post(test_balance))
        .route("/designs", get(list).post(create))
        .route("/designs/{id}", get(find).post(update).delete(delete))
        .layer(DefaultBodyLimit::max(LARGEST_BODY))
}

async fn preview(
    State(site): Shared,
    caller: Caller,
    Body(request): Body<PreviewRequest>,
) -> Result<Json<Preview>> {
    site.limits.spend(Allowance::Previews, &caller.user)?;
    workshop::preview(&site, request).await.map(Json)
}

async fn test_balance(
    State(site): Shared,
    caller: Caller,
    Body(file): Body<NewDesign>,
) -> Result<Json<Balance>> {
    balance::test(&site, &caller.user, &file.text).await.map(Json)
}

async fn list(State(site): Shared, caller: Caller) -> Result<Json<Vec<Design>>> {
    designs::of_user(&site, caller.user.id).await.map(Json)
}

async fn create(
    State(site): Shared,
    caller: Caller,
    Body(new): Body<NewDesign>,
) -> Result<Json<Design>> {
    designs::create(&site, &caller.user, &new).await.map(Json)
}

async fn find(
    State(site): Shared,
    caller: Option<Caller>,
    Path(id): Path<String>,
) -> Result<Json<Design>> {
    designs::find(&site, caller.map(|caller| caller.user.id), &id).await.map(Json)
}

async fn update(
    State(site): Shared,
    caller: Caller,
    Path(id): Path<String>,
    Body(new): Body<NewDesign>,
) -> Result<Json<Design>> {
    designs::update(&site, &caller.user, &id, &new).await.map(Json)
}

async fn delete(State(site): Shared, caller: Caller, Path(id): Path<String>) -> Result<StatusCode> {
    designs::delete(&site, &caller.user, &id).await.map(|()| StatusCode::NO_CONTENT)
}
