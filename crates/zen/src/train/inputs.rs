//! Which inputs share what they learn. Self-play on a CPU gives few positions, so each one has to
//! teach as much as it can: its mirror images, and every piece and square that is like its own.

use std::collections::HashMap;

use khagan_rules::engine::{Form, Position, Square, Tables, Tally, Word};
use khagan_rules::{Game, Rules, Side};

use crate::eval::geometry::{self, file, rank};
use crate::eval::{Kings, is_sharp};
use crate::net::{Input, LEVELS, Layout, MOST_COUNTED, Zones, tally_label};

/// A way of looking at the board under which the rules are the same.
pub(super) struct Symmetry {
    /// The image of each feature.
    pub image: Vec<u16>,
    pub swaps_sides: bool,
}

/// How far a king's zone reaches in a sharp game. In others, zones cost more than they teach.
const RADIUS: usize = 2;

/// A feature is a row of `layout`, in which the empty square counts as the first input.
pub(super) struct Inputs {
    pub layout: Layout,
    /// In the order of the forms, without the empty square's.
    pub inputs: Vec<Input>,
    pub tallies: Vec<Tally>,
    pub tally_labels: Vec<String>,
    /// By form: its side, and whether it is a king.
    pub roles: Vec<(Side, bool)>,
    zones: Zones,
    /// One, two or four, of which the first changes nothing.
    pub symmetries: Vec<Symmetry>,
    /// Each feature's weights are the sum of these factors'. Empty off the board.
    pub factors: Vec<Vec<u32>>,
    pub factor_count: usize,
    /// The first so many are those of pieces on squares.
    pub board_factors: usize,
}

/// Something that features have in common.
#[derive(PartialEq, Eq, Hash)]
enum Factor {
    /// Any pawn-like piece of a side, or any other.
    ClassOnSquare(Side, bool, Square),
    Kind(Side, usize),
    KindOnRank(Side, usize, i32),
    KindOnSquare(Side, usize, Square),
    Form(Form),
    FormOnSquare(Form, Square),
    Tally(usize),
    TallyAt(usize, usize),
    /// The first side is the king's.
    SideNear(Side, Side, usize),
    KindNear(Side, Side, usize),
    KindNearAt(Side, Side, usize, usize),
}

impl Inputs {
    pub fn new(rules: &Rules) -> Inputs {
        with_board!(Game::new(rules), |tables, positions| Inputs::of(tables, &positions[0]))
    }

    fn of<W: Word>(tables: &Tables<W>, start: &Position<W>) -> Inputs {
        let (kings, tallies) = (Kings::new(tables, start), tables.tallies());
        let roles = tables.forms().map(|form| (tables.side_of(form), kings.include(tables, form)));
        let roles: Vec<_> = [(Side::White, false)].into_iter().chain(roles).collect();
        let layout = Layout {
            inputs: tables.form_count(),
            squares: W::SQUARES,
            tallies: tallies.len(),
            radius: if is_sharp(tables, start) { RADIUS } else { 0 },
        };
        let (mut numbers, mut factors) = (HashMap::new(), vec![Vec::new(); layout.len()]);
        // Returns how many factors there are so far.
        let mut give = |feature: usize, own: Vec<Factor>| {
            for factor in own {
                let next = numbers.len() as u32;
                factors[feature].push(*numbers.entry(factor).or_insert(next));
            }
            numbers.len()
        };
        for form in tables.forms() {
            for square in geometry::squares(tables) {
                give(
                    layout.on_square(form.index(), square.index()),
                    factors_of(tables, form, square),
                );
            }
        }
        let board_factors = give(0, Vec::new());
        for (place, tally) in tallies.iter().enumerate() {
            for level in 0..LEVELS {
                let kind = tally.form.map(|form| Factor::Kind(tally.side, tables.kind_of(form)));
                let own = [Factor::Tally(place), Factor::TallyAt(place, level)];
                give(layout.counted(place, level), own.into_iter().chain(kind).collect());
            }
        }
        for king in Side::BOTH.into_iter().filter(|&side| roles.contains(&(side, true))) {
            for form in tables.forms() {
                let (side, kind) = (tables.side_of(form), tables.kind_of(form));
                for place in 0..layout.zone_width().pow(2) {
                    let own = vec![
                        Factor::SideNear(king, side, place),
                        Factor::KindNear(king, side, kind),
                        Factor::KindNearAt(king, side, kind, place),
                    ];
                    give(layout.near(king, form.index()) + place, own);
                }
            }
        }
        let factor_count = give(0, Vec::new());
        Inputs {
            layout,
            inputs: tables.forms().map(|form| Input::of(tables, form)).collect(),
            tally_labels: tallies.iter().map(|tally| tally_label(tables, tally)).collect(),
            tallies,
            roles,
            zones: Zones::new(tables, layout),
            symmetries: symmetries(tables, start, layout),
            factors,
            factor_count,
            board_factors,
        }
    }

