//! The start of a file as a grid of letters, whether or not they are pieces.

use toml::{Table, Value};

use crate::Side;
use crate::file::{Fault, fault};
use crate::grid::{Grid, MAX_FILES, MAX_RANKS, MIN_SIDE, Square};
use crate::notation::{excerpt, placement};

pub(super) struct Start {
    pub grid: Grid,
    /// By rank from the first, then by file, as a FEN writes them.
    cells: Vec<Vec<Option<String>>>,
    /// All that follows the board.
    rest: String,
}

pub(super) fn side_of(cell: &str) -> Option<Side> {
    let letter = cell.chars().find(char::is_ascii_alphabetic)?;
    Some(if letter.is_ascii_uppercase() { Side::White } else { Side::Black })
}

pub(super) fn letter_of(cell: &str) -> String {
    cell.trim_end_matches('~').to_ascii_uppercase()
}

impl Start {
    pub fn read(file: &Table) -> Result<Start, Fault> {
        let fen = file.get("start").and_then(Value::as_str).map(str::trim);
        let fen =
            fen.ok_or_else(|| fault("start", "missing: expected the starting position as a FEN"))?;
        let (board, rest) = fen.split_at(fen.find([' ', '[']).unwrap_or(fen.len()));
        let grid = placement::measure(board).map_err(|problem| fault("start", problem))?;
        let rank = |text| {
            let cells = placement::cells(text).map_err(|problem| fault("start", problem))?;
            let mut cells: Vec<_> = cells.into_iter().map(|cell| cell.map(String::from)).collect();
            cells.resize(grid.files.into(), None);
            Ok(cells)
        };
        Ok(Start {
            grid,
            cells: board.rsplit('/').map(rank).collect::<Result<_, Fault>>()?,
            rest: rest.into(),
        })
    }

    pub fn write(&self, file: &mut Table) {
        let board = placement::write(self.grid, |square| self.at(square).map(String::from));
        file.insert("start".into(), format!("{board}{}", self.rest).into());
    }

    pub fn at(&self, square: Square) -> Option<&str> {
        self.cells[usize::from(self.grid.rank(square))][usize::from(self.grid.file(square))]
            .as_deref()
    }

    fn cell(&mut self, square: Square) -> &mut Option<String> {
        &mut self.cells[usize::from(self.grid.rank(square))][usize::from(self.grid.file(square))]
    }

    pub fn named(&mut self, name: &str) -> Result<&mut Option<String>, Fault> {
        let unknown = || fault("start", format!("`{}` is no square of this board", excerpt(name)));
        let square = self.grid.parse(name).ok_or_else(unknown)?;
        Ok(self.cell(square))
    }

    pub fn clear(&mut self, unwanted: impl Fn(&str) -> bool) {
        self.cells.iter_mut().flatten().for_each(|cell| drop(cell.take_if(|cell| unwanted(cell))));
    }

    /// Files come and go at the right, and ranks in the middle.
    pub fn resize(&mut self, files: u8, ranks: u8) -> Result<(), Fault> {
        if !(MIN_SIDE..=MAX_FILES).contains(&files) || !(MIN_SIDE..=MAX_RANKS).contains(&ranks) {
            return Err(fault(
                "start",
                format!("expected {MIN_SIDE}×{MIN_SIDE} to {MAX_FILES}×{MAX_RANKS} squares"),
            ));
        }
        while self.cells.len() < ranks.into() {
            self.cells.insert(self.cells.len().div_ceil(2), Vec::new());
        }
        while self.cells.len() > ranks.into() {
            self.cells.remove(self.cells.len() / 2);
        }
        self.cells.iter_mut().for_each(|rank| rank.resize(files.into(), None));
        self.grid = Grid { files, ranks };
        Ok(())
    }

    pub fn mirror(&mut self) {
        self.clear(|cell| side_of(cell) == Some(Side::Black));
        for square in self.grid.squares() {
            let white = self.at(square).filter(|cell| side_of(cell) == Some(Side::White));
            if let Some(black) = white.map(str::to_ascii_lowercase) {
                self.cell(self.grid.mirror(square)).get_or_insert(black);
            }
        }
    }

    /// Gives or takes all castling rights. Those with no king or rook at home are dropped at load.
    pub fn set_castling(&mut self, on: bool) {
        let mut fields: Vec<&str> = self.rest.split(' ').collect();
        if let Some(rights) = fields.get_mut(2) {
            *rights = if on { "KQkq" } else { "-" };
        }
        self.rest = fields.join(" ");
    }
}
