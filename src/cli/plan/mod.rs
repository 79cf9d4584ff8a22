//! `formicary plan`: what the bot would build in a room, as a picture.

mod canvas;
mod picture;
mod world;

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::value_parser;
use formicary::blueprint::{Planner, Survey};
use formicary::geometry::{Ground, around};
use formicary::pheromone::room_name;
use screeps::{RoomName, RoomXY, StructureType};

use super::copy::{self, Reader};
use super::engine::{StockRoom, stock_room, tile};
use super::project::Project;
use super::remote::{Patience, Session};

/// Draw the base that the bot would build in a room
#[derive(clap::Args)]
pub struct Args {
    /// A room of the simulator's world, which runs from W0N0 to W10N10, or of the server given by --from
    #[arg(value_parser = room_name, required_unless_present = "all", conflicts_with = "all")]
    room: Option<RoomName>,
    /// Read the room, and what stands in it, from a target in deploy.toml or a server in .screeps.yaml
    #[arg(long, value_name = "TARGET", conflicts_with_all = ["all", "colony"])]
    from: Option<String>,
    #[command(flatten)]
    patience: Patience,
    /// The first spawn's tile [default: where `sim` puts it]
    #[arg(long, value_name = "X,Y", value_parser = tile, conflicts_with_all = ["all", "colony"])]
    spawn: Option<RoomXY>,
    /// Let the planner place the first spawn, as it does in a new colony
    #[arg(long)]
    colony: bool,
    /// Draw only what this controller level allows
    #[arg(long, default_value_t = 8, value_parser = value_parser!(u8).range(1..=8))]
    level: u8,
    /// The picture to write [default: ROOM.png], or with --all a folder for the pictures
    #[arg(long, short, value_name = "PATH")]
    out: Option<PathBuf>,
    /// Print the plan as JSON instead of drawing it
    #[arg(long, conflicts_with_all = ["all", "out", "level"])]
    json: bool,
    /// Plan every room that can be claimed, and print a table
    #[arg(long)]
    all: bool,
    /// With --all: plan each room from COUNT random legal spawn tiles instead
    #[arg(long, value_name = "COUNT", conflicts_with_all = ["room", "colony"], value_parser = value_parser!(u16).range(1..=1000))]
    random_spawns: Option<u16>,
}

pub fn run(args: Args) -> Result<()> {
    let Some(name) = args.room else { return world::run(&args) };
    let survey = match &args.from {
        Some(target) => live_survey(name, target, &args)?,
        None => stock_room(name).and_then(|room| survey(&room, args.spawn.or(room.spawn).filter(|_| !args.colony)))?,
    };
    let plan = Planner::new(survey.clone()).finish();
    if args.json {
        println!("{}", serde_json::to_string(&plan)?);
        return Ok(());
    }
    let path = args.out.unwrap_or_else(|| format!("{name}.png").into());
    let is_png = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
    ensure!(is_png, "the picture is a PNG, so its name must end in .png, unlike {}", path.display());
    picture::draw(name, &survey, &plan, args.level).save(&path)?;
    println!("{name}: a {} plan, drawn in {}", if plan.complete { "complete" } else { "reduced" }, path.display());
    plan.flaws(&survey).iter().for_each(|flaw| println!("  {flaw}"));
    Ok(())
}

/// Fails where the game would refuse the room or the spawn.
fn survey(room: &StockRoom, spawn: Option<RoomXY>) -> Result<Survey> {
    let survey = Survey {
        ground: Ground::from_masks(room.terrain.as_bytes()),
        sources: room.sources.clone(),
        controller: room
            .controller
            .with_context(|| format!("{} has no controller, so it cannot be claimed", room.name))?,
        mineral: room.mineral,
        standing: Vec::new(),
    };
    with_spawn(survey, spawn, room.name)
}

fn live_survey(name: RoomName, target: &str, args: &Args) -> Result<Survey> {
    let mut session = Session::open(Project::find()?.target(Some(target))?.host()?, args.patience)?;
    let user = session.user()?.id;
    let mut reader = Reader::open(session)?;
    let exists = reader.ask(|session| session.map(&[name]))?.stats.get(&name).is_some_and(|it| it.exists());
    ensure!(exists, "that world has no room {name}");
    let survey = copy::survey::fetch(&mut reader, &[name], &user)?.pop().and_then(|it| it.1);
    with_spawn(survey.with_context(|| format!("{name} has no controller, so it cannot be claimed"))?, args.spawn, name)
}

fn with_spawn(mut survey: Survey, spawn: Option<RoomXY>, room: RoomName) -> Result<Survey> {
    if let Some((xy, objection)) = spawn.and_then(|xy| Some((xy, objection_to_spawn(&survey, xy)?))) {
        bail!("a spawn cannot stand at {},{} in {room}: {objection}", xy.x, xy.y);
    }
    survey.standing.extend(spawn.map(|xy| (xy, StructureType::Spawn)));
    // A server lists them in no fixed order.
    survey.sources.sort_unstable();
    Ok(survey)
}

fn objection_to_spawn(survey: &Survey, xy: RoomXY) -> Option<&'static str> {
    if survey.sources.contains(&xy) || survey.controller == xy || survey.mineral == Some(xy) {
        Some("a source, mineral or controller is there")
    } else if survey.ground.is_wall(xy) {
        Some("that is a wall")
    } else if xy.is_room_edge() || around(xy).any(|next| next.is_room_edge() && !survey.ground.is_wall(next)) {
        Some("that is on or beside an exit")
    } else {
        None
    }
}
