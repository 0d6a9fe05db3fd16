//! Changes add up to the whole view, and stay small.

use fastrand::Rng;
use khagan_rules::view::MoveView;
use serde_json::{Value, json};

use super::*;
use crate::protocol::client::apply_to_table;
use crate::protocol::{DraftChoice, DraftSettings, TableMessage};

const VIEWERS: [Option<UserId>; 4] = [Some(ANN.id), Some(BOB.id), Some(EVE.id), None];
/// These are played at length, and each other game briefly.
const OFTEN: &str = "t3rminator-horde horde-riot orda-mirror illogichess chess horde orda ordamirror \
    marseillais seirawan fogofwar";

/// A table and its pages.
struct Hall {
    room: Room,
    connected: [bool; 2],
    changes: Option<Changes>,
    pages: Vec<(Option<UserId>, Audience, Value)>,
}

impl Hall {
    fn new(opening: Opening) -> Hall {
        Hall { room: Room::new(opening), connected: [true; 2], changes: None, pages: Vec::new() }
    }

    fn whole(&self, viewer: Option<UserId>) -> Value {
        let Room { table, now, .. } = &self.room;
        let view = table.view(viewer, &Names::default(), self.connected, *now);
        json!({ "table": view, "position": table.position(viewer) })
    }

    /// Tells the pages what has changed, and then opens those of `newcomers`. Returns what was sent.
    fn tell(&mut self, newcomers: &[Option<UserId>]) -> Vec<(Audience, String)> {
        let (names, mut newcomers) = (Names::default(), newcomers.to_vec());
        let (table, connected, now) = (&self.room.table, self.connected, self.room.now);
        let present = Present { table, names: &names, connected, now };
        let news = self.changes.as_mut().and_then(|changes| changes.follow(present));
        if news.is_none() {
            self.changes = Some(Changes::new(present));
            newcomers.extend(self.pages.drain(..).map(|(viewer, ..)| viewer));
        }
        let text = |change| super::as_json(&TableMessage::Change(Box::new(change)));
        let news = Vec::from_iter(news.into_iter().flatten().map(|(to, one)| (to, text(one))));
        for (to, text) in &news {
            for (_, _, page) in self.pages.iter_mut().filter(|(_, audience, _)| audience == to) {
                apply_to_table(page, serde_json::from_str(text).unwrap()).unwrap();
            }
        }
        for (viewer, _, page) in self.pages.iter().filter(|_| !news.is_empty()) {
            assert_eq!(needed(page.clone()), needed(self.whole(*viewer)), "after {news:?}");
        }
        for viewer in newcomers {
            let audience = self.changes.as_mut().unwrap().include(present, viewer);
            self.pages.push((viewer, audience, self.whole(viewer)));
        }
        news
    }

    fn act(&mut self, rng: &mut Rng) {
        let room = &mut self.room;
        let who = rng.choice([ANN, BOB]).unwrap();
        let kind = rng.choice([OfferKind::Draw, OfferKind::TakeBack, OfferKind::Rematch]).unwrap();
        let draft = room.views()[0].draft.clone();
        let legal = rng.choice(room.table.game.legal_moves());
        let command = match (rng.u32(..200), draft, room.table.offers.first(), legal) {
            (..60, ..) if room.table.phase == Phase::Open => Command::Join,
            (..150, Some(draft), ..) => {
                let square = |rng: &mut Rng| format!("{}{}", rng.char('a'..='d'), rng.u8(1..=8));
                let choice = match rng.u8(..5) {
                    0 => DraftChoice::Ready { stage: draft.stage },
                    1 => DraftChoice::Supers { squares: [square(rng)].into() },
                    _ => DraftChoice::Army { army: [(square(rng), "W".into())].into() },
                };
                Command::Draft { choice, side: None }
            }
            (..80, _, Some(offer), _) => {
                Command::Answer { offer: offer.seq, accept: offer.kind != OfferKind::Draw }
            }
            (..150, _, _, Some(legal)) if room.table.is_under_way() => {
                return room
                    .send(room.mover(), room.a_move(&room.table.game.uci(legal)))
                    .unwrap_or(());
            }
            (..170, ..) => room.an_offer(kind),
            (..180, ..) => Command::Say { text: "hm".into(), key: None },
            (..184, ..) => Command::Chat { on: rng.bool() },
            (..185, ..) => Command::Resign,
            (..190, ..) => return self.connected[rng.usize(..2)] ^= true,
            _ if room.table.clock.is_none() && room.table.is_under_way() => {
                return room.wait(15 * DAY);
            }
            _ => return room.wait(rng.i64(0..11_000)),
        };
        let _ = room.send(who, command);
    }
}

