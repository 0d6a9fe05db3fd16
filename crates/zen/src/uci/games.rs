//! Which game is played, under which options, and from which position.

use std::path::Path;

use khagan_rules::import::{self, Import};
use khagan_rules::view::OptionInfo;
use khagan_rules::{Catalogue, Game, Options, Rules, Variant, text};

use super::Loader;
use super::command::Sent;

/// What a program that has never heard of variants expects.
pub(super) const DEFAULT_VARIANT: &str = "chess";
/// The game's option that `UCI_Chess960` stands for.
pub(crate) const CHESS960: &str = "chess960";
const NULL_MOVE: &str = "0000";
/// Games that clients ask for by name, though the library has only their near kin.
const EXTRA: [(&str, &str); 2] =
    [("giveaway", include_str!("giveaway.toml")), ("suicide", include_str!("suicide.toml"))];

pub(super) struct Games {
    pub catalogue: Catalogue,
    variant: String,
    /// The values given to the options of any game.
    options: Options,
    /// The last `position`. Options that come after it apply to it too.
    sent: Result<Sent, String>,
    /// What that comes to, once it has been needed.
    game: Option<Game>,
}

fn option_of<'a>(variant: &'a Variant, key: &str) -> Option<&'a OptionInfo> {
    variant.options().iter().find(|option| option.key.eq_ignore_ascii_case(key))
}

fn rules_of(variant: &Variant, given: &Options) -> Result<Rules, String> {
    let mut options = given.clone();
    options.retain(|key, _| option_of(variant, key).is_some());
    variant.rules(&options).map_err(|error| error.to_string())
}

impl Games {
    pub fn new(mut catalogue: Catalogue) -> Games {
        for (id, file) in EXTRA {
            if !catalogue.ids().any(|known| known == id) {
                // It is not offered if the game that it extends is missing, or has been replaced by
                // one that it does not fit.
                let _ = catalogue.add(id, file);
            }
        }
        let (variant, sent) = (DEFAULT_VARIANT.into(), Ok(Sent::default()));
        Games { catalogue, variant, options: Options::new(), sent, game: None }
    }

    fn variant(&self, id: &str) -> Result<&Variant, String> {
        self.catalogue.get(id).map_err(|error| error.to_string())
    }

    pub fn choose(&mut self, name: &str) -> Result<(), String> {
        let is_exact = self.catalogue.get(name).is_ok();
        let alike = self.catalogue.ids().find(|id| !is_exact && id.eq_ignore_ascii_case(name));
        let id = alike.unwrap_or(name).to_owned();
        rules_of(self.variant(&id)?, &self.options)?;
        self.variant = id;
        self.send(Ok(Sent::default()));
        Ok(())
    }

    /// An option is kept for whichever games have it, so it may come before `UCI_Variant`.
    pub fn set_option(&mut self, key: &str, value: &str) -> Result<(), String> {
        let found = (self.variant(&self.variant).into_iter().chain(self.catalogue.iter()))
            .find_map(|variant| Some((variant, option_of(variant, key)?)));
        let (owner, option) = found.ok_or("there is no such option: `uci` lists them")?;
        let choice = option.choices.iter().find(|choice| choice.eq_ignore_ascii_case(value));
        let mut options = self.options.clone();
        match choice.map_or(value, String::as_str) {
            "" => options.remove(&option.key),
            value => options.insert(option.key.clone(), value.into()),
        };
        rules_of(owner, &options)?;
        (self.options, self.game) = (options, None);
        Ok(())
    }

    /// Adds a file or a folder of games, and says which of a `variants.ini` it has left out.
    pub fn load(&mut self, path: &Path, loader: Loader) -> Result<Vec<String>, String> {
        let (mut catalogue, mut notes) = (self.catalogue.clone(), Vec::new());
        if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ini")) {
            let ini = std::fs::read(path).and_then(|bytes| text::decode(&bytes));
            let ini = ini.map_err(|cause| format!("cannot read {}: {cause}", path.display()))?;
            for Import { id, line, result, .. } in import::from_ini(&ini) {
                let added = match result {
                    // So it keeps its net, as Fairy-Stockfish keeps its own games.
                    _ if Catalogue::built_in_text(&id).is_some() => Err("it is built in".into()),
                    Ok(file) => catalogue.add(&id, &file).map_err(|error| error.to_string()),
                    Err(refusal) => Err(refusal.to_string()),
                };
                notes.extend(added.err().map(|why| format!("left out {id} (line {line}): {why}")));
            }
        } else {
            loader(path, &mut catalogue)?;
        }
        (self.catalogue, self.game) = (catalogue, None);
        Ok(notes)
    }

    pub fn send(&mut self, sent: Result<Sent, String>) {
        (self.sent, self.game) = (sent, None);
    }

    /// The position that was last sent, and never another.
    pub fn game(&mut self) -> Result<Game, String> {
        let game = match self.game.take() {
            Some(game) => game,
            None => self.replay().map_err(|problem| format!("there is no position: {problem}"))?,
        };
        Ok(self.game.insert(game).clone())
    }

    /// It is for the other side to claim a repetition or a count, so the game goes on past one.
    fn replay(&self) -> Result<Game, String> {
        let Sent { fen, moves } = self.sent.as_ref()?;
        let rules = rules_of(self.variant(&self.variant)?, &self.options)?;
        let mut game = Game::start(&rules, fen.as_deref()).map_err(|error| error.to_string())?;
        for (number, mv) in (1..).zip(moves) {
            game.play_on();
            if mv != NULL_MOVE || game.play_null().is_none() {
                let played = game.parse_uci(mv).and_then(|mv| game.play(mv));
                played.map_err(|why| format!("move {number} ({mv}): {why}"))?;
            }
        }
        game.play_on();
        Ok(game)
    }
}
