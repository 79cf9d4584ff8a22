//! One tick of the colony as the live page draws it: the whole field, and one room in detail.
//!
//! Frames are made only while `watch` holds a lease, so a page that has gone stops costing CPU by itself. A frame is one
//! JSON object, written in four parts that change at different speeds.

use screeps::{RoomName, RoomXY, Terrain};
use serde::Serialize;
use serde_json::{Value, json};

use super::call::{Answer, Call};
use super::stats::LedgerFigures;
use super::text::{Pairs, count, rounded, to_json};
use super::{Console, missions, trouble, visuals, why};
use crate::ant::Mind;
use crate::colony::Colony;
use crate::mission::Row;
use crate::pheromone::{PheromoneManager, Pheromones, Posture, SAMPLE_TICKS, room_name};
use crate::settings::Settings;
use crate::world::{Creep, Stranger, World};

pub const FRAME_FORMAT: u32 = 2;
const DEFAULT_LEASE: u32 = 300;
const LONGEST_LEASE: u32 = 1000;
/// Explanations are written afresh at least this often.
const WHY_TICKS: u32 = 5;

pub struct Lease {
    room: RoomName,
    /// The last tick that gets a frame.
    until: u32,
    /// The name of an ant or the id of a stranger, which takes `room` along wherever it goes.
    followed: Option<String>,
}

/// What the last frame was made from.
#[derive(Default)]
pub struct Framing {
    frames: usize,
    field: Option<(RoomName, u32, u64)>,
    scenery: Option<(RoomName, u32, Option<u32>, usize)>,
    settings: Option<Settings>,
}

pub fn watch(call: &mut Call) -> Answer {
    let last = call.console.lease.as_ref();
    let room = match call.arguments.first() {
        None | Some(Value::Null) => call.nests().next().or(last.map(|it| it.room)).ok_or("no room is ours")?,
        Some(_) => room_name(call.word(0)?)?,
    };
    let ticks = call.whole(1, 0..=LONGEST_LEASE, DEFAULT_LEASE)?;
    let followed = match call.arguments.get(2) {
        None | Some(Value::Null) => None,
        Some(Value::String(name)) => Some(name.clone()),
        Some(_) => return Err(call.refuse(2, "a name in quotes")),
    };
    // The page stays where the creep was last seen.
    let room = last.filter(|last| followed.is_some() && last.followed == followed).map_or(room, |last| last.room);
    call.console.lease = Some(Lease { room, until: call.now().saturating_add(ticks), followed });
    Ok(format!("The live page is fed {room} for {}.", count(ticks as usize, "tick")))
}

impl Console {
    /// If a page is watching, the members of this tick's frame. A part that is as it last was is left out.
    pub fn frame(&mut self, colony: &Colony, world: &World) -> Option<[Option<String>; 4]> {
        let lease = self.lease.as_mut().filter(|lease| world.time <= lease.until)?;
        let followed = lease.followed.as_ref().and_then(|id| Followed::find(id, colony, world));
        lease.room = followed.as_ref().map_or(lease.room, |it| it.room);
        let Lease { room, until, .. } = *lease;
        let (now, last) = (world.time, &mut self.framing);
        let field = (room, now / WHY_TICKS, colony.field.revision());
        let changed_at = world.rooms.get(&room).map(|room| room.changed_at);
        let scenery = (room, now / SAMPLE_TICKS, changed_at, colony.field.manager().channels().len());
        let stale = [last.field.replace(field) != Some(field), last.scenery.replace(scenery) != Some(scenery)];
        let tuned = last.settings.as_ref() != Some(self.tuning.current());
        if tuned {
            last.settings = Some(self.tuning.current().clone());
        }
        last.frames += 1;
        let view = View { console: self, colony, world, room };
        Some([
            Some(view.moves(until, followed)),
            stale[0].then(|| view.field()),
            stale[1].then(|| view.scenery()),
            tuned.then(|| members([("config", to_json(&self.tuning.to_toml()))])),
        ])
    }
}

#[derive(Serialize)]
struct Followed {
    id: String,
    room: RoomName,
    why: String,
}

