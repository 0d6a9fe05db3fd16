//! A number for each move that a game can have.

use super::rules::Rules;
use super::{Game, on_board};
use crate::board::grid::{Grid, Square};
use crate::board::word::Word;
use crate::engine::moves::Move;
use crate::engine::position::{Position, present};
use crate::engine::spec::Does;
use crate::notation::uci::{self, Uci};
use crate::telling::Ruleset;

/// Numbers the moves of some rules from zero, by their UCI text and so alike in every position.
/// It serves as a policy's outputs, or to index a table by move.
///
/// With `S` squares counted a1, b1 and so on, a plain move is `from * S + to`. Then come `S` drops
/// for each piece, and then the moves whose text ends in a letter or a sign. Where moves place
/// walls, that number is multiplied by `S + 1`, and a wall adds one more than its square. Many
/// numbers are never legal.
///
/// ```
/// use khagan_rules::{Catalogue, Numbering, Options};
///
/// let numbering = Numbering::new(&Catalogue::built_in().get("chess")?.rules(&Options::new())?);
/// assert_eq!(numbering.count(), 64 * 64 + 176);
/// assert_eq!(numbering.number("e2e4"), Some(12 * 64 + 28));
/// assert_eq!(numbering.uci(4096).unwrap(), "a2a1b");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Numbering {
    grid: Grid,
    squares: Vec<Square>,
    /// Each square's place among them.
    places: [u8; 128],
    /// How each piece that can be dropped is written. Sorted.
    faces: Vec<(char, bool)>,
    /// By form: the number of its drop on the first square.
    first_drops: Vec<Option<u32>>,
    /// Sorted.
    suffixed: Vec<(Square, Square, char)>,
    /// No wall, and then one on each square if moves place them.
    wall_choices: u32,
}

impl Numbering {
    /// It is the same whenever the rules are.
    pub fn new(rules: &Rules) -> Numbering {
        on_board!(Game::new(rules), |tables, _positions| Numbering::of(tables))
    }

    fn of<W: Word>(tables: &Ruleset<W>) -> Numbering {
        let (grid, mut places) = (tables.spec.grid, [0; 128]);
        let squares: Vec<Square> = grid.squares().collect();
        (0..).zip(&squares).for_each(|(place, square)| places[square.index()] = place);
        let entering = || tables.spec.reserve.entering();
        let faces = sorted(entering().filter_map(|form| uci::face(tables.letter(form))).collect());
        let mut first_drops = vec![None; tables.form_count()];
        for form in entering() {
            let face = faces.iter().position(|&it| Some(it) == uci::face(tables.letter(form)));
            first_drops[form.index()] =
                face.map(|at| ((squares.len() + at) * squares.len()) as u32);
        }
        let suffixed = sorted(squares.iter().flat_map(|&from| suffixed(tables, from)).collect());
        let wall_choices = if tables.does(Does::WALL) { squares.len() as u32 + 1 } else { 1 };
        Numbering { grid, squares, places, faces, first_drops, suffixed, wall_choices }
    }

    /// Every number is below this.
    pub fn count(&self) -> u32 {
        (self.first_suffixed() + self.suffixed.len() as u32) * self.wall_choices
    }

    /// The number of a move in UCI, or `None` if these rules can have no such move.
    pub fn number(&self, uci: &str) -> Option<u32> {
        self.number_of(Uci::parse(self.grid, uci)?)
    }

    /// The UCI text of a number that is below [`Numbering::count`].
    pub fn uci(&self, number: u32) -> Option<String> {
        let area = self.squares.len();
        let stem = (number / self.wall_choices) as usize;
        let wall = (number % self.wall_choices).checked_sub(1).map(|at| self.squares[at as usize]);
        let (row, to) = (stem / area, self.squares[stem % area]);
        let plain = Uci { from: to, to, promotion: None, dropped: None, wall };
        let uci = match stem.checked_sub(self.first_suffixed() as usize) {
            Some(place) => {
                let &(from, to, suffix) = self.suffixed.get(place)?;
                Uci { from, to, promotion: Some(suffix), ..plain }
            }
            None if row < area => Uci { from: self.squares[row], ..plain },
            None => Uci { dropped: Some(self.faces[row - area]), ..plain },
        };
        Some(uci.write(self.grid))
    }

