//! The moves of a game, in one string. A run keeps every client's until its end.

use serde_json::Value;

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moves {
    count: usize,
    /// Each is followed by a space.
    text: String,
}

impl Moves {
    /// Those of a `TableView`.
    pub fn of(table: &Value) -> Moves {
        let mut moves = Moves::default();
        let played = table["moves"].as_array().map_or(&[][..], Vec::as_slice);
        Moves::ucis(played).for_each(|uci| moves.push(uci));
        moves
    }

    /// The text of each `PlayedMove`.
    pub fn ucis(played: &[Value]) -> impl Iterator<Item = &str> + Clone {
        played.iter().filter_map(|played| played["uci"].as_str())
    }

    pub fn len(&self) -> usize {
        self.count
    }

    pub fn push(&mut self, uci: &str) {
        self.count += 1;
        self.text.extend([uci, " "]);
    }

    /// Whether a game begins with these moves.
    pub fn begin<'a>(&self, game: impl Iterator<Item = &'a str>) -> bool {
        game.take(self.count).eq(self.text.split_terminator(' '))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_begin_only_a_game_that_has_them_all_in_order() {
        let mut moves = Moves::default();
        moves.push("e2e4");
        moves.push("e7e5");
        let begin = |game: &str| moves.begin(game.split(' '));
        assert!(begin("e2e4 e7e5") && begin("e2e4 e7e5 g1f3"));
        assert!(!begin("e2e4") && !begin("e7e5 e2e4") && !begin("e2e4 e7e5q"));
    }
}
