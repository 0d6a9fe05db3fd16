//! Counts the results in a PGN file of any size, game by game.
//!
//! `cargo run -p khagan-rules --example pgn_results < games.pgn`

use std::collections::BTreeMap;

use khagan_rules::Catalogue;
use khagan_rules::pgn::{Reader, Verdict};

fn main() {
    let catalogue = Catalogue::built_in();
    let mut counts = BTreeMap::<_, u64>::new();
    for read in Reader::new(std::io::stdin(), &catalogue) {
        match read {
            Ok(record) => {
                let title = record.game().rules().info().title.clone();
                *counts.entry((title, record.result.map_or("*", Verdict::score))).or_default() += 1;
            }
            // The reader goes on with the next game.
            Err(error) => eprintln!("{error}"),
        }
    }
    for ((title, result), games) in counts {
        println!("{games:>8}  {result:<7}  {title}");
    }
}
