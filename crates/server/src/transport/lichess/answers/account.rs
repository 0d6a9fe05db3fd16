use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

#[derive(Clone, Copy, Serialize, ToSchema)]
pub enum Title {
    #[serde(rename = "BOT")]
    Bot,
}

#[derive(Serialize, ToSchema)]
pub struct LightUser {
    pub id: String,
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<Title>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Account {
    pub id: String,
    pub username: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<Title>,
    pub created_at: i64,
    pub url: String,
    /// The address of their newest game in progress.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub playing: Option<String>,
    /// The one rating, under each speed and each game's id. A speed counts all games.
    pub perfs: BTreeMap<String, Perf>,
    pub count: Counts,
}

#[derive(Serialize, ToSchema)]
pub struct Perf {
    pub games: i64,
    pub rating: i32,
    /// Always 0.
    pub rd: i32,
    /// Always 0.
    pub prog: i32,
}

/// Numbers of games. `bookmark`, `import` and `me` are always 0.
#[derive(Default, Serialize, ToSchema)]
pub struct Counts {
    pub all: i64,
    pub rated: i64,
    pub win: i64,
    pub draw: i64,
    pub loss: i64,
    pub playing: usize,
    pub bookmark: i64,
    pub import: i64,
    pub me: i64,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct UserStatus {
    #[serde(flatten)]
    pub user: LightUser,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub online: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub playing: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub playing_id: Option<String>,
}

/// Under each token.
#[derive(Serialize, ToSchema)]
pub struct TokenOwners(pub BTreeMap<String, TokenVerdict>);

/// Its owner, or null.
#[derive(Serialize, ToSchema)]
pub struct TokenVerdict(pub Option<TokenOwner>);

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct TokenOwner {
    pub user_id: String,
    /// Every token has all of them.
    pub scopes: &'static str,
    /// Always null.
    #[schema(required)]
    pub expires: Option<i64>,
}
