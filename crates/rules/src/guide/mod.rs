//! A game's rules page and lesson, made from its file.

mod drafting;
mod ends;
mod pieces;
mod positions;
mod prose;

use serde::Serialize;

pub(crate) use positions::check;

use crate::draft::Draft;
use crate::telling::page::Page;
pub use crate::view::{ChartMove, ChartState, Odds, PowerChart, Topic};
use crate::view::{GameInfo, MoveView, Note, PieceView, PositionView};
use crate::{Game, Options, Side, Variant};

/// Everything on a game's rules page, under its default options. Each string is a paragraph.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Guide {
    /// Its title, credits, board and pieces.
    pub game: GameInfo,
    /// What its author says ahead of the rules.
    pub intro: Vec<String>,
    /// The pieces as a table starts with them. In a game with a draft, the default armies.
    pub start: Vec<PieceView>,
    /// How each side wins, and who moves first.
    pub aim: Vec<String>,
    /// In the order of the game's `pieces`.
    pub pieces: Vec<PieceRules>,
    /// One for each mechanism that the game uses.
    pub rules: Vec<Topic>,
    /// One for each piece that copies the enemy's moves.
    pub charts: Vec<PowerChart>,
    /// The draws, and running out of time.
    pub ends: Vec<String>,
    /// The clocks and the options.
    pub table: Vec<String>,
    /// How its author settles points that could be doubted.
    pub rulings: Vec<String>,
    /// On the credits.
    pub footnote: Option<String>,
    /// Related games.
    pub see_also: Vec<SeeAlso>,
    /// Positions that each show a rule.
    pub examples: Vec<Example>,
    /// The lesson, in its order.
    pub tasks: Vec<Task>,
}

/// What a piece's diagram does not show.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PieceRules {
    /// Which of the game's `pieces` it is about.
    pub letter: String,
    /// The side to draw it for.
    pub side: Side,
    /// A sentence for each thing that the diagram leaves out.
    pub facts: Vec<String>,
}

/// A pointer to a related game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SeeAlso {
    /// An id, which may be of a game that is not installed.
    pub game: String,
    /// What that game has to do with this one.
    pub text: String,
}

/// Where a live board begins: after `moves`, in UCI, from `fen`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Staging {
    /// The options that it is played under.
    pub options: Options,
    /// The position before `moves`.
    pub fen: String,
    /// Played before the reader takes over.
    pub moves: Vec<String>,
    /// What the reader first sees.
    pub position: PositionView,
}

/// A board on the rules page that shows one rule.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Example {
    /// A heading for it.
    pub title: String,
    /// What to look at, or to try.
    pub text: String,
    /// Where its board begins.
    pub staging: Staging,
    /// Why the move that it is about is not legal.
    pub refusal: Option<Note>,
}

/// One step of a lesson, which the player solves on a board.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Task {
    /// A heading for it.
    pub title: String,
    /// What the player is asked to do.
    pub text: String,
    /// Where its board begins.
    pub staging: Staging,
    /// Each line that solves it: the player's moves, with the replies between them.
    pub solutions: Vec<Vec<MoveView>>,
    /// Shown once it is solved.
    pub moral: String,
}

impl Variant {
    /// The rules page and the lesson.
    ///
    /// ```
    /// # use khagan_rules::Catalogue;
    /// let guide = Catalogue::built_in().get("orda-mirror")?.guide();
    /// for piece in &guide.game.pieces {
    ///     println!("{}: {}", piece.name, piece.description);
    /// }
    /// assert!(!guide.tasks.is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn guide(&self) -> Guide {
        let (rules, written) = (self.default_rules(), self.written_guide());
        let (spec, start) = (rules.spec(), Game::new(rules));
        let draft = Draft::new(rules, None).ok();
        let drafted = draft.and_then(|draft| Game::from_fen(rules, &draft.fen()).ok());
        let mut page = Page::new(spec);
        rules.mechanisms().iter().for_each(|mechanism| mechanism.page(&mut page));
        let link =
            |(game, text): &(String, String)| SeeAlso { game: game.clone(), text: text.clone() };
        Guide {
            game: self.info().clone(),
            intro: written.intro.clone(),
            start: drafted.map_or_else(|| self.info().start.clone(), |game| game.view().pieces),
            aim: ends::aim(&page, start.turn()),
            pieces: pieces::all(&page, self.info()),
            charts: page.charts.clone(),
            ends: ends::others(&page),
            rules: prose::topics(page),
            table: prose::table(spec, self.info()),
            rulings: written.rulings.clone(),
            footnote: written.footnote.clone(),
            see_also: written.see_also.iter().map(link).collect(),
            // Loading the file has checked each of these, so none is left out.
            examples: written
                .examples
                .iter()
                .flat_map(|one| positions::example(self, one))
                .collect(),
            tasks: written.tasks.iter().flat_map(|one| positions::task(self, one)).collect(),
        }
    }
}
