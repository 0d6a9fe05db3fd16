//! Errors, which JavaScript gets as a `KhaganError` with the same sentence as everywhere else.

use khagan_rules::draft::DraftError;
use khagan_rules::pgn::PgnError;
use khagan_rules::view::Note;
use khagan_rules::{FenError, FileError, MoveError, OptionError, UnknownGame};
use serde::Serialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "#errors")]
extern "C" {
    #[wasm_bindgen(js_name = errorFromJson)]
    fn error_from_json(json: &str) -> JsValue;
}

#[derive(Serialize)]
pub struct Refusal {
    code: &'static str,
    message: String,
    why: Option<Box<Note>>,
    line: Option<u64>,
}

impl Refusal {
    pub fn new(code: &'static str, message: impl ToString) -> Refusal {
        Refusal { code, message: message.to_string(), why: None, line: None }
    }
}

impl From<Refusal> for JsValue {
    fn from(refusal: Refusal) -> JsValue {
        error_from_json(&crate::json(&refusal))
    }
}

macro_rules! codes {
    ($($error:ty => $code:literal,)*) => {$(
        impl From<$error> for Refusal {
            fn from(error: $error) -> Refusal {
                Refusal::new($code, error)
            }
        }
    )*};
}

codes! {
    UnknownGame => "variant",
    OptionError => "option",
    FenError => "fen",
    DraftError => "draft",
}

#[cfg(feature = "play")]
codes! {
    khagan_zen::UnknownLevel => "level",
}

impl From<MoveError> for Refusal {
    fn from(error: MoveError) -> Refusal {
        Refusal { why: error.why.map(Box::new), ..Refusal::new("move", error.message) }
    }
}

impl From<FileError> for Refusal {
    fn from(error: FileError) -> Refusal {
        Refusal { line: Some(error.line as u64), ..Refusal::new("file", error) }
    }
}

impl From<PgnError> for Refusal {
    fn from(error: PgnError) -> Refusal {
        match error.fatal {
            true => Refusal::new("file", error.reason),
            false => Refusal { line: Some(error.line), ..Refusal::new("pgn", error) },
        }
    }
}
