//! Games as PGN: a streaming [`Reader`], and a [`Record`] that writes itself.
//!
//! ```
//! use khagan_rules::{Catalogue, pgn::Reader};
//!
//! let catalogue = Catalogue::built_in();
//! let text = "[Variant \"Horde\"]\n\n1. e5 {[%clk 0:03:00]} d6 (1... e6) *";
//! let record = Reader::new(text.as_bytes(), &catalogue).next().unwrap()?;
//! assert_eq!(record.game().ply(), 2);
//! assert!(record.to_string().contains("1. e5 { [%clk 0:03:00] } 1... d6 (1... e6) *"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clock;
mod lexer;
mod movetext;
mod reader;
mod setup;
mod source;
mod spelling;
mod writer;

use std::time::Duration;

pub use reader::{PgnError, Reader};

use crate::{Ending, Game, Move, Side};

/// The most text that one game may take, tags and comments included.
pub const MAX_GAME_BYTES: usize = 16 << 20;
/// The longest comment that the reader takes.
pub const MAX_COMMENT_BYTES: usize = 1 << 20;
/// The longest tag that the reader takes.
pub const MAX_TAG_BYTES: usize = 64 << 10;
/// The most tags that one game may have.
pub const MAX_TAGS: usize = 1000;
/// The most moves of one game, its variations included.
pub const MAX_MOVES: usize = 100_000;
/// How deep variations may lie within each other.
pub const MAX_NESTING: usize = 200;

/// A game with its tags and annotations. `to_string` gives its PGN.
///
/// ```
/// # use khagan_rules::{Catalogue, Game, Options};
/// # let rules = Catalogue::built_in().get("chess")?.rules(&Options::new())?;
/// use khagan_rules::pgn::Record;
///
/// let mut game = Game::new(&rules);
/// game.play_uci("e2e4")?;
/// let mut record = Record::new(&game);
/// record.set_tag("Event", "Club night");
/// record.steps_mut()[0].comment = "The usual.".into();
/// assert!(record.to_string().contains("1. e4 { The usual. } *"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    game: Game,
    /// Without those that `game` and `result` decide.
    tags: Vec<(String, String)>,
    steps: Vec<Step>,
    /// The comment before the first move.
    pub intro: String,
    /// `None` for a game that goes on, or whose result is not known.
    pub result: Option<Verdict>,
}

/// A game's result, whatever brought it about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// This side won, on the board or off it.
    Win(Side),
    /// Neither side won.
    Draw,
}

/// A move with what was said about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    played: Move,
    /// Numeric annotation glyphs: 1 is `!`, 2 is `?`, and so on.
    pub nags: Vec<u8>,
    /// What was said after it, without braces or clock. Empty if nothing was.
    pub comment: String,
    /// What the mover's clock showed afterwards.
    pub clock: Option<Duration>,
    /// What might have been played instead. The writer ends one at a move that is not legal.
    pub variations: Vec<Variation>,
}

/// Moves that might have been played in place of a [`Step`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variation {
    /// The comment before its first move.
    pub intro: String,
    /// The first of them stands in for the move that was played.
    pub steps: Vec<Step>,
}

impl Verdict {
    /// A win for `winner`, or a draw if there is none.
    pub fn of(winner: Option<Side>) -> Verdict {
        winner.map_or(Verdict::Draw, Verdict::Win)
    }

    /// `1-0`, `0-1` or `1/2-1/2`.
    pub const fn score(self) -> &'static str {
        match self {
            Verdict::Win(Side::White) => "1-0",
            Verdict::Win(Side::Black) => "0-1",
            Verdict::Draw => "1/2-1/2",
        }
    }

    /// What the board alone decides. Elsewhere, these draws wait for a claim.
    fn on_board(game: &Game) -> Option<Verdict> {
        let outcome = game.outcome()?;
        let claimed =
            matches!(outcome.ending, Ending::Repetition | Ending::NoProgress | Ending::Counting);
        (!claimed).then(|| Verdict::of(outcome.winner))
    }
}

impl Step {
    /// A move about which nothing is said yet.
    pub fn new(played: Move) -> Step {
        Step {
            played,
            nags: Vec::new(),
            comment: String::new(),
            clock: None,
            variations: Vec::new(),
        }
    }

    /// The move itself, which belongs to the position before it.
    pub fn played(&self) -> Move {
        self.played
    }
}

impl Record {
    /// A game's moves and, if the board has decided it, its result.
    pub fn new(game: &Game) -> Record {
        Record {
            game: game.clone(),
            tags: Vec::new(),
            steps: game.moves().iter().copied().map(Step::new).collect(),
            intro: String::new(),
            result: game.outcome().map(|outcome| Verdict::of(outcome.winner)),
        }
    }

    /// The game at the end of its main line.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The main line.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The main line, for adding comments, glyphs, clocks and variations.
    pub fn steps_mut(&mut self) -> &mut [Step] {
        &mut self.steps
    }

    /// The tags in their order, without `Result`, `Variant`, `Options`, `FEN` and `SetUp`, which
    /// come from the game.
    pub fn tags(&self) -> &[(String, String)] {
        &self.tags
    }

    /// The value of one of [`Record::tags`]. The name's case does not matter.
    pub fn tag(&self, name: &str) -> Option<&str> {
        find_tag(&self.tags, name)
    }

    /// Sets a tag, unless it comes from the game or its name is not one that PGN allows.
    pub fn set_tag(&mut self, name: &str, value: impl ToString) {
        if setup::is_derived(name) || name.is_empty() || !name.bytes().all(lexer::is_tag_letter) {
            return;
        }
        match self.tags.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((_, known)) => *known = value.to_string(),
            None => self.tags.push((name.into(), value.to_string())),
        }
    }

    /// The main line as UCI text.
    pub fn uci_moves(&self) -> impl Iterator<Item = String> {
        (0..self.game.ply()).map(|ply| self.game.uci_at(ply))
    }
}

fn find_tag<'a>(tags: &'a [(String, String)], name: &str) -> Option<&'a str> {
    tags.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| &**value)
}

/// Adds a comment to those that came before it.
fn append(comments: &mut String, more: &str) {
    if !comments.is_empty() && !more.is_empty() {
        comments.push(' ');
    }
    comments.push_str(more);
}
