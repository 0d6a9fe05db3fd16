use super::*;

#[test]
fn a_win_earns_five_and_a_loss_costs_nothing() {
    let mut mated = Room::seated("5+0");
    mated.play("f3 e5 g4 Qh4");
    assert_eq!(mated.ending(), Some((Some(Black), Reason::Board)));
    assert_eq!(mated.rating_change(), Some([0, 5]));

    let mut resigned = Room::playing("5+0");
    resigned.ok(BOB, Command::Resign);
    assert_eq!(resigned.rating_change(), Some([5, 0]));
    assert_eq!(resigned.table.result().unwrap().text, "White wins: Black resigned.");

    let mut flagged = Room::playing("5+0");
    flagged.wait(6 * MINUTE);
    assert_eq!(flagged.ending(), Some((Some(Black), Reason::Time)));
    assert_eq!(flagged.rating_change(), Some([0, 5]));
}

#[test]
fn a_draw_costs_nothing() {
    let mut room = Room::playing("5+0");
    let accept = room.offer(ANN, OfferKind::Draw);
    room.ok(BOB, accept);
    assert_eq!(room.ending(), Some((None, Reason::Agreement)));
    assert_eq!(room.rating_change(), Some([0, 0]));
}

#[test]
fn games_of_guests_bots_and_zen_are_not_rated() {
    let other = |kind| Seat::Person(Person { kind, ..BOB });
    for seat in [other(PlayerKind::Guest), other(PlayerKind::Bot), Seat::Zen(ZenLevel::Calm)] {
        let mut room = Room::new(opening("5+0", Some(seat)));
        room.ok(ANN, Command::Resign);
        assert!(!room.table.settings.rated);
        assert_eq!(room.rating_change(), None);
    }
}

#[test]
fn a_table_that_says_casual_is_not_rated() {
    let mut casual = opening("5+0", Some(Seat::Person(BOB)));
    casual.settings.rated = false;
    let mut room = Room::new(casual);
    room.ok(ANN, Command::Resign);
    assert_eq!(room.rating_change(), None);
}

#[test]
fn zen_is_labelled_as_the_computer() {
    let room = Room::new(opening("5+0", Some(Seat::Zen(ZenLevel::Master))));
    assert_eq!(room.views()[2].players[Black].as_ref().unwrap().kind, PlayerKind::Computer);
}

#[test]
fn a_game_in_which_either_has_yet_to_move_pays_nothing() {
    let mut at_once = Room::seated("5+0");
    at_once.ok(BOB, Command::Resign);
    assert_eq!(at_once.ending(), Some((Some(White), Reason::Resignation)));
    assert_eq!(at_once.rating_change(), None);

    let mut after_one = Room::seated("5+0");
    after_one.play("e4");
    after_one.ok(ANN, Command::Resign);
    assert_eq!(after_one.rating_change(), None);
}

#[test]
fn a_stored_game_keeps_what_it_paid() {
    let mut room = Room::seated("5+0");
    room.ok(BOB, Command::Resign);
    let Event::Ended(end) = &mut room.log[1].events[0] else { panic!("it has not ended") };
    end.rating_change = Some([5, 0]);
    assert_eq!(room.replayed().result().unwrap().rating_change, Some([5, 0]));
}
