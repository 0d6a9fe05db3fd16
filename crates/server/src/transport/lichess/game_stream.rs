//! One game's stream. While it is open, its player is connected.

use std::time::Duration;

use axum::response::Response;
use khagan_rules::{Game, Side};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::time::Instant;

use super::games::{Seated, chat_lines};
use super::request::{Flag, Form};
use super::shapes::{self, joined, present};
use super::stream::{self, Feed, Lines};
use crate::games::tables::Cached;
use crate::games::watch::Watch;
use crate::node::connections;
use crate::problem::Result;
use crate::protocol::{DraftChoice, DraftStage, DraftView, Offer, OfferKind, Phase, TableView};
use crate::table::{CONNECTED_FOR, Ply, Table};
use crate::time::Ms;

/// What lichess's clocks show in a game that has none.
const UNTIMED: Ms = i32::MAX as Ms;
const GONE_AFTER: Duration = Duration::from_millis(CONNECTED_FOR.unsigned_abs());

#[derive(Deserialize)]
struct Wishes {
    /// The client makes its own choices in a draft.
    #[serde(default)]
    draft: Flag,
}

pub async fn open(seated: Seated, form: Form) -> Result<Response> {
    let drafts = form.read::<Wishes>()?.draft.0;
    let pass = connections::admit(&seated.site.node, Some(&seated.caller), true).await?;
    let watch =
        Watch::open(&seated.site.games, &seated.slot.id, Some(seated.caller.user.id)).await?;
    Ok(stream::respond(GameFeed { seated, watch, drafts, told: Told::default() }, pass))
}

struct GameFeed {
    seated: Seated,
    watch: Watch,
    drafts: bool,
    told: Told,
}

/// What the client knows.
#[derive(Default)]
struct Told {
    /// The last stage of the draft that was put to it, or settled for it.
    stage: Option<DraftStage>,
    /// None before `gameFull`.
    state: Option<(u32, Vec<Offer>, Phase)>,
    chat_lines: Option<usize>,
    opponent_left: Option<Instant>,
    opponent_gone: bool,
}

impl Feed for GameFeed {
    async fn changed(&mut self) {
        self.watch.changed().await;
    }

    async fn read(&mut self, lines: &mut Lines) -> Result<()> {
        let cached = self.watch.look().await?;
        let (view, side) = (self.seated.view_of(&cached), self.seated.side);
        self.told.chat_lines.get_or_insert_with(|| chat_lines(&view).count());
        let Some(draft) = &view.draft else {
            self.told.catch_up(&cached, &view, side, lines);
            return Ok(());
        };
        let fen = cached.table.game.fen();
        drop(cached);
        if self.told.stage == Some(draft.stage) {
            return Ok(());
        } else if self.drafts {
            lines.push(&draft_line(draft, side, &fen));
        } else {
            self.seated.draft(DraftChoice::Ready { stage: draft.stage }).await?;
        }
        self.told.stage = Some(draft.stage);
        Ok(())
    }
}

impl Told {
    fn catch_up(&mut self, cached: &Cached, view: &TableView, side: Side, lines: &mut Lines) {
        let now = (view.step, view.offers.clone(), view.phase);
        let before = self.state.replace(now);
        if before.is_none() {
            lines.push(&game_full(cached, view));
        }
        let known = self.chat_lines.replace(chat_lines(view).count()).unwrap_or_default();
        for (name, text) in chat_lines(view).skip(known) {
            lines.push(
                &json!({ "type": "chatLine", "room": "player", "username": name, "text": text }),
            );
        }
        if let Some((step, ..)) = before.filter(|before| Some(before) != self.state.as_ref()) {
            skipped_states(&cached.table, step).for_each(|state| lines.push(&state));
            lines.push(&present_state(&cached.table, view));
        }
        if view.phase == Phase::Over {
            lines.finish();
        } else if view.clock.is_some() {
            self.mind_opponent(view.connected[!side], lines);
        }
    }

