//! The games that a program knows.

mod built_in;
pub(crate) mod limits;
pub(crate) mod parse;

use built_in::BuiltIn;

use crate::board::phrases::excerpt;
use crate::format::{FileError, fault, read, suggest};
use crate::variant::Variant;

#[derive(Clone, Debug)]
enum Entry {
    BuiltIn(&'static BuiltIn),
    Added(Variant),
}

impl Entry {
    fn id(&self) -> &str {
        match self {
            Entry::BuiltIn(game) => game.id,
            Entry::Added(variant) => variant.id(),
        }
    }

    fn variant(&self) -> &Variant {
        match self {
            Entry::BuiltIn(game) => game.variant(),
            Entry::Added(variant) => variant,
        }
    }
}

/// Games by id.
///
/// ```
/// use khagan_rules::{Catalogue, Game, Options};
///
/// let rules = Catalogue::built_in().get("horde")?.rules(&Options::new())?;
/// let mut game = Game::new(&rules);
/// game.play(game.parse_move("e5")?)?;
/// assert_eq!(game.legal_moves().len(), 15);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Catalogue {
    entries: Vec<Entry>,
}

/// No game has the id that was asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UnknownGame(String);

impl From<Variant> for Catalogue {
    fn from(variant: Variant) -> Catalogue {
        Catalogue { entries: vec![Entry::Added(variant)] }
    }
}

impl Catalogue {
    /// The games that come with the crate. It costs nothing: a game is read when it is first
    /// asked for.
    pub fn built_in() -> Catalogue {
        Catalogue { entries: built_in::ALL.iter().map(Entry::BuiltIn).collect() }
    }

    /// The file of a built-in game, as it was written.
    pub fn built_in_text(id: &str) -> Option<&'static str> {
        built_in::find(id).map(|game| game.text)
    }

    /// Adds a game. One that has the same id is replaced, and the new file may extend it.
    ///
    /// ```
    /// # use khagan_rules::Catalogue;
    /// let mut catalogue = Catalogue::built_in();
    /// catalogue.add("two-checks", "extends = 'chess'\nends.checks = 2")?;
    ///
    /// let error = catalogue.add("typo", "extends = 'chess'\nends.cheks = 2").unwrap_err();
    /// assert_eq!((error.line, error.key.as_str()), (2, "ends.cheks"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add(&mut self, id: &str, text: &str) -> Result<(), FileError> {
        self.insert(Variant::parse(id, text, self)?);
        Ok(())
    }

    /// Like [`Catalogue::add`], for a file that has been read.
    pub fn insert(&mut self, variant: Variant) {
        match self.entries.iter_mut().find(|known| known.id() == variant.id()) {
            Some(known) => *known = Entry::Added(variant),
            None => self.entries.push(Entry::Added(variant)),
        }
    }

    /// Adds `(id, text)` files that may extend each other. An error comes with its file's id.
    pub fn add_all<'a>(&mut self, files: &[(&'a str, &str)]) -> Result<(), (&'a str, FileError)> {
        let mut waiting = Vec::new();
        for &(id, text) in files {
            let table = read::parse_toml(text).map_err(|error| (id, error))?;
            let parent =
                table.get("extends").and_then(toml::Value::as_str).filter(|&parent| parent != id);
            waiting.push((id, text, parent.map(String::from)));
        }
        while let Some(&(first, first_text, _)) = waiting.first() {
            let is_waiting = |parent: &String| waiting.iter().any(|(id, ..)| id == parent);
            let Some(ready) =
                waiting.iter().position(|(.., parent)| !parent.as_ref().is_some_and(is_waiting))
            else {
                let circle = fault("extends", "these files extend each other in a circle");
                return Err((first, FileError::locate(first_text, circle)));
            };
            let (id, text, _) = waiting.remove(ready);
            self.add(id, text).map_err(|error| (id, error))?;
        }
        Ok(())
    }

    /// The game with this id. The error lists the known ids, and suggests a near one.
    pub fn get(&self, id: &str) -> Result<&Variant, UnknownGame> {
        self.entries.iter().find(|entry| entry.id() == id).map(Entry::variant).ok_or_else(|| {
            let ids: Vec<&str> = self.ids().collect();
            let meant = suggest(id, ids.iter().copied());
            let hint = meant.map(|meant| format!(" (did you mean `{meant}`?)")).unwrap_or_default();
            UnknownGame(format!(
                "unknown game `{}`{hint}: expected one of {}",
                excerpt(id),
                ids.join(", ")
            ))
        })
    }

    /// The games' ids, in the order in which they were added.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(Entry::id)
    }

    pub(crate) fn in_order_added(&self) -> impl Iterator<Item = &Variant> {
        self.entries.iter().map(Entry::variant)
    }

    /// The featured games, then the others.
    pub fn iter(&self) -> impl Iterator<Item = &Variant> {
        let group = |featured| self.in_order_added().filter(move |it| it.is_featured() == featured);
        group(true).chain(group(false))
    }
}
