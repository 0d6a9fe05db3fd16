//! The tables, lobby, accounts and storage of Khagan.
//!
//! Each layer uses only those after it: `transport`, `jobs`, `accounts`, `events`, `study`,
//! `games`, `collection`, `workshop`, `zen`, `node`, `store`, `table`.

mod accounts;
mod admin;
mod collection;
mod config;
mod error;
mod events;
mod games;
mod ids;
mod jobs;
#[cfg(test)]
mod layers;
mod node;
mod problem;
pub mod protocol;
mod server;
mod store;
mod study;
mod table;
mod time;
mod transport;
mod user;
mod workshop;
mod zen;

pub use admin::Admin;
pub use config::Config;
pub use error::Error;
pub use server::Server;
pub use store::Storage;
