//! Guests and members.

use std::net::IpAddr;

use super::hand_over::hand_over;
use super::hub::Hint;
use super::limits::{self, Allowance};
use super::{Site, credentials, passwords};
use crate::ids::{self, UserId};
use crate::problem::Result;
use crate::protocol::{Credentials, PasswordChange, Player, PlayerKind, Problem};
use crate::store::{Statement, Store, StoreError, StoreResult, rows, sql};
use crate::table::{Names, Outline, Person};
use crate::time::{self, DAY};

const FIRST_RATING: i64 = 1000;
const MANNERS: [&str; 16] = [
    "Amber", "Bold", "Brave", "Bright", "Clever", "Eager", "Gentle", "Jolly", "Keen", "Lucky",
    "Merry", "Nimble", "Quiet", "Silver", "Swift", "Wily",
];
const ANIMALS: [&str; 16] = [
    "Camel", "Crane", "Eagle", "Falcon", "Fox", "Hare", "Heron", "Ibex", "Lynx", "Marmot", "Otter",
    "Owl", "Pony", "Saiga", "Wolf", "Yak",
];

/// Someone who may use the site.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct User {
    pub id: UserId,
    pub name: String,
    pub kind: PlayerKind,
    pub rating: i32,
    /// Where their request came from, for rate limits.
    pub address: Option<IpAddr>,
}

pub(super) type UserRow = (UserId, String, String, i64);

/// A query for [`UserRow`]s of people who are not banned.
macro_rules! select_users {
    ($rest:literal) => {
        concat!("SELECT id, name, users.kind, rating FROM users WHERE banned = 0 AND ", $rest)
    };
}
pub(super) use select_users;

impl From<UserRow> for User {
    fn from((id, name, kind, rating): UserRow) -> User {
        User { id, name, kind: kind_of(&kind), rating: rating as i32, address: None }
    }
}

fn kind_of(stored: &str) -> PlayerKind {
    match stored {
        "member" => PlayerKind::Member,
        "bot" => PlayerKind::Bot,
        _ => PlayerKind::Guest,
    }
}

impl User {
    pub fn is_guest(&self) -> bool {
        self.kind == PlayerKind::Guest
    }

    pub fn person(&self) -> Person {
        Person { id: self.id, kind: self.kind, rating: self.rating }
    }

    pub fn player(&self) -> Player {
        let rating = (self.kind == PlayerKind::Member).then_some(self.rating);
        Player { name: self.name.clone(), kind: self.kind, rating }
    }

    /// The same person as the store has them now.
    pub async fn afresh(&self, store: &Store) -> Result<User> {
        Ok(User { address: self.address, ..by_id(store, self.id).await? })
    }
}

pub(crate) async fn by_id(store: &Store, id: UserId) -> Result<User> {
    let row = store.look_up::<UserRow>(sql!(select_users!("id = $1"), id)).await?.pop();
    row.map(User::from).ok_or_else(|| Problem::not_found("That player has left the site."))
}

pub(crate) async fn named(store: &Store, name: &str) -> Result<User> {
    let query = sql!(select_users!("name_key = $1"), name.trim().to_ascii_lowercase());
    let row = store.first::<UserRow>(query).await?;
    row.map(User::from).ok_or_else(|| Problem::not_found("Nobody here has that name."))
}

pub(crate) async fn names(store: &Store, users: &[UserId]) -> StoreResult<Names> {
    let found: Vec<UserRow> = match *users {
        [] => Vec::new(),
        [one] => store.look_up(sql!(select_users!("id = $1"), one)).await?,
        [one, other] => {
            store.look_up(sql!(select_users!("(id = $1 OR id = $2)"), one, other)).await?
        }
        _ => {
            let query = select_users!("id IN (SELECT CAST(value ->> 0 AS BIGINT) FROM ROWS)");
            store.all(sql!(query, rows(users.iter().map(|id| (id,))))).await?
        }
    };
    let found = found.into_iter().map(User::from);
    Ok(Names(found.map(|user| (user.id, (user.name, user.kind))).collect()))
}

pub(crate) async fn names_in(store: &Store, tables: &[Outline]) -> StoreResult<Names> {
    names(store, &tables.iter().flat_map(Outline::users).collect::<Vec<_>>()).await
}

pub(crate) fn check_name(name: &str) -> Result<()> {
    let allowed = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    if !(2..=20).contains(&name.len()) || !name.chars().all(allowed) {
        return Err(Problem::invalid("A name has 2 to 20 letters (A to Z), digits, _ or -."));
    }
    // `ai` is how the API for bots addresses Zen.
    if ["zen", "ai"].contains(&name.to_ascii_lowercase().as_str()) {
        return Err(Problem::conflict(format!("The name {name} belongs to the computer.")));
    }
    Ok(())
}

pub(crate) fn name_taken(error: StoreError, name: &str) -> Problem {
    match error {
        StoreError::Conflict => Problem::conflict(format!("The name {name} is taken.")),
        other => other.into(),
    }
}

fn insert(id: UserId, name: &str, kind: &str, password: &str) -> Statement {
    sql!(
        "INSERT INTO users (id, name, name_key, kind, password, rating, banned, created_at, seen)
         VALUES ($1, $2, $3, $4, $5, $6, 0, $7, (SELECT site_time FROM pulse))",
        id,
        name,
        name.to_ascii_lowercase(),
        kind,
        password,
        FIRST_RATING,
        time::date(),
    )
}

