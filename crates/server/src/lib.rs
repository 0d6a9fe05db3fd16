//! The tables, lobby, accounts and storage of Khagan.
