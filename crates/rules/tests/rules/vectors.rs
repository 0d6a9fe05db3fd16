//! Right answers from an independent referee.

use serde_json::{Value, json};

use crate::support::{game_with, legal, perft};

fn lines(text: &str) -> impl Iterator<Item = Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap())
}

fn set_up(query: &Value) -> khagan_rules::Game {
    let options = serde_json::from_value(query["options"].clone()).unwrap();
    game_with(query["variant"].as_str().unwrap(), &options, query["fen"].as_str().unwrap())
}

fn agreeing_lines(text: &str) -> usize {
    let check = |line: &Value| {
        let mut game = set_up(&line["query"]);
        for text in line["query"]["moves"].as_array().unwrap() {
            game.play(game.parse_uci(text.as_str().unwrap()).unwrap()).unwrap();
        }
        let result = game.outcome().map(|outcome| outcome.score());
        let answer = json!({ "fen": game.fen(), "legal": legal(&game), "result": result });
        assert_eq!(answer, line["answer"], "{}", line["query"]);
    };
    lines(text).inspect(check).count()
}

#[test]
fn named_corner_cases_agree() {
    assert_eq!(agreeing_lines(include_str!("../vectors/cases.jsonl")), 43);
}

#[test]
fn random_games_agree() {
    assert_eq!(agreeing_lines(include_str!("../vectors/games.jsonl")), 400);
}

#[test]
fn perft_counts_agree() {
    for line in lines(include_str!("../vectors/perft.jsonl")) {
        let game = set_up(&line);
        for (depth, count) in (1..).zip(line["counts"].as_array().unwrap()) {
            assert_eq!(perft(&game, depth), count.as_u64().unwrap(), "depth {depth} of {line}");
        }
    }
}