pub(crate) fn insert_member(id: UserId, name: &str, password_hash: &str) -> Statement {
    insert(id, name, "member", password_hash)
}

/// Someone, and the secret of their new session.
pub(crate) type SignedIn = (User, String);

pub(crate) async fn new_guest(site: &Site, address: IpAddr) -> Result<SignedIn> {
    site.limits.spend_at(Allowance::Accounts, address)?;
    for numbers in [100, 1000, 10_000, 100_000, 1_000_000, 10_000_000] {
        let (manner, animal) = (MANNERS[fastrand::usize(..16)], ANIMALS[fastrand::usize(..16)]);
        let name = format!("{manner}{animal}{}", fastrand::u32(numbers / 10..numbers));
        let taken = sql!("SELECT COUNT(*) FROM users WHERE name_key = $1", name.to_lowercase());
        if site.store.count(taken).await? > 0 {
            continue;
        }
        let id = ids::number();
        let (secret, issue) = credentials::new_session(id);
        match site.store.write(vec![insert(id, &name, "guest", ""), issue]).await {
            Err(StoreError::Conflict) => continue,
            stored => stored?,
        }
        return Ok(((id, name, "guest".to_owned(), FIRST_RATING).into(), secret));
    }
    Err(StoreError::Conflict.into())
}

/// Keeps a guest from expiring.
pub(crate) async fn note_visit(site: &Site, user: &User) -> StoreResult<()> {
    let now = site.pulse.now();
    let stale = sql!("SELECT COUNT(*) FROM users WHERE id = $1 AND seen < $2", user.id, now - DAY);
    if site.store.count(stale).await? > 0 {
        site.store.write(sql!("UPDATE users SET seen = $2 WHERE id = $1", user.id, now)).await?;
    }
    Ok(())
}

/// Makes an account. A guest becomes it, and so keeps their games.
pub(crate) async fn sign_up(
    site: &Site,
    caller: Option<&User>,
    wanted: &Credentials,
    address: IpAddr,
) -> Result<SignedIn> {
    let name = wanted.name.trim();
    check_name(name)?;
    passwords::check_new(&wanted.password)?;
    site.limits.spend_at(Allowance::Accounts, address)?;
    let hash = passwords::hash(&wanted.password).await?;
    let guest = caller.filter(|user| user.is_guest());
    let id = guest.map_or_else(ids::number, |guest| guest.id);
    let mut write = match guest {
        None => vec![insert_member(id, name, &hash)],
        Some(_) => vec![
            sql!(
                "UPDATE users SET name = $2, name_key = $3, kind = 'member', password = $4
                 WHERE id = $1 AND kind = 'guest'",
                id,
                name,
                name.to_ascii_lowercase(),
                &hash,
            )
            .guard(),
            sql!("DELETE FROM credentials WHERE user_id = $1", id),
        ],
    };
    let (secret, issue) = credentials::new_session(id);
    write.push(issue);
    site.store.write(write).await.map_err(|error| name_taken(error, name))?;
    tracing::info!(name, "signed up");
    site.announce(Hint::Renamed(id));
    site.announce(Hint::Revoked);
    Ok((by_id(&site.store, id).await?, secret))
}

/// A guest brings along all that they have.
pub(crate) async fn sign_in(
    site: &Site,
    caller: Option<&User>,
    given: &Credentials,
    address: IpAddr,
) -> Result<SignedIn> {
    let id = check_password(site, given.name.trim(), &given.password, Some(address)).await?;
    let user = by_id(&site.store, id).await?;
    let (secret, issue) = credentials::new_session(id);
    site.store.write(issue).await?;
    if let Some(guest) = caller.filter(|user| user.is_guest()) {
        hand_over(site, guest.id, &user).await?;
    }
    Ok((user, secret))
}

/// Whose name and password these are. Every try counts toward the limits on guessing.
pub(super) async fn check_password(
    site: &Site,
    name: &str,
    password: &str,
    address: Option<IpAddr>,
) -> Result<UserId> {
    let key = name.to_ascii_lowercase();
    let attempt = limits::try_password(site, &key, address).await?;
    let query = sql!("SELECT id, password, banned FROM users WHERE name_key = $1", &key);
    let (id, hash, banned): (UserId, String, i64) =
        site.store.first(query).await?.unwrap_or_default();
    if !passwords::verify(password, hash).await? {
        return Err(Problem::forbidden("The name or the password is wrong."));
    }
    if banned != 0 {
        return Err(Problem::forbidden("This account is banned."));
    }
    attempt.succeeded(site).await?;
    Ok(id)
}

/// Sets a password, and ends every session but the one whose hash is `keep`.
pub(crate) fn set_password(user: UserId, hash: &str, keep: &str) -> Vec<Statement> {
    let sign_out = "DELETE FROM credentials WHERE user_id = $1 AND kind = 'session' AND hash <> $2";
    vec![
        sql!("UPDATE users SET password = $2 WHERE id = $1", user, hash),
        sql!(sign_out, user, keep),
    ]
}

pub(crate) async fn change_password(
    site: &Site,
    caller: &credentials::Caller,
    change: &PasswordChange,
) -> Result<()> {
    let user = caller.member()?;
    passwords::check_new(&change.new)?;
    check_password(site, &user.name, &change.old, user.address).await?;
    let hash = passwords::hash(&change.new).await?;
    site.store.write(set_password(user.id, &hash, &caller.credential)).await?;
    site.announce(Hint::Revoked);
    Ok(())
}
