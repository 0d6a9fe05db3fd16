//! A game and its referee.

use std::rc::Rc;

use khagan_rules::engine::Board;
use khagan_rules::pgn::{Record, Verdict};
use khagan_rules::view::Note;
use khagan_rules::{Move, Numbering, Side, Trail, text};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::rules::Rules;
use super::side;
use crate::{Refusal, json, pairs};

/// The UCI of an annotator's null move.
const NULL_MOVE: &str = "0000";

#[wasm_bindgen]
pub struct Game {
    pub(super) game: khagan_rules::Game,
    numbering: Rc<Numbering>,
    /// The legal moves, or nothing if they have not been listed since the last change.
    listed: Vec<(Move, u32)>,
    numbers: Vec<u32>,
}

#[derive(Serialize)]
struct Played {
    uci: String,
    san: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    native: Option<String>,
    side: Side,
}

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(constructor)]
    pub fn new(rules: &Rules, fen: Option<String>) -> Result<Game, Refusal> {
        Ok(Game::of(khagan_rules::Game::start(&rules.compiled, fen.as_deref())?, &rules.numbering))
    }

    fn of(game: khagan_rules::Game, numbering: &Rc<Numbering>) -> Game {
        Game { game, numbering: numbering.clone(), listed: Vec::new(), numbers: Vec::new() }
    }

    pub fn at(&self, ply: usize) -> Game {
        Game::of(self.game.at(ply), &self.numbering)
    }

    /// Where in memory the count of legal moves stands, with their numbers after it. A text takes
    /// longer to cross than a move to play, so the caller keeps each number's UCI.
    pub fn list(&mut self) -> *const u32 {
        self.listed.clear();
        self.numbering.list_legal(&self.game, &mut self.listed);
        self.numbers.clear();
        self.numbers.push(self.listed.len() as u32);
        self.numbers.extend(self.listed.iter().map(|&(_, number)| number));
        self.numbers.as_ptr()
    }

    #[wasm_bindgen(js_name = listedUci)]
    pub fn listed_uci(&self, index: usize) -> String {
        self.game.uci(self.listed[index].0)
    }

    /// Plays the legal move at this place of their list.
    #[wasm_bindgen(js_name = playListed)]
    pub fn play_listed(&mut self, index: usize) {
        if self.listed.is_empty() {
            self.list();
        }
        self.game.play_unchecked(self.listed[index].0);
        self.listed.clear();
    }

    /// With a space between them, as one text crosses far sooner than many.
    #[wasm_bindgen(js_name = legalSans)]
    pub fn legal_sans(&self) -> String {
        self.game.legal_sans().join(" ")
    }

    pub fn play(&mut self, text: &str) -> Result<(), Refusal> {
        self.game.play_unchecked(self.game.parse_move(text)?);
        self.listed.clear();
        Ok(())
    }

    /// Plays a move that has been played before, here or in a record.
    pub fn replay(&mut self, text: &str) -> Result<(), Refusal> {
        self.listed.clear();
        if text == NULL_MOVE && self.game.play_null().is_some() {
            return Ok(());
        }
        self.game.play_on();
        self.play(text)
    }

    #[wasm_bindgen(js_name = playOn)]
    pub fn play_on(&mut self) {
        self.listed.clear();
        self.game.play_on();
    }

    pub fn undo(&mut self) -> Option<String> {
        self.listed.clear();
        self.game.undo().map(|last| self.game.uci(last))
    }

    pub fn uci(&self, text: &str) -> Result<String, Refusal> {
        Ok(self.game.uci(self.game.parse_move(text)?))
    }

    pub fn san(&self, text: &str) -> Result<String, Refusal> {
        Ok(self.game.san(self.game.parse_move(text)?))
    }

    pub fn explain(&self, text: &str) -> String {
        let refusal = self.game.parse_move(text).err();
        json(&refusal.map(|it| it.why.unwrap_or_else(|| Note::new(it.message))))
    }

    pub fn history(&self) -> String {
        let (mut walk, mut all) = (self.game.at(0), Vec::new());
        for (ply, &next) in self.game.moves().iter().enumerate() {
            let native = self.game.native_at(ply);
            all.push(Played {
                uci: walk.uci(next),
                san: walk.san(next),
                native,
                side: walk.turn(),
            });
            walk.play_unchecked(next);
        }
        json(&all)
    }

    pub fn fen(&self) -> String {
        self.game.fen()
    }

    pub fn fens(&self) -> Vec<String> {
        self.game.fens()
    }

    #[wasm_bindgen(js_name = startFen)]
    pub fn start_fen(&self) -> String {
        self.game.start_fen()
    }

    #[wasm_bindgen(js_name = whiteToMove)]
    pub fn white_to_move(&self) -> bool {
        self.game.turn() == Side::White
    }

    #[wasm_bindgen(js_name = inCheck)]
    pub fn in_check(&self) -> bool {
        match self.game.board() {
            Board::Narrow(tables, all) => all[self.game.ply()].in_check(tables),
            Board::Wide(tables, all) => all[self.game.ply()].in_check(tables),
        }
    }

    pub fn key(&self) -> u64 {
        match self.game.board() {
            Board::Narrow(_, all) => all[self.game.ply()].hash(),
            Board::Wide(_, all) => all[self.game.ply()].hash(),
        }
    }

    #[wasm_bindgen(js_name = hasSecrets)]
    pub fn has_secrets(&self) -> bool {
        self.game.has_secrets()
    }

    #[wasm_bindgen(js_name = canWin)]
    pub fn can_win(&self, white: bool) -> bool {
        self.game.can_win(side(white))
    }

    pub fn result(&self) -> Option<String> {
        self.game.outcome().map(|outcome| outcome.score().into())
    }

    pub fn outcome(&self) -> String {
        json(&self.game.outcome())
    }

    pub fn verdict(&self) -> Option<String> {
        self.game.outcome().map(|outcome| self.game.describe(outcome))
    }

    /// A view without the legal moves, which are most of its cost.
    #[wasm_bindgen(js_name = boardView)]
    pub fn board_view(&self) -> String {
        json(&self.game.board_view(&mut Trail::default()))
    }

    /// As White or Black may see it, or else the whole of it.
    pub fn view(&self, white: Option<bool>) -> String {
        json(&white.map_or_else(|| self.game.view(), |white| self.game.view_for(Some(side(white)))))
    }

    #[wasm_bindgen(js_name = attackedBy)]
    pub fn attacked_by(&self, white: bool) -> Vec<String> {
        self.game.attacked_by(side(white))
    }

    pub fn divide(&self, depth: u8) -> String {
        json(&self.game.perft(depth))
    }

    pub fn pgn(&self, tags: Vec<String>) -> Result<String, Refusal> {
        let mut record = Record::new(&self.game);
        for (name, value) in pairs::<Vec<_>>(tags) {
            let refuse =
                |why: &str| Refusal::new("pgn", format!("tag `{}` {why}", text::line(&name)));
            if name.eq_ignore_ascii_case("Result") {
                let verdicts = [Some(Side::White), Some(Side::Black), None].map(Verdict::of);
                let claimed = verdicts.into_iter().find(|it| it.score() == value);
                if claimed.is_none() && value != "*" {
                    return Err(refuse("must be 1-0, 0-1, 1/2-1/2 or *"));
                }
                record.result = claimed;
                continue;
            }
            record.set_tag(&name, value);
            if record.tag(&name).is_none() {
                return Err(refuse(
                    "cannot be set: it comes from the game, or PGN has no such name",
                ));
            }
        }
        Ok(record.to_string())
    }
}
