//! Short cuts for the two messages that carry a move. Through serde, they take a sixth of the
//! server's instructions. The tests hold them to what serde does.

use serde::Deserialize;

use super::{ClockView, Command};

/// The JSON of a [`TableMessage::Move`](super::TableMessage::Move). UCI needs no escaping.
pub(crate) fn write_move(step: u32, ply: u32, uci: &str, clock: Option<ClockView>) -> String {
    let mut text = String::with_capacity(192);
    let field = |text: &mut String, before: &str, number: i64| {
        text.push_str(before);
        text.push_str(itoa::Buffer::new().format(number));
    };
    field(&mut text, r#"{"t":"move","step":"#, step.into());
    field(&mut text, r#","ply":"#, ply.into());
    text.extend([r#","uci":""#, uci, r#"","clock":"#]);
    let Some(ClockView { ms, running, grace_ms, initial_ms, increment_ms }) = clock else {
        return text + "null}";
    };
    field(&mut text, r#"{"ms":["#, ms[0]);
    field(&mut text, ",", ms[1]);
    match running {
        Some(side) => text.extend([r#"],"running":""#, side.key(), "\""]),
        None => text.push_str(r#"],"running":null"#),
    }
    field(&mut text, r#","graceMs":"#, grace_ms);
    field(&mut text, r#","initialMs":"#, initial_ms);
    field(&mut text, r#","incrementMs":"#, increment_ms);
    text + "}}"
}

/// A [`Command::Move`], without first copying the text to find its tag. Nothing means that the
/// text must be read in full.
pub(crate) fn read_move(text: &[u8]) -> Option<Command> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Plain<'a> {
        t: &'a str,
        uci: String,
        after: u32,
    }
    let Plain { t, uci, after } = serde_json::from_slice(text).ok()?;
    (t == "move").then_some(Command::Move { uci, after })
}

#[cfg(test)]
mod tests {
    use khagan_rules::Side;

    use super::*;
    use crate::protocol::TableMessage;

    #[test]
    fn a_move_is_written_as_serde_would() {
        let clock = |running| {
            let ms = [i64::MAX, -1];
            Some(ClockView { ms, running, grace_ms: 3, initial_ms: 4, increment_ms: 5 })
        };
        for clock in [None, clock(None), clock(Some(Side::White)), clock(Some(Side::Black))] {
            for uci in ["e2e4", "+P@a10", "a7a8-"] {
                let message = TableMessage::Move { step: u32::MAX, ply: 0, uci: uci.into(), clock };
                assert_eq!(write_move(u32::MAX, 0, uci, clock), crate::store::json(&message));
            }
        }
    }

    #[test]
    fn a_move_is_read_as_serde_would_or_left_to_it() {
        for (text, is_plain) in [
            (r#"{"t":"move","uci":"e2e4","after":7}"#, true),
            (r#" {"after":0, "uci":"\"", "t":"move"} "#, true),
            (r#"{"t":"move","uci":"e2e4","after":7,"more":1}"#, false),
            (r#"{"t":"move","uci":"e2e4","after":-1}"#, false),
            (r#"{"t":"resign","uci":"e2e4","after":7}"#, false),
        ] {
            let expected = is_plain.then(|| serde_json::from_str(text).unwrap());
            assert_eq!(read_move(text.as_bytes()), expected, "{text}");
        }
    }
}
