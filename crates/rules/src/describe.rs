//! Builds the description of a game that pages and terminals draw from.

use crate::Side;
use crate::betza::{Gait, UNLIMITED, Way, words};
use crate::explain::names;
use crate::game::{Trail, piece_views};
use crate::notation::fen;
use crate::rules::{Heading, Start};
use crate::spec::{Kind, Spec};
use crate::view::{ClockInfo, DiagramMark, GameInfo, PieceInfo, Shade, SideInfo, SuperInfo};
use crate::word::Word;

const DIAGRAM_RADIUS: i8 = 3;

pub(crate) fn game<W: Word>(start: &Start<W>, heading: &Heading) -> GameInfo {
    let spec = &start.tables.spec;
    let file = &spec.file;
    let shades = [
        file.sides.white.shade.unwrap_or(Shade::Light),
        file.sides.black.shade.unwrap_or(Shade::Dark),
    ];
    let kinds = file.pieces.keys().filter_map(|letter| spec.kind_of_letter(letter));
    let clock = file.clocks.default.as_ref().or(file.clocks.offer.first());
    GameInfo {
        id: heading.id.into(),
        title: file.title.clone().unwrap_or_else(|| heading.id.into()),
        hook: file.hook.clone(),
        summary: file.summary.clone(),
        credits: file.credits.clone(),
        featured: file.featured,
        files: spec.grid.files,
        ranks: spec.grid.ranks,
        start_fen: fen::write(&start.tables, &start.position, start.move_number),
        start: piece_views(&start.tables, std::slice::from_ref(&start.position), &Trail::default()),
        walls: W::narrow(spec.walls).squares().map(|square| spec.grid.name(square)).collect(),
        drops: spec.hands.is_some(),
        passes: file.passing.is_some(),
        sides: Side::BOTH
            .map(|side| SideInfo { name: spec.side_name(side).into(), shade: shades[side] }),
        pieces: kinds.map(|kind| piece(spec, &spec.kinds[kind])).collect(),
        options: heading.offered.to_vec(),
        clocks: ClockInfo {
            offer: file.clocks.offer.clone(),
            default: clock.map_or("10+5", String::as_str).into(),
        },
        captured_box: file.captured_box,
        tasks: heading.guide.tasks.iter().map(|task| task.title.clone()).collect(),
        draft: crate::draft::DraftInfo::of(spec),
        odds: (heading.guide.balance.iter())
            .map(|written| crate::guide::balance::odds(spec, heading.offered, written))
            .collect(),
    }
}

fn piece(spec: &Spec, kind: &Kind) -> PieceInfo {
    let held = kind.file.super_move.as_ref().zip(kind.super_gait.as_ref());
    PieceInfo {
        letter: kind.letter.clone(),
        name: kind.name.clone(),
        icon: kind.file.icon.clone(),
        royal: kind.royal.is_some(),
        description: kind.file.description.clone().unwrap_or_else(|| description(spec, kind)),
        group: kind.file.group.clone(),
        price: kind.file.price,
        diagram: diagram(&kind.gait),
        super_move: held.map(|(written, gait)| SuperInfo {
            name: written.name.clone(),
            description: words::describe(gait),
            diagram: diagram(gait),
        }),
        copies: kind.copies.iter().map(|&copied| spec.kinds[copied].letter.clone()).collect(),
    }
}

fn description(spec: &Spec, kind: &Kind) -> String {
    let own = names::spell_out(&words::describe(&kind.gait), &kind.name);
    if kind.copies.is_empty() {
        return own;
    }
    let copied = names::list(kind.copies.iter().map(|&copied| &spec.kinds[copied].name), "or");
    format!("{own} Moves and captures as the last {copied} that the enemy moved.")
}

pub(crate) fn diagram(gait: &Gait) -> Vec<DiagramMark> {
    let mut marks: Vec<DiagramMark> = Vec::new();
    for stride in gait.strides.iter().filter(|stride| !stride.first_only) {
        let fitting = DIAGRAM_RADIUS / stride.right.abs().max(stride.forward.abs());
        let range = stride.range.min(UNLIMITED) as i8;
        let nearest = if matches!(stride.way, Way::Hop | Way::ShortHop) { 2 } else { 1 };
        for times in nearest..=range.min(fitting) {
            let (right, forward) = (stride.right * times, stride.forward * times);
            let known =
                marks.iter().position(|mark| (mark.right, mark.forward) == (right, forward));
            let at = known.unwrap_or_else(|| {
                marks.push(DiagramMark {
                    right,
                    forward,
                    moves: false,
                    captures: false,
                    onward: false,
                });
                marks.len() - 1
            });
            marks[at].moves |= stride.moves;
            marks[at].captures |= stride.captures;
            marks[at].onward |= times == fitting && range > fitting;
        }
    }
    marks
}
