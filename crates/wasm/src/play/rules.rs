//! Variants, and their rules under a choice of options.

use std::rc::Rc;

use khagan_rules::{Catalogue, Numbering, Variant};
use wasm_bindgen::prelude::*;

use crate::{Refusal, catalogue, json, pairs};

#[wasm_bindgen(js_name = builtInIds)]
pub fn built_in_ids() -> Vec<String> {
    Catalogue::built_in().ids().map(String::from).collect()
}

/// Checks a variant file, and gives it back as one that extends nothing.
#[wasm_bindgen(js_name = checkVariant)]
pub fn check_variant(id: &str, text: &str, sources: Vec<String>) -> Result<String, Refusal> {
    Ok(Variant::parse(id, text, &catalogue(sources)?)?.source().into())
}

#[wasm_bindgen]
pub struct Rules {
    variant: Variant,
    pub(super) compiled: khagan_rules::Rules,
    pub(super) numbering: Rc<Numbering>,
}

#[wasm_bindgen]
impl Rules {
    /// Of a built-in game, or of what `checkVariant` gave.
    #[wasm_bindgen(constructor)]
    pub fn new(id: &str, source: Option<String>, options: Vec<String>) -> Result<Rules, Refusal> {
        let known = Catalogue::built_in();
        let variant = match source {
            Some(source) => Variant::parse_unchecked(id, &source, &known)?,
            None => known.get(id)?.clone(),
        };
        let compiled = variant.rules(&pairs(options))?;
        Ok(Rules { numbering: Rc::new(Numbering::new(&compiled)), compiled, variant })
    }

    /// Each move's number is below this.
    #[wasm_bindgen(js_name = moveCount)]
    pub fn move_count(&self) -> u32 {
        self.numbering.count()
    }

    pub fn info(&self) -> String {
        json(self.compiled.info())
    }

    pub fn options(&self) -> String {
        json(self.compiled.options())
    }

    pub fn source(&self) -> String {
        self.variant.source().into()
    }

    pub fn guide(&self) -> String {
        json(&self.variant.guide())
    }

    /// What a net may have been learned for, the best fit first.
    pub fn hashes(&self) -> Vec<String> {
        let hashes = [self.compiled.play_hash(), self.compiled.default_play_hash()];
        hashes.map(|hash| format!("{hash:016x}")).into()
    }

    #[wasm_bindgen(js_name = drawStart)]
    pub fn draw_start(&self, seed: f64) -> Option<String> {
        self.compiled.draw_start(seed as u64)
    }
}
