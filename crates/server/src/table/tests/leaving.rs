use super::*;

const CALLED_OFF: Option<(Option<Side>, Reason)> = Some((None, Reason::CalledOff));

#[test]
fn thinking_is_never_abandoning() {
    let mut room = Room::playing("60+0");
    room.wait(60 * MINUTE - 1);
    room.play("Nf3");
    assert_eq!(room.ending(), None);
}

#[test]
fn either_may_call_off_until_both_have_moved() {
    for who in [ANN, BOB] {
        let mut room = Room::seated("5+0");
        room.play("e4");
        room.ok(who, Command::CallOff);
        assert_eq!((room.ending(), room.rating_change()), (CALLED_OFF, None));
        Room::playing("5+0").idle(who, Command::CallOff, Err(ProblemCode::Conflict));
    }
}

#[test]
fn two_minutes_away_before_a_first_move_calls_a_timed_game_off() {
    for side in Side::BOTH {
        let mut room = Room::seated("5+0");
        room.wait(10 * MINUTE);
        room.leave(side);
        room.wait(CONNECTED_FOR + 2 * MINUTE - 1);
        assert_eq!(room.ending(), None);
        room.wait(1);
        assert_eq!(room.ending(), CALLED_OFF);
    }
}

#[test]
fn being_away_calls_nothing_off_after_ones_first_move_or_untimed() {
    let mut moved = Room::seated("5+0");
    moved.play("e4");
    for mut room in [moved, Room::seated("none")] {
        room.leave(White);
        room.wait(DAY);
        assert_eq!(room.ending(), None);
    }
}

#[test]
fn after_both_have_moved_the_clock_is_the_only_limit() {
    let mut room = Room::playing("30+0");
    room.leave(White);
    room.wait(29 * MINUTE);
    room.come_back(White);
    room.play("Nf3");
    assert_eq!(room.clocks(), [MINUTE, 30 * MINUTE]);
}

/// White's connection has been lost for so long when White's clock runs out.
fn flag_after_absence(mut room: Room, absence: Ms) -> Room {
    room.wait(5 * MINUTE - absence - CONNECTED_FOR);
    room.leave(White);
    room.wait(5 * MINUTE);
    room
}

#[test]
fn a_flag_after_thirty_seconds_away_is_abandoning_and_costs_five() {
    let room = flag_after_absence(Room::playing("5+0"), 30 * SECOND);
    assert_eq!(room.ending(), Some((Some(Black), Reason::Abandonment)));
    assert_eq!(room.rating_change(), Some([-5, 5]));
    let room = flag_after_absence(Room::playing("5+0"), 30 * SECOND - 1);
    assert_eq!(room.ending(), Some((Some(Black), Reason::Time)));
}

#[test]
fn it_is_not_abandoning_when_the_opponent_is_gone_too() {
    let mut room = Room::playing("5+0");
    room.leave(Black);
    let room = flag_after_absence(room, MINUTE);
    assert_eq!(room.ending(), Some((Some(Black), Reason::Time)));
    assert_eq!(room.rating_change(), Some([0, 5]));
}

#[test]
fn a_flag_is_a_draw_only_when_the_opponent_cannot_win() {
    let flag = |fen: &str| {
        let mut opening = opening("5+0", Some(Seat::Person(BOB)));
        opening.settings.fen = Some(fen.into());
        let mut room = Room::new(opening);
        room.play("Kd1 Kd8");
        flag_after_absence(room, MINUTE).ending().unwrap()
    };
    assert_eq!(flag("4k3/8/8/8/8/8/7P/4K3 w - - 0 1"), (None, Reason::Time));
    assert_eq!(flag("4k1n1/8/8/8/8/8/7P/4K3 w - - 0 1"), (Some(Black), Reason::Abandonment));
}

#[test]
fn an_open_timed_table_outlives_its_creator_by_ten_minutes() {
    let mut room = Room::open("5+0");
    room.wait(DAY);
    room.leave(White);
    room.wait(CONNECTED_FOR + 10 * MINUTE - 1);
    assert_eq!(room.table.phase, Phase::Open);
    room.wait(1);
    assert_eq!(room.ending(), CALLED_OFF);
}

