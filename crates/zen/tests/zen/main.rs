//! Zen as its callers see it.

mod blind;
mod levels;
mod library;
mod nets;
mod search;
mod training;
mod uci;

use std::sync::atomic::AtomicBool;

use khagan_rules::{Catalogue, Game, Move, Options, Rules};
use khagan_zen::{Analysis, Engine, Level, Limits, Nets};

const HOUSE_GAMES: [&str; 4] = ["t3rminator-horde", "horde-riot", "orda-mirror", "illogichess"];

static GO_ON: AtomicBool = AtomicBool::new(false);

fn rules(variant: &str) -> Rules {
    Catalogue::built_in().get(variant).unwrap().rules(&Options::new()).unwrap()
}

/// The rules of a variant file that is not built in.
fn rules_from(text: &str) -> Rules {
    let mut catalogue = Catalogue::built_in();
    catalogue.add("own", text).unwrap();
    catalogue.get("own").unwrap().rules(&Options::new()).unwrap()
}

fn game_at(variant: &str, fen: &str) -> Game {
    Game::from_fen(&rules(variant), fen).unwrap()
}

fn play(game: &mut Game, moves: &str) {
    for text in moves.split_whitespace() {
        game.play(game.parse_move(text).unwrap()).unwrap();
    }
}

fn engine(nets: Nets) -> Engine {
    let mut engine = Engine::new(2).with_nets(nets);
    engine.set_seed(7);
    engine
}

/// With the nets, and with the evaluator derived from the rules.
fn both_engines() -> [Engine; 2] {
    [Nets::built_in(), Nets::none()].map(engine)
}

fn analyse(engine: &mut Engine, game: &Game, limits: Limits) -> Analysis {
    engine.analyse(game, limits, 1, &GO_ON, |_| {})
}

fn choose(engine: &mut Engine, game: &Game, level: Level, nodes: u64) -> Move {
    engine.choose(game, level, Limits::default().nodes(nodes), &GO_ON).unwrap()
}

fn play_out(mut game: Game, mut mover: impl FnMut(&Game) -> Move) -> Game {
    while game.outcome().is_none() {
        game.play(mover(&game)).unwrap();
    }
    game
}

/// A training folder with its net, as each format has them.
fn stored_in_format(number: u8) -> std::path::PathBuf {
    std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/format-{number}"))
}