    fn mind_opponent(&mut self, connected: bool, lines: &mut Lines) {
        self.opponent_left = (!connected).then(|| self.opponent_left.unwrap_or_else(Instant::now));
        let gone = self.opponent_left.is_some_and(|left| left.elapsed() >= GONE_AFTER);
        if std::mem::replace(&mut self.opponent_gone, gone) != gone {
            lines.push(&json!({ "type": "opponentGone", "gone": gone }));
        }
    }
}

/// Made from the player's own view, which holds nothing of the other side's picks.
fn draft_line(draft: &DraftView, side: Side, fen: &str) -> Value {
    present(json!({
        "type": "draft",
        "stage": draft.stage,
        "color": side.key(),
        "ready": draft.ready[side],
        "msLeft": draft.timer.map(|timer| timer.ms[Side::White]),
        "fen": fen,
        "army": draft.armies.first(),
        "supers": draft.supers.first(),
    }))
}

fn game_full(cached: &Cached, view: &TableView) -> Value {
    let table = &cached.table;
    let clock = view
        .clock
        .map(|clock| json!({ "initial": clock.initial_ms, "increment": clock.increment_ms }));
    let own = json!({
        "type": "gameFull",
        "perf": { "name": shapes::perf(table).1 },
        "createdAt": table.created_at,
        "white": shapes::player(cached, Side::White),
        "black": shapes::player(cached, Side::Black),
        "clock": clock,
        "initialFen": shapes::initial_fen(table).as_deref().unwrap_or("startpos"),
        "options": table.game.rules().options(),
        "tournamentId": table.settings.arena,
        "state": present_state(table, view),
    });
    joined(shapes::basics(table), own)
}

/// The `gameState` of a game in progress that has reached `game`.
fn state(table: &Table, game: &Game, step: u32, times: [Ms; 2]) -> Value {
    let moves: Vec<&str> = table.plies[..game.ply()].iter().map(|ply| &*ply.played.uci).collect();
    let mut legal: Vec<String> = game.legal_moves().into_iter().map(|it| game.uci(it)).collect();
    legal.sort_unstable();
    let increment = table.clock.as_ref().map_or(0, |clock| clock.control.increment);
    json!({
        "type": "gameState",
        "status": "started",
        "moves": moves.join(" "),
        "wtime": times[Side::White],
        "btime": times[Side::Black],
        "winc": increment,
        "binc": increment,
        "fen": game.fen(),
        "turn": game.turn().key(),
        "legalMoves": legal,
        "step": step,
    })
}

fn present_state(table: &Table, view: &TableView) -> Value {
    let times = view.clock.map_or([UNTIMED; 2], |clock| clock.ms);
    let offers = |kind, side| table.pending(kind).filter(|offer| offer.by == side).map(|_| true);
    let more = json!({
        "status": shapes::status(table).1,
        "winner": shapes::winner(table),
        "legalMoves": table.end.map(|_| json!([])),
        "wdraw": offers(OfferKind::Draw, Side::White),
        "bdraw": offers(OfferKind::Draw, Side::Black),
        "wtakeback": offers(OfferKind::TakeBack, Side::White),
        "btakeback": offers(OfferKind::TakeBack, Side::Black),
    });
    joined(state(table, &table.game, table.step, times), more)
}

/// The states between `step` and the present one, so that each move has a line however fast it came.
fn skipped_states(table: &Table, step: u32) -> impl Iterator<Item = Value> {
    let is_skipped = move |(ply, _): &(&Ply, usize)| step < ply.step && ply.step < table.step;
    table.plies.iter().zip(1..).filter(is_skipped).map(|(ply, count)| {
        let start = table.clock.as_ref().map_or(UNTIMED, |clock| clock.control.initial);
        let last_of = |side| table.plies[..count].iter().rfind(|ply| ply.by == side);
        let times = Side::BOTH.map(|side| last_of(side).and_then(|ply| ply.played.ms));
        state(table, &table.game.at(count), ply.step, times.map(|time| time.unwrap_or(start)))
    })
}
