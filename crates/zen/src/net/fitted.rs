//! A net, matched to the forms of one set of rules and run on its positions.

use std::sync::Arc;

use fearless_simd::Level;
use khagan_rules::Side;
use khagan_rules::engine::{Cpu, Form, Position, Tables, Tally, Word};

use super::kernel::{self, ACTIVE, Lanes, OUTPUT_UNIT, Related, Step, WIDTH, direct_lane};
use super::relations::{Controls, Relations, Sink};
use super::{Input, MOST_COUNTED, Net, NetError, Weights, Zones, tally_label};
use crate::analysis::ODDS_SCALE;
use crate::eval::Kings;

/// The kernel's sum for one centipawn.
const PER_CENTIPAWN: i32 = ACTIVE as i32 * ACTIVE as i32 * OUTPUT_UNIT as i32 / ODDS_SCALE as i32;
/// The rows that are gathered before they are added up. Hardly any move changes more.
const FEW_ROWS: usize = 32;

/// The sums of a position's rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Accumulator {
    hidden: Lanes,
    direct: i32,
}

impl Accumulator {
    pub const ZERO: Accumulator = Accumulator { hidden: Lanes([0; WIDTH]), direct: 0 };
}

pub(crate) struct FittedNet {
    weights: Arc<Weights>,
    /// By form.
    inputs: [u8; 256],
    /// Where each form's rows begin: for its squares, and near each side's king.
    first_rows: [[u16; 3]; 256],
    /// Each with its place in the net. Empty if the net sees none.
    tallies: Vec<(Tally, usize)>,
    kings: Kings,
    zones: Zones,
    relations: Option<Relations>,
    level: Level,
    cpu: Cpu,
}

/// Rows on their way to the kernel.
struct Gathered {
    rows: [u16; FEW_ROWS],
    /// May exceed the room for them.
    count: usize,
}

impl Gathered {
    const NONE: Gathered = Gathered { rows: [0; FEW_ROWS], count: 0 };

    #[inline(always)]
    fn push(&mut self, row: u16) {
        self.rows[self.count % FEW_ROWS] = row;
        self.count += 1;
    }
}

/// Adds up the rows of relations.
struct Total<'a> {
    rows: &'a [Related],
    sums: Related,
}

impl Sink for Total<'_> {
    #[inline(always)]
    fn add(&mut self, row: usize) {
        self.sums.add(&self.rows[row]);
    }
}

impl FittedNet {
    /// Unless the rules are the `exact` ones that the net was learned for, the moves are compared.
    pub(super) fn new<W: Word>(
        net: &Net,
        tables: &Tables<W>,
        start: &Position<W>,
        exact: bool,
    ) -> Result<Self, NetError> {
        let (mut inputs, mut first_rows, layout) = ([0; 256], [[0; 3]; 256], net.0.layout);
        for form in tables.forms() {
            let wanted = Input::of(tables, form);
            let serves = |input: &Input| *input == wanted || exact && input.label == wanted.label;
            let found =
                net.0.inputs.iter().position(serves).filter(|_| layout.squares == W::SQUARES);
            let input = found.ok_or(NetError::OtherPieces(wanted.label))?;
            let [white, black] = Side::BOTH.map(|king| layout.near(king, input));
            inputs[form.index()] = input as u8;
            first_rows[form.index()] = [white, black, layout.on_square(input, 0)].map(|n| n as u16);
        }
        let place = |tally| {
            let label = tally_label(tables, &tally);
            Some((tally, net.0.tallies.iter().position(|known| *known == label)?))
        };
        let kings = Kings::new(tables, start);
        let grade = |form: Form| net.0.grades[usize::from(inputs[form.index()])];
        let relations = (!net.0.grades.is_empty())
            .then(|| Relations::new(tables, kings.clone(), net.0.kinds(), grade));
        Ok(FittedNet {
            weights: Arc::clone(&net.0),
            inputs,
            first_rows,
            tallies: tables
                .tallies()
                .into_iter()
                .map(place)
                .collect::<Option<_>>()
                .unwrap_or_default(),
            kings,
            relations,
            cpu: Cpu::best(),
            zones: Zones::new(tables, layout),
            level: Level::new(),
        })
    }

    pub fn sees_tallies(&self) -> bool {
        !self.tallies.is_empty()
    }

    /// What the loss of a piece costs on average, if the net knows.
    pub fn worth(&self, form: Form) -> Option<i16> {
        Some(self.weights.worths[usize::from(self.inputs[form.index()])]).filter(|&it| it != 0)
    }

