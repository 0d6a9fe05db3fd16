//! Other people's text: decoded from their files, and made safe for a terminal or a PGN file.
//!
//! A control character can drive a terminal, and a direction character can reorder what follows
//! it. Right-to-left scripts need neither, and the joiners of emoji and of Persian are kept.

use std::borrow::Cow;
use std::io::{self, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, WINDOWS_1252};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// Tells chardetng to expect Western text. Without it, a lone `±` or `Hélène` is taken for Czech.
const WESTERN_DOMAIN: &[u8] = b"de";

/// A whole file as text, however an editor saved it.
///
/// ```
/// use khagan_rules::text::decode;
/// assert_eq!(decode(b"M\xfcller").unwrap(), "Müller");
/// assert_eq!(decode(b"\xcc\xe8\xf5\xe0\xe8\xeb \xd2\xe0\xeb\xfc").unwrap(), "Михаил Таль");
/// ```
pub fn decode(file: &[u8]) -> io::Result<String> {
    let (mut decoder, mut bytes) = (Decoder::new(file), Vec::new());
    decoder.read(&mut bytes, u64::MAX)?;
    Ok(bytes.split_inclusive(is_line_end).map(|line| decoder.decode(line)).collect())
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// Reads a file as bytes in which ASCII stands for itself, and decodes them piece by piece, as one
/// file may join parts in UTF-8 and parts in an older encoding.
pub(crate) struct Decoder<R> {
    input: DecodeReaderBytes<R, Vec<u8>>,
    detector: Box<EncodingDetector>,
    older: &'static Encoding,
}

impl<R: Read> Decoder<R> {
    pub fn new(input: R) -> Decoder<R> {
        Decoder {
            input: DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input),
            detector: Box::new(EncodingDetector::new(Iso2022JpDetection::Deny)),
            older: WINDOWS_1252,
        }
    }

    /// Appends `most` bytes, or all that are left, and says how many.
    pub fn read(&mut self, bytes: &mut Vec<u8>, most: u64) -> io::Result<usize> {
        let count = (&mut self.input).take(most).read_to_end(bytes)?;
        let fresh = &bytes[bytes.len() - count..];
        if str::from_utf8(fresh).is_err() {
            let lines = fresh.split_inclusive(is_line_end);
            for line in lines.filter(|line| str::from_utf8(line).is_err()) {
                self.detector.feed(line, false);
            }
            let guess = self.detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Deny);
            // The others use `]` and `}` inside their letters, so they cannot be read in pieces.
            if guess.is_single_byte() {
                self.older = guess;
            }
        }
        Ok(count)
    }

    /// The text of some bytes that have been read.
    pub fn decode<'a>(&self, piece: &'a [u8]) -> Cow<'a, str> {
        str::from_utf8(piece)
            .map_or_else(|_| self.older.decode_without_bom_handling(piece).0, Cow::Borrowed)
    }
}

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

/// Like [`line()`], but line feeds stay.
pub fn lines(text: &str) -> String {
    text.split('\n').map(line).collect::<Vec<_>>().join("\n")
}