/// A state without what its viewer's page fetches, or has no use for.
fn needed(mut state: Value) -> Value {
    let you = state["table"]["you"].as_array().unwrap().clone();
    let is_on = state["table"]["phase"] == "playing" && state["table"]["draft"].is_null();
    let position = state["position"].as_object_mut().unwrap();
    let is_mover = is_on && you.contains(&position["turn"]);
    position.retain(|key, _| match key.as_str() {
        "moves" | "partners" => is_mover,
        "premoves" => !is_mover && !you.is_empty(),
        key => key != "stuck",
    });
    state
}

#[test]
fn changes_add_up_to_the_whole_view() {
    let mut sent = String::new();
    let games = OFTEN.split(' ').cycle().take(32);
    let others = GAMES.ids().filter(|id| OFTEN.split(' ').all(|other| other != *id));
    for (seed, game) in (0..).zip(games.chain(others)) {
        let mut rng = Rng::with_seed(seed);
        let black = (seed % 5 == 0).then_some(Seat::Person(ANN));
        let mut opening = at_game(game, rng.choice(["5+2", "5+2", "none"]).unwrap(), black);
        if black.is_some() {
            opening.settings.kind = TableKind::Local;
        } else if game == "horde-riot" {
            let (limit, collection, timed) = (Some(56), false, true);
            opening.settings.draft =
                Some(DraftSettings { limit, collection, timed, opens_for_guest: false });
        }
        let mut hall = Hall::new(opening);
        hall.tell(&VIEWERS);
        for _ in 0..50 {
            // Several entries may pass before anyone is told.
            (0..rng.usize(1..4)).for_each(|_| hall.act(&mut rng));
            sent.extend(hall.tell(&[]).into_iter().map(|(_, text)| text));
            // A page that is opened again has its whole state from a later moment than the others.
            hall.room.now += rng.i64(0..300);
            let (viewer, ..) = hall.pages.remove(rng.usize(..VIEWERS.len()));
            hall.tell(&[viewer]);
        }
    }
    let signs = ["takeBack", "declined", "lines", "armies", "supers", "result", "lost", "claim"];
    for sign in signs
        .into_iter()
        .chain(["partners", "premoves", "$unset", "startFen", "hidden", "again", "native"])
    {
        assert!(sent.contains(&format!("\"{sign}\"")), "no change had {sign}");
    }
}

/// Plays a move after which the game goes on. With `quiet`, it is one that lets it go on for long.
fn play_on(room: &mut Room, rng: &mut Rng, quiet: bool) -> Option<()> {
    let game = &mut room.table.game;
    let mut moves = game.move_views();
    rng.shuffle(&mut moves);
    moves.sort_by_key(|one| quiet && one.capture);
    let goes_on = |uci: &String| {
        game.play_uci(uci).unwrap();
        let outcome = game.outcome();
        game.undo();
        outcome.is_none()
    };
    let whole = |one: MoveView| one.uci + one.walls.first().map_or("", String::as_str);
    let uci = moves.into_iter().map(whole).find(goes_on)?;
    room.send(room.mover(), room.a_move(&uci)).ok()
}

/// The size of each move of a random game, as a spectator gets it.
fn sizes(room: Room, seed: u64, plies: usize, quiet: bool) -> Vec<usize> {
    let (mut room, mut rng, names) = (room, Rng::with_seed(seed), Names::default());
    fn present<'a>(room: &'a Room, names: &'a Names) -> Present<'a> {
        Present { table: &room.table, names, connected: [true; 2], now: room.now }
    }
    let mut changes = Changes::new(present(&room, &names));
    changes.include(present(&room, &names), None);
    let size = || {
        play_on(&mut room, &mut rng, quiet)?;
        let (_, change) = changes.follow(present(&room, &names))?.pop()?;
        Some(super::as_json(&TableMessage::Change(Box::new(change))).len())
    };
    std::iter::from_fn(size).take(plies).collect()
}

#[test]
fn a_move_reaches_a_spectator_in_under_a_kilobyte_in_every_game() {
    let largest = |game| {
        let room = || Room::new(at_game(game, "60+0", Some(Seat::Person(BOB))));
        let moves = if OFTEN.split(' ').any(|often| often == game) { 800 } else { 200 };
        let all = (0..100).flat_map(|seed| sizes(room(), seed, 200, false));
        (game, all.take(moves).max().unwrap())
    };
    assert_eq!(Vec::from_iter(GAMES.ids().map(largest).filter(|(_, bytes)| *bytes >= 1000)), []);
}

#[test]
fn a_late_move_is_no_larger_than_an_early_one() {
    let room = || Room::seated("60+0");
    let mut games = (0..20).map(|seed| sizes(room(), seed, 2010, true));
    let all = games.find(|all| all.len() == 2010).expect("no game lasted");
    let about = |ply: usize| all[ply - 10..ply + 10].iter().sum::<usize>() / 20;
    assert!(about(2000) < about(40) + 50, "{} and {} bytes", about(40), about(2000));
}
