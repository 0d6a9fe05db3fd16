//! The tables, lobby, accounts and storage of Khagan.
//!
//! Each layer uses only those after it: `api` (lichess's routes), `http` (transports),
//! `service`, `store`, `table`.

mod admin;
mod api;
mod config;
mod http;
mod ids;
mod problem;
pub mod protocol;
mod server;
mod service;
mod store;
mod table;
mod time;

pub use admin::Admin;
pub use config::Config;
pub use server::{Error, Server};
pub use store::Storage;
