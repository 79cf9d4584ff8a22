//! The rooms of the 11x11 world that ships with the server, and places as players type them.

use anyhow::{Context, Result};
use screeps::{RoomName, RoomXY};
use serde::Deserialize;

use crate::cli::setup::{Server, output_of};

#[derive(Clone, Deserialize)]
pub struct StockRoom {
    pub name: RoomName,
    /// 2,500 digits, row by row, as `Ground::from_masks` reads them.
    pub terrain: String,
    pub sources: Vec<RoomXY>,
    pub controller: Option<RoomXY>,
    pub mineral: Option<RoomXY>,
    /// Where `sim` puts the first spawn, in a room that can be claimed.
    pub spawn: Option<RoomXY>,
}

/// Every room. Installs the server on first use.
pub fn stock_rooms() -> Result<Vec<StockRoom>> {
    Ok(serde_json::from_str(&output_of(&mut Server::find_or_install()?.script("stock.js")?)?)?)
}

pub fn stock_room(name: RoomName) -> Result<StockRoom> {
    let room = stock_rooms()?.into_iter().find(|room| room.name == name);
    room.with_context(|| format!("the world has no room {name}: it runs from W0N0 to W10N10"))
}

/// Parses a command-line argument such as `25,25`.
pub fn tile(text: &str) -> Result<RoomXY, String> {
    let parse = |(x, y): (&str, &str)| RoomXY::checked_new(x.trim().parse().ok()?, y.trim().parse().ok()?).ok();
    text.split_once(',').and_then(parse).ok_or_else(|| "a tile is X,Y, each from 0 to 49".to_owned())
}
