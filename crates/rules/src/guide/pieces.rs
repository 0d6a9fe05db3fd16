//! The rules that belong to one kind of piece.

use super::PieceRules;
use super::prose::{for_each_side, written_zone, zones};
use crate::Side;
use crate::explain::names::{any_of, list};
use crate::file::Royal;
use crate::grid::Region;
use crate::spec::{KindId, Spec};
use crate::view::GameInfo;

pub(super) fn all(spec: &Spec, info: &GameInfo) -> Vec<PieceRules> {
    let kinds = info.pieces.iter().filter_map(|piece| spec.kind_of_letter(&piece.letter));
    kinds.map(|id| piece(spec, id)).collect()
}

fn piece(spec: &Spec, id: KindId) -> PieceRules {
    let kind = &spec.kinds[id];
    let starts_with =
        |side| spec.start.iter().any(|placed| (placed.side, placed.kind) == (side, id));
    let only_black = !starts_with(Side::White) && starts_with(Side::Black);
    let from = |regions| zones(spec, kind, regions);
    let has_first_move = kind.gait.strides.iter().any(|stride| stride.first_only);
    let facts = [
        kind.file.side.map(|side| format!("Only {} has it.", spec.side_name(side))),
        kind.royal.map(|royal| match royal {
            Royal::Checkmate => "It may never be left under attack.".into(),
            Royal::Capture => "Its capture ends the game.".into(),
        }),
        from(double_steps(spec, id))
            .map(|zone| format!("It may step two empty squares from {zone}.")),
        from(kind.first_move_from)
            .filter(|_| has_first_move)
            .map(|zone| format!("Its first move is one from {zone}.")),
        from(kind.allowed)
            .filter(|_| kind.file.confined_to.is_some())
            .map(|zone| format!("It must stay on {zone}.")),
        promotion(spec, id),
        fallback(spec, id),
        written_zone(spec, &kind.file.cannot_stop_on)
            .map(|zone| format!("It may not stay on {zone}.")),
        kind.file
            .promotion_limit
            .map(|most| format!("Nothing promotes to it while its side has {most}.")),
        written_zone(spec, &kind.file.drop_on).map(|zone| format!("It is dropped only on {zone}.")),
        (kind.file.most_per_file)
            .map(|most| format!("It may not be dropped on a file where its side has {most}.")),
        kind.file.drop_mate_loses.then(|| "Giving checkmate by dropping it loses the game.".into()),
        (!kind.file.nicknames.is_empty()).then(|| nicknames(&kind.file.nicknames)),
    ];
    PieceRules {
        letter: kind.letter.clone(),
        side: kind.file.side.unwrap_or(if only_black { Side::Black } else { Side::White }),
        facts: facts.into_iter().flatten().collect(),
    }
}

/// Where a kind steps twice from, leaving out a zone that lies behind every piece of it for good.
pub(super) fn double_steps(spec: &Spec, id: KindId) -> [Region; 2] {
    let (grid, kind) = (spec.grid, &spec.kinds[id]);
    let retreats =
        spec.hands.is_some() || kind.gait.strides.iter().any(|stride| stride.forward < 0);
    Side::BOTH.map(|side| {
        let (zone, advance) =
            (kind.double_step[side], |at| i16::from(grid.rank(at)) * [1, -1][side]);
        let own = spec.start.iter().filter(|placed| (placed.side, placed.kind) == (side, id));
        let hindmost = own.map(|placed| advance(placed.square)).min();
        let front = grid.squares().filter(|at| zone & at.bit() != 0).map(advance).max();
        if !retreats && hindmost > front { 0 } else { zone }
    })
}

fn promotion(spec: &Spec, id: KindId) -> Option<String> {
    let kind = &spec.kinds[id];
    let zone = zones(spec, kind, kind.promotion_zone)?;
    let choices = for_each_side(spec, |side| {
        let choices = &kind.promotions[side];
        (kind.exists_for(side) && !choices.is_empty()).then(|| any_of(spec, choices))
    })?;
    let rule = kind.file.promotes.as_ref()?;
    let arriving = if rule.also_leaving { "reaching or leaving" } else { "reaching" };
    let means = if rule.only_capturing { " with a capture" } else { "" };
    let must = if rule.optional { "may" } else { "must" };
    Some(format!("On {arriving} {zone}{means}, it {must} become {choices}."))
}

/// For a piece that others promote to when their player has unlocked nothing else.
fn fallback(spec: &Spec, id: KindId) -> Option<String> {
    let letter = Some(&spec.kinds[id].letter);
    let falls_back = |&kind: &KindId| {
        spec.kinds[kind]
            .file
            .promotes
            .as_ref()
            .is_some_and(|promotes| promotes.otherwise.as_ref() == letter)
    };
    let sources: Vec<KindId> = (0..spec.kinds.len()).filter(falls_back).collect();
    (!sources.is_empty()).then(|| {
        format!(
            "What {} promotes to when its player has unlocked nothing else.",
            any_of(spec, &sources)
        )
    })
}

fn nicknames(names: &[String]) -> String {
    let quoted = list(names.iter().map(|name| format!("“{name}”")), "and");
    match names {
        [_] => format!("It answers to {quoted}."),
        _ => format!("From their player's left, they answer to {quoted}."),
    }
}
