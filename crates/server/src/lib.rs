//! Khagan's site as a library: tables, clocks, the lobby, accounts, the Board and Bot API, and
//! their storage in SQLite or PostgreSQL. Clients speak HTTP and WebSocket to it, so only what
//! starts and administers a site is public.
//!
//! A [`Config`] says which games to offer and where to keep the data. A [`Server`] runs on the
//! caller's Tokio runtime, and an [`Admin`] changes the data from outside.
//!
//! ```
//! use std::net::TcpListener;
//!
//! use khagan_rules::Catalogue;
//! use khagan_server::{Admin, Config, Server, Storage};
//!
//! #[tokio::main]
//! async fn main() -> Result<(), Box<dyn std::error::Error>> {
//!     let folder = tempfile::tempdir()?;
//!     let storage = Storage::Folder(folder.path().into());
//!     let server = Server::open(Config::new(storage.clone(), Catalogue::built_in())).await?;
//!
//!     let admin = Admin::open(&storage).await?;
//!     println!("Ada's API token is {}", admin.add_user("Ada").await?);
//!     admin.close().await;
//!
//!     // A real site would wait here for a signal.
//!     let stop = async {};
//!     server.serve(TcpListener::bind("127.0.0.1:0")?, stop).await?;
//!     Ok(())
//! }
//! ```
//!
//! The crate has no page of its own: see [`Config::page`].

#![deny(missing_docs)]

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
mod moderation;
mod node;
mod problem;
mod protocol;
mod puzzles;
mod server;
mod store;
mod strength;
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
