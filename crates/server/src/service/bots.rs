//! Accounts that programs play, and who is there to be challenged.

use super::Site;
use super::accounts::{User, UserRow, select_users};
use super::hub::Hint;
use crate::problem::Result;
use crate::protocol::{PlayerKind, Problem};
use crate::store::{StoreError, StoreResult, rows, sql};

/// Makes an account a bot for good. An open table counts as a game, as its seat may be rated.
pub(crate) async fn upgrade(site: &Site, user: &User) -> Result<()> {
    if user.kind == PlayerKind::Bot {
        return Ok(());
    }
    let upgrade = sql!(
        "UPDATE users SET kind = 'bot' WHERE id = $1 AND kind <> 'guest' AND NOT EXISTS (
             SELECT 1 FROM seats WHERE user_id = $1 AND state IN ('active', 'finished'))",
        user.id,
    );
    site.store.write(upgrade.guard()).await.map_err(|error| match error {
        StoreError::Conflict => Problem::conflict(
            "Only an account with no games and no open tables can become a bot. Make a new one.",
        ),
        other => other.into(),
    })?;
    tracing::info!(name = user.name, "became a bot");
    site.announce(Hint::Renamed(user.id));
    Ok(())
}

pub(crate) async fn online(site: &Site, most: u32) -> StoreResult<Vec<User>> {
    let query = select_users!(
        "kind = 'bot' AND EXISTS (SELECT 1 FROM presence WHERE user_id = users.id AND here = 1)
         ORDER BY name_key LIMIT $1"
    );
    Ok(site.store.all::<UserRow>(sql!(query, most)).await?.into_iter().map(User::from).collect())
}

pub(crate) struct Status {
    pub user: User,
    pub online: bool,
    /// Their games in progress, the newest first.
    pub games: Vec<String>,
}

/// What the people with these names are doing. A name that nobody has is left out.
pub(crate) async fn statuses(site: &Site, names: &[&str]) -> StoreResult<Vec<Status>> {
    let query = sql!(
        "SELECT id, name, users.kind, rating,
             (SELECT COUNT(*) FROM presence WHERE user_id = users.id AND here = 1), seats.game
         FROM users LEFT JOIN seats ON seats.user_id = users.id AND state = 'active'
             AND NOT EXISTS (SELECT 1 FROM seeks WHERE seeks.game = seats.game)
         WHERE banned = 0 AND name_key IN (SELECT value ->> 0 FROM ROWS)
         ORDER BY name_key, seats.created_at DESC",
        rows(names.iter().map(|name| (name.to_ascii_lowercase(),))),
    );
    let found: Vec<(i64, String, String, i64, i64, Option<String>)> = site.store.all(query).await?;
    let people = found.chunk_by(|one, next| one.0 == next.0).map(|seats| {
        let (id, name, kind, rating, places, _) = seats[0].clone();
        let games = seats.iter().filter_map(|seat| seat.5.clone()).collect();
        Status { user: (id, name, kind, rating).into(), online: places > 0, games }
    });
    Ok(people.collect())
}