    /// Adds each of [`Game::legal_moves`] to `list`, with its number. The game must have the rules
    /// that were numbered: a move that they cannot have gets [`Numbering::count`].
    pub fn list_legal(&self, game: &Game, list: &mut Vec<(Move, u32)>) {
        if game.outcome.is_none() {
            on_board!(game, |tables, positions| self.list(tables, present(positions), list));
        }
    }

    fn list<W: Word>(
        &self,
        tables: &Ruleset<W>,
        position: &Position<W>,
        list: &mut Vec<(Move, u32)>,
    ) {
        // These two are nearly all moves, and their squares say all.
        let number = |legal: Move| {
            let stem = if legal.without_wall().is_simple() && legal.promotion().is_none() {
                self.plain(legal.from(), legal.to())
            } else if let Some(form) = legal.dropped() {
                (*self.first_drops.get(form.index())?)? + self.place(legal.to())
            } else {
                return self.number_of(Uci::of(tables, position, legal));
            };
            self.with_wall(stem, legal.wall())
        };
        let numbered = |&legal: &Move| (legal, number(legal).unwrap_or_else(|| self.count()));
        list.extend(position.moves(tables).iter().map(numbered));
    }

    fn number_of(&self, uci: Uci) -> Option<u32> {
        let stem = match (uci.dropped, uci.promotion) {
            (Some(face), _) => {
                let row = self.area() + self.faces.binary_search(&face).ok()? as u32;
                row * self.area() + self.place(uci.to)
            }
            (None, Some(suffix)) => {
                let place = self.suffixed.binary_search(&(uci.from, uci.to, suffix)).ok()?;
                self.first_suffixed() + place as u32
            }
            (None, None) => self.plain(uci.from, uci.to),
        };
        self.with_wall(stem, uci.wall)
    }

    #[inline(always)]
    fn with_wall(&self, stem: u32, wall: Option<Square>) -> Option<u32> {
        let choice = wall.map_or(0, |at| self.place(at) + 1);
        (choice < self.wall_choices).then(|| stem * self.wall_choices + choice)
    }

    fn area(&self) -> u32 {
        self.squares.len() as u32
    }

    fn place(&self, square: Square) -> u32 {
        self.places[square.index()].into()
    }

    fn plain(&self, from: Square, to: Square) -> u32 {
        self.place(from) * self.area() + self.place(to)
    }

    fn first_suffixed(&self) -> u32 {
        (self.area() + self.faces.len() as u32) * self.area()
    }
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort();
    items.dedup();
    items
}

/// Each move from a square that ends in a letter or a sign in some position.
fn suffixed<W: Word>(tables: &Ruleset<W>, from: Square) -> Vec<(Square, Square, char)> {
    let mut moves = Vec::new();
    let mut add = |suffix: Option<char>, targets: W| {
        moves.extend(
            (targets & tables.board()).squares().filter_map(|to| Some((from, to, suffix?))),
        );
    };
    for form in tables.forms() {
        let traits = &tables.traits[form.index()];
        let zone = traits.promotion_zone | W::all_if(traits.leaving_zone.has(from));
        for &choice in [form, traits.changed].iter().flat_map(|&it| tables.promotions(it)) {
            add(uci::suffix(tables, Some(form), choice), tables.destinations(form, from) & zone);
        }
    }
    for (form, targets) in tables.voices.iter().flat_map(|it| it.lettered_moves(tables, from)) {
        add(uci::suffix(tables, None, form), targets);
    }
    moves
}
