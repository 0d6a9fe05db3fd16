use super::*;

#[test]
fn resignation_races_a_draw_offer() {
    let mut resigned = Room::playing("5+0");
    let accept = resigned.offer(ANN, OfferKind::Draw);
    resigned.ok(ANN, Command::Resign);
    resigned.idle(BOB, accept, Err(ProblemCode::Conflict));
    resigned.idle(ANN, Command::Resign, Ok(()));
    assert_eq!(resigned.ending(), Some((Some(Black), Reason::Resignation)));

    let mut drawn = Room::playing("5+0");
    let accept = drawn.offer(ANN, OfferKind::Draw);
    drawn.ok(BOB, accept);
    drawn.idle(ANN, Command::Resign, Err(ProblemCode::Conflict));
    assert_eq!(drawn.ending(), Some((None, Reason::Agreement)));
}

#[test]
fn a_draw_offer_outlives_its_makers_move_but_not_the_opponents() {
    let mut room = Room::playing("5+0");
    let accept = room.offer(ANN, OfferKind::Draw);
    room.idle(ANN, accept.clone(), Err(ProblemCode::Conflict));
    room.play("Nf3");
    assert_eq!(room.table.offers.len(), 1);
    room.play("Nc6");
    room.idle(BOB, accept, Err(ProblemCode::Conflict));
}

#[test]
fn an_offer_is_made_once_and_not_repeated_after_a_refusal() {
    let mut room = Room::playing("5+0");
    room.offer(ANN, OfferKind::Draw);
    room.idle(ANN, room.an_offer(OfferKind::Draw), Ok(()));
    room.ok(BOB, Command::Answer { offer: room.table.seq, accept: false });
    room.idle(ANN, room.an_offer(OfferKind::Draw), Err(ProblemCode::Conflict));
}

#[test]
fn a_take_back_returns_to_the_askers_turn() {
    for (asker, other, plies_left) in [(ANN, BOB, 2), (BOB, ANN, 3)] {
        let mut room = Room::playing("5+0");
        room.play("Nf3 Nc6");
        let accept = room.offer(asker, OfferKind::TakeBack);
        room.ok(other, accept.clone());
        room.idle(other, accept, Err(ProblemCode::Conflict));
        assert_eq!((room.table.plies.len(), room.mover()), (plies_left, asker));
    }
}

#[test]
fn a_resent_move_is_played_once() {
    let mut room = Room::playing("5+0");
    let sent = room.a_move("g1f3");
    room.ok(ANN, sent.clone());
    room.idle(ANN, sent.clone(), Ok(()));
    room.play("Nc6");
    room.idle(ANN, sent, Ok(()));
}

#[test]
fn a_move_resent_after_a_take_back_is_not_played_again() {
    let mut room = Room::playing("5+0");
    let sent = room.a_move("g1f3");
    room.ok(ANN, sent.clone());
    let accept = room.offer(ANN, OfferKind::TakeBack);
    room.ok(BOB, accept);
    room.idle(ANN, sent, Err(ProblemCode::Conflict));
    assert_eq!(room.table.plies.len(), 2);
}

#[test]
fn crossed_rematch_offers_make_one_rematch() {
    let mut room = Room::playing("5+0");
    room.ok(ANN, Command::Resign);
    let offer = room.an_offer(OfferKind::Rematch);
    let accept = room.offer(ANN, OfferKind::Rematch);
    assert_eq!(room.table.rematch, None);
    room.ok(BOB, offer.clone());
    assert!(room.table.rematch.is_some());
    room.idle(ANN, offer, Ok(()));
    room.idle(BOB, accept, Ok(()));
}

#[test]
fn zen_takes_back_at_once_and_its_late_move_is_dropped() {
    let mut room = Room::new(opening("none", Some(Seat::Zen(ZenLevel::Calm))));
    room.play("e4");
    let late = Input::ZenMove { uci: "e7e5".into(), after: room.table.step, thought: 0 };
    room.offer(ANN, OfferKind::TakeBack);
    room.play("d4");
    assert!(room.give(late).is_err());
    assert_eq!(room.table.plies.len(), 1);
}

#[test]
fn at_one_screen_one_person_plays_both_sides() {
    let mut local = opening("none", Some(Seat::Person(ANN)));
    local.settings.kind = TableKind::Local;
    let mut room = Room::new(local);
    room.play("e4 e5");
    room.offer(ANN, OfferKind::TakeBack);
    assert_eq!(room.table.plies.len(), 1);
    room.ok(ANN, Command::Resign);
    assert_eq!(room.ending(), Some((Some(White), Reason::Resignation)));
    assert_eq!(room.rating_change(), None);
}

#[test]
fn a_take_back_gives_up_the_increments_and_not_the_thought() {
    let mut room = Room::playing("5+3");
    for (seconds, text) in [(10, "Nf3"), (20, "Nc6")] {
        room.wait(seconds * SECOND);
        room.play(text);
    }
    let spent = [5 * MINUTE - 10 * SECOND, 5 * MINUTE - 20 * SECOND];
    // However often it is done, and whether one move is undone or two.
    for (asker, other, again) in [(ANN, BOB, "Nf3 Nc6"), (ANN, BOB, "d4 d5"), (BOB, ANN, "d6")] {
        let accept = room.offer(asker, OfferKind::TakeBack);
        room.ok(other, accept);
        let kept = if asker == BOB { 3 * SECOND } else { 0 };
        assert_eq!(room.clocks(), [spent[White] + kept, spent[Black]]);
        room.play(again);
    }
}

#[test]
fn a_first_move_that_is_taken_back_had_earned_no_increment() {
    let mut room = Room::playing("5+3");
    let accept = room.offer(ANN, OfferKind::TakeBack);
    room.ok(BOB, accept);
    assert_eq!(room.clocks(), [5 * MINUTE; 2]);
}

#[test]
fn a_take_back_stored_without_its_clocks_replays_as_it_was_played() {
    let mut room = Room::playing("5+3");
    room.play("Nf3");
    let stored = format!(r#"{{"at":{},"events":[{{"tookBack":{{"plies":1}}}}]}}"#, room.now);
    room.table.follow(&serde_json::from_str(&stored).unwrap()).unwrap();
    assert_eq!(room.clocks(), [5 * MINUTE + 3 * SECOND, 5 * MINUTE]);
}

#[test]
fn a_declined_offer_shows_until_its_maker_moves() {
    let declined = |room: &Room| room.views()[0].declined.map(|offer| (offer.kind, offer.by));
    let mut room = Room::playing("5+0");
    room.offer(BOB, OfferKind::TakeBack);
    room.ok(ANN, Command::Answer { offer: room.table.seq, accept: false });
    room.play("Nf3");
    assert_eq!(declined(&room), Some((OfferKind::TakeBack, Black)));
    room.play("Nc6");
    assert_eq!(declined(&room), None);

    room.offer(ANN, OfferKind::Draw);
    room.play("Bc4");
    assert_eq!(declined(&room), None);
    room.play("Bc5");
    assert_eq!(declined(&room), Some((OfferKind::Draw, White)), "by a move");

    room.offer(ANN, OfferKind::Draw);
    room.ok(ANN, Command::Answer { offer: room.table.seq, accept: false });
    assert_eq!(declined(&room), None, "withdrawn");
}
