//! A file's bytes, a buffer at a time. UTF-16 becomes UTF-8 here; other text is decoded piece by
//! piece, as one file may join games that were saved in different encodings.

use std::borrow::Cow;
use std::io::{self, ErrorKind, Read};

use encoding_rs::{Decoder, UTF_16BE, UTF_16LE, WINDOWS_1252};

const CHUNK: usize = 32 << 10;
const ARCHIVES: [(&[u8], &str); 6] = [
    (b"\x1f\x8b", "gzip"),
    (b"PK\x03\x04", "zip"),
    (b"\x28\xb5\x2f\xfd", "zstd"),
    (b"BZh", "bzip2"),
    (b"\xfd7zX", "xz"),
    (b"7z\xbc\xaf", "7-Zip"),
];

pub(super) struct Source<R> {
    input: R,
    chunk: Vec<u8>,
    utf16: Option<Decoder>,
    buffer: Vec<u8>,
    next: usize,
    /// The bytes that came before the buffer.
    passed: u64,
    began: bool,
    ended: bool,
    /// Why the input ended early.
    pub failure: Option<io::Error>,
}

/// UTF-8, or else the superset of Latin-1 that Windows writes.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes)
        .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::Borrowed)
}

impl<R: Read> Source<R> {
    pub fn new(input: R) -> Source<R> {
        Source {
            input,
            chunk: vec![0; CHUNK],
            utf16: None,
            buffer: Vec::new(),
            next: 0,
            passed: 0,
            began: false,
            ended: false,
            failure: None,
        }
    }

    pub fn offset(&self) -> u64 {
        self.passed + self.next as u64
    }

    #[inline]
    pub fn peek(&mut self) -> Option<u8> {
        self.ahead(1).first().copied()
    }

    /// At least `count` bytes, unless the input ends first.
    #[inline]
    pub fn ahead(&mut self, count: usize) -> &[u8] {
        while self.buffer.len() - self.next < count && !self.ended {
            self.refill();
        }
        &self.buffer[self.next..]
    }

    /// Passes bytes that have been looked at.
    #[inline]
    pub fn skip(&mut self, count: usize) {
        self.next += count;
    }

    /// Passes bytes up to one that `stops`, and adds them to `kept` until it has more than `most`.
    #[inline]
    pub fn take_until(&mut self, kept: &mut Vec<u8>, most: usize, stops: impl Fn(u8) -> bool) {
        loop {
            let ahead = self.ahead(1);
            let end = ahead.iter().position(|&byte| stops(byte));
            let count = end.unwrap_or(ahead.len());
            kept.extend_from_slice(&ahead[..count.min((most + 1).saturating_sub(kept.len()))]);
            self.next += count;
            if end.is_some() || count == 0 {
                return;
            }
        }
    }

    #[cold]
    fn refill(&mut self) {
        self.buffer.drain(..self.next);
        self.passed += std::mem::take(&mut self.next) as u64;
        let count = self.read().unwrap_or_else(|error| {
            (self.ended, self.failure) = (true, Some(error));
            0
        });
        let fresh = &self.chunk[..count];
        match &mut self.utf16 {
            None => self.buffer.extend_from_slice(fresh),
            Some(decoder) => {
                let mut text = String::with_capacity(2 * count + 16);
                // No two bytes of UTF-16 take more than three of UTF-8, so all of it fits.
                let _ = decoder.decode_to_string(fresh, &mut text, self.ended);
                self.buffer.extend_from_slice(text.as_bytes());
            }
        }
    }

    fn read(&mut self) -> io::Result<usize> {
        let (mut count, least) = (0, if self.began { 1 } else { 4 });
        while count < least && !self.ended {
            match self.input.read(&mut self.chunk[count..]) {
                Ok(more) => (count, self.ended) = (count + more, more == 0),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        if !std::mem::replace(&mut self.began, true) {
            self.utf16 = sniff(&self.chunk[..count])?;
        }
        Ok(count)
    }
}

fn sniff(start: &[u8]) -> io::Result<Option<Decoder>> {
    let refuse = |reason: String| Err(io::Error::new(ErrorKind::InvalidData, reason));
    if let Some((_, kind)) = ARCHIVES.iter().find(|(magic, _)| start.starts_with(magic)) {
        return refuse(format!("it is a {kind} archive: unpack it first"));
    }
    match start {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            refuse("it is in UTF-32: save it as UTF-8".into())
        }
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => Ok(Some(UTF_16LE.new_decoder())),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => Ok(Some(UTF_16BE.new_decoder())),
        _ => Ok(None),
    }
}
