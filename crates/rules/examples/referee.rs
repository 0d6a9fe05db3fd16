//! Referees the moves on the command line, and shows where they lead.
//!
//! `cargo run -p khagan-rules --example referee -- chess f3 e5 g4 Qh4`

use std::error::Error;
use std::process::ExitCode;

use khagan_rules::pgn::Record;
use khagan_rules::{Catalogue, Game, Options, Side};

fn main() -> ExitCode {
    referee().map_or_else(
        |error| {
            eprintln!("{}", khagan_rules::text::line(&error.to_string()));
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn referee() -> Result<(), Box<dyn Error>> {
    let mut words = std::env::args().skip(1);
    let id = words.next().unwrap_or("t3rminator-horde".into());
    let rules = Catalogue::built_in().get(&id)?.rules(&Options::new())?;

    let mut game = Game::new(&rules);
    for text in words {
        game.play(game.parse_move(&text)?)?;
    }

    println!("{}", Record::new(&game));
    draw(&game);
    match game.outcome() {
        Some(outcome) => println!("{}", game.describe(outcome)),
        None => println!("Legal: {}", game.legal_sans().join(" ")),
    }
    Ok(())
}

/// A view is all that it takes to show any game.
fn draw(game: &Game) {
    let (info, view) = (game.rules().info(), game.view());
    for rank in (1..=info.ranks).rev() {
        for file in ('a'..).take(info.files.into()) {
            let square = format!("{file}{rank}");
            let letter = match view.pieces.iter().find(|piece| piece.square == square) {
                Some(piece) if piece.side == Side::White => piece.letter.clone(),
                Some(piece) => piece.letter.to_lowercase(),
                None => ".".into(),
            };
            print!("{letter:>3}");
        }
        println!();
    }
    for note in &view.notes {
        println!("{}", note.text);
    }
}
