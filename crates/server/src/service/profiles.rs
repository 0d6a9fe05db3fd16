//! Profiles and the leaderboard.

use super::accounts::{self, User, UserRow, select_users};
use super::{Site, lobby, presence};
use crate::ids::UserId;
use crate::problem::Result;
use crate::protocol::{Player, PlayerKind, Profile, Record};
use crate::store::{StoreResult, sql};

/// `before` is a date, for paging through the finished games.
pub(crate) async fn profile(site: &Site, name: &str, before: Option<i64>) -> Result<Profile> {
    let user = accounts::named(&site.store, name).await?;
    let games = sql!(
        "SELECT game FROM seats WHERE user_id = $1 AND state = 'finished' AND created_at < $2
         ORDER BY created_at DESC LIMIT 30",
        user.id,
        before.unwrap_or(i64::MAX),
    );
    Ok(Profile {
        player: user.player(),
        created_at: created_at(site, user.id).await?,
        online: presence::is_online(site, user.id).await?,
        records: records(site, user.id).await?,
        games: lobby::summaries(site, games).await?,
    })
}

pub(crate) async fn created_at(site: &Site, user: UserId) -> StoreResult<i64> {
    site.store.count(sql!("SELECT created_at FROM users WHERE id = $1", user)).await
}

pub(crate) async fn records(site: &Site, user: UserId) -> StoreResult<Vec<Record>> {
    let query = "SELECT variant, wins, draws, losses FROM records WHERE user_id = $1
                 ORDER BY wins + draws + losses DESC, variant";
    let record = |(game, wins, draws, losses)| Record { game, wins, draws, losses };
    Ok(site.store.all(sql!(query, user)).await?.into_iter().map(record).collect())
}

pub(crate) async fn leaderboard(site: &Site) -> StoreResult<Vec<Player>> {
    let query = select_users!("kind = 'member' ORDER BY rating DESC, created_at LIMIT 100");
    let best = site.store.all::<UserRow>(sql!(query)).await?;
    Ok(best.into_iter().map(|row| User::from(row).player()).collect())
}

/// How many rated games someone has finished.
pub(crate) async fn rated_games(site: &Site, user: &User) -> StoreResult<i64> {
    if user.kind != PlayerKind::Member {
        return Ok(0);
    }
    let query = r#"SELECT COUNT(*) FROM seats JOIN games ON games.id = seats.game
                   WHERE user_id = $1 AND state = 'finished' AND outline LIKE '%"rated":true%'"#;
    site.store.count(sql!(query, user.id)).await
}
