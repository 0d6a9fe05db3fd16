//! Checks the rarer ways in which a game ends.

use super::KindSet;
use super::pieces::Letters;
use crate::Side;
use crate::file::{self, Axis, Fault, GoalTiming, Guarding, Verdict, fault};

#[derive(Clone, Debug, Default)]
pub(crate) struct Wins {
    pub goal: Goal,
    pub extinction: Option<Extinction>,
    pub line: Option<Line>,
}

/// What [`super::Ends::goal`] asks for on its squares.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Goal {
    pub kinds: [KindSet; 2],
    /// How many pieces it needs besides the first.
    pub more: u32,
    pub or_blocked: bool,
    pub timing: GoalTiming,
}

impl Goal {
    pub fn is_simple(&self) -> bool {
        self.more == 0 && self.timing == GoalTiming::AtOnce
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Extinction {
    /// Each is counted by itself.
    pub groups: Vec<KindSet>,
    pub down_to: u32,
    pub result: Verdict,
    pub while_enemy_has: u32,
    pub after_reply: bool,
    pub check: Option<Guarding>,
}

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub length: Option<u8>,
    pub gaps: bool,
    /// Files and ranks from one piece of a row to the next.
    pub steps: Vec<(i8, i8)>,
    pub square: Option<u8>,
    pub kinds: KindSet,
    pub result: Verdict,
}

pub(super) fn check(written: &file::Ends, letters: &Letters) -> Result<Wins, Fault> {
    if written.checks == Some(0) {
        return Err(fault("ends.checks", "expected 1 or more"));
    }
    let repetition_rule = written.repetition_goes_to.is_some() || written.perpetual_check_loses;
    if repetition_rule && written.repetition.is_none() {
        let message = "missing: expected how many times a position must occur, such as 3";
        return Err(fault("ends.repetition", message));
    }
    Ok(Wins {
        goal: written.goal.as_ref().map(|it| goal(it, letters)).transpose()?.unwrap_or_default(),
        extinction: written.extinction.as_ref().map(|it| extinction(it, letters)).transpose()?,
        line: written.line.as_ref().map(|it| line(it, letters)).transpose()?,
    })
}

fn goal(written: &file::Goal, letters: &Letters) -> Result<Goal, Fault> {
    let of = |side| {
        let listed = written.pieces.get(side).map_or(&[][..], Vec::as_slice);
        letters.find_all("ends.goal.pieces", listed).map(KindSet::from_iter)
    };
    let more = written.count.unwrap_or(1).checked_sub(1);
    Ok(Goal {
        kinds: [of(Side::White)?, of(Side::Black)?],
        more: more.ok_or_else(|| fault("ends.goal.count", "expected 1 or more"))?.into(),
        or_blocked: written.or_blocked,
        timing: written.wins,
    })
}

fn extinction(written: &file::Extinction, letters: &Letters) -> Result<Extinction, Fault> {
    const KEY: &str = "ends.extinction.pieces";
    if !(1..=32).contains(&written.pieces.len())
        || written.pieces.iter().any(|it| it.trim().is_empty())
    {
        return Err(fault(KEY, "expected 1 to 32 entries, such as [\"K\"] or [\"all\"]"));
    }
    let group = |entry: &String| match entry.as_str() {
        "all" => Ok(KindSet::ALL),
        _ => entry.split_whitespace().map(|letter| letters.find(KEY, letter)).collect(),
    };
    Ok(Extinction {
        groups: written.pieces.iter().map(group).collect::<Result<_, _>>()?,
        down_to: written.down_to.into(),
        result: written.result.unwrap_or(Verdict::Loss),
        while_enemy_has: written.while_enemy_has.into(),
        after_reply: written.after_reply,
        check: written.check,
    })
}

fn line(written: &file::Line, letters: &Letters) -> Result<Line, Fault> {
    let sizes = [written.length, written.square];
    if sizes == [None; 2] || sizes.iter().flatten().any(|size| !(1..=13).contains(size)) {
        return Err(fault("ends.line", "expected a `length` or a `square` from 1 to 13"));
    }
    let axes = [
        (Axis::Ranks, (1, 0)),
        (Axis::Files, (0, 1)),
        (Axis::Diagonals, (1, 1)),
        (Axis::Diagonals, (1, -1)),
    ];
    let counts = |(axis, _): &(Axis, _)| written.along.as_ref().is_none_or(|it| it.contains(axis));
    let listed = written.pieces.as_ref().map(|it| letters.find_all("ends.line.pieces", it));
    Ok(Line {
        length: written.length,
        gaps: written.gaps,
        steps: axes.into_iter().filter(counts).map(|(_, step)| step).collect(),
        square: written.square,
        kinds: listed.transpose()?.map_or(KindSet::ALL, KindSet::from_iter),
        result: written.result.unwrap_or(Verdict::Win),
    })
}
