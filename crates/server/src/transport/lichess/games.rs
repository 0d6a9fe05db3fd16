//! What a player does in a game. Each request becomes the command that the page would send.

use std::sync::Arc;

use axum::Json;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use khagan_rules::Side;
use khagan_rules::draft::Army;
use serde::Deserialize;
use serde_json::{Value, json};

use super::request::{Flag, Form, Token};
use super::{Answer, ok};
use crate::games::play;
use crate::games::tables::{self, Cached, Slot};
use crate::ids::UserId;
use crate::problem::Result;
use crate::protocol::{
    Command, DraftChoice, DraftStage, OfferKind, PlayerKind, Problem, TableKind, TableView,
};
use crate::table::Table;
use crate::transport::Site;
use crate::transport::common::extract::{Body, Path};
use crate::user::Caller;

/// Marks the routes under `/api/bot`.
#[derive(Clone)]
pub(super) struct BotsOnly;

/// Someone's side in a game that has begun. A game at one screen is the page's alone.
pub(super) fn side_of(table: &Table, user: UserId) -> Option<Side> {
    let is_a_game = table.has_started() && table.settings.kind != TableKind::Local;
    table.sides_of(user).next().filter(|_| is_a_game)
}

/// The caller, in a game of theirs that the path names.
pub(super) struct Seated {
    pub site: Arc<Site>,
    pub slot: Arc<Slot>,
    pub caller: Caller,
    pub side: Side,
}

#[derive(Deserialize)]
struct GamePath {
    id: String,
}

impl FromRequestParts<Arc<Site>> for Seated {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, site: &Arc<Site>) -> Result<Seated> {
        let Token(caller) = Token::from_request_parts(parts, site).await?;
        if parts.extensions.get::<BotsOnly>().is_some() && caller.user.kind != PlayerKind::Bot {
            return Err(Problem::invalid(
                "This route is for bot accounts. Use /api/board, or /api/bot/account/upgrade.",
            ));
        }
        let Path(GamePath { id }) = Path::from_request_parts(parts, site).await?;
        let slot = tables::find(&site.games, &id).await?;
        let side = side_of(&slot.lock(&site.games).await?.table, caller.user.id);
        let side = side.ok_or_else(|| Problem::not_found("You are playing no such game."))?;
        Ok(Seated { site: site.clone(), slot, caller, side })
    }
}

impl Seated {
    async fn look<T>(&self, read: impl FnOnce(&Cached) -> T) -> Result<T> {
        Ok(read(&*self.slot.lock(&self.site.games).await?))
    }

    pub fn view_of(&self, cached: &Cached) -> TableView {
        cached.view(&self.site.node, Some(self.caller.user.id))
    }

    async fn command(&self, command: Command) -> Result<()> {
        play::command(&self.site.games, &self.slot, &self.caller.user, command).await
    }

    async fn send(&self, command: Command) -> Answer {
        self.command(command).await.and(ok())
    }

    pub async fn draft(&self, choice: DraftChoice) -> Result<()> {
        self.command(Command::Draft { choice, side: None }).await
    }

    /// Yes makes an offer or agrees to the opponent's. No declines or withdraws one.
    async fn answer(&self, kind: OfferKind, Flag(yes): Flag, after: Option<u32>) -> Answer {
        let read = |Cached { table, .. }: &Cached| {
            (after.unwrap_or(table.step), table.pending(kind), table.end)
        };
        match self.look(read).await? {
            (after, _, _) if yes => self.send(Command::Offer { kind, after }).await,
            (_, Some(offer), _) => {
                self.send(Command::Answer { offer: offer.seq, accept: false }).await
            }
            (_, None, Some(_)) => Err(Problem::conflict("The game is over.")),
            (_, None, None) => ok(),
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Wishes {
    #[serde(default)]
    offering_draw: Flag,
    /// The step that the request follows. Without it, the present one.
    after: Option<u32>,
}

pub async fn make_move(
    seated: Seated,
    Path((_, uci)): Path<(String, String)>,
    form: Form,
) -> Answer {
    let Wishes { offering_draw: Flag(offering), after } = form.read()?;
    let read = |Cached { table, .. }: &Cached| {
        let theirs = table.pending(OfferKind::Draw).is_some_and(|offer| offer.by != seated.side);
        let is_legal = || table.game.turn() == seated.side && table.game.parse_move(&uci).is_ok();
        (after.unwrap_or(table.step), offering && theirs && is_legal())
    };
    let (after, agrees) = seated.look(read).await?;
    if agrees {
        // Moving would decline their offer.
        return seated.send(Command::Offer { kind: OfferKind::Draw, after }).await;
    }
    seated.command(Command::Move { uci, after }).await?;
    if offering {
        // The move stands even where no draw can be offered.
        let _ = seated.answer(OfferKind::Draw, Flag(true), None).await;
    }
    ok()
}

pub async fn abort(seated: Seated) -> Answer {
    seated.send(Command::CallOff).await
}

pub async fn resign(seated: Seated) -> Answer {
    seated.send(Command::Resign).await
}

pub async fn claim(seated: Seated) -> Answer {
    seated.send(Command::Claim).await
}

pub async fn draw(seated: Seated, Path((_, yes)): Path<(String, Flag)>, form: Form) -> Answer {
    seated.answer(OfferKind::Draw, yes, form.read::<Wishes>()?.after).await
}

pub async fn take_back(seated: Seated, Path((_, yes)): Path<(String, Flag)>, form: Form) -> Answer {
    seated.answer(OfferKind::TakeBack, yes, form.read::<Wishes>()?.after).await
}

/// The chat that a view holds, as each line's author and text.
pub(super) fn chat_lines(view: &TableView) -> impl Iterator<Item = (&str, &str)> {
    view.chat.iter().flat_map(|chat| &chat.lines).map(|line| {
        (view.players[line.by].as_ref().map_or("", |player| &player.name), line.text.as_str())
    })
}

pub async fn chat(seated: Seated) -> Answer {
    let view = seated.look(|cached| seated.view_of(cached)).await?;
    let lines = chat_lines(&view).map(|(user, text)| json!({ "user": user, "text": text }));
    Ok(Json(lines.collect::<Value>()))
}

#[derive(Default, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Room {
    #[default]
    Player,
    Spectator,
}

#[derive(Deserialize)]
struct Remark {
    #[serde(default)]
    room: Room,
    text: String,
}

/// A line that nobody can hear is no error, as lichess-bot would not go on to move after one.
pub async fn say(seated: Seated, form: Form) -> Answer {
    let Remark { room, text } = form.read()?;
    let chat = seated.look(|cached| seated.view_of(cached).chat).await?;
    let heard = room == Room::Player && chat.is_some_and(|chat| chat.off == [false; 2]);
    if heard {
        seated.command(Command::Say { text, key: None }).await?;
    }
    Ok(Json(json!({ "ok": true, "heard": heard })))
}

pub async fn army(seated: Seated, Body(army): Body<Army>) -> Answer {
    seated.draft(DraftChoice::Army { army }).await?;
    seated.draft(DraftChoice::Ready { stage: DraftStage::Armies }).await.and(ok())
}

pub async fn supers(seated: Seated, Body(squares): Body<Vec<String>>) -> Answer {
    seated.draft(DraftChoice::Supers { squares }).await?;
    seated.draft(DraftChoice::Ready { stage: DraftStage::Supers }).await.and(ok())
}
