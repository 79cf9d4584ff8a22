//! The games that ship with the tool, in `javascript/engine/games`, and the saved worlds that they start from.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use formicary::pheromone::choose;

use super::Game;
use crate::cli::bundle::fingerprint;
use crate::cli::setup::{cache, lock, source};

const FOLDER: &str = "javascript/engine/games";
/// A world that has not been built by then never will be.
const MOST_BUILDING_TICKS: u32 = 3_000;

#[derive(Clone, Copy, PartialEq)]
pub struct Named {
    pub name: &'static str,
    world: &'static str,
    pub ticks: u32,
}

impl Named {
    const ALL: [Self; 15] = [
        Self { name: "prowler", world: "nest", ticks: 3_000 },
        Self { name: "thief", world: "nest", ticks: 2_000 },
        Self { name: "raids", world: "nest", ticks: 1_200 },
        Self { name: "choked", world: "nest", ticks: 1_200 },
        Self { name: "windfall", world: "nest", ticks: 1_200 },
        Self { name: "bequest", world: "nest", ticks: 2_200 },
        Self { name: "wreck", world: "nest", ticks: 1_500 },
        Self { name: "founding", world: "nest", ticks: 2_700 },
        Self { name: "healers", world: "nest", ticks: 2_200 },
        Self { name: "siege", world: "pair", ticks: 1_200 },
        Self { name: "relief", world: "pair", ticks: 1_400 },
        Self { name: "overrun", world: "pair", ticks: 1_400 },
        Self { name: "spoils", world: "citadel", ticks: 2_200 },
        Self { name: "breach", world: "citadel", ticks: 1_500 },
        Self { name: "assault", world: "citadel", ticks: 1_500 },
    ];

    pub fn parse(typed: &str) -> Result<Self, String> {
        choose("game", typed, &Self::ALL.map(|game| game.name)).map(|index| Self::ALL[index])
    }

    /// Gives `game` this scenario and, unless it has a world of its own to load, the one that the scenario is for.
    pub fn stage(self, game: &mut Game) -> Result<()> {
        let folder = source()?.join(FOLDER);
        game.scenario = Some(folder.join(format!("{}.js", self.name)));
        if game.load.is_none() {
            game.load = Some(self.world(game, &folder)?);
        }
        Ok(())
    }

    /// The first player builds it by short cuts, once for each build of the bot and each start.
    fn world(self, game: &Game, folder: &Path) -> Result<PathBuf> {
        let script = folder.join(format!("worlds/{}.js", self.world));
        let scripts = ["worlds/settle.js", "game.js", "../steps.js", "../stage.js"].map(|name| folder.join(name));
        let mut makers = scripts.iter().chain([&script]).map(fs::read).collect::<Result<Vec<_>, _>>()?;
        makers.push(serde_json::to_vec(&game.players[0])?);
        let file = cache()?.join(format!("worlds/{}-{}.json", self.world, fingerprint(makers)));
        let _lock = lock(&file)?;
        if !file.exists() {
            let draft = file.with_added_extension("draft");
            let building = Game {
                unhurried: true,
                scenario: Some(script),
                save: Some(draft.clone()),
                ..Game::of(game.players[0].clone(), MOST_BUILDING_TICKS)
            };
            let report = building.play(&format!("Building the world of {}", self.name))?;
            ensure!(report.scenario["passed"] == true, "the bot did not build the nest that {} starts from", self.name);
            fs::rename(draft, &file).with_context(|| format!("cannot write {}", file.display()))?;
        }
        Ok(file)
    }
}

/// What `--scenario` names.
#[derive(Clone)]
pub enum Scenario {
    File(PathBuf),
    Named(Named),
}

impl Scenario {
    pub fn find(typed: &Path) -> Result<Self> {
        if typed.is_file() {
            return Ok(Self::File(std::path::absolute(typed)?));
        }
        let named = Named::parse(&typed.to_string_lossy()).map(Self::Named);
        named.map_err(|unknown| match typed.extension() {
            Some(_) => anyhow!("there is no file {}", typed.display()),
            None => anyhow!("there is no file {}; {unknown}", typed.display()),
        })
    }

    /// How long it is played unless the player says otherwise.
    pub fn ticks(&self) -> Option<u32> {
        match self {
            Self::File(_) => None,
            Self::Named(named) => Some(named.ticks),
        }
    }

    pub fn stage(&self, game: &mut Game) -> Result<()> {
        match self {
            Self::File(file) => game.scenario = Some(file.clone()),
            Self::Named(named) => named.stage(game)?,
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_named_game_has_its_script_its_world_and_its_row_in_the_manual() {
        for Named { name, world, .. } in Named::ALL {
            let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(FOLDER);
            assert!(folder.join(format!("{name}.js")).is_file() && folder.join(format!("worlds/{world}.js")).is_file());
            assert!(include_str!("../../../docs/simulator.md").contains(&format!("\n| `{name}` |")), "{name}");
        }
    }
}