    pub fn has_like_sides(&self) -> bool {
        self.symmetries.iter().any(|symmetry| symmetry.swaps_sides)
    }

    /// The features that a sample stores. Those of the kings' zones follow from them.
    pub fn stored<W: Word>(&self, position: &Position<W>) -> Vec<u16> {
        let layout = self.layout;
        let pieces = position.occupied().squares();
        let pieces = pieces.map(|at| layout.on_square(position.form_at(at).index(), at.index()));
        let counted = self.tallies.iter().enumerate().flat_map(|(place, tally)| {
            let counts = 0..usize::from(tally.of(position).min(MOST_COUNTED));
            counts.map(move |count| layout.counted(place, count))
        });
        pieces.chain(counted).map(|feature| feature as u16).collect()
    }

    /// The form and the square of a feature that is a piece on the board.
    #[inline(always)]
    pub fn piece(&self, feature: u16) -> Option<(usize, usize)> {
        let (feature, squares) = (usize::from(feature), self.layout.squares);
        let form = feature >> squares.trailing_zeros();
        (form < self.layout.inputs).then_some((form, feature & (squares - 1)))
    }

    /// Whether a position can have a feature: the empty square's and those off the board are unused.
    pub fn can_have(&self, feature: u16) -> bool {
        self.factors.get(usize::from(feature)).is_some_and(|factors| !factors.is_empty())
    }

    /// Makes `all` the stored features, and those that follow from them.
    #[inline(always)]
    pub fn complete(&self, stored: &[u16], all: &mut Vec<u16>) {
        all.clear();
        all.extend_from_slice(stored);
        if self.layout.radius == 0 {
            return;
        }
        let pieces = || stored.iter().map_while(|&feature| self.piece(feature));
        for (king, at) in pieces().filter(|&(form, _)| self.roles[form].1) {
            let (side, zone) = (self.roles[king].0, self.zones.around(at));
            for (form, square) in pieces().filter(|&(_, square)| zone >> square & 1 != 0) {
                all.push((self.layout.near(side, form) + self.zones.place(at, square)) as u16);
            }
        }
    }

    /// Differs whenever stored positions or weights would be read wrongly.
    pub fn digest(&self) -> u32 {
        let labels: Vec<&str> = self.inputs.iter().map(|input| input.label.as_str()).collect();
        let sizes = (self.layout.squares, self.symmetries.len(), self.board_factors);
        crc32fast::hash(format!("{labels:?} {sizes:?}").as_bytes())
    }
}

fn factors_of<W: Word>(tables: &Tables<W>, form: Form, square: Square) -> Vec<Factor> {
    let (side, kind) = (tables.side_of(form), tables.kind_of(form));
    let mut factors = vec![
        Factor::KindOnSquare(side, kind, square),
        Factor::KindOnRank(side, kind, rank::<W>(square)),
        Factor::Kind(side, kind),
        Factor::ClassOnSquare(side, tables.is_pawn_like(form), square),
    ];
    let states =
        || tables.forms().filter(|&f| tables.side_of(f) == side && tables.kind_of(f) == kind);
    if states().count() > 1 {
        factors.push(Factor::Form(form));
    }
    // A power changes how a piece moves altogether, and with it which squares are good.
    if states().any(|state| !tables.reactions_of(state).is_empty()) {
        factors.push(Factor::FormOnSquare(form, square));
    }
    factors
}

fn symmetries<W: Word>(tables: &Tables<W>, start: &Position<W>, layout: Layout) -> Vec<Symmetry> {
    let holds = |mirror, flip| View::new(tables, mirror, flip).keeps_rules(start);
    let (mirrors, flips) = (holds(true, false), holds(false, true));
    [(false, false), (true, false), (false, true), (true, true)]
        .into_iter()
        .filter(|&(mirror, flip)| (mirrors || !mirror) && (flips || !flip))
        .map(|(mirror, flip)| View::new(tables, mirror, flip).symmetry(layout))
        .collect()
}