impl Followed {
    fn find(id: &str, colony: &Colony, world: &World) -> Option<Self> {
        let ant = world.creeps.iter().zip(&colony.minds).find(|(creep, _)| creep.name == id);
        let (pos, why) = ant.map(|(creep, mind)| (creep.pos, why::of_ant(creep, mind, world.time))).or_else(|| {
            let stranger = world.rooms.values().flat_map(|room| &room.strangers).find(|it| *it.id == *id)?;
            Some((stranger.pos, describe(stranger)))
        })?;
        Some(Self { id: id.to_owned(), room: pos.room_name(), why })
    }
}

fn describe(Stranger { owner, hits, hits_max, .. }: &Stranger) -> String {
    format!("A creep of {owner}, with {hits} of {hits_max} hits.")
}

struct View<'a> {
    console: &'a Console,
    colony: &'a Colony,
    world: &'a World,
    room: RoomName,
}

#[derive(Serialize)]
struct Swarm {
    scents: Vec<f64>,
    danger: u8,
    posture: Posture,
    owned: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    trouble: Option<&'static str>,
    /// Signal, side and amount.
    inflow: Vec<(usize, usize, f64)>,
}

#[derive(Serialize)]
struct Mission {
    kind: &'static str,
    room: RoomName,
    stage: String,
    crew: String,
    /// The rooms in which its ants are posted.
    posts: Vec<RoomName>,
    cost: u32,
    gain: u32,
}

impl From<Row> for Mission {
    fn from(Row { kind, room, stage, crew, books }: Row) -> Self {
        let mut posts = Vec::new();
        for post in crew.iter().filter_map(|ant| ant.post) {
            if !posts.contains(&post.room_name()) {
                posts.push(post.room_name());
            }
        }
        Self { kind, room, stage, crew: missions::castes(&crew), posts, cost: books.cost, gain: books.gain }
    }
}

