//! The page, as `build.rs` built it.

/// The path (`index.html`, `assets/…`) and bytes of each file. A text file also has a `.gz`
/// sibling. Empty without the `page` feature.
pub static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/page_files.rs"));
