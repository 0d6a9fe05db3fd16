//! Clock times inside comments: `[%clk 0:04:59.3]`.

use std::borrow::Cow;
use std::time::Duration;

const COMMAND: &str = "[%clk";

/// A comment's clock time, and the rest of it.
pub(super) fn split(comment: &str) -> (Option<Duration>, Cow<'_, str>) {
    let found = comment.split_once(COMMAND).and_then(|(before, rest)| {
        let (time, after) = rest.split_once(']')?;
        Some((parse(time.trim())?, before.trim_end(), after.trim_start()))
    });
    match found {
        Some((time, "", rest) | (time, rest, "")) => (Some(time), rest.into()),
        Some((time, before, after)) => (Some(time), format!("{before} {after}").into()),
        None => (None, comment.into()),
    }
}

fn parse(text: &str) -> Option<Duration> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let add = |sum: u64, part: &str| sum.checked_mul(60)?.checked_add(part.parse().ok()?);
    let seconds = u32::try_from(whole.split(':').try_fold(0, add)?).ok()?;
    let mut digits = fraction.chars().chain(['0'; 3]).take(3);
    let millis = digits.try_fold(0, |sum, digit| Some(sum * 10 + digit.to_digit(10)?))?;
    Some(Duration::new(seconds.into(), millis * 1_000_000))
}

pub(super) fn write(time: Duration) -> String {
    let seconds = time.as_secs();
    let fraction = format!(".{:03}", time.subsec_millis());
    let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
    format!("{COMMAND} {}:{:02}:{:02}{fraction}]", seconds / 3600, seconds / 60 % 60, seconds % 60)
}
