//! The engine: which games it knows, and how to start it for one.

use anyhow::{Context, Result, ensure};
use khagan_rules::Options;
use khagan_zen::matches::{Process, Program};
use serde::Deserialize;

use super::Args;
use crate::commands::engine_command;

const VARIANT_OPTION: &str = "UCI_Variant";
/// What an engine plays if it offers no choice.
const UCI_DEFAULT_GAME: &str = "chess";
/// A game, and an option of others, that UCI has a name of its own for.
const CHESS960: (&str, &str) = ("chess960", "UCI_Chess960");

/// Which game is played, and under which options.
#[derive(Deserialize)]
pub struct Terms {
    pub variant: Variant,
    #[serde(default)]
    options: Options,
}

#[derive(Deserialize)]
pub struct Variant {
    /// Its id.
    pub game: String,
}

pub struct Engine {
    program: Program,
    names: Vec<(String, String)>,
    /// The options that it declares, with the choices of each.
    offered: Vec<(String, Vec<String>)>,
}

impl Engine {
    /// Starts it once, to learn what it offers and to fail early.
    pub fn new(args: &Args) -> Result<Engine> {
        let (path, arguments) =
            engine_command::split(&args.engine).context("--engine is not a command")?;
        let mut program = Program::new(path, arguments);
        program.options.clone_from(&args.options);
        let process = Process::start(&program).context("the --engine does not work")?;
        Ok(Engine { offered: process.options().to_vec(), program, names: args.names.clone() })
    }

    fn choices(&self, option: &str) -> Option<&[String]> {
        let found = self.offered.iter().find(|(name, _)| name.eq_ignore_ascii_case(option));
        found.map(|(_, choices)| &choices[..])
    }

    /// The UCI options that choose this game.
    fn settings<'a>(&'a self, terms: &'a Terms) -> Vec<(&'a str, &'a str)> {
        let game = &terms.variant.game;
        let name = self.names.iter().find(|(id, _)| id == game).map_or(game, |(_, name)| name);
        let is_listed = self.choices(VARIANT_OPTION).is_some_and(|games| games.contains(name));
        let as_option = (name == CHESS960.0 && !is_listed).then_some((CHESS960.1, "true"));
        let name = if as_option.is_some() { UCI_DEFAULT_GAME } else { name };
        let must_choose = name != UCI_DEFAULT_GAME || self.choices(VARIANT_OPTION).is_some();
        let options = terms.options.iter().map(|(key, value)| match self.choices(key) {
            None if key == CHESS960.0 => (CHESS960.1, "true"),
            _ => (key.as_str(), value.as_str()),
        });
        let choice = must_choose.then_some((VARIANT_OPTION, name));
        choice.into_iter().chain(as_option).chain(options).collect()
    }

    /// Whether it offers this game with these options, and if not, what it lacks.
    pub fn knows(&self, terms: &Terms) -> Result<(), String> {
        let is_offered = |&(option, value): &(&str, &str)| {
            self.choices(option).is_some_and(|choices| {
                choices.is_empty() || choices.iter().any(|it| it.eq_ignore_ascii_case(value))
            })
        };
        match self.settings(terms).into_iter().find(|setting| !is_offered(setting)) {
            Some((option, value)) => Err(format!("the engine has no {option} {value:?}")),
            None => Ok(()),
        }
    }

    pub fn start(&self, terms: &Terms) -> Result<Process> {
        let mut process = Process::start(&self.program)?;
        for (option, value) in self.settings(terms) {
            // These are a server's words, and must stay one command.
            ensure!(!value.contains(char::is_control), "the option {option:?} is not plain text");
            process.set_option(option, value)?;
        }
        process.new_game()?;
        Ok(process)
    }
}
