//! `khagan bot`: seats a UCI engine at a server, through the Bot API.

mod client;
mod engine;
mod game;

use std::collections::hash_map::{Entry, HashMap};
use std::io::Write;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use khagan_rules::Side;
use serde::Deserialize;
use serde_json::json;

use client::{Client, Failure};
use engine::{Engine, Terms};

/// An untimed game holds no engine while it waits, but it does hold a connection.
const MOST_UNTIMED: usize = 100;

#[derive(clap::Args)]
pub struct Args {
    /// The site's address, http or https
    #[arg(long, value_name = "URL")]
    server: String,
    /// An API token. Its account becomes a bot for good, which needs one that has never played
    #[arg(long, env = "KHAGAN_TOKEN", hide_env_values = true)]
    token: String,
    /// The command that starts the engine, such as "khagan uci"
    #[arg(long, value_name = "COMMAND")]
    engine: String,
    /// Set a UCI option
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = pair)]
    options: Vec<(String, String)>,
    /// The engine's name for a game, where that is not the server's id
    #[arg(long = "name", value_name = "ID=NAME", value_parser = pair)]
    names: Vec<(String, String)>,
    /// How many timed games to play at once, each with an engine of its own
    #[arg(long, default_value_t = 4, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    games: u16,
    /// Think this long on each move, as far as the clock allows [default: by the clock, or 2000]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u32).range(1..))]
    move_time: Option<u32>,
    /// Keep this much of the clock back for the network
    #[arg(long, default_value_t = 300, value_name = "MS")]
    overhead: u32,
}

fn pair(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected an = between the two")?;
    Ok((name.to_owned(), value.to_owned()))
}

struct Bot {
    args: Args,
    client: Client,
    engine: Engine,
    /// By the ids of their games.
    seats: Mutex<HashMap<String, Seat>>,
    /// Held while thinking in an untimed game, so that they take turns.
    leisure: Mutex<()>,
}

#[derive(Clone, Copy, PartialEq)]
enum Seat {
    Timed,
    Untimed,
    /// The game is over, though the stream of events has not said so yet.
    Left,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
enum Event {
    Challenge {
        challenge: Invitation,
    },
    GameStart {
        game: Invitation,
    },
    GameFinish {
        game: Invitation,
    },
    #[serde(other)]
    Other,
}

/// What a challenge and a game that starts have in common.
#[derive(Deserialize)]
struct Invitation {
    id: String,
    speed: String,
    #[serde(flatten)]
    terms: Terms,
    direction: Option<String>,
    /// In a challenge, the other side.
    color: Side,
}

impl Invitation {
    fn seat(&self) -> Seat {
        if self.speed == "correspondence" { Seat::Untimed } else { Seat::Timed }
    }
}

pub fn run(args: Args) -> Result<()> {
    let engine = Engine::new(&args)?;
    let client = Client::new(&args.server, &args.token)?;
    let name = sign_in(&client).with_context(|| format!("cannot play at {}", args.server))?;
    eprintln!("{name} is waiting for challenges at {}.", args.server);
    let bot = Bot { args, client, engine, seats: Mutex::default(), leisure: Mutex::default() };
    // The games' threads are never joined: they end with the process.
    let bot: &'static Bot = Box::leak(Box::new(bot));
    let refusal = bot.client.follow("/api/stream/event", |events| {
        events.into_iter().for_each(|event| bot.handle(event));
        Ok(true)
    });
    refusal.context("the server has turned this bot away")
}

/// Returns the account's name, once it is a bot.
fn sign_in(client: &Client) -> Result<String> {
    let account = match client.get("/api/account") {
        Err(Failure::Refused { status: 401, .. }) => {
            bail!("the server does not know this --token; make one on the account's page")
        }
        answer => answer?,
    };
    let name = account["username"].as_str().context("the server does not speak the Bot API")?;
    if account["title"] != "BOT" {
        client.post("/api/bot/account/upgrade", &json!({}))?;
        eprintln!("{name} is now a bot account.");
    }
    Ok(name.to_owned())
}

/// What these locks guard is whole at every moment, so another thread's panic spoils nothing.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Bot {
    fn handle(&'static self, event: Event) {
        match event {
            Event::Challenge { challenge } if challenge.direction.as_deref() == Some("in") => {
                if let Err(failure) = self.answer(&challenge) {
                    eprintln!("Challenge {} could not be answered: {failure}", challenge.id);
                }
            }
            Event::GameStart { game } => self.sit_down(&game, game.color),
            Event::GameFinish { game } => drop(lock(&self.seats).remove(&game.id)),
            _ => {}
        }
    }

    fn answer(&'static self, challenge: &Invitation) -> Result<(), Failure> {
        let (id, wanted) = (&challenge.id, challenge.seat());
        let most = if wanted == Seat::Timed { self.args.games.into() } else { MOST_UNTIMED };
        let busy = lock(&self.seats).values().filter(|seat| **seat == wanted).count() >= most;
        let (reason, why) = match self.engine.knows(&challenge.terms) {
            Err(why) => ("variant", why),
            Ok(()) if busy => ("later", "as many games are on as are allowed".to_owned()),
            Ok(()) => {
                self.client.post(&format!("/api/challenge/{id}/accept"), &json!({}))?;
                self.sit_down(challenge, !challenge.color);
                return Ok(());
            }
        };
        eprintln!("Declining {id}: {why}.");
        self.client.post(&format!("/api/challenge/{id}/decline"), &json!({ "reason": reason }))
    }

    /// Does nothing the second time: a stream that is opened anew tells of every game again.
    fn sit_down(&'static self, game: &Invitation, side: Side) {
        let id = game.id.clone();
        match lock(&self.seats).entry(id.clone()) {
            Entry::Vacant(free) => free.insert(game.seat()),
            Entry::Occupied(_) => return,
        };
        eprintln!("Playing {} in {id}.", game.terms.variant.game);
        std::thread::spawn(move || match game::play(self, &id, side) {
            Ok(result) => {
                lock(&self.seats).entry(id.clone()).and_modify(|seat| *seat = Seat::Left);
                // It plays on even if nobody reads its results.
                let _ = writeln!(
                    std::io::stdout(),
                    "{}",
                    khagan_rules::text::line(&format!("{id} {result}"))
                );
            }
            Err(error) => {
                lock(&self.seats).remove(&id);
                eprintln!("Left {id}: {error:#}");
            }
        });
    }

    fn overhead(&self) -> Duration {
        Duration::from_millis(self.args.overhead.into())
    }
}
