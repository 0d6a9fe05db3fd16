//! How a game is won, lost and drawn.

use super::prose::{named, zone};
use crate::Side;
use crate::explain::names::{a, list};
use crate::explain::progress;
use crate::file::{
    Axis, Extinction, GoalTiming, Guarding, Line, Material, RepetitionWinner, Royal, Tiebreak,
    Verdict,
};
use crate::game::capitalised;
use crate::spec::Spec;

pub(super) fn aim(spec: &Spec, first: Side) -> Vec<String> {
    let [white, black] = Side::BOTH.map(|side| ways_to_win(spec, side));
    let wins = |who: &str, how: &str| match how {
        "" => format!("{who} has no way to win outright."),
        _ => format!("{who} wins by {how}."),
    };
    let aims = match white == black {
        true => vec![wins("each side", &white)],
        false => vec![
            wins(spec.side_name(Side::White), &white),
            wins(spec.side_name(Side::Black), &black),
        ],
    };
    let opening = format!("{} moves first.", spec.side_name(first));
    let all = aims.into_iter().chain(tiebreak(spec)).chain([opening]);
    all.map(|sentence| capitalised(&sentence)).collect()
}

/// The way to win by a rule that gives `result` to the side that it happens to.
fn by_verdict(result: Verdict, to_the_enemy: String, to_oneself: String) -> Option<String> {
    match result {
        Verdict::Loss => Some(to_the_enemy),
        Verdict::Win => Some(to_oneself),
        Verdict::Draw => None,
    }
}

fn ways_to_win(spec: &Spec, side: Side) -> String {
    let ends = &spec.file.ends;
    let royal = |side: Side, how| {
        spec.royals[side].map(|kind| &spec.kinds[kind]).filter(|kind| kind.royal == Some(how))
    };
    let mate = match ends.checkmate.unwrap_or(Verdict::Loss) {
        Verdict::Loss => royal(!side, Royal::Checkmate)
            .map(|kind| format!("checkmating the enemy {}", kind.name)),
        Verdict::Win => royal(side, Royal::Checkmate).map(|_| "being checkmated".into()),
        Verdict::Draw => None,
    };
    let stalemate = match ends.stalemate_counts_pieces {
        true => [
            "having more pieces when a side has no move",
            "having fewer pieces when a side has no move",
        ],
        false => ["leaving the enemy no legal move", "having no legal move"],
    };
    let ways = [
        mate,
        royal(!side, Royal::Capture).map(|kind| format!("capturing the enemy {}", kind.name)),
        (ends.capture_all && spec.royals[!side].is_none())
            .then(|| "capturing every enemy piece".into()),
        ends.checks.map(|count| format!("giving check {count} times")),
        goal(spec, side),
        ends.extinction.as_ref().and_then(|rule| {
            let left = remnant(spec, rule);
            by_verdict(
                rule.result.unwrap_or(Verdict::Loss),
                format!("leaving the enemy {left}"),
                format!("being left with {left}"),
            )
        }),
        ends.line.as_ref().and_then(|rule| {
            let shape = shape(spec, rule);
            by_verdict(
                rule.result.unwrap_or(Verdict::Win),
                format!("making the enemy form {shape}"),
                format!("forming {shape}"),
            )
        }),
        by_verdict(ends.stalemate, stalemate[0].into(), stalemate[1].into()),
    ];
    ways.into_iter().flatten().collect::<Vec<_>>().join(", or by ")
}

fn goal(spec: &Spec, side: Side) -> Option<String> {
    let rule = spec.file.ends.goal.as_ref().filter(|_| spec.ends.goal[side] != 0)?;
    let runners = named(spec, rule.pieces.get(side).filter(|letters| !letters.is_empty())?, "or");
    let runners = match rule.count {
        Some(count @ 2..) => format!("{count} pieces, each {},", a(&runners)),
        _ => a(&runners),
    };
    let timing = match rule.wins {
        GoalTiming::AtOnce | GoalTiming::UnlessBlackTies => "",
        GoalTiming::IfSafe => " where it is not under attack",
        GoalTiming::AfterReply => " and surviving the reply",
        GoalTiming::IfSafeOrAfterReply => " where it is not under attack, or survives the reply",
    };
    Some(format!("bringing {runners} to {}{timing}", zone(spec, side, spec.ends.goal[side])))
}

/// `no King`, `at most 2 of a kind (Rook or Bishop)`.
fn remnant(spec: &Spec, rule: &Extinction) -> String {
    let group = |entry: &String| {
        let letters: Vec<String> = entry.split_whitespace().map(String::from).collect();
        match (entry == "all", rule.down_to) {
            (true, 0) => "no pieces".into(),
            (true, 1) => "a single piece".into(),
            (true, most) => format!("at most {most} pieces"),
            (false, 0) => format!("no {}", named(spec, &letters, "or")),
            (false, most) => format!("at most {most} of the kind {}", named(spec, &letters, "or")),
        }
    };
    list(rule.pieces.iter().map(group), "or")
}

