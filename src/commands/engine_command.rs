//! The command that starts an engine, which a user gives as one argument.

use std::path::Path;

use anyhow::{Context, Result};

/// The program, and its arguments.
pub fn split(command: &str) -> Result<(String, Vec<String>)> {
    // A path that exists is taken whole, spaces and all.
    if Path::new(command).is_file() {
        return Ok((command.into(), Vec::new()));
    }
    let words = if cfg!(windows) { windows_words(command) } else { shlex::split(command) };
    let mut words = words.context("a quotation mark is not closed")?.into_iter();
    Ok((words.next().context("expected a command")?, words.collect()))
}

/// Only double quotes group words, as backslashes and apostrophes belong to paths.
fn windows_words(command: &str) -> Option<Vec<String>> {
    let (mut words, mut word, mut quoted) = (Vec::new(), None::<String>, false);
    for letter in command.chars() {
        if letter == '"' {
            quoted = !quoted;
            word.get_or_insert_default();
        } else if letter.is_whitespace() && !quoted {
            words.extend(word.take());
        } else {
            word.get_or_insert_default().push(letter);
        }
    }
    words.extend(word);
    (!quoted).then_some(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_command_keeps_its_backslashes_and_apostrophes() {
        let words = windows_words(r#" "C:\My Engines\a.exe"  --net=\\nas\O'Neil\"x y" "" .\b\"#);
        let wanted = [r"C:\My Engines\a.exe", r"--net=\\nas\O'Neil\x y", "", r".\b\"];
        assert_eq!(words.unwrap(), wanted);
        assert_eq!(windows_words(r#""C:\a.exe uci"#), None);
    }
}
