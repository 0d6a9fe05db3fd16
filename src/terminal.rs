//! The crate's own `print!` and its kin. Whatever they quote, from a file, an engine or a server,
//! cannot drive the terminal. Colours are written with `std::eprintln!` or `write!`.

macro_rules! print {
    ($($part:tt)*) => { std::print!("{}", khagan_rules::text::lines(&format!($($part)*))) };
}

macro_rules! println {
    () => { std::println!() };
    ($($part:tt)*) => { std::println!("{}", khagan_rules::text::lines(&format!($($part)*))) };
}

macro_rules! eprintln {
    ($($part:tt)*) => { std::eprintln!("{}", khagan_rules::text::lines(&format!($($part)*))) };
}