impl View<'_> {
    /// Each frame also brings the terrain of one more room, in turn.
    fn moves(&self, until: u32, followed: Option<Followed>) -> String {
        let Self { console, world, room, .. } = *self;
        let ours = self
            .ants()
            .map(|(creep, mind)| (&*creep.name, mind.birth.caste.word(), creep.pos.coords(), creep.load() > 0));
        let strangers = world.rooms.get(&room).into_iter().flat_map(|room| &room.strangers);
        let theirs = strangers.map(|it| (&*it.id, if it.ally { "ally" } else { "hostile" }, it.pos.coords(), false));
        let next = world.charts.keys().nth(console.framing.frames % world.charts.len().max(1));
        let nukes = world.rooms.values().flat_map(|room| {
            let flying = room.nukes.iter().filter(|nuke| nuke.lands_at > world.time);
            flying.map(|nuke| (room.name, <(u8, u8)>::from(nuke.xy), nuke.lands_at))
        });
        members([
            ("format", to_json(&FRAME_FORMAT)),
            ("tick", to_json(&world.time)),
            ("until", to_json(&until)),
            ("room", to_json(&room)),
            ("cpu", to_json(&console.gauges.cpu(world))),
            ("ants", to_json(&ours.chain(theirs).collect::<Vec<_>>())),
            ("followed", to_json(&followed)),
            ("nukes", to_json(&nukes.collect::<Vec<_>>())),
            ("elsewhere", to_json(&next.map(|&room| (room, self.terrain(room))))),
        ])
    }

    fn field(&self) -> String {
        let Self { console, colony, world, room } = *self;
        let (field, manager) = (&colony.field, colony.field.manager());
        let settings = manager.settings();
        let signals = manager.channels().map(|(channel, name)| {
            json!({
                "name": name,
                "colour": visuals::colour(channel),
                "decay": settings.decay_factor(name),
                "diffusion": settings.diffusion_rate(name),
                "spreads": settings.diffusible.iter().any(|listed| listed == name),
                "enter": channel.signal().and_then(|signal| manager.threshold(signal)).map(|(_, at)| at.enter),
            })
        });
        let rooms = field.swarms().map(|(name, swarm)| {
            let flows = manager.channels().flat_map(|(channel, _)| {
                let sides = field.net_inflow(name, channel).into_iter().enumerate();
                sides.map(move |(side, amount)| (channel.index(), side, rounded(amount, 1)))
            });
            let (scents, inflow) = (scents(manager, &swarm.pheromones), flows.filter(|flow| flow.2 > 0.0).collect());
            let trouble = world.rooms.get(&name).and_then(|room| trouble::of_nest(world, &console.watchdog, room));
            let owned = field.is_owned(name);
            (name, Swarm { scents, danger: swarm.danger, posture: swarm.posture, owned, trouble, inflow })
        });
        let ours = self.ants().map(|(creep, mind)| (&*creep.name, why::ant_state(creep, mind)));
        let strangers = world.rooms.get(&room).into_iter().flat_map(|room| &room.strangers);
        let theirs = strangers.map(|it| (&*it.id, describe(it)));
        let orders = colony.missions.order.iter().filter(|order| order.is_open());
        let orders = orders.map(|it| (it.id, it.room, it.wish.in_words(it.room), it.progress_in_words()));
        members([
            ("signals", to_json(&signals.collect::<Value>())),
            ("rooms", to_json(&Pairs::of(rooms))),
            ("why", to_json(&why::of_room(colony, world, &console.watchdog, room))),
            ("trouble", to_json(&trouble::of_colony(world))),
            ("missions", to_json(&colony.mission_rows(world).into_iter().map(Mission::from).collect::<Vec<_>>())),
            ("orders", to_json(&orders.collect::<Vec<_>>())),
            ("ledger", to_json(&colony.nest(room).and_then(|nest| nest.ledger.balance()).map(LedgerFigures::from))),
            ("minds", to_json(&Pairs::of(ours.chain(theirs)))),
        ])
    }

    fn scenery(&self) -> String {
        let Self { colony, world, room: name, .. } = *self;
        let manager = colony.field.manager();
        let history =
            colony.field.history(name).map(|past| (past.tick, past.posture, scents(manager, &past.pheromones)));
        let trails = colony.trails.traces.traffic().filter(|(pos, _)| pos.room_name() == name);
        let trails = trails.map(|(pos, weight)| (pos.coords(), rounded(weight, 2)));
        let sight = world.rooms.get(&name);
        let things = sight.map(|room| {
            let kinds = room.structures.chunk_by(|a, b| a.kind == b.kind);
            let built = kinds.map(|same| (same[0].kind.to_string(), tiles(same.iter().map(|it| it.xy))));
            let others = [
                ("site", tiles(room.sites.iter().map(|it| it.xy))),
                ("source", tiles(room.sources.iter().map(|it| it.xy))),
                ("mineral", tiles(room.mineral.iter().map(|it| it.xy))),
                ("controller", tiles(room.controller.iter().map(|it| it.xy))),
            ];
            built.chain(others.map(|(kind, tiles)| (kind.to_owned(), tiles))).collect::<Vec<_>>()
        });
        members([
            ("history", to_json(&history.collect::<Vec<_>>())),
            ("terrain", to_json(&self.terrain(name))),
            ("trails", to_json(&trails.collect::<Vec<_>>())),
            ("level", to_json(&sight.and_then(|room| room.controller.as_ref()).map(|controller| controller.level))),
            ("things", to_json(&things)),
        ])
    }

    fn ants(&self) -> impl Iterator<Item = (&Creep, &Mind)> {
        self.world.creeps.iter().zip(&self.colony.minds).filter(|(creep, _)| creep.pos.room_name() == self.room)
    }

    /// Row by row, a digit for each two tiles: three times the first and the second, of plain 0, swamp 1 and wall 2.
    fn terrain(&self, room: RoomName) -> Option<String> {
        let ground = &self.world.chart(room)?.ground;
        let kind = |x, y| match RoomXY::checked_new(x, y).map(|xy| ground[xy]) {
            Ok(Terrain::Plain) => 0,
            Ok(Terrain::Swamp) => 1,
            _ => 2,
        };
        let pairs = (0..50).flat_map(|y| (0..25).map(move |half| (2 * half, y)));
        Some(pairs.map(|(x, y)| char::from(b'0' + 3 * kind(x, y) + kind(x + 1, y))).collect())
    }
}

/// Keys and their JSON, as the inside of an object.
fn members<const N: usize>(pairs: [(&str, String); N]) -> String {
    pairs.map(|(key, json)| format!("\"{key}\":{json}")).join(",")
}

fn scents(manager: &PheromoneManager, levels: &Pheromones) -> Vec<f64> {
    manager.channels().map(|(channel, _)| rounded(manager.smell(levels[channel]), 1)).collect()
}

fn tiles(all: impl Iterator<Item = RoomXY>) -> Vec<(u8, u8)> {
    all.map(Into::into).collect()
}
