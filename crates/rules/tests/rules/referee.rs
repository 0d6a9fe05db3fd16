//! Plays imported games at random, and has pyffish judge what Khagan said of them.
//!
//! `KHAGAN_IMPORT_GAMES` sets the games per variant, and then every ply is judged.

use std::io::Write;
use std::process::{Command, Stdio};

use khagan_rules::import::Import;
use khagan_rules::{Game, Move, Options, Variant};
use serde_json::{Value, json};

use crate::support::{BUILT_IN, legal};

const LONGEST_GAME: usize = 240;

pub fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|number| number.parse().unwrap())
}

/// Random play seldom castles, promotes or repeats, so each seed leans another way.
fn pick(game: &Game, played: &[String], seed: u64, random: &mut fastrand::Rng) -> Option<Move> {
    let all = game.legal_moves();
    let back = played.len().checked_sub(4).map(|earlier| &played[earlier]);
    let undo = played.len().checked_sub(2).and_then(|last| {
        let (text, split) = (&played[last], played[last][1..].find(char::is_alphabetic)? + 1);
        Some(format!("{}{}", &text[split..], &text[..split]))
    });
    let favoured = |one: &Move| match seed % 4 {
        0 => game.san(*one).contains(['x', '=', '+', '#', 'O']),
        1 => {
            played.len() > 20 + seed as usize % 50
                && [back, undo.as_ref()].contains(&Some(&game.uci(*one)))
        }
        2 => !game.san(*one).contains(['K', 'R', 'x']),
        _ => false,
    };
    let favourites: Vec<Move> = all.iter().copied().filter(favoured).collect();
    let choices = if favourites.is_empty() || random.u8(..4) == 0 { all } else { favourites };
    random.choice(choices)
}

fn record(variant: &Variant, seed: u64, every: usize) -> Value {
    let mut game = Game::new(&variant.rules(&Options::new()).unwrap());
    let (mut random, mut moves, mut probes) =
        (fastrand::Rng::with_seed(seed), Vec::new(), Vec::new());
    loop {
        let next = pick(&game, &moves, seed, &mut random).filter(|_| moves.len() < LONGEST_GAME);
        if next.is_none() || random.usize(..every) == 0 {
            let result = game.outcome().map(|outcome| outcome.score());
            probes.push(json!({ "ply": moves.len(), "fen": game.fen(), "legal": legal(&game), "result": result }));
        }
        let Some(next) = next else { break };
        moves.push(game.uci(next));
        game.play(next).unwrap();
    }
    json!({ "variant": variant.id(), "start": game.start_fen(), "moves": moves, "probes": probes })
}

/// Panics unless pyffish, given `ini`, agrees on every game that was imported from it.
pub fn agree(ini: &str, imports: &[Import]) {
    let python = std::env::var_os("KHAGAN_PYTHON").unwrap_or("python3".into());
    let mut referee = Command::new(python)
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/referee.py"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("Python with pyffish, named by KHAGAN_PYTHON");
    let deep = setting("KHAGAN_IMPORT_GAMES");
    let (first, every) =
        (setting("KHAGAN_IMPORT_SEED").unwrap_or(0), setting("KHAGAN_IMPORT_EVERY"));
    let every = every.or(deep.map(|_| 1)).unwrap_or(60) as usize;
    let mut input = referee.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || {
            writeln!(input, "{}", json!(ini)).unwrap();
            for (index, import) in (0..).zip(imports) {
                let Ok(text) = &import.result else { continue };
                let variant = Variant::parse(&import.id, text, &BUILT_IN).unwrap();
                for game in 0..deep.unwrap_or(1) {
                    let line = record(&variant, first + index + game, every);
                    writeln!(input, "{line}")
                        .unwrap_or_else(|_| panic!("pyffish died near {}", import.id));
                }
            }
        });
        referee.wait_with_output().unwrap()
    });
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && report.starts_with("0 disagree"), "{report}");
    println!("{report}");
}
