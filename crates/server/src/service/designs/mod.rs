//! The games that players keep in their accounts.

mod finder;

use khagan_rules::Variant;

use super::accounts::User;
use super::limits::Allowance;
use super::{Site, tables, workshop};
use crate::ids::{self, UserId};
use crate::problem::{Result, plain_line};
use crate::protocol::{Design, NewDesign, NewTable, Problem};
use crate::store::{StoreError, sql};
use crate::time;
pub(crate) use finder::{Finder, RULES_TAG};

const MOST_DESIGNS: i64 = 50;
const LONGEST_TITLE: usize = 60;

/// A design's id begins with this.
const MARK: char = '~';

type Row = (String, i64, i64, String, String, i64);

fn design(viewer: Option<UserId>, (id, owner, listed, title, text, updated_at): Row) -> Design {
    Design { id, title, text, updated_at, yours: viewer == Some(owner) && listed == 1 }
}

pub(crate) fn is_id(id: &str) -> bool {
    id.strip_prefix(MARK).is_some_and(|rest| rest.bytes().all(|byte| byte.is_ascii_alphanumeric()))
}

fn gone() -> Problem {
    Problem::not_found("There is no such game. Its designer may have deleted it.")
}

/// One of the site's own games, or a player's design. `unknown` is the problem of an id that is neither.
pub(crate) async fn game(site: &Site, id: &str, unknown: fn(String) -> Problem) -> Result<Variant> {
    match site.config.catalogue.get(id) {
        Ok(variant) => Ok(variant.clone()),
        Err(_) if is_id(id) => {
            workshop::reload(site, id, &source_of(site, id).await?.ok_or_else(gone)?).await
        }
        Err(error) => Err(unknown(error.to_string())),
    }
}

/// The rules that a new table is to have.
pub(crate) async fn for_table(site: &Site, request: &NewTable) -> Result<Variant> {
    let Some(table) = &request.rules_of else {
        return game(site, &request.game, Problem::invalid).await;
    };
    let pinned = pinned_by(site, table).await?;
    if pinned.id() != request.game {
        return Err(Problem::invalid("`rulesOf` must be a table of the same `game`."));
    }
    // The site's own game stays itself, and so can be rated, for as long as it plays the same.
    let play = |variant: &Variant| variant.rules(&Default::default()).ok().map(|it| it.play_hash());
    let present = site.config.catalogue.get(&request.game).ok();
    Ok(present.filter(|present| play(present) == play(&pinned)).cloned().unwrap_or(pinned))
}

/// The rules that a table began with, whatever has become of their file since.
async fn pinned_by(site: &Site, table: &str) -> Result<Variant> {
    Ok(tables::find(site, table).await?.lock(site).await?.table.variant.clone())
}

async fn source_of(site: &Site, id: &str) -> Result<Option<String>> {
    Ok(site.store.column(sql!("SELECT source FROM designs WHERE id = $1", id)).await?.pop())
}

/// What lists call a game that is not one of the site's own.
pub(crate) fn title(variant: &Variant) -> Option<String> {
    is_id(variant.id()).then(|| variant.info().title.clone())
}

pub(crate) async fn of_user(site: &Site, user: UserId) -> Result<Vec<Design>> {
    let query = "SELECT id, user_id, listed, title, body, updated_at FROM designs
                 WHERE user_id = $1 AND listed = 1 ORDER BY updated_at DESC";
    let rows: Vec<Row> = site.store.all(sql!(query, user)).await?;
    Ok(rows.into_iter().map(|row| design(Some(user), row)).collect())
}

pub(crate) async fn find(site: &Site, viewer: Option<UserId>, id: &str) -> Result<Design> {
    let query = "SELECT id, user_id, listed, title, body, updated_at FROM designs WHERE id = $1";
    let row = if is_id(id) { site.store.first(sql!(query, id)).await? } else { None };
    row.map(|row| design(viewer, row)).ok_or_else(gone)
}

