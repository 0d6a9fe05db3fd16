//! The rules that change what a turn may be: drops, passes, compulsions and a move's aftermath.

use super::Topic;
use super::prose::{for_each_side, named, topic, written_zone};
use crate::explain::names::{a, list};
use crate::file::{Flips, Hands, Passing, Placing};
use crate::spec::Spec;

pub(super) fn topics(spec: &Spec) -> impl Iterator<Item = Topic> {
    let drops = spec.file.hands.as_ref().map(|hands| drops(spec, hands));
    let all = drops.into_iter().chain([restrictions(spec), aftermath(spec)]);
    all.filter(|topic| !topic.text.is_empty())
}

fn drops(spec: &Spec, hands: &Hands) -> Topic {
    let said = |holds: bool, text: &str| holds.then(|| text.to_owned());
    let name = |letter: &String| a(&named(spec, std::slice::from_ref(letter), "or"));
    let placing = |placing| match placing {
        Placing::Stacked => "on rank 1, or just above another piece",
        Placing::Enclosing => {
            "so that it and another piece of its side close in a straight row of enemy pieces"
        }
        Placing::BesideOwn => "next to a piece of its own side",
        Placing::ClearOfEnemies => "with no enemy piece next to it on its rank or file",
    };
    topic(
        "Drops",
        [
            said(
                true,
                "Instead of moving, a player may put a piece from their hand on an empty square.",
            ),
            said(hands.must_drop, "A player who can drop a piece must do so."),
            said(
                hands.keep_captures,
                "A captured piece changes sides, and goes to its captor's hand.",
            ),
            hands
                .demote_to
                .as_ref()
                .map(|letter| format!("A promoted piece goes there as {}.", name(letter))),
            (!hands.endless.is_empty()).then(|| {
                format!("There is always {} in hand.", a(&named(spec, &hands.endless, "and a")))
            }),
            written_zone(spec, &hands.drop_on).map(|zone| format!("Pieces are dropped on {zone}.")),
            hands
                .fill_first
                .as_ref()
                .map(|squares| format!("While any of {squares} is empty, drops go there.")),
            hands.placing.map(|rule| format!("A piece must be dropped {}.", placing(rule))),
            said(hands.checks_forbidden, "A drop may not give check."),
            said(hands.drop_promoted, "A piece may also be dropped in its promoted form."),
        ],
    )
}

fn restrictions(spec: &Spec) -> Topic {
    let (file, grid) = (&spec.file, spec.grid);
    let passing = for_each_side(spec, |side| {
        Some(match file.passing.as_ref()?.get(side)? {
            Passing::Always => "instead of any move, unless in check".into(),
            Passing::WhenStuck => "only when there is no other move".into(),
        })
    });
    let walls = grid.squares().filter(|at| spec.walls & at.bit() != 0).map(|at| grid.name(at));
    topic(
        "What a move may do",
        [
            file.must_capture.then(|| "A player who can capture must do so.".into()),
            file.checks_forbidden.then(|| "No move may give check.".into()),
            file.royals_cannot_face.then(|| "No move may leave the two royal pieces on one rank or file with nothing between them.".into()),
            passing.map(|when| format!("A player may pass {when}. Two passes in a row are a draw.")),
            (spec.walls != 0).then(|| format!("No piece may enter or slide through {}.", list(walls, "or"))),
        ],
    )
}

fn aftermath(spec: &Spec) -> Topic {
    let explosion = spec.file.explosions.as_ref().map(|rule| {
        let spared = (!rule.spare.is_empty()).then(|| format!(", except {}", a(&named(spec, &rule.spare, "or"))));
        format!("Each capture is an explosion. It also removes the capturing piece, and every piece next to that square{}.", spared.unwrap_or_default())
    });
    let flip = spec.file.flips.map(|rule| match rule {
        Flips::Enclosed => "When a piece arrives on a square, each straight row of enemy pieces between it and another piece of its side changes sides.",
        Flips::Neighbours => "When a piece arrives on a square, every enemy piece next to it changes sides.",
        Flips::NeighboursWithSupport => "When a piece arrives on a square, every enemy piece next to it changes sides. For that, a dropped piece must also touch one of its own side.",
    });
    topic("After a move", [explosion, flip.map(String::from)])
}
