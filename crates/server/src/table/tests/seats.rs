use super::*;

fn say(text: &str, key: u32) -> Command {
    Command::Say { text: text.into(), key: Some(key) }
}

#[test]
fn of_two_people_taking_one_seat_the_first_has_it_once() {
    let mut room = Room::open("5+0");
    room.idle(ANN, Command::Join, Err(ProblemCode::Conflict));
    room.ok(BOB, Command::Join);
    room.idle(BOB, Command::Join, Ok(()));
    room.idle(EVE, Command::Join, Err(ProblemCode::Conflict));
    room.idle(ANN, Command::SeatZen { level: ZenLevel::Calm }, Err(ProblemCode::Conflict));
    assert_eq!(room.table.person(Black), Some(BOB));
}

#[test]
fn only_the_person_challenged_can_answer() {
    let mut room = Room::new(Opening { invited: Some(BOB.id), ..opening("5+0", None) });
    room.idle(EVE, Command::Join, Err(ProblemCode::Forbidden));
    room.idle(EVE, Command::Decline, Err(ProblemCode::Forbidden));
    room.ok(BOB, Command::Decline);
    assert_eq!(room.ending(), Some((None, Reason::Declined)));
}

#[test]
fn a_withdrawn_seek_cannot_be_taken() {
    let mut room = Room::open("5+0");
    room.withdrawn = true;
    assert!(room.send(BOB, Command::Join).is_err());
    assert_eq!(room.ending(), Some((None, Reason::CalledOff)));
}

#[test]
fn giving_the_seat_to_zen_makes_an_unrated_game() {
    let mut room = Room::open("5+0");
    room.ok(ANN, Command::SeatZen { level: ZenLevel::Calm });
    assert_eq!((room.table.settings.kind, room.table.settings.rated), (TableKind::Zen, false));
}

#[test]
fn nobody_acts_for_another() {
    let mut room = Room::playing("5+0");
    let accept = room.offer(BOB, OfferKind::Draw);
    let (chat, draw) = (Command::Chat { on: false }, room.an_offer(OfferKind::Draw));
    for command in [room.a_move("Nf3"), Command::Resign, accept, draw, say("hi", 1), chat] {
        room.idle(EVE, command, Err(ProblemCode::Forbidden));
    }
    room.idle(BOB, room.a_move("Nf3"), Err(ProblemCode::Conflict));
}

#[test]
fn an_illegal_move_changes_nothing() {
    let mut room = Room::playing("5+0");
    room.wait(SECOND);
    for text in ["e4e5", "", "z9z9", "é", "O-O"] {
        room.idle(ANN, room.a_move(text), Err(ProblemCode::Invalid));
    }
}

#[test]
fn chat_is_between_the_players_and_either_can_turn_it_off() {
    let mut room = Room::playing("5+0");
    let planned = room.a_move("Nf3");
    room.ok(BOB, say("<b>hi</b>", 1));
    room.idle(BOB, say("<b>hi</b>", 1), Ok(()));
    room.idle(BOB, say("two\nlines", 2), Err(ProblemCode::Invalid));
    room.idle(BOB, say(&"x".repeat(301), 2), Err(ProblemCode::Invalid));
    let [ann, _, eve] = room.views();
    assert_eq!(ann.chat.unwrap().lines, [ChatLine { by: Black, text: "<b>hi</b>".into() }]);
    assert_eq!(eve.chat, None);
    room.ok(ANN, Command::Chat { on: false });
    room.idle(BOB, Command::Chat { on: true }, Ok(()));
    room.idle(BOB, say("hello?", 2), Err(ProblemCode::Conflict));
    room.ok(ANN, planned);
}
