//! The WebAssembly of the npm package. Its only caller is `web/npm/src`, which checks the types of
//! arguments and owns the objects. Views cross as JSON, and maps as keys and values in turn.

#![cfg(target_family = "wasm")]

#[cfg(feature = "files")]
mod files;
#[cfg(feature = "play")]
mod play;
mod refusal;

use khagan_rules::{Catalogue, Variant};
use refusal::Refusal;
use serde::Serialize;

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a view's keys are text")
}

fn pairs<Map: FromIterator<(String, String)>>(keys_and_values: Vec<String>) -> Map {
    let mut all = keys_and_values.into_iter();
    std::iter::from_fn(|| Some((all.next()?, all.next()?))).collect()
}

/// The built-in games and these, as ids and their sources.
fn catalogue(sources: Vec<String>) -> Result<Catalogue, Refusal> {
    let mut catalogue = Catalogue::built_in();
    for (id, source) in pairs::<Vec<_>>(sources) {
        catalogue.insert(Variant::parse_unchecked(&id, &source, &catalogue)?);
    }
    Ok(catalogue)
}

/// Without it, a bug would be reported as "unreachable".
#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        wasm_bindgen::throw_str(&format!("Khagan has a bug: it {panic}"))
    }));
}
