//! `formicary plan --all`: how the planner fares over the whole world.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use formicary::blueprint::{Plan, Planner, Role, Survey};
use formicary::geometry::tiles;
use screeps::{RoomXY, StructureType};

use super::{Args, objection_to_spawn, picture, survey};
use crate::cli::engine::{StockRoom, stock_rooms};
use crate::cli::terminal::table;

pub fn run(args: &Args) -> Result<()> {
    if let Some(folder) = &args.out {
        std::fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
    }
    let (mut rows, mut complete) = (Vec::new(), 0);
    let mut rng = fastrand::Rng::with_seed(1);
    for room in stock_rooms()?.iter().filter(|room| room.controller.is_some()) {
        for spawn in spawns(args, room, &mut rng)? {
            let survey = survey(room, spawn)?;
            let (plan, steps) = timed_plan(&survey);
            let spawn = plan.all(StructureType::Spawn).next().map_or(plan.hub, |spawn| spawn.xy);
            if let Some(folder) = &args.out {
                let path = folder.join(format!("{}-{}-{}.png", room.name, spawn.x, spawn.y));
                picture::draw(room.name, &survey, &plan, args.level).save(&path)?;
            }
            complete += usize::from(plan.complete);
            let milliseconds = |time: Duration| time.as_secs_f64() * 1000.0;
            rows.push(vec![
                room.name.to_string(),
                format!("{},{}", spawn.x, spawn.y),
                plan.with_role(Role::Perimeter).count().to_string(),
                plan.with_role(Role::Cover).count().to_string(),
                plan.all(StructureType::Road).count().to_string(),
                plan.least_tower_damage().map_or("-".to_owned(), |damage| damage.to_string()),
                steps.len().to_string(),
                format!("{:.0}", milliseconds(steps.iter().sum())),
                format!("{:.2}", milliseconds(steps.iter().copied().max().unwrap_or_default())),
                plan.flaws(&survey).first().map_or("complete".to_owned(), ToString::to_string),
            ]);
        }
    }
    let total = rows.len();
    let header =
        ["Room", "Spawn", "Perimeter", "Covers", "Roads", "Least damage", "Steps", "ms", "Longest step", "Plan"];
    println!("{}\n\n{complete} of {total} plans are complete.", table(header, rows));
    Ok(())
}

fn spawns(args: &Args, room: &StockRoom, rng: &mut fastrand::Rng) -> Result<Vec<Option<RoomXY>>> {
    let Some(count) = args.random_spawns else { return Ok(vec![room.spawn.filter(|_| !args.colony)]) };
    let survey = survey(room, None)?;
    Ok(rng.choose_multiple(tiles().filter(|&xy| objection_to_spawn(&survey, xy).is_none()).map(Some), count.into()))
}

fn timed_plan(survey: &Survey) -> (Plan, Vec<Duration>) {
    let (mut planner, mut steps) = (Planner::new(survey.clone()), Vec::new());
    loop {
        let start = Instant::now();
        let plan = planner.step();
        steps.push(start.elapsed());
        if let Some(plan) = plan {
            return (plan, steps);
        }
    }
}
