//! Finds the legal move that a text means.

use super::{Game, on_board};
use crate::board::phrases::{capitalised, excerpt};
use crate::board::word::Word;
use crate::engine::moves::{Move, MoveKind, without_walls};
use crate::engine::position::{Position, present};
use crate::engine::spec::Does;
use crate::notation::native;
use crate::notation::san::{self, San};
use crate::notation::uci::Uci;
use crate::telling::Ruleset;
use crate::telling::Scene;
use crate::view::Note;

/// Why a move was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct MoveError {
    /// The whole complaint, which is also what the error displays.
    pub message: String,
    /// For a move that was understood but is not legal, the rule that forbids it.
    pub why: Option<Note>,
}

impl MoveError {
    pub(crate) fn new(message: String) -> MoveError {
        MoveError { message, why: None }
    }
}

impl Game {
    /// Reads exactly the text that [`Game::uci`] writes.
    pub fn parse_uci(&self, text: &str) -> Result<Move, MoveError> {
        self.refuse_if_over()?;
        on_board!(self, |tables, positions| {
            read_uci(tables, positions, &self.moves, &present(positions).moves(tables), text)
        })
    }

    /// Does what [`Game::parse_uci`], [`Game::san`] and [`Game::play`] do, but sooner.
    /// Returns the SAN.
    ///
    /// ```
    /// # use khagan_rules::{Catalogue, Game, Options};
    /// # let rules = Catalogue::built_in().get("chess")?.rules(&Options::new())?;
    /// let mut game = Game::new(&rules);
    /// assert_eq!(game.play_uci("g1f3")?, "Nf3");
    /// assert!(game.play_uci("g1f3").is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play_uci(&mut self, text: &str) -> Result<String, MoveError> {
        self.refuse_if_over()?;
        let (chosen, san) = on_board!(self, |tables, positions| {
            let legal = present(positions).moves(tables);
            let chosen = read_uci(tables, positions, &self.moves, &legal, text)?;
            (chosen, san::write(tables, present(positions), &legal, chosen))
        });
        self.push(chosen);
        Ok(san)
    }

    /// Reads SAN or UCI, as people type them. For a move that is not legal, the error says why.
    ///
    /// ```
    /// # use khagan_rules::{Catalogue, Game, Options};
    /// # let rules = Catalogue::built_in().get("chess")?.rules(&Options::new())?;
    /// let game = Game::new(&rules);
    /// assert_eq!(game.parse_move("nf3")?, game.parse_move("g1f3")?);
    ///
    /// let why = game.parse_move("a1a3").unwrap_err().why.unwrap();
    /// assert_eq!(why.text, "The Pawn on a2 is in the Rook's way.");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        self.refuse_if_over()?;
        on_board!(self, |tables, positions| read_typed(tables, positions, &self.moves, text.trim()))
    }

    pub(crate) fn refuse_if_over(&self) -> Result<(), MoveError> {
        match self.outcome {
            Some(outcome) => {
                let result = self.describe(outcome);
                let why = Some(Note::new(format!("The game is over. {result}")));
                Err(MoveError { message: format!("the game is over. {result}"), why })
            }
            None => Ok(()),
        }
    }
}

fn find_uci<W: Word>(
    tables: &Ruleset<W>,
    position: &Position<W>,
    legal: &[Move],
    wanted: Uci,
) -> Option<Move> {
    legal.iter().copied().find(|&one| {
        [one.from(), one.to()].contains(&wanted.from) && Uci::of(tables, position, one) == wanted
    })
}

fn read_uci<W: Word>(
    tables: &Ruleset<W>,
    positions: &[Position<W>],
    played: &[Move],
    legal: &[Move],
    text: &str,
) -> Result<Move, MoveError> {
    let grid = tables.spec.grid;
    let wanted = Uci::parse(grid, text).ok_or_else(|| {
        let (text, extent) = (excerpt(text), grid.extent());
        MoveError::new(format!("`{text}` is not a UCI move: expected two squares from {extent}, such as `a2a3`, and a letter if it promotes"))
    })?;
    if let Some(found) = find_uci(tables, present(positions), legal, wanted) {
        return Ok(found);
    }
    let (bare, stem) = (without_walls(legal), Uci { wall: None, ..wanted });
    let scene = Scene::new(tables, positions, played, &bare);
    Err(not_legal(
        text,
        match find_uci(tables, present(positions), &bare, stem) {
            Some(step) => scene.refuse_wall(step, wanted.wall),
            None => scene.refuse_uci(stem),
        },
    ))
}

pub(crate) fn read_typed<W: Word>(
    tables: &Ruleset<W>,
    positions: &[Position<W>],
    played: &[Move],
    text: &str,
) -> Result<Move, MoveError> {
    let legal = present(positions).moves(tables);
    if !tables.does(Does::WALL) {
        return read_bare(tables, positions, played, &legal, text);
    }
    let (grid, bare) = (tables.spec.grid, without_walls(&legal));
    let (stem, suffix) = text.split_once([',', '@']).unwrap_or((text, ""));
    let suffix = suffix.trim().trim_end_matches(['+', '#', '!', '?']);
    let wall = match grid.parse_prefix(suffix) {
        _ if suffix.is_empty() => None,
        Some((at, "")) => Some(at),
        other => Some(other.and_then(|(_, rest)| grid.parse(rest)).ok_or_else(|| {
            MoveError::new(format!(
                "`{}` is not a square: they run {}",
                excerpt(suffix),
                grid.extent()
            ))
        })?),
    };
    // The wall's square may be all that tells two pieces' moves apart.
    let walled = || {
        let fitting = legal.iter().filter(|one| one.wall() == wall).map(|one| one.without_wall());
        read_bare(tables, positions, played, &fitting.collect::<Vec<_>>(), stem.trim()).ok()
    };
    let step = read_bare(tables, positions, played, &bare, stem.trim())
        .or_else(|error| walled().filter(|_| wall.is_some()).ok_or(error))?;
    let why = || Scene::new(tables, positions, played, &bare).refuse_wall(step, wall);
    let whole = wall.map_or(step, |at| step.walling(at));
    if legal.contains(&whole) { Ok(whole) } else { Err(not_legal(text, why())) }
}

