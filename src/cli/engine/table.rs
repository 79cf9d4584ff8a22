//! The options that say what is played. `sim` and `tune --sim` share them.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::value_parser;
use formicary::pheromone::room_name;
use screeps::{RoomName, RoomXY};

use super::game::Game;
use super::named::Scenario;
use super::stock::tile;
use crate::cli::bundle::Bundle;

#[derive(clap::Args)]
#[group(id = "table", multiple = true)]
pub struct Table {
    /// The first spawn's tile [default: the most open ground]
    #[arg(long, value_name = "X,Y", value_parser = tile, conflicts_with = "load")]
    spawn: Option<RoomXY>,
    /// How long a game lasts [default: a named game's own length, or 4000 in sim and 3000 in tune]
    #[arg(long, value_parser = value_parser!(u32).range(1..))]
    pub ticks: Option<u32>,
    /// Each player's CPU limit [default: 100, or in a copy your own]
    #[arg(long, value_parser = value_parser!(u32).range(1..=500))]
    pub cpu: Option<u32>,
    /// Each new player's Global Control Level: how many rooms it may own
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u32).range(1..=100), conflicts_with = "load")]
    gcl: u32,
    /// Let invaders, strongholds, power banks and deposits appear
    #[arg(long)]
    npc: bool,
    /// Skip to the late game: free buildings and energy, and a level each 250 ticks up to LEVEL
    #[arg(long, value_name = "LEVEL", value_parser = value_parser!(u8).range(1..=8))]
    grow: Option<u8>,
    /// Another bot's folder of modules, as FOLDER, FOLDER@ROOM or FOLDER@ROOM:X,Y; may be repeated
    #[arg(long, value_name = "FOLDER", value_parser = Rival::parse)]
    rival: Vec<Rival>,
    /// A named game, such as prowler, raids, siege or choked, or a JavaScript module that stages and judges the game
    #[arg(long, value_name = "GAME|FILE")]
    scenario: Option<PathBuf>,
    /// Continue a saved world
    #[arg(long, value_name = "FILE")]
    pub load: Option<PathBuf>,
}

#[derive(Clone)]
struct Rival {
    folder: PathBuf,
    room: Option<RoomName>,
    spawn: Option<RoomXY>,
}

impl Rival {
    fn parse(text: &str) -> Result<Self, String> {
        // Folders of npm packages have an @ of their own.
        let Some((folder, place)) = text.rsplit_once('@').filter(|_| !Path::new(text).exists()) else {
            return Ok(Self { folder: text.into(), room: None, spawn: None });
        };
        let (room, spawn) = place.split_once(':').map_or((place, None), |(room, spawn)| (room, Some(spawn)));
        Ok(Self { folder: folder.into(), room: Some(room_name(room)?), spawn: spawn.map(tile).transpose()? })
    }
}

impl Table {
    /// Finds a missing file now, before anything is built or fetched.
    pub fn scenario(&self) -> Result<Option<Scenario>> {
        if let Some(file) = &self.load {
            ensure!(file.is_file(), "there is no file {}", file.display());
        }
        self.scenario.as_deref().map(Scenario::find).transpose()
    }

    /// The game, but for its scenario. It lasts `ticks` unless the player or a named game says otherwise.
    pub fn game(&self, bundle: &Bundle, room: RoomName, ticks: u32) -> Result<Game> {
        let ticks = self.ticks.or(self.scenario()?.as_ref().and_then(Scenario::ticks)).unwrap_or(ticks);
        let load = self.load.as_ref().map(std::path::absolute).transpose()?;
        let mut game = Game { npc: self.npc, grow: self.grow, load, ..Game::new(bundle, room, ticks) };
        let player = &mut game.players[0];
        (player.at, player.cpu, player.gcl) = (self.spawn, self.cpu, self.gcl);
        for rival in &self.rival {
            game.add_rival(&rival.folder, rival.room, rival.spawn)?;
        }
        Ok(game)
    }
}