/// The board with its files in reverse, or seen by the other side, or both.
struct View<'a, W: Word> {
    tables: &'a Tables<W>,
    squares: Vec<Square>,
    mirror: bool,
    flip: bool,
}

impl<'a, W: Word> View<'a, W> {
    fn new(tables: &'a Tables<W>, mirror: bool, flip: bool) -> Self {
        View { tables, squares: geometry::squares(tables).collect(), mirror, flip }
    }

    fn square(&self, square: Square) -> Square {
        let (files, ranks) = (i32::from(self.tables.files()), i32::from(self.tables.ranks()));
        let file = if self.mirror { files - 1 - file::<W>(square) } else { file::<W>(square) };
        let rank = if self.flip { ranks - 1 - rank::<W>(square) } else { rank::<W>(square) };
        self.squares[(rank * files + file) as usize]
    }

    fn set(&self, squares: W) -> W {
        squares.squares().fold(W::ZERO, |set, square| set | W::bit(self.square(square)))
    }

    fn form(&self, form: Form) -> Option<Form> {
        if self.flip { self.tables.opposite(form) } else { Some(form) }
    }

    /// Castling is left out of account, as the net does not see the right to it.
    fn keeps_rules(&self, start: &Position<W>) -> bool {
        let tables = self.tables;
        let ends_alike = Side::BOTH.into_iter().all(|side| {
            let other = if self.flip { !side } else { side };
            self.set(tables.goal(side)) == tables.goal(other)
                && tables.has_check(side) == tables.has_check(other)
                && tables.loses_when_all_captured(side) == tables.loses_when_all_captured(other)
        });
        let count =
            |form| start.occupied().squares().filter(|&at| start.form_at(at) == form).count();
        let alike = |form, image| count(form) == count(image) && self.moves_alike(form, image);
        ends_alike
            && tables.forms().all(|form| self.form(form).is_some_and(|image| alike(form, image)))
    }

    fn moves_alike(&self, form: Form, image: Form) -> bool {
        let tables = self.tables;
        let alike = |reach: fn(&Tables<W>, Form, Square, W) -> W| {
            self.squares.iter().all(|&square| {
                self.set(reach(tables, form, square, W::ZERO))
                    == reach(tables, image, self.square(square), W::ZERO)
            })
        };
        alike(Tables::quiet_reach)
            && alike(Tables::capture_reach)
            && self.set(tables.promotion_zone(form)) == tables.promotion_zone(image)
            && tables.promotions(form).len() == tables.promotions(image).len()
    }

    fn symmetry(&self, layout: Layout) -> Symmetry {
        let mut image = vec![0; layout.len()];
        let side = |side: Side| if self.flip { !side } else { side };
        let width = layout.zone_width();
        let turned = |is_turned: bool, step: usize| if is_turned { width - 1 - step } else { step };
        for form in self.tables.forms() {
            let (own, other) = (form.index(), self.form(form).unwrap_or(form).index());
            for &square in &self.squares {
                image[layout.on_square(own, square.index())] =
                    layout.on_square(other, self.square(square).index());
            }
            for king in Side::BOTH {
                for place in 0..width * width {
                    image[layout.near(king, own) + place] = layout.near(side(king), other)
                        + turned(self.flip, place / width) * width
                        + turned(self.mirror, place % width);
                }
            }
        }
        let tallies = self.tables.tallies();
        for (place, tally) in tallies.iter().enumerate() {
            let form = tally.form.and_then(|form| self.form(form));
            let is_image = |other: &Tally| (other.side, other.form) == (side(tally.side), form);
            let other = tallies.iter().position(is_image).unwrap_or(place);
            for level in 0..LEVELS {
                image[layout.counted(place, level)] = layout.counted(other, level);
            }
        }
        Symmetry { image: image.into_iter().map(|it| it as u16).collect(), swaps_sides: self.flip }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::start_of;

    #[test]
    fn only_games_with_like_armies_share_weights_between_the_sides() {
        let count = |variant| Inputs::new(start_of(variant).rules()).symmetries.len();
        assert_eq!(["chess", "orda-mirror", "illogichess"].map(count), [4; 3]);
        assert_eq!(["horde", "t3rminator-horde", "horde-riot", "orda"].map(count), [2; 4]);
    }
}