/// Finds among `legal` the move of the pieces that a text names.
fn read_bare<W: Word>(
    tables: &Ruleset<W>,
    positions: &[Position<W>],
    played: &[Move],
    legal: &[Move],
    text: &str,
) -> Result<Move, MoveError> {
    let position = present(positions);
    let as_uci = Uci::parse(tables.spec.grid, text);
    if let Some(wanted) = as_uci {
        let onto_rook = |one: &&Move| {
            one.is(MoveKind::Castle)
                && (one.from(), one.to(), None) == (wanted.from, wanted.to, wanted.promotion)
        };
        if let Some(found) =
            find_uci(tables, position, legal, wanted).or(legal.iter().find(onto_rook).copied())
        {
            return Ok(found);
        }
    }
    let spec = &tables.spec;
    let san_of = |one: Move| san::write(tables, position, legal, one);
    let meanings = |written: Option<San>| {
        written.map_or(Vec::new(), |written| written.matches(tables, position, legal))
    };
    let as_typed = San::parse(tables, text);
    // A piece's letter may be typed in lower case. `b1b5` is not that.
    let capitalised = capitalised(text);
    let as_piece =
        San::parse(tables, &capitalised).filter(|&it| as_uci.is_none() && Some(it) != as_typed);
    let (mut found, by_piece) = (meanings(as_typed), meanings(as_piece));
    // A small letter that is a file too stays a file: `bxc5` never moves a Bishop.
    let names_file = as_typed.is_some()
        && text.chars().next().is_some_and(|first| spec.grid.parse(&format!("{first}1")).is_some());
    let is_exact = |&one: &Move| {
        san_of(one).trim_end_matches(['+', '#']) == text.trim_end_matches(['+', '#', '!', '?'])
    };
    let is_in_doubt = !by_piece.is_empty() && !found.is_empty() && !found.iter().any(is_exact);
    if is_in_doubt || found.is_empty() && !names_file {
        found.extend(&by_piece);
    }
    let respelt = san::respellings(spec, text);
    if found.is_empty() {
        found.extend(native::meanings(tables, position, legal, text));
        found.extend(respelt.iter().flat_map(|text| meanings(San::parse(tables, text))));
    }
    // Fairy-Stockfish writes a pass as some piece's move to its own square.
    if let (true, Some(San::Ordinary(written))) = (found.is_empty(), as_typed) {
        let is_named = |one: &&Move| {
            let stays = one.is_pass()
                && one.from() == written.to
                && !written.captures
                && written.file.or(written.rank).is_none();
            stays
                && written
                    .kind
                    .is_none_or(|kind| kind == tables.kind_of(position.form_at(written.to)))
        };
        found.extend(legal.iter().filter(is_named));
    }
    match found[..] {
        [] => {}
        [only] => return Ok(only),
        _ => {
            let sans = found.into_iter().map(san_of).collect::<Vec<_>>().join(" or ");
            return Err(MoveError::new(format!("`{text}` is ambiguous: expected {sans}")));
        }
    }
    let scene = Scene::new(tables, positions, played, legal);
    let as_san = if names_file { as_typed } else { as_piece.or(as_typed) };
    let as_san = as_san
        .or_else(|| native::read(tables, position, text).first().copied())
        .or_else(|| respelt.iter().find_map(|text| San::parse(tables, text)));
    let mut why = match (as_uci, as_san) {
        (Some(written), _) => scene.refuse_uci(written),
        (None, Some(written)) => scene.refuse_san(written),
        (None, None) => return Err(not_a_move(tables, position, legal, text)),
    };
    // The other case may be what was meant, but only the player can say so.
    let lowered = text.get(..1).map(|first| first.to_lowercase() + &text[1..]).unwrap_or_default();
    let by_file = meanings(San::parse(tables, &lowered));
    let is_by_file = |&&one: &&Move| lowered.starts_with(spec.grid.file_letter(one.from()));
    if let Some(&other) = by_piece.first().or(by_file.iter().find(is_by_file)) {
        let name = &tables.kind(position.mover(other)).name;
        why.text += &format!(" For the {name}'s move, type {}.", san_of(other));
    }
    Err(not_legal(text, why))
}

fn not_a_move<W: Word>(
    tables: &Ruleset<W>,
    position: &Position<W>,
    legal: &[Move],
    text: &str,
) -> MoveError {
    let native =
        legal.iter().find_map(|&one| Some((one, native::write(tables, position, legal, one)?)));
    let expected = match native {
        Some((one, native)) => {
            let (san, uci) =
                (san::write(tables, position, legal, one), Uci::of(tables, position, one));
            format!(
                "a piece that is there, written as in `{native}`, `{san}` or `{}`",
                uci.write(tables.spec.grid)
            )
        }
        None => "SAN such as `a3` or UCI such as `a2a3`".into(),
    };
    MoveError::new(format!("`{}` is not a move: expected {expected}", excerpt(text)))
}

fn not_legal(text: &str, why: Note) -> MoveError {
    MoveError { message: format!("`{}` is not legal. {}", excerpt(text), why.text), why: Some(why) }
}
