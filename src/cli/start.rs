//! `formicary start`: chooses a first room and places its spawn, with no game client.

use std::time::SystemTime;

use anyhow::{Context, Result, bail, ensure};
use formicary::atlas::Entry;
use formicary::blueprint::{Planner, Survey};
use formicary::colony::Colony;
use formicary::mission::found::choice::worth;
use formicary::pheromone::room_name;
use formicary::settings::Settings;
use formicary::world::{Chart, Holder, World};
use rayon::prelude::*;
use screeps::{RoomName, RoomXY, StructureType};

use super::copy::{Reader, surroundings, survey};
use super::project::Project;
use super::remote::{Patience, Session};
use super::terminal::table;

/// A room is judged with the remotes that lie this far from it.
const REMOTE_REACH: i32 = 2;
const LISTED: usize = 8;

/// Choose a first room, and place your first spawn there
///
/// It is for an account that has nothing in the world, and never gives up a room.
#[derive(clap::Args)]
pub struct Args {
    /// A target in deploy.toml or a server in .screeps.yaml
    target: String,
    /// The room to look around [default: where the game would start you]
    #[arg(value_parser = room_name)]
    room: Option<RoomName>,
    /// How many rooms away to look. With 0, only that room is considered
    #[arg(long, value_name = "ROOMS", default_value_t = 2, value_parser = clap::value_parser!(i32).range(0..=5))]
    around: i32,
    /// Take the best room without asking
    #[arg(long, short)]
    yes: bool,
    #[command(flatten)]
    patience: Patience,
}

struct Candidate {
    room: RoomName,
    score: f32,
    sources: usize,
    spawn: RoomXY,
    complete: bool,
}

pub fn run(args: Args) -> Result<()> {
    let target = Project::find()?.target(Some(&args.target))?;
    let mut session = Session::open(target.host()?, args.patience)?;
    ensure!(
        !session.is_in_world()?,
        "this account has rooms or creeps there already, and `start` gives up nothing. To begin again, respawn in the game"
    );
    let has_shard = !session.address.is_official() || !session.shard()?.is_empty();
    ensure!(has_shard, "give the target a `shard` in deploy.toml, to say where to start");
    let (user, (advised, barred)) = (session.user()?.id, session.starting_advice()?);
    let centre = args.room.or(advised).context("name a room to look around, as in `formicary start TARGET W5N5`")?;
    let mut reader = Reader::open(session)?;
    let mut candidates = rank(&mut reader, &user, centre, args.around)?;
    candidates.retain(|it| !barred.contains(&it.room));
    candidates.truncate(LISTED);
    let Some(best) = candidates.first() else {
        bail!("no free room lies within {} of {centre}: name another, or raise --around", args.around);
    };
    let row = |it: &Candidate| {
        let (spawn, plan) =
            (format!("{},{}", it.spawn.x, it.spawn.y), if it.complete { "complete" } else { "reduced" });
        vec![it.room.to_string(), format!("{:.0}", it.score), it.sources.to_string(), spawn, plan.into()]
    };
    println!("{}", table(["Room", "Score", "Sources", "Spawn", "Plan"], candidates.iter().map(row)));
    let chosen = if args.yes { Some(best) } else { ask(&candidates)? };
    let Some(&Candidate { room, spawn, .. }) = chosen else {
        println!("Nothing was placed. With --yes, the spawn goes to {}.", best.room);
        return Ok(());
    };
    reader.ask(|session| session.place_spawn(room, spawn)).with_context(|| format!("no spawn was placed in {room}"))?;
    println!(
        "Placed your spawn in {room} at {},{}. `formicary watch {}` shows it grow.",
        spawn.x, spawn.y, args.target
    );
    Ok(())
}

fn ask(candidates: &[Candidate]) -> Result<Option<&Candidate>> {
    eprint!("Place your spawn in {}? Type yes, or another room of the list: ", candidates[0].room);
    let answer = std::io::stdin().lines().next().transpose()?.unwrap_or_default().trim().to_uppercase();
    Ok(candidates.iter().find(|it| matches!(&*answer, "Y" | "YES") || it.room == answer))
}

/// By the score with which the bot chooses its own nests, those with room for a whole base first.
fn rank(reader: &mut Reader, user: &str, centre: RoomName, around: i32) -> Result<Vec<Candidate>> {
    let mut rooms = surroundings(&[centre], around + REMOTE_REACH);
    let map = reader.ask(|session| session.map(&rooms))?;
    let now = SystemTime::UNIX_EPOCH.elapsed()?.as_millis() as f64;
    rooms.retain(|room| map.stats.get(room).is_some_and(|status| status.is_open(now)));
    let (mut world, mut colony) = (World::default(), Colony::new(Settings::default(), 0));
    let (near, mut free) = (surroundings(&[centre], around), Vec::new());
    for (&room, (ground, survey)) in rooms.iter().zip(survey::fetch(reader, &rooms, user)?) {
        world.charts.insert(room, Some(Chart::new(ground)));
        let (Some(survey), held) = (survey, map.stats[&room].held_at()) else { continue };
        let holder = |is: bool| if is { Holder::Other("".into()) } else { Holder::Nobody };
        let entry = Entry {
            sources: survey.sources.clone(),
            controller: Some(survey.controller),
            owner: holder(held > Some(0)),
            reserver: holder(held == Some(0)),
            reserved_until: u32::MAX,
            ..Entry::default()
        };
        colony.atlas.insert(room, entry);
        free.extend((held.is_none() && near.contains(&room)).then_some((room, survey)));
    }
    let context = colony.context(&world);
    let scored = free.into_iter().filter_map(|(room, survey)| Some((room, worth(&context, room, &[])?, survey)));
    let planned = |(room, score, survey): (_, _, Survey)| {
        let (sources, plan) = (survey.sources.len(), Planner::new(survey).finish());
        let spawn = plan.all(StructureType::Spawn).next()?.xy;
        Some(Candidate { room, score, sources, spawn, complete: plan.complete })
    };
    let mut candidates: Vec<_> = scored.collect::<Vec<_>>().into_par_iter().filter_map(planned).collect();
    candidates.sort_by(|a, b| b.complete.cmp(&a.complete).then(b.score.total_cmp(&a.score)));
    Ok(candidates)
}
