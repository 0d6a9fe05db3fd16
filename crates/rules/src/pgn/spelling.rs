//! What a word of movetext means, in the many ways that people and programs spell them.

use super::Verdict;
use crate::Side;

/// Each glyph with its number. The first six may follow a move with no space.
const GLYPHS: [(&str, u8); 21] = [
    ("!", 1),
    ("?", 2),
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("=", 10),
    ("~", 13),
    ("+=", 14),
    ("+/=", 14),
    ("=+", 15),
    ("=/+", 15),
    ("+/-", 16),
    ("-/+", 17),
    ("+-", 18),
    ("+--", 18),
    ("-+", 19),
    ("--+", 19),
    ("N", 146),
    ("TN", 146),
    ("RR", 145),
];

pub(super) fn nag(word: &str) -> Option<u8> {
    match word.strip_prefix('$') {
        Some(number) => number.parse().ok(),
        None => GLYPHS.iter().find(|(glyph, _)| *glyph == word).map(|&(_, nag)| nag),
    }
}

/// The outer `None` is for a word that is no result.
pub(super) fn result(word: &str) -> Option<Option<Verdict>> {
    match word {
        "1-0" | "1:0" | "1-O" => Some(Some(Verdict::Win(Side::White))),
        "0-1" | "0:1" | "O-1" => Some(Some(Verdict::Win(Side::Black))),
        "1/2-1/2" | "1/2:1/2" | "1/2" | "0.5-0.5" => Some(Some(Verdict::Draw)),
        "*" => Some(None),
        _ => None,
    }
}

/// A `Result` tag, which tournament programs also write as `1-0 (forfeit)` or `+/-`.
pub(super) fn tagged_result(text: &str) -> Option<Verdict> {
    let text = to_ascii(text).replace(' ', "");
    let score = text.split(['(', ',']).next()?.trim_end_matches(char::is_alphabetic);
    match score {
        "+/-" | "+:-" | "+-" | "+--" => Some(Verdict::Win(Side::White)),
        "-/+" | "-:+" | "-+" | "--+" => Some(Verdict::Win(Side::Black)),
        _ => result(&text).or_else(|| result(score))?,
    }
}

/// Marks that tell nothing that the position does not.
pub(super) fn is_redundant(word: &str) -> bool {
    matches!(word.trim_end_matches(['+', '#']), "" | "e.p." | "e.p" | "ep")
}

pub(super) fn is_null_move(word: &str) -> bool {
    matches!(word, "--" | "Z0" | "0000" | "@@@@")
}

/// A move in the spelling that the rules read.
pub(super) fn plain_move(word: &str) -> &str {
    match word.trim_end_matches(['+', '#']) {
        "OO" | "00" => "O-O",
        "OOO" | "000" => "O-O-O",
        bare => bare.strip_suffix("ep").or_else(|| bare.strip_suffix("e.p")).unwrap_or(word),
    }
}

/// Figurines, typographers' marks and evaluation signs as ASCII. It may make several words.
pub(super) fn to_ascii(text: &str) -> String {
    let mut plain = String::new();
    for letter in text.chars() {
        plain += match letter {
            '♔' | '♚' => "K",
            '♕' | '♛' => "Q",
            '♖' | '♜' => "R",
            '♗' | '♝' => "B",
            '♘' | '♞' => "N",
            '♙' | '♟' | '\u{fe0e}' | '\u{fe0f}' | '\u{ad}' => "",
            '‐'..='―' | '−' => "-",
            '×' => "x",
            '…' => "...",
            '½' => "1/2",
            '†' => "+",
            '‡' => "#",
            '‼' => "!!",
            '⁇' => "??",
            '⁉' => "!?",
            '⁈' => "?!",
            '□' => " $7 ",
            '∞' => " $13 ",
            '⩲' => " $14 ",
            '⩱' => " $15 ",
            '±' => " $16 ",
            '∓' => " $17 ",
            '\u{feff}' | '\u{200b}'..='\u{200f}' => " ",
            _ if letter.is_whitespace() => " ",
            _ => {
                plain.push(letter);
                continue;
            }
        };
    }
    plain
}
