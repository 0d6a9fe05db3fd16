//! Invents a game, has two of Zen's levels play it, and prints the record.
//!
//! `cargo run -p khagan-zen --example own_game`

use std::error::Error;
use std::sync::atomic::AtomicBool;

use khagan_rules::pgn::Record;
use khagan_rules::{Catalogue, Game, Options, Side, Variant};
use khagan_zen::{Engine, Level, Limits};

const FILE: &str = r#"
title = "Amazon Checks"
extends = "chess"
pieces.Q = { name = "Amazon", moves = "QN" }
ends.checks = 5
"#;

fn main() -> Result<(), Box<dyn Error>> {
    let variant = Variant::parse("amazon-checks", FILE, &Catalogue::built_in())?;
    let mut game = Game::new(&variant.rules(&Options::new())?);

    let mut zen = Engine::new(16);
    zen.set_seed(1);
    let level = |side| if side == Side::White { Level::Calm } else { Level::Master };
    let (limits, stop) = (Limits::default().nodes(20_000), AtomicBool::new(false));
    while let Some(chosen) = zen.choose(&game, level(game.turn()), limits, &stop) {
        game.play(chosen)?;
    }

    let mut record = Record::new(&game);
    record.set_tag("White", level(Side::White));
    record.set_tag("Black", level(Side::Black));
    println!("{record}");
    if let Some(outcome) = game.outcome() {
        println!("{}", game.describe(outcome));
    }
    Ok(())
}
