//! The special rules and the table's settings, from a game's mechanisms.

use super::pieces::double_steps;
use super::{Topic, drafting, turns};
use crate::Side;
use crate::explain::names::{a, any_of, list, region};
use crate::file::{PerSide, Royal};
use crate::game::capitalised;
use crate::grid::Region;
use crate::spec::{Kind, KindId, Spec};
use crate::view::{GameInfo, OptionInfo};

/// A phrase once if it is the same for both sides, or else each with its side's name.
pub(super) fn for_each_side(
    spec: &Spec,
    phrase: impl Fn(Side) -> Option<String>,
) -> Option<String> {
    let phrases = Side::BOTH.map(phrase);
    if phrases[0] == phrases[1] {
        return phrases[0].clone();
    }
    let named = |side: Side| {
        phrases[side].as_ref().map(|phrase| format!("{phrase} ({})", spec.side_name(side)))
    };
    Some(list(Side::BOTH.into_iter().filter_map(named), "or"))
}

/// A region of each side in words, or `None` if there is none.
pub(super) fn zones(spec: &Spec, kind: &Kind, regions: [Region; 2]) -> Option<String> {
    let zone = |side| (regions[side] != 0).then(|| zone(spec, side, regions[side]));
    kind.file.side.map_or_else(|| for_each_side(spec, zone), zone)
}

pub(super) fn zone(spec: &Spec, side: Side, squares: Region) -> String {
    let (grid, far) = (spec.grid, [spec.grid.ranks - 1, 0][side]);
    match squares == grid.region(|at| grid.rank(at) == far) {
        true => "the far rank".into(),
        false => region(grid, squares),
    }
}

/// The same for squares as a file wrote them.
pub(super) fn written_zone(spec: &Spec, written: &Option<PerSide<String>>) -> Option<String> {
    let regions = crate::file::region::for_sides(spec.grid, written.as_ref()?).ok()?;
    for_each_side(spec, |side| (regions[side] != 0).then(|| zone(spec, side, regions[side])))
}

/// The names of the pieces with these letters.
pub(super) fn named(spec: &Spec, letters: &[String], last_joint: &str) -> String {
    let kinds = letters.iter().filter_map(|letter| spec.kind_of_letter(letter));
    list(kinds.map(|kind| &spec.kinds[kind].name), last_joint)
}

fn kinds_where(spec: &Spec, holds: impl Fn(&Kind) -> bool) -> Vec<KindId> {
    let in_file_order = spec.file.pieces.keys().filter_map(|letter| spec.kind_of_letter(letter));
    in_file_order.filter(|&kind| holds(&spec.kinds[kind])).collect()
}

pub(super) fn topic(title: &str, text: impl IntoIterator<Item = Option<String>>) -> Topic {
    Topic {
        title: title.into(),
        text: text.into_iter().flatten().map(|text| capitalised(&text)).collect(),
    }
}

/// A new mechanism adds its topic here.
pub(super) fn topics(spec: &Spec) -> Vec<Topic> {
    let copiers = spec.kinds.iter().filter(|kind| !kind.copies.is_empty());
    let others = [
        riders(spec),
        royalty(spec),
        swap(spec),
        supers(spec),
        duel(spec),
        en_passant(spec),
        castling(spec),
    ];
    (copiers.map(|kind| copying(spec, kind)))
        .chain(others.into_iter().flatten())
        .chain(turns::topics(spec))
        .chain(drafting::topics(spec))
        .collect()
}

fn copying(spec: &Spec, kind: &Kind) -> Topic {
    let name = &kind.name;
    let enemy = kind.file.side.map_or("the enemy", |side| spec.side_name(!side));
    let castles = spec.castling.as_ref().filter(|rule| kind.copies.contains(&rule.rook));
    let checked = Side::BOTH
        .into_iter()
        .find(|&side| kind.exists_for(!side) && spec.royalty(side) == Some(Royal::Checkmate));
    let royal = checked.and_then(|side| spec.royals[side]).map(|royal| &spec.kinds[royal].name);
    topic(
        &format!("The {name}'s power"),
        [
            kind.gait.strides.is_empty().then(|| {
                format!("The {name} starts dormant. It has no move and attacks nothing, but it blocks and can be captured.")
            }),
            Some(format!(
                "When {enemy} moves {}, the {name} takes on that piece's moves and captures. Other moves leave its power as it is.",
                any_of(spec, &kind.copies)
            )),
            castles.map(|rule| format!("Castling counts as moving {}.", a(&spec.kinds[rule.rook].name))),
            royal.map(|royal| {
                format!("A move is judged with the power that it gives. So {enemy} may not arm the {name} against their own {royal}, and may answer its check by changing its power.")
            }),
            zones(spec, kind, kind.locks_on).map(|zone| {
                format!("Once the {name} moves onto {zone}, its power is locked for the rest of the game, wherever it goes next.")
            }),
        ],
    )
}

fn riders(spec: &Spec) -> Option<Topic> {
    let riders = kinds_where(spec, |kind| {
        !kind.pawn
            && !kind.letter.starts_with('+')
            && kind.gait.strides.iter().any(|stride| stride.moves != stride.captures)
    });
    let text = format!(
        "{} goes to an empty square in one way and captures in another. It attacks only the squares on which it could capture.",
        any_of(spec, &riders)
    );
    (!riders.is_empty()).then(|| topic("Moving and capturing", [Some(text)]))
}

