//! The relations that a net sees, and the order of their rows. Each is the same in a mirror.
//! Stored nets and training folders depend on all of this.

/// A relation is a few numbers, each on a scale of so many steps, and has a row for each mix of them.
#[derive(Clone, Copy)]
pub(crate) struct Family {
    pub first: usize,
    pub scales: &'static [usize],
}

impl Family {
    const fn opening(scales: &'static [usize]) -> Family {
        Family { first: 0, scales }
    }

    const fn then(self, scales: &'static [usize]) -> Family {
        Family { first: self.end(), scales }
    }

    pub const fn end(self) -> usize {
        let (mut rows, mut index) = (1, 0);
        while index < self.scales.len() {
            rows *= self.scales[index];
            index += 1;
        }
        self.first + rows
    }

    /// A number beyond its scale counts as the last step.
    #[inline(always)]
    pub fn row<const N: usize>(self, numbers: [usize; N]) -> usize {
        debug_assert_eq!(N, self.scales.len());
        let (mut row, mut index) = (0, 0);
        while index < N {
            let (number, scale) = (numbers[index], self.scales[index]);
            row = row * scale + if number < scale { number } else { scale - 1 };
            index += 1;
        }
        self.first + row
    }

    /// The numbers that give a row.
    pub fn numbers(self, row: usize) -> Vec<usize> {
        let mut rest = row - self.first;
        let step = |scale: &usize| {
            let number = rest % scale;
            rest /= scale;
            number
        };
        let mut numbers: Vec<usize> = self.scales.iter().rev().map(step).collect();
        numbers.reverse();
        numbers
    }
}

// Of any piece that is attacked.

/// The tier of its cheapest attacker, whether it is defended, whether it is attacked twice, and
/// whether it stands alone between a piece and the king that this aims at.
pub(super) const THREAT: Family = Family::opening(&[4, 2, 2, 2]);

// Of an officer, which is any piece but a pawn.

/// Its safe moves, the enemies that it threatens, and whether it is defended.
pub(super) const MOBILITY: Family = THREAT.then(&[11, 3, 2]);
/// Whether it aims at the enemy king not at all, through several pieces or through one; whether it
/// has no check, an unsafe or a safe one; the squares at and beside that king which it attacks; and how
/// far away it is.
pub(super) const SIEGE: Family = MOBILITY.then(&[3, 3, 3, 3]);

// Of a side.

/// The squares at and beside its king that are attacked and have no other defender, and those attacked twice.
pub(super) const RING: Family = Family::opening(&[6, 4]);
/// The lines that are open to its king, and the attacked squares within two steps of it.
pub(super) const EXPOSURE: Family = RING.then(&[8, 8]);
/// On the king's three files: its pawns a rank ahead, those two ahead, and the enemy's within three.
pub(super) const SHELTER: Family = EXPOSURE.then(&[4, 3, 4]);
/// How many of those files have none of its pawns, whether either side has a pawn within two steps
/// of the king, and its officers there.
pub(super) const COMPANY: Family = SHELTER.then(&[4, 2, 2, 4]);
/// Its pawns that are isolated, doubled, and backward on an open file.
pub(super) const WEAK_PAWNS: Family = COMPANY.then(&[4, 4, 3]);
/// Its pawns that a pawn defends, and those that stand abreast.
pub(super) const STRONG_PAWNS: Family = WEAK_PAWNS.then(&[10, 7]);
/// Its pawns' safe steps, and the officers that those would threaten.
pub(super) const PAWN_STEPS: Family = STRONG_PAWNS.then(&[9, 3]);
/// The squares that only it attacks, and the attacked ones that it can move to.
pub(super) const SPACE: Family = PAWN_STEPS.then(&[10, 8]);
/// Whether its colour-bound pieces are on no colour, one or both; whether the enemy's are on
/// none, the same, the other or both; and its pawns on their colour.
pub(super) const COLOURS: Family = SPACE.then(&[3, 4, 4]);
/// A passed pawn's ranks to go, what is on the square ahead, and whether it has support.
pub(super) const PASSER: Family = COLOURS.then(&[6, 5, 2]);
/// Its ranks to go, and each king's distance from the square ahead.
pub(super) const RACE: Family = PASSER.then(&[6, 5, 5]);

pub(crate) const OF_A_PAWN: &[Family] = &[THREAT];
pub(crate) const OF_AN_OFFICER: &[Family] = &[THREAT, MOBILITY, SIEGE];
pub(crate) const OF_A_SIDE: &[Family] = &[
    RING,
    EXPOSURE,
    SHELTER,
    COMPANY,
    WEAK_PAWNS,
    STRONG_PAWNS,
    PAWN_STEPS,
    SPACE,
    COLOURS,
    PASSER,
    RACE,
];
pub(crate) const SIDE_ROWS: usize = RACE.end();
pub(crate) const KIND_ROWS: usize = SIEGE.end();
