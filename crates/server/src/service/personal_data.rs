//! Downloading and erasing what is stored about a person.

use std::sync::Arc;

use serde_json::{Value, json};

use super::accounts::{self, User};
use super::credentials::{self, Caller};
use super::hub::{Hint, Topic};
use super::limits::Allowance;
use super::{Site, armoury, play, profiles, tables};
use crate::ids::UserId;
use crate::problem::Result;
use crate::protocol::{Command, Problem, ProblemCode};
use crate::store::{self, Statement, sql};
use crate::table::{Entry, Event};
use crate::time::Ms;

pub(crate) async fn download(site: &Site, user: &User) -> Result<Value> {
    site.limits.spend(Allowance::Downloads, user)?;
    let mut games = Vec::new();
    let ids = sql!("SELECT game FROM seats WHERE user_id = $1 ORDER BY created_at", user.id);
    for id in site.store.column::<String>(ids).await? {
        let table = tables::load(site, &id).await?;
        let names = accounts::names(&site.store, &table.users()).await?;
        games.push(table.view(Some(user.id), &names, [false; 2], site.pulse.now()));
    }
    let arenas = site.store.arenas_of(user.id).await?.into_iter().map(|arena| arena.code);
    Ok(json!({
        "format": 1,
        "account": user.player(),
        "createdAt": profiles::created_at(site, user.id).await?,
        "tokens": credentials::tokens(site, user.id).await?,
        "records": profiles::records(site, user.id).await?,
        "arenas": arenas.collect::<Vec<_>>(),
        "armoury": armoury::download(site, user.id).await?,
        "designs": super::designs::of_user(site, user.id).await?,
        "games": games,
    }))
}

/// Ends the caller's games and erases them. Their opponents keep the moves, with no name on them.
pub(crate) async fn delete(site: &Arc<Site>, caller: &Caller, password: &str) -> Result<()> {
    let user = caller.in_person()?;
    if !user.is_guest() {
        accounts::check_password(site, &user.name, password, user.address).await?;
    }
    let unfinished = "SELECT game FROM seats WHERE user_id = $1 AND state IN ('active', 'invited')";
    for id in site.store.column::<String>(sql!(unfinished, user.id)).await? {
        let slot = tables::find(site, &id).await?;
        for command in [Command::Decline, Command::CallOff, Command::Resign] {
            match play::command(site, &slot, user, command).await {
                Err(problem) if problem.code == ProblemCode::Unavailable => return Err(problem),
                Err(_) => continue,
                Ok(()) => break,
            }
        }
    }
    erase(site, user.id).await?;
    site.announce(Hint::Revoked);
    Ok(())
}

async fn erase(site: &Site, user: UserId) -> Result<()> {
    let mut statements = blank_chat(site, user).await?;
    statements.extend(
        [
            "DELETE FROM users WHERE id = $1",
            "DELETE FROM credentials WHERE user_id = $1",
            "DELETE FROM seats WHERE user_id = $1",
            "DELETE FROM records WHERE user_id = $1",
            "DELETE FROM designs WHERE user_id = $1",
            "DELETE FROM presence WHERE user_id = $1",
        ]
        .map(|text| sql!(text, user)),
    );
    statements.push(store::arenas::withdraw(user));
    statements.extend(armoury::ERASE.map(|text| sql!(text, user)));
    let arenas = site.store.arenas_of(user).await?;
    site.store.write(statements).await?;
    site.announce(Hint::Renamed(user));
    arenas.into_iter().for_each(|arena| site.announce(Hint::Changed(Topic::Arena(arena.code))));
    Ok(())
}

/// The one case in which an entry of the log is rewritten.
async fn blank_chat(site: &Site, user: UserId) -> Result<Vec<Statement>> {
    let query = r#"SELECT events.game, seq, body, outline FROM seats
                   JOIN events ON events.game = seats.game JOIN games ON games.id = seats.game
                   WHERE user_id = $1 AND body LIKE '%{"said":%'"#;
    let lines: Vec<(String, i64, String, String)> = site.store.all(sql!(query, user)).await?;
    let blank = |(game, seq, body, outline): (String, i64, String, String)| {
        let seats = store::parse::<crate::table::Outline>(&outline)?.seats;
        let mut entry: Entry = store::parse(&body)?;
        for event in &mut entry.events {
            if let Event::Said { by, text, .. } = event
                && seats[*by].and_then(|seat| seat.person()).is_some_and(|who| who.id == user)
            {
                *text = "(erased)".to_owned();
            }
        }
        let rewrite = "UPDATE events SET body = $3 WHERE game = $1 AND seq = $2";
        Ok::<_, Problem>(sql!(rewrite, game, seq, store::json(&entry)))
    };
    lines.into_iter().map(blank).collect()
}

/// Erases some of the guests who have no unfinished game and have not come since that time.
pub(super) async fn expire_guests(site: &Site, since: Ms) -> Result<()> {
    let query = "SELECT id FROM users WHERE kind = 'guest' AND seen < $1 AND banned = 0
                 AND NOT EXISTS (SELECT 1 FROM seats WHERE user_id = id AND state = 'active')
                 AND NOT EXISTS (SELECT 1 FROM presence WHERE user_id = id) LIMIT 200";
    for guest in site.store.column(sql!(query, since)).await? {
        erase(site, guest).await?;
    }
    Ok(())
}