    /// The rows of a position that depend on what stands on `changed`.
    #[inline(always)]
    fn board_rows<W: Word>(
        &self,
        tables: &Tables<W>,
        position: &Position<W>,
        changed: W,
        mut add: impl FnMut(u16),
    ) {
        let first_rows = |at| &self.first_rows[position.form_at(at).index()];
        for at in (changed & position.occupied()).squares() {
            add(first_rows(at)[2] + at.index() as u16);
        }
        if self.weights.layout.radius == 0 {
            return;
        }
        for king in self.kings.squares(tables, position).squares() {
            let side = usize::from(position.side(Side::Black).has(king));
            let zone = W::narrow(self.zones.around(king.index())) & position.occupied();
            for at in (zone & (changed | W::all_if(changed.has(king)))).squares() {
                add(first_rows(at)[side] + self.zones.place(king.index(), at.index()) as u16);
            }
        }
    }

    /// The rows that a tally gains as it rises from `low` to `high`.
    #[inline(always)]
    fn tally_rows(&self, place: usize, low: u8, high: u8, mut add: impl FnMut(u16)) {
        for count in low..high.min(MOST_COUNTED) {
            add(self.weights.layout.counted(place, count.into()) as u16);
        }
    }

    #[inline(always)]
    pub fn sees_relations(&self) -> bool {
        self.relations.is_some()
    }

    /// What a position's relations add to its value for the side to move.
    #[inline(always)]
    pub fn relate<W: Word>(
        &self,
        tables: &Tables<W>,
        position: &Position<W>,
        accumulator: &Accumulator,
        controls: &mut Controls,
    ) -> i32 {
        let Some(relations) = &self.relations else { return 0 };
        let (rows, turn) = (&self.weights.relation_rows[..], position.turn());
        let related = self.cpu.run(
            #[inline(always)]
            || {
                let mut total = Total { rows, sums: Related::ZERO };
                relations.rows(tables, self.cpu, position, controls, &mut total);
                total.sums
            },
        );
        let hidden =
            kernel::shift(self.level, &accumulator.hidden, &related, &self.weights.output[turn]);
        let direct = i32::from(related.0[direct_lane(turn)]);
        hidden / PER_CENTIPAWN + direct * ODDS_SCALE as i32 / i32::from(ACTIVE)
    }

    /// The value for the side to move without relations, from nothing.
    #[cold]
    pub fn refresh<W: Word>(
        &self,
        tables: &Tables<W>,
        position: &Position<W>,
        after: &mut Accumulator,
    ) -> i32 {
        let mut added = Vec::with_capacity(2 * FEW_ROWS);
        self.board_rows(tables, position, W::ALL, |row| added.push(row));
        for (tally, place) in &self.tallies {
            self.tally_rows(*place, 0, tally.of(position), |row| added.push(row));
        }
        let empty = Accumulator { hidden: self.weights.bias.clone(), direct: 0 };
        self.step(&empty, &[], &added, position.turn(), after)
    }

    /// The same, from what differs from the parent.
    #[inline(always)]
    pub fn advance<W: Word>(
        &self,
        tables: &Tables<W>,
        parent: &Position<W>,
        child: &Position<W>,
        before: &Accumulator,
        after: &mut Accumulator,
    ) -> i32 {
        let changed = child.changed_squares(parent);
        let (mut removed, mut added) = (Gathered::NONE, Gathered::NONE);
        self.board_rows(tables, parent, changed, |row| removed.push(row));
        self.board_rows(tables, child, changed, |row| added.push(row));
        if self.sees_tallies() && !child.has_same_state(parent) {
            for (tally, place) in &self.tallies {
                let (was, is) = (tally.of(parent), tally.of(child));
                if was != is {
                    self.tally_rows(*place, is, was, |row| removed.push(row));
                    self.tally_rows(*place, was, is, |row| added.push(row));
                }
            }
        }
        match (removed.rows.get(..removed.count), added.rows.get(..added.count)) {
            (Some(removed), Some(added)) => self.step(before, removed, added, child.turn(), after),
            _ => self.refresh(tables, child, after),
        }
    }

    #[inline(always)]
    fn step(
        &self,
        before: &Accumulator,
        removed: &[u16],
        added: &[u16],
        turn: Side,
        after: &mut Accumulator,
    ) -> i32 {
        let weights = &*self.weights;
        let direct = |rows: &[u16]| -> i32 {
            rows.iter().map(|&row| i32::from(weights.direct[usize::from(row)])).sum()
        };
        after.direct = before.direct + direct(added) - direct(removed);
        let (rows, output) = (&weights.rows[..], &weights.output[turn]);
        let step = Step { before: &before.hidden, rows, removed, added, output };
        let hidden = kernel::run(self.level, &step, &mut after.hidden) / PER_CENTIPAWN;
        let direct = if turn == Side::White { after.direct } else { -after.direct };
        hidden + direct + i32::from(weights.output_bias[turn])
    }
}
