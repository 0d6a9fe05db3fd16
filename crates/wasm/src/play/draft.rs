//! Choosing armies and Supers.

use khagan_rules::{Game, Trail};
use wasm_bindgen::prelude::*;

use super::rules::Rules;
use super::side;
use crate::{Refusal, json, pairs};

#[wasm_bindgen]
pub struct Draft(pub(super) khagan_rules::draft::Draft);

#[wasm_bindgen]
impl Draft {
    #[wasm_bindgen(constructor)]
    pub fn new(rules: &Rules, limit: Option<u16>) -> Result<Draft, Refusal> {
        Ok(Draft(khagan_rules::draft::Draft::new(&rules.compiled, limit)?))
    }

    pub fn limit(&self) -> Option<u16> {
        self.0.limit()
    }

    pub fn price(&self, white: bool) -> u32 {
        self.0.price(side(white))
    }

    #[wasm_bindgen(js_name = setArmy)]
    pub fn set_army(&mut self, white: bool, army: Vec<String>) -> Result<(), Refusal> {
        Ok(self.0.set_army(side(white), &pairs(army))?)
    }

    #[wasm_bindgen(js_name = setSupers)]
    pub fn set_supers(&mut self, white: bool, squares: Vec<String>) -> Result<(), Refusal> {
        Ok(self.0.set_supers(side(white), &squares)?)
    }

    #[wasm_bindgen(js_name = armyView)]
    pub fn army_view(&self, white: bool) -> String {
        json(&self.0.army_view(side(white)))
    }

    #[wasm_bindgen(js_name = supersView)]
    pub fn supers_view(&self, white: bool) -> String {
        json(&self.0.supers_view(side(white)))
    }

    pub fn extras(&self) -> String {
        json(&self.0.extras())
    }

    /// Both armies, without their Supers.
    pub fn pieces(&self) -> Result<String, Refusal> {
        let start = Game::from_stored_fen(self.0.rules(), &self.0.armies_fen())?;
        Ok(json(&start.board_view(&mut Trail::default()).pieces))
    }

    pub fn fen(&self) -> String {
        self.0.fen()
    }

    pub fn options(&self) -> String {
        json(&self.0.options())
    }
}
