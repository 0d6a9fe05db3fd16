use super::*;

#[test]
fn a_clock_starts_once_its_player_has_moved_and_gains_the_increment() {
    let mut room = Room::seated("5+3");
    for text in ["e4", "e5"] {
        room.wait(MINUTE);
        room.play(text);
    }
    assert_eq!(room.clocks(), [5 * MINUTE; 2]);
    room.wait(10 * SECOND);
    room.play("Nf3");
    room.wait(SECOND);
    assert_eq!(room.clocks(), [5 * MINUTE - 7 * SECOND, 5 * MINUTE - SECOND]);
}

/// What each of White's moves costs when it takes two seconds.
fn costs(lag: Ms, moves: &[&str]) -> Vec<Ms> {
    let mut room = Room::playing("5+0");
    room.lag = lag;
    let cost = |pair: &&str| {
        let before = room.clocks()[White];
        room.wait(2 * SECOND);
        room.play(pair);
        before - room.clocks()[White]
    };
    moves.iter().map(cost).collect()
}

#[test]
fn measured_lag_is_forgiven() {
    assert_eq!(costs(120, &["a3 a6", "b3 b6"]), [1880, 1880]);
}

#[test]
fn a_liar_gains_a_second_a_move_at_most_and_only_until_the_quota_is_spent() {
    let moves = ["a3 a6", "b3 b6", "c3 c6", "d3 d6", "g3 g6", "h3 h6"];
    assert_eq!(costs(DAY, &moves), [1000, 1000, 1000, 1550, 1850, 1850]);
}

#[test]
fn lag_never_adds_time() {
    let mut room = Room::playing("5+0");
    room.lag = SECOND;
    room.play("Nf3");
    assert_eq!(room.clocks()[White], 5 * MINUTE);
}

#[test]
fn a_move_races_the_flag() {
    for (late, lag, counts) in [(-1, 0, true), (0, 0, false), (199, 200, true), (200, 200, false)] {
        let mut room = Room::playing("1+0");
        room.lag = lag;
        room.wait(MINUTE + late);
        let answer = room.send(ANN, room.a_move("Nf3"));
        assert_eq!(answer.is_ok(), counts, "{late} ms late");
        assert_eq!(room.table.plies.len(), 2 + usize::from(counts));
        assert_eq!(room.ending(), (!counts).then_some((Some(Black), Reason::Time)));
        room.assert_replays();
    }
}

#[test]
fn a_player_who_is_out_of_time_cannot_take_a_draw() {
    let mut room = Room::playing("1+0");
    let accept = room.offer(BOB, OfferKind::Draw);
    room.wait(MINUTE);
    assert!(room.send(ANN, accept).is_err());
    assert_eq!(room.ending(), Some((Some(Black), Reason::Time)));
}

#[test]
fn zen_pays_for_thinking_and_not_for_waiting() {
    let mut room = Room::new(opening("1+0", Some(Seat::Zen(ZenLevel::Master))));
    for (own, uci) in [("e4", "e7e5"), ("d4", "d7d5")] {
        room.play(own);
        room.wait(5 * MINUTE);
        room.give(Input::ZenMove { uci: uci.into(), after: room.table.step, thought: 700 })
            .unwrap();
    }
    assert_eq!((room.ending(), room.clocks()), (None, [MINUTE, MINUTE - 700]));
}

#[test]
fn clocks_are_read_strictly_and_spelt_one_way() {
    let spelt = |text| TimeControl::parse(text).unwrap().unwrap().to_string();
    assert_eq!([spelt("05+03"), spelt("0.5+0"), spelt("0+1")], ["5+3", "0.5+0", "0+1"]);
    for text in ["", "5", "0+0", "-1+0", "5+-1", "NaN+0", "inf+1", "181+0", "5+181", "5+3+1"] {
        assert!(TimeControl::parse(text).is_err(), "{text}");
    }
}
