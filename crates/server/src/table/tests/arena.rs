use super::*;

fn in_arena() -> Room {
    let mut opening = opening("15+0", Some(Seat::Person(BOB)));
    (opening.settings.kind, opening.settings.arena) = (TableKind::Arena, Some("ABC234".into()));
    Room::new(opening)
}

#[test]
fn an_idle_player_forfeits_whether_connected_or_not() {
    for left_at in [None, Some(DAY)] {
        let mut room = in_arena();
        room.left_at = [left_at; 2];
        room.wait(44 * SECOND);
        assert_eq!(room.ending(), None);
        room.wait(SECOND);
        assert_eq!(room.ending(), Some((Some(Black), Reason::Time)));
        let text = room.table.result().unwrap().text;
        assert_eq!(text, "Black wins: White made no first move in time.");
        assert_eq!(Side::BOTH.map(|side| room.table.missed_start(side)), [true, false]);
        assert_eq!(room.rating_change(), None);
    }
}

#[test]
fn each_side_has_its_own_time_for_a_first_move_and_then_only_the_clock() {
    let mut room = in_arena();
    room.wait(40 * SECOND);
    room.play("e4");
    room.wait(40 * SECOND);
    room.play("e5");
    room.wait(14 * MINUTE);
    assert_eq!(room.ending(), None);

    let mut room = in_arena();
    room.play("e4");
    room.wait(45 * SECOND);
    assert_eq!(room.ending(), Some((Some(White), Reason::Time)));
}

#[test]
fn a_pairing_cannot_be_called_off_but_only_resigned() {
    let mut room = in_arena();
    room.idle(BOB, Command::CallOff, Err(ProblemCode::Conflict));
    room.ok(BOB, Command::Resign);
    assert_eq!(room.ending(), Some((Some(White), Reason::Resignation)));
    assert!(!room.table.missed_start(Black));
    assert_eq!(room.rating_change(), None);
}
