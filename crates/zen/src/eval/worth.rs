//! What each piece is worth, from how many squares it reaches on a partly filled board.

use khagan_rules::engine::{Form, Square, Tables, Word};

use super::geometry;
use super::terms::Terms;

/// The share of squares that hold a piece in a middle game.
const CROWDING: f32 = 0.3;
/// Every choice of squares is tried in its mirror images too, so that like pieces come out alike.
const BOARDS: usize = 12;

/// The squares that a form reaches, on average.
#[derive(Clone, Copy, Default)]
struct Reach {
    moves: f32,
    captures: f32,
}

pub(super) struct Reaches {
    squares: usize,
    /// By form and square. Capturing counts double.
    by_square: Vec<f32>,
    means: Vec<Reach>,
}

impl Reaches {
    pub fn measure<W: Word>(tables: &Tables<W>) -> Reaches {
        let boards = crowded_boards(tables);
        let mut by_square = vec![0.0; tables.form_count() * W::SQUARES];
        let mut means = vec![Reach::default(); tables.form_count()];
        let area = geometry::squares(tables).count() as f32;
        for form in tables.forms() {
            let mean = &mut means[form.index()];
            for square in geometry::squares(tables) {
                let count = |reach: &dyn Fn(W) -> W| {
                    let total: u32 = boards.iter().map(|&board| reach(board).count()).sum();
                    total as f32 / boards.len() as f32
                };
                let moves =
                    count(&|board| tables.quiet_reach(form, square, board)) / (1.0 - CROWDING);
                let captures = count(&|board| tables.capture_reach(form, square, board));
                by_square[form.index() * W::SQUARES + square.index()] =
                    (moves + 2.0 * captures) / 3.0;
                mean.moves += moves / area;
                mean.captures += captures / area;
            }
        }
        Reaches { squares: W::SQUARES, by_square, means }
    }

    pub fn from(&self, form: Form, square: Square) -> f32 {
        self.by_square[form.index() * self.squares + square.index()]
    }

    pub fn mean(&self, form: Form) -> f32 {
        let Reach { moves, captures, .. } = self.means[form.index()];
        (moves + 2.0 * captures) / 3.0
    }

    fn worth<W: Word>(&self, tables: &Tables<W>, terms: &Terms, form: Form) -> f32 {
        let reach = self.means[form.index()];
        let strength = terms.moving * reach.moves + terms.capturing * reach.captures;
        let square = if tables.keeps_captures() { terms.square_with_drops } else { terms.square };
        let base = terms.base + if tables.is_pawn_like(form) { terms.pawn } else { 0.0 };
        base + (terms.linear + square * strength) * strength
    }
}

fn crowded_boards<W: Word>(tables: &Tables<W>) -> Vec<W> {
    let squares: Vec<Square> = geometry::squares(tables).collect();
    let (files, ranks) = (usize::from(tables.files()), usize::from(tables.ranks()));
    let mut rng = fastrand::Rng::with_seed(1);
    let mut boards = Vec::new();
    for _ in 0..BOARDS {
        let filled = sample(&mut rng, squares.len(), (squares.len() as f32 * CROWDING) as usize);
        for (mirror, flip) in [(false, false), (true, false), (false, true), (true, true)] {
            boards.push(filled.iter().fold(W::ZERO, |board, index| {
                let file = if mirror { files - 1 - index % files } else { index % files };
                let rank = if flip { ranks - 1 - index / files } else { index / files };
                board | W::bit(squares[rank * files + file])
            }));
        }
    }
    boards
}

/// `count` numbers below `end`. `Rng::choose_multiple` would draw others where `usize` has 32 bits,
/// and Zen would then give pieces other values as WebAssembly.
fn sample(rng: &mut fastrand::Rng, end: usize, count: usize) -> Vec<usize> {
    let mut chosen: Vec<usize> = (0..count).collect();
    for next in count..end {
        if let Some(slot) = chosen.get_mut(rng.u64(0..next as u64 + 1) as usize) {
            *slot = next;
        }
    }
    chosen
}

/// In centipawns, by form. A royal piece is never traded, so it has no price.
pub(super) fn of_forms<W: Word>(
    tables: &Tables<W>,
    reaches: &Reaches,
    terms: &Terms,
) -> [i16; 256] {
    let (mut worths, plain) = ([0; 256], |form| reaches.worth(tables, terms, form));
    for form in tables.forms().filter(|&form| !tables.is_royal(form)) {
        let prospect = tables.promotions(form).iter().copied().map(plain).fold(0.0, f32::max);
        let worth = with_state(tables, plain, form) + prospect.min(1000.0) * terms.prospect;
        worths[form.index()] = worth.round().clamp(20.0, 3000.0) as i16;
    }
    worths
}

/// A power lasts only until it is changed, and an extra move is made only once.
fn with_state<W: Word>(tables: &Tables<W>, worth: impl Fn(Form) -> f32 + Copy, form: Form) -> f32 {
    let own = worth(form);
    let powers = tables.reactions_of(form);
    if !powers.is_empty() {
        let mean = powers.iter().copied().map(worth).sum::<f32>() / powers.len() as f32;
        return 0.15 * own + 0.75 * mean;
    }
    let alike = |other: &Form| {
        tables.kind_of(*other) == tables.kind_of(form)
            && tables.side_of(*other) == tables.side_of(form)
    };
    if tables.forms().filter(alike).any(|other| !tables.reactions_of(other).is_empty()) {
        return own;
    }
    let plain = tables.forms().filter(alike).map(worth).fold(own, f32::min);
    plain + (own - plain) / 5.0
}

#[cfg(test)]
mod tests {
    use crate::eval::Knowledge;
    use crate::testing::start_of;

    fn worth(variant: &str, label: &str) -> i32 {
        let game = start_of(variant);
        let form = with_board!(game, |tables, _positions| {
            tables.forms().find(|&form| tables.label(form) == label).unwrap()
        });
        Knowledge::new(&game, None).worth(form)
    }

    #[test]
    fn chess_pieces_come_out_near_their_usual_values() {
        for (label, usual) in [("P", 100), ("N", 310), ("B", 320), ("R", 500), ("Q", 950)] {
            let found = worth("chess", label);
            assert!((found - usual).abs() * 100 <= usual * 15, "{label} is worth {found}");
            assert_eq!(found, worth("chess", &label.to_lowercase()));
        }
    }

    #[test]
    fn pieces_that_move_alike_are_ranked_by_how_they_capture() {
        let [yurt, lancer, falcon] = ["Y", "L", "F"].map(|label| worth("orda-mirror", label));
        assert!(yurt > lancer && lancer > falcon, "{yurt} {lancer} {falcon}");
    }
}
