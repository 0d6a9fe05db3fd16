//! A variant file as forms see it: a [`Sheet`] of what it says, and [`Edit`]s that rewrite its
//! text and keep its comments. Both work on a file that does not yet pass its checks.
//!
//! It needs the feature `workshop`.
//!
//! ```
//! use khagan_rules::Catalogue;
//! use khagan_rules::sheet::{Edit, Sheet};
//!
//! let known = Catalogue::built_in();
//! let text = Edit::Checks { count: Some(3) }.apply("# Mine.\nextends = 'chess'\n", &known)?;
//! assert!(text.contains("# Mine."));
//! assert_eq!(Sheet::read(&text, &known)?.checks, Some(3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod drafting;
mod edits;
mod following;
mod keys;
mod mending;
mod reaches;
mod reading;
mod rewrite;
mod telling;

use toml::Table;

pub use crate::editing::forms::{Edit, Sheet, SheetPiece, Stroke, Switch, Symmetry};

use crate::Catalogue;
use crate::editing::Editing;
use crate::editing::resize::Resize;
use crate::editing::start::Start;
use crate::format::{Fault, FileError, fault, read};
use crate::mechanisms::Description;

/// A file that asks for more [`Sheet::compilations`] is too slow to load at each edit.
pub const MOST_COMPILATIONS: u32 = 12;

/// A file after an edit.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edited {
    /// The whole new file, with the comments of the old one.
    pub text: String,
    /// A sentence for each other thing that had to change or go.
    pub notes: Vec<String>,
}

/// A file's own keys on top of those that it inherits.
struct Layers {
    inherited: Table,
    resolved: Table,
}

impl Layers {
    fn read(text: &str, known: &Catalogue) -> Result<Layers, FileError> {
        let own = read::parse_toml(text)?;
        let parent = crate::catalogue::parse::parent_table(&own, known)
            .map_err(|fault| FileError::locate(text, fault))?;
        Ok(Layers {
            inherited: read::inherit(parent, &Table::new()),
            resolved: read::inherit(parent, &own),
        })
    }
}

impl Sheet {
    /// What a file says, with all that it inherits from a game in `known`. Fails only if the text
    /// is not TOML, its parent is unknown, its start is no board or dozens of its keys are
    /// mistyped.
    pub fn read(text: &str, known: &Catalogue) -> Result<Sheet, FileError> {
        keys::read(&Layers::read(text, known)?.resolved)
            .and_then(|file| reading::of(&file))
            .map_err(|fault| FileError::locate(text, fault))
    }
}

impl Edit {
    /// Edits a file, which may extend any game in `known`. What depends on the change follows it
    /// or goes, so that any error that it leaves is one that another edit can mend.
    pub fn make(&self, text: &str, known: &Catalogue) -> Result<Edited, FileError> {
        let before = Layers::read(text, known)?;
        let write = |after: &Table| {
            rewrite::to_say(text, &before, after)
                .map_err(|problem| FileError::locate(text, fault("", problem)))
        };
        let located = |fault| FileError::locate(text, fault);
        let old = keys::read(&before.resolved).map_err(located)?;
        let (asked, mut after) = self.revise(&old, &before.resolved).map_err(located)?;
        let mut mended = Vec::new();
        if self.changes_play() && after != before.resolved {
            // It was measured under the old rules.
            keys::remove(&mut after, "guide.balance");
            mended = mending::mend(text, &mut after, write, known)?;
        }
        let notes = telling::notes(self, &old.common, &asked, &after, &mended);
        Ok(Edited { text: write(&after)?, notes })
    }

    /// The file with the change that was asked for, and then with what follows from it too.
    fn revise(&self, old: &Description, table: &Table) -> Result<(Table, Table), Fault> {
        let (edit, before) = (self, &old.common);
        let resize = match *self {
            Edit::Resize { files, ranks } => Some(Resize::of(&Start::read(before)?, files, ranks)?),
            _ => None,
        };
        let resize = resize.as_ref();
        let mut file = old.clone();
        edits::make(&mut Editing { edit, before, common: &mut file.common, resize })?;
        file.edit(edit, before, resize)?;
        let asked = keys::revised(table, old, &file);
        following::follow(edit, old, resize, &mut file);
        Ok((asked, keys::revised(table, old, &file)))
    }

    /// The text alone of [`Edit::make`].
    pub fn apply(&self, text: &str, known: &Catalogue) -> Result<String, FileError> {
        self.make(text, known).map(|edited| edited.text)
    }

    fn changes_play(&self) -> bool {
        !matches!(
            self,
            Edit::Title { .. } | Edit::Hook { .. } | Edit::Name { .. } | Edit::Icon { .. }
        )
    }
}
