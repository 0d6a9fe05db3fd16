//! Routes for pawnpoints, unlocking and saved armies.

use axum::Json;
use axum::extract::State;
use khagan_rules::draft::Unlock;

use crate::collection::armoury::Owner;
use crate::problem::Result;
use crate::protocol::{Armoury, ArmyName, ArmyTrial, NewArmy, NewDraft, TriedArmy};
use crate::transport::Shared;
use crate::transport::common::extract::{Body, Path, Query};
use crate::user::Caller;

pub async fn view(
    State(site): Shared,
    caller: Caller,
    Path(game): Path<String>,
    Query(terms): Query<NewDraft>,
) -> Result<Json<Armoury>> {
    Owner::new(&site.workshop, &caller.user, &game).await?.armoury(terms).await.map(Json)
}

pub async fn unlock(
    State(site): Shared,
    caller: Caller,
    Path(game): Path<String>,
    Query(terms): Query<NewDraft>,
    Body(item): Body<Unlock>,
) -> Result<Json<Armoury>> {
    let owner = Owner::new(&site.workshop, &caller.user, &game).await?;
    owner.unlock(&item).await?;
    owner.armoury(terms).await.map(Json)
}

pub async fn save(
    State(site): Shared,
    caller: Caller,
    Path(game): Path<String>,
    Query(terms): Query<NewDraft>,
    Body(army): Body<NewArmy>,
) -> Result<Json<Armoury>> {
    let owner = Owner::new(&site.workshop, &caller.user, &game).await?;
    owner.save(&army).await?;
    owner.armoury(terms).await.map(Json)
}

pub async fn forget(
    State(site): Shared,
    caller: Caller,
    Path(game): Path<String>,
    Query(terms): Query<NewDraft>,
    Body(army): Body<ArmyName>,
) -> Result<Json<Armoury>> {
    let owner = Owner::new(&site.workshop, &caller.user, &game).await?;
    owner.forget(&army).await?;
    owner.armoury(terms).await.map(Json)
}

pub async fn try_on(
    State(site): Shared,
    caller: Caller,
    Path(game): Path<String>,
    Query(terms): Query<NewDraft>,
    Body(trial): Body<ArmyTrial>,
) -> Result<Json<TriedArmy>> {
    Owner::new(&site.workshop, &caller.user, &game).await?.try_on(terms, &trial).await.map(Json)
}
