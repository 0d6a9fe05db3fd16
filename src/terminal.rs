//! The crate's own `print!` and its kin. Whatever they quote, from a file, an engine or a server,
//! cannot drive the terminal. Colours are written with `std::eprintln!` or `write!`.

use std::io::{self, ErrorKind, IsTerminal, Write};

macro_rules! print {
    ($($part:tt)*) => { $crate::terminal::print(&format!($($part)*)) };
}

macro_rules! println {
    () => { $crate::terminal::print("\n") };
    ($($part:tt)*) => { $crate::terminal::print(&(format!($($part)*) + "\n")) };
}

macro_rules! eprintln {
    ($($part:tt)*) => { std::eprintln!("{}", khagan_rules::text::lines(&format!($($part)*))) };
}

/// Ends the program if the text cannot be written, where `std::print!` would panic.
pub fn print(text: &str) {
    /// What a shell reports of a program that a closed pipe has cut short.
    const CUT_SHORT: i32 = 141;
    match io::stdout().write_all(khagan_rules::text::lines(text).as_bytes()) {
        Ok(()) => {}
        Err(error) if is_closed_pipe(&error) => std::process::exit(CUT_SHORT),
        Err(error) => {
            eprintln!("error: cannot write to standard output: {error}");
            std::process::exit(1)
        }
    }
}

/// A reader such as `head` has seen enough.
pub fn is_closed_pipe(error: &io::Error) -> bool {
    /// Windows has this code for it too, which Rust gives no kind.
    const PIPE_NOT_CONNECTED: i32 = 233;
    error.kind() == ErrorKind::BrokenPipe
        || cfg!(windows) && error.raw_os_error() == Some(PIPE_NOT_CONNECTED)
}

/// Whether a stream is a terminal that obeys escape codes. A Windows console must be asked to.
pub fn obeys_escapes(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && anstyle_query::windows::enable_ansi_colors() != Some(false)
}

/// Whether a stream shows colours, and its user wants them.
pub fn is_coloured(stream: &impl IsTerminal) -> bool {
    obeys_escapes(stream) && !anstyle_query::no_color()
}
