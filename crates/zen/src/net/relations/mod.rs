//! How the pieces stand to each other: what each attacks, where it can go safely, and how the pawns
//! and the kings are placed. A net learns these from far fewer games than it needs to work them out
//! from squares. One move changes many of them, so they are found afresh for each position.

mod army;
pub(crate) mod families;
mod kings;
mod pawns;
mod pieces;
mod terrain;
#[cfg(test)]
mod tests;

use khagan_rules::Side;
use khagan_rules::engine::{Cpu, Form, Position, Square, Tables, Word};

use crate::eval::{Kings, geometry};
pub(crate) use army::Controls;
use army::{Army, Sides};
use families::{KIND_ROWS, SIDE_ROWS};
use terrain::Terrain;

/// What a net keeps of a form to tell its relations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Grade {
    /// The forms of one kind share their rows.
    pub kind: u8,
    /// A piece is worth clearly more than those of a lower tier.
    pub tier: u8,
}

pub(crate) fn kinds_among(grades: &[Grade]) -> usize {
    grades.iter().map(|grade| usize::from(grade.kind) + 1).max().unwrap_or(0)
}

/// A side's rows are its own, and then each kind's. White's come first.
pub(crate) fn rows_of_a_side(kinds: usize) -> usize {
    SIDE_ROWS + kinds * KIND_ROWS
}

#[derive(Clone, Copy, Default)]
struct Traits {
    first_row: u32,
    tier: u8,
    is_colour_bound: bool,
}

/// Finds the relations of one game's positions.
pub(crate) struct Relations {
    /// By form.
    traits: [Traits; 256],
    /// By side.
    first_rows: [usize; 2],
    must_capture: [bool; 2],
    terrain: Terrain,
    kings: Kings,
}

impl Relations {
    pub fn new<W: Word>(
        tables: &Tables<W>,
        kings: Kings,
        kinds: usize,
        grade: impl Fn(Form) -> Grade,
    ) -> Relations {
        let (terrain, first_rows) = (Terrain::new(tables), [0, rows_of_a_side(kinds)]);
        let (mut traits, dark) = ([Traits::default(); 256], W::narrow(terrain.dark));
        for form in tables.forms() {
            let keeps_colour = |from: Square| {
                let other_colour = dark ^ W::all_if(dark.has(from));
                !(tables.quiet_reach(form, from, W::ZERO) & other_colour).any()
            };
            let Grade { kind, tier } = grade(form);
            traits[form.index()] = Traits {
                first_row: (first_rows[tables.side_of(form)] + rows_of_a_side(kind.into())) as u32,
                tier,
                is_colour_bound: geometry::squares(tables).all(keeps_colour),
            };
        }
        let must_capture = Side::BOTH.map(|side| tables.captures_are_a_duty(side));
        Relations { traits, first_rows, must_capture, terrain, kings }
    }

    /// Gives some forms other tiers.
    pub fn regrade(&mut self, grades: impl Iterator<Item = (Form, Grade)>) {
        grades.for_each(|(form, grade)| self.traits[form.index()].tier = grade.tier);
    }

    /// Hands each of a position's rows to `sink`. It is quick when inlined into [`Cpu::run`].
    #[inline(always)]
    pub fn rows<W: Word>(
        &self,
        tables: &Tables<W>,
        cpu: Cpu,
        position: &Position<W>,
        controls: &mut Controls,
        sink: &mut impl Sink,
    ) {
        let scene = Scene { relations: self, tables, cpu, position };
        let kings = self.kings.squares(tables, position);
        let white = &Army::new(scene, Side::White, kings, controls);
        let black = &Army::new(scene, Side::Black, kings, controls);
        let pinned = scene.side(Sides { own: white, enemy: black }, controls, sink)
            | scene.side(Sides { own: black, enemy: white }, controls, sink);
        scene.threats([white, black], pinned, sink);
    }
}

/// Takes rows as they are found.
pub(crate) trait Sink {
    fn add(&mut self, row: usize);
}

impl Sink for Vec<u16> {
    #[inline(always)]
    fn add(&mut self, row: usize) {
        self.push(row as u16);
    }
}

/// A position that is being looked at.
#[derive(Clone, Copy)]
struct Scene<'a, W: Word> {
    relations: &'a Relations,
    tables: &'a Tables<W>,
    cpu: Cpu,
    position: &'a Position<W>,
}

impl<W: Word> Scene<'_, W> {
    #[inline(always)]
    fn traits(self, at: Square) -> Traits {
        self.relations.traits[self.position.form_at(at).index()]
    }

    /// A side's pieces, and the king that they aim at. Returns what they pin to it.
    #[inline(always)]
    fn side(self, sides: Sides<W>, controls: &Controls, sink: &mut impl Sink) -> W {
        let Sides { own, enemy } = sides;
        let mut lines_to_king = W::ZERO;
        if enemy.king.any() {
            lines_to_king = self.position.open_lines(self.tables, self.cpu, enemy.king.first());
            self.king(Sides { own: enemy, enemy: own }, lines_to_king, sink);
        }
        self.pawns(sides, sink);
        self.passers(sides, sink);
        self.ground(sides, sink);
        self.officers(sides, lines_to_king, controls, sink)
    }
}

#[inline(always)]
fn count<W: Word>(set: W) -> usize {
    set.count() as usize
}

/// A count that loses detail as it grows, up to ten.
#[inline(always)]
fn roughly<W: Word>(set: W) -> usize {
    const STEPS: [u8; 18] = [0, 1, 2, 3, 4, 5, 6, 6, 7, 7, 8, 8, 8, 9, 9, 9, 9, 10];
    STEPS[count(set).min(STEPS.len() - 1)].into()
}

/// One if a set has a square, and else zero.
#[inline(always)]
fn has<W: Word>(set: W, at: Square) -> usize {
    (set >> (at.index() % W::SQUARES) as u32).widen() as usize & 1
}
