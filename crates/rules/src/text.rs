//! Other people's text, made safe for a terminal or a PGN file.
//!
//! A control character can drive a terminal, and a direction character can reorder what follows
//! it. Right-to-left scripts need neither, and the joiners of emoji and of Persian are kept.

/// Unicode's `Bidi_Control`.
fn is_direction(letter: char) -> bool {
    matches!(letter, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A control character, or one of Unicode's two other ways to end a line.
pub fn is_control(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}')
}

fn shown(letter: char) -> Option<char> {
    match letter {
        _ if is_direction(letter) => None,
        _ if !is_control(letter) => Some(letter),
        _ if letter.is_whitespace() => Some(' '),
        _ => Some(char::REPLACEMENT_CHARACTER),
    }
}

/// One line: breaks and tabs become spaces, other controls become `�`, and direction characters go.
///
/// ```
/// assert_eq!(khagan_rules::text::line("a\n\u{1b}[2J\u{202e}שלום"), "a �[2Jשלום");
/// ```
pub fn line(text: &str) -> String {
    text.chars().filter_map(shown).collect()
}

/// Like [`line`], but line feeds stay.
pub fn lines(text: &str) -> String {
    text.split('\n').map(line).collect::<Vec<_>>().join("\n")
}