fn shape(spec: &Spec, rule: &Line) -> String {
    let axis = |axis: &Axis| match axis {
        Axis::Ranks => "rank",
        Axis::Files => "file",
        Axis::Diagonals => "diagonal",
    };
    let all = [Axis::Ranks, Axis::Files, Axis::Diagonals];
    let along = list(rule.along.as_deref().unwrap_or(&all).iter().map(axis), "or");
    let spacing = if rule.gaps { "anywhere on" } else { "in a row on" };
    let shapes = [
        rule.length.map(|length| format!("a line of {length} pieces {spacing} one {along}")),
        rule.square.map(|width| format!("a block of {width} by {width} pieces")),
    ];
    let kinds =
        rule.pieces.as_ref().map(|letters| format!(", each {}", a(&named(spec, letters, "or"))));
    list(shapes.iter().flatten(), "or") + &kinds.unwrap_or_default()
}

fn tiebreak(spec: &Spec) -> Option<String> {
    let winner = match spec.file.ends.draws_go_to? {
        Tiebreak::White => spec.side_name(Side::White),
        Tiebreak::Black => spec.side_name(Side::Black),
        Tiebreak::MorePieces => "the side with more pieces on the board",
    };
    Some(format!(
        "A draw by stalemate, repetition, lack of progress, passes or a full board is won by {winner}."
    ))
}

/// The draws, the small print of the wins, and running out of time.
pub(super) fn others(spec: &Spec) -> Vec<String> {
    let ends = &spec.file.ends;
    let without = progress(&spec.ends).map(|what| format!(" with no {what}")).unwrap_or_default();
    let is_drawn = |what: String| format!("The game is drawn when {what}.");
    let sentences = [
        (ends.stalemate == Verdict::Draw).then(|| "Stalemate is a draw: the player to move has no legal move, and has not lost.".into()),
        (ends.checkmate == Some(Verdict::Draw)).then(|| "Checkmate is a draw.".into()),
        ends.repetition.map(|times| repetition(spec, times)),
        ends.perpetual_check_loses.then(|| "A side that gave check with each of its moves in a repetition loses.".into()),
        spec.ends.idle_plies.map(|plies| format!("The game is drawn after {} moves each{without}.", plies / 2)),
        ends.insufficient_material.filter(|_| spec.royals.iter().all(Option::is_some)).map(|rule| match rule {
            Material::BareRoyal => is_drawn("only the two royal pieces are left".into()),
            Material::Orthodox => is_drawn("neither side has the pieces to give checkmate".into()),
        }),
        ends.armies_cannot_meet.then(|| is_drawn("no Super is left and no piece can ever attack an enemy, as with two bishops on opposite colours".into())),
        ends.full_board.then(|| is_drawn("every square holds a piece".into())),
        (ends.line.as_ref().filter(|rule| rule.result == Some(Verdict::Draw))).map(|rule| is_drawn(format!("a side forms {}", shape(spec, rule)))),
        (ends.extinction.as_ref().filter(|rule| rule.result == Some(Verdict::Draw))).map(|rule| is_drawn(format!("a side is left with {}", remnant(spec, rule)))),
    ];
    let flag = match ends.insufficient_material {
        Some(_) => {
            "Running out of time loses, unless the opponent lacks the pieces to win: then it is a draw."
        }
        None => "Running out of time always loses.",
    };
    sentences
        .into_iter()
        .chain(small_print(spec))
        .flatten()
        .chain(tiebreak(spec))
        .chain([flag.into()])
        .collect()
}

fn repetition(spec: &Spec, times: u8) -> String {
    let result = match spec.file.ends.repetition_goes_to {
        None => "the game is drawn at once".into(),
        Some(RepetitionWinner::Repeater) => "the player who has just moved wins".into(),
        Some(RepetitionWinner::Opponent) => "the player who has just moved loses".into(),
        Some(RepetitionWinner::White) => format!("{} wins", spec.side_name(Side::White)),
        Some(RepetitionWinner::Black) => format!("{} wins", spec.side_name(Side::Black)),
    };
    format!("When one position has occurred {times} times, {result}.")
}

fn small_print(spec: &Spec) -> [Option<String>; 5] {
    let (goal, extinction) = (spec.file.ends.goal.as_ref(), spec.file.ends.extinction.as_ref());
    [
        goal.filter(|rule| rule.or_blocked).map(|_| {
            "One piece on the goal is enough if every square of the goal is taken.".into()
        }),
        goal.filter(|rule| rule.wins == GoalTiming::UnlessBlackTies).map(|_| {
            format!(
                "It is a draw if {} reaches the goal on the move straight after {}.",
                spec.side_name(Side::Black),
                spec.side_name(Side::White)
            )
        }),
        extinction.filter(|rule| rule.while_enemy_has > 0).map(|rule| {
            format!(
                "Running out of pieces counts only while the enemy has at least {} of the same.",
                rule.while_enemy_has
            )
        }),
        extinction.filter(|rule| rule.after_reply).map(|_| {
            "The side that runs out gets one more move, if a capture could even things up.".into()
        }),
        extinction.and_then(|rule| rule.check).map(|guarding| {
            let all = if guarding == Guarding::LastOrAll {
                ", nor may all of them be at once"
            } else {
                ""
            };
            format!("A piece whose loss would end the game may not be left under attack{all}.")
        }),
    ]
}