fn royalty(spec: &Spec) -> Option<Topic> {
    let rule = |side: Side| {
        let kind = &spec.kinds[spec.royals[side]?];
        Some(match kind.royal? {
            Royal::Checkmate => format!(
                "{} that is under attack is in check. No player may put or leave their own in check, and a check with no way out is checkmate.",
                a(&kind.name)
            ),
            Royal::Capture => format!(
                "The {} may step into an attack or be left under one, and nobody gives a warning. It is captured like any other piece.",
                kind.name
            ),
        })
    };
    let [white, black] = Side::BOTH.map(rule);
    let spared = Side::BOTH.into_iter().find(|&side| spec.royals[side].is_none());
    let spared = spared
        .map(|side| format!("{} has no royal piece, and is never in check.", spec.side_name(side)));
    let checked = Side::BOTH.iter().any(|&side| spec.royalty(side) == Some(Royal::Checkmate));
    let black = black.filter(|black| Some(black) != white.as_ref());
    (white.is_some() || black.is_some())
        .then(|| topic(if checked { "Check" } else { "No check" }, [white, black, spared]))
}

fn swap(spec: &Spec) -> Option<Topic> {
    let rule = spec.swap?;
    let [one, other] = rule.kinds.map(|kind| &spec.kinds[kind].name);
    let text = format!(
        "As a move, a player's {one} and {other} may change places, at any distance and any number of times. Put the {one} on the {other} to do it."
    );
    let condition = (!rule.under_attack).then(|| "Neither of the two may be under attack.".into());
    Some(topic("The swap", [Some(text), condition]))
}

fn supers(spec: &Spec) -> Option<Topic> {
    let holders = || spec.kinds.iter().filter(|kind| kind.super_gait.is_some());
    holders().next()?;
    let text = "A piece that holds its Super wears a star. Once in the game it may make its Super move in place of an ordinary one.";
    let passing = holders().any(|kind| kind.file.promotes.is_some()).then(|| {
        "An unused Super passes on at promotion, as the new piece's own, if the player owns that one.".into()
    });
    Some(topic("Supers", [Some(text.into()), passing]))
}

fn duel(spec: &Spec) -> Option<Topic> {
    let duellists = kinds_where(spec, |kind| kind.duels);
    let text = format!(
        "When each side is down to one piece, and each is {}, a duel begins. Neither may go back to a square that it has left since then, except to capture.",
        any_of(spec, &duellists)
    );
    (!duellists.is_empty()).then(|| topic("The duel", [Some(text)]))
}

fn en_passant(spec: &Spec) -> Option<Topic> {
    let (grid, pawns) = (spec.grid, kinds_where(spec, |kind| kind.pawn));
    let skippable = |side: Side| {
        let homes = pawns.iter().fold(0, |all, &kind| all | double_steps(spec, kind)[side]);
        grid.region(|at| {
            grid.offset(at, 0, [-1, 1][side]).is_some_and(|home| homes & home.bit() != 0)
        })
    };
    Side::BOTH.iter().find(|&&side| skippable(side) & spec.en_passant[side] != 0)?;
    let text = format!(
        "Straight after a double step, {} that could capture on the skipped square may go there and take the piece that stepped.",
        any_of(spec, &kinds_where(spec, Kind::takes_en_passant))
    );
    let [white, black] = Side::BOTH.map(|side| {
        let safe = skippable(side) & !spec.en_passant[side];
        (safe != 0).then(|| {
            format!(
                "{}'s double step over {} can't be taken in this way.",
                spec.side_name(side),
                region(grid, safe)
            )
        })
    });
    Some(topic("En passant", [Some(text), white, black]))
}

fn castling(spec: &Spec) -> Option<Topic> {
    let rule = spec.castling.as_ref()?;
    let able = |side: &Side| {
        rule.king_homes[*side].is_some() && rule.rook_homes[*side].iter().any(Option::is_some)
    };
    let sides: Vec<Side> = Side::BOTH.into_iter().filter(able).collect();
    let king = &spec.kinds[spec.royals[*sides.first()?].or(rule.king)?].name;
    let written = spec.file.castling.as_ref()?;
    let rook =
        named(spec, &[std::slice::from_ref(&written.with), &written.also_with].concat(), "or");
    let [long, short] = rule.king_files.map(|file| char::from(b'a' + file));
    let text = format!(
        "If neither has moved and their way is clear, the {king} may go to the {long}- or {short}-file while the {rook} on that side moves to the square on its other side."
    );
    let safety = (spec.royalty(sides[0]) == Some(Royal::Checkmate)).then(|| {
        format!("The {king} may not start on, cross or land on a square that is under attack.")
    });
    let only = (sides.len() == 1).then(|| format!("Only {} castles.", spec.side_name(sides[0])));
    Some(topic("Castling", [Some(text), safety, only]))
}

pub(super) fn table(spec: &Spec, info: &GameInfo) -> Vec<String> {
    let clock = |text: &String| if text == "none" { "no clock".into() } else { text.clone() };
    let usual = clock(&info.clocks.default);
    let clocks = match &info.clocks.offer[..] {
        [] => format!("Any clock may be used. The default is {usual}."),
        offer => format!(
            "Online, the clock is {}: minutes each, plus seconds for each move. The default is {usual}.",
            list(offer.iter().map(clock), "or")
        ),
    };
    let option = |option: &OptionInfo| match &option.choices[..] {
        [] => format!("{}: any choice of the pieces, all by default.", option.title),
        choices => {
            format!("{}: {}. The default is {}.", option.title, list(choices, "or"), option.default)
        }
    };
    [clocks]
        .into_iter()
        .chain(drafting::settings(spec))
        .chain(info.options.iter().map(option))
        .collect()
}
