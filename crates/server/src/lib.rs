//! The tables, lobby, accounts and storage of Khagan.

pub mod protocol;
