//! The flags that choose a game's options and its starting position.

use anyhow::Result;
use khagan_rules::{Catalogue, Game, Rules};

#[derive(clap::Args)]
pub struct GameArgs {
    /// Start from this position
    #[arg(long)]
    fen: Option<String>,
    #[command(flatten)]
    options: OptionArgs,
}

#[derive(clap::Args)]
pub struct OptionArgs {
    /// Set one of the game's options; may be repeated
    #[arg(long = "option", value_name = "KEY=VALUE", value_parser = key_and_value)]
    options: Vec<(String, String)>,
}

impl GameArgs {
    pub fn start(&self, catalogue: &Catalogue, variant: &str) -> Result<Game> {
        let rules = self.options.rules(catalogue, variant)?;
        Ok(self
            .fen
            .as_ref()
            .map_or_else(|| Ok(Game::new(&rules)), |fen| Game::from_fen(&rules, fen))?)
    }
}

impl OptionArgs {
    pub fn rules(&self, catalogue: &Catalogue, variant: &str) -> Result<Rules> {
        Ok(catalogue.get(variant)?.rules(&self.options.iter().cloned().collect())?)
    }
}

pub fn key_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("expected KEY=VALUE, such as en-passant=off")?;
    Ok((key.into(), value.into()))
}
