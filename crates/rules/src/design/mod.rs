//! Help for whoever writes a variant file: a first draft, warnings, and a schema for editors.

pub(crate) mod limits;
#[cfg(test)]
mod reference;
mod starter;
mod warnings;

/// The JSON Schema of variant files, for an editor's completion and checking.
pub const VARIANT_SCHEMA: &str = include_str!("../../variant.schema.json");