/// The title and the source of a text that may be stored.
async fn checked(site: &Site, user: &User, id: &str, text: &str) -> Result<(String, String)> {
    site.limits.spend(Allowance::Designs, user)?;
    let variant = workshop::load(site, id, text).await?;
    let title = Some(variant.info().title.as_str()).filter(|&title| title != id);
    let title = plain_line("A game's `title`", title.unwrap_or_default(), LONGEST_TITLE)?;
    Ok((title.to_owned(), variant.source().to_owned()))
}

pub(crate) async fn create(site: &Site, user: &User, new: &NewDesign) -> Result<Design> {
    let scratch = new.scratch == Some(true);
    let key = new.key.as_ref().filter(|_| !scratch).map(|key| format!("design {key}"));
    let id = format!("{MARK}{}", ids::table_id(&ids::seed(user.id, key.as_deref())));
    let (title, source) = checked(site, user, &id, &new.text).await?;
    let insert = sql!(
        "INSERT INTO designs (id, user_id, listed, title, body, source, updated_at)
         SELECT $1, $2, $3, $4, $5, $6, $7
         WHERE (SELECT COUNT(*) FROM designs WHERE user_id = $2 AND listed = $3 AND id <> $1) < $8
         ON CONFLICT (id) DO UPDATE SET title = $4, body = $5, source = $6, updated_at = $7
         WHERE designs.user_id = $2",
        &id,
        user.id,
        i64::from(!scratch),
        title,
        &new.text,
        source,
        time::date(),
        MOST_DESIGNS,
    );
    let forget = sql!("DELETE FROM designs WHERE user_id = $1 AND listed = 0", user.id);
    let full = || Problem::conflict(format!("You have {MOST_DESIGNS} games. Delete one first."));
    site.store.write(vec![forget, insert.guard()]).await.map_err(|error| refusal(error, full))?;
    find(site, Some(user.id), &id).await
}

pub(crate) async fn update(site: &Site, user: &User, id: &str, new: &NewDesign) -> Result<Design> {
    let stored = own(site, user, id).await?;
    // The same request again, as after a lost answer, finds its own text.
    let version = new.version.filter(|_| stored.text != new.text);
    let (title, source) = checked(site, user, id, &new.text).await?;
    // No two versions have the same time, whatever the clock does.
    let change = sql!(
        "UPDATE designs SET title = $2, body = $3, source = $4,
             updated_at = CASE WHEN updated_at < $5 THEN $5 ELSE updated_at + 1 END
         WHERE id = $1 AND updated_at BETWEEN $6 AND $7",
        id,
        title,
        &new.text,
        source,
        time::date(),
        version.unwrap_or(i64::MIN),
        version.unwrap_or(i64::MAX),
    );
    let overtaken = || Problem::conflict("This game has been saved elsewhere since you opened it.");
    let refused = || if version.is_some() { overtaken() } else { gone() };
    site.store.write(change.guard()).await.map_err(|error| refusal(error, refused))?;
    // A later save's version must not be taken for this text's.
    let saved = find(site, Some(user.id), id).await?;
    if saved.text == new.text { Ok(saved) } else { Err(overtaken()) }
}

/// Tables that play it keep their own copy.
pub(crate) async fn delete(site: &Site, user: &User, id: &str) -> Result<()> {
    own(site, user, id).await?;
    Ok(site.store.write(sql!("DELETE FROM designs WHERE id = $1", id)).await?)
}

async fn own(site: &Site, user: &User, id: &str) -> Result<Design> {
    let others = || Problem::forbidden("That game is someone else's. Save a copy of your own.");
    Some(find(site, Some(user.id), id).await?).filter(|design| design.yours).ok_or_else(others)
}

fn refusal(error: StoreError, if_guarded: impl FnOnce() -> Problem) -> Problem {
    match error {
        StoreError::Conflict => if_guarded(),
        other => other.into(),
    }
}
