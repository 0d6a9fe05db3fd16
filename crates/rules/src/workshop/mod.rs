//! Help for whoever writes a variant file: a first draft, warnings, and a schema for editors.

#[cfg(test)]
mod reference;
#[cfg(any(test, feature = "workshop"))]
pub mod sheet;
mod starter;
mod warnings;

/// The JSON Schema of variant files, for an editor's completion and checking.
pub const VARIANT_SCHEMA: &str = include_str!("../../variant.schema.json");