#[test]
fn an_untimed_seat_stays_while_its_owner_is_away_and_expires_when_idle() {
    let [mut taken, mut idle] = [(); 2].map(|()| Room::open("none"));
    taken.leave(White);
    taken.wait(50 * DAY);
    taken.ok(BOB, Command::Join);
    assert_eq!(taken.table.phase, Phase::Playing);
    idle.wait(60 * DAY);
    assert_eq!(idle.ending(), CALLED_OFF);
}

#[test]
fn an_untimed_game_can_be_claimed_after_fourteen_days() {
    let mut room = Room::playing("none");
    room.wait(14 * DAY - 1);
    room.idle(BOB, Command::Claim, Err(ProblemCode::Conflict));
    room.wait(1);
    assert_eq!(room.ending(), None);
    room.idle(ANN, Command::Claim, Err(ProblemCode::Conflict));
    assert!(room.views()[1].can.contains(&Action::Claim));
    room.ok(BOB, Command::Claim);
    assert_eq!(room.ending(), Some((Some(Black), Reason::Abandonment)));
    assert_eq!(room.rating_change(), Some([-5, 5]));
}

#[test]
fn a_draw_can_be_claimed_in_place_of_the_win() {
    let mut room = Room::playing("none");
    room.wait(14 * DAY - 1);
    assert!(room.give(Input::ClaimDraw { user: BOB.id }).is_err());
    room.wait(1);
    assert!(room.give(Input::ClaimDraw { user: ANN.id }).is_err());
    room.give(Input::ClaimDraw { user: BOB.id }).unwrap();
    room.assert_replays();
    assert_eq!(room.ending(), Some((None, Reason::Abandonment)));
    assert_eq!(room.rating_change(), Some([0, 0]));
    let text = room.table.result().unwrap().text;
    assert_eq!(text, "Draw: White left the game, and Black chose a draw.");
}

#[test]
fn an_outage_runs_until_the_player_to_move_is_back() {
    let mut room = Room::playing("1+0");
    room.wait(55 * SECOND);
    room.crash();
    room.wait(10 * SECOND);
    room.come_back(Black);
    room.wait(10 * SECOND);
    room.come_back(White);
    assert_eq!(room.clocks(), [5 * SECOND, MINUTE]);
    room.wait(2 * SECOND);
    assert_eq!(room.clocks(), [3 * SECOND, MINUTE]);
    room.assert_replays();
}

#[test]
fn an_outage_runs_at_most_thirty_seconds_after_the_server_is_back() {
    let mut room = Room::playing("1+0");
    room.crash();
    room.wait(40 * SECOND);
    room.come_back(White);
    assert_eq!(room.clocks(), [50 * SECOND, MINUTE]);
}

#[test]
fn each_of_several_outages_is_credited_to_a_table_that_nobody_looked_at() {
    let mut room = Room::playing("5+0");
    for uptime in [40 * SECOND, 5 * SECOND, 35 * SECOND] {
        room.crash();
        room.wait(uptime);
    }
    room.come_back(White);
    assert_eq!(room.clocks()[White], 5 * MINUTE - 15 * SECOND);
}

#[test]
fn an_outage_does_not_count_toward_abandoning() {
    let mut room = Room::playing("1+0");
    room.wait(31 * SECOND);
    room.crash();
    room.come_back(Black);
    room.wait(2 * MINUTE);
    assert_eq!(room.ending(), Some((Some(Black), Reason::Time)));
}

#[test]
fn a_player_whose_node_died_gets_the_time_back() {
    let mut room = Room::playing("1+0");
    room.wait(59 * SECOND);
    room.leave(White);
    let since = room.now;
    room.now += 4 * SECOND;
    room.give(Input::Stranded { user: ANN.id, since }).unwrap();
    room.wait(20 * SECOND);
    room.come_back(White);
    assert_eq!((room.ending(), room.clocks()), (None, [SECOND, MINUTE]));
}
