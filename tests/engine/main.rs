//! Behaviour on the official engine. One binary, since each more would be linked and would build the bot again.

#[path = "../support/mod.rs"]
mod support;

mod colony;
mod console;
mod defence;
mod deploy;
mod field;
mod industry;
mod loader;
mod maze;
mod orders;
mod page;
mod plan;
mod sim;
mod steering;
mod stored;
mod tune;
mod war;
