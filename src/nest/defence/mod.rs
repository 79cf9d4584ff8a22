//! A nest's defence: what it sees of enemies, and what its towers, ramparts, soldiers and safe modes do about them.

mod clearing;
mod evacuation;
mod guard;
mod incursion;
mod nukes;
mod safe_mode;
mod towers;
pub(super) mod walls;
pub mod watch;

use screeps::StructureType::{Spawn, Terminal, Tower};

pub use self::guard::{margin, soldiers};
pub use self::incursion::{Incursion, fight_in};
pub use self::safe_mode::claim as claim_on_safe_mode;
use super::{Nest, View};
use crate::pheromone::Field;
use crate::work::garrison::Evacuation;
use crate::work::{Caste, Habit, Request, urgency};
use crate::world::Command;

/// Slow work is looked at this often, each nest on a tick of its own.
const CHORE_TICKS: u32 = 50;
/// A nest that is given up may leave this much energy behind.
pub const LEFT_ENERGY: u32 = 2000;

#[derive(Default)]
pub struct Defence {
    /// Only while enemies are in the room.
    pub incursion: Option<Incursion>,
    watch: watch::Watch,
    clearing: clearing::Clearing,
    /// Our public ramparts in the perimeter.
    open_gates: Vec<screeps::RoomXY>,
    towers: towers::Towers,
    disrupted: Vec<String>,
    /// The richer nest for which the colony's one safe mode is kept.
    pub yields_to: Option<screeps::RoomName>,
    shields: Vec<nukes::Shield>,
    /// What the nukes in flight will destroy in spite of the shields: how many of each kind.
    doomed: Vec<(screeps::StructureType, usize)>,
    /// The hits that ramparts are being raised to.
    height: u32,
    chores_at: Option<u32>,
}

/// Runs each tick, once the board is open and before the ants act.
pub(super) fn run(nest: &mut Nest, view: &View, field: &mut Field, commands: &mut Vec<Command>) {
    let now = view.now();
    let new_nukes = nest.defence.watch.observe(view.room, field, now);
    incursion::follow(nest, view);
    towers::work(nest, view, commands);
    nest.defence.disrupted.clear();
    if view.controller.power_enabled {
        let built =
            [Spawn, Tower, Terminal].into_iter().flat_map(|kind| view.room.ours(kind)).filter(|it| it.is_disrupted());
        let sources = view
            .room
            .sources
            .iter()
            .filter(|it| it.disrupted_until > now)
            .map(|it| ("source".into(), it.xy, it.disrupted_until));
        let all = built.map(|it| (it.kind.to_string(), it.xy, it.disrupted.1)).chain(sources);
        nest.defence
            .disrupted
            .extend(all.map(|(kind, xy, until)| format!("{kind} at {},{} until tick {until}", xy.x, xy.y)));
    }
    if nest.defence.incursion.is_some() {
        safe_mode::consider(nest, view, commands);
        incursion::brace(nest, view);
        guard::prescribe(nest, view);
    }
    let height = walls::height(view);
    let rises = std::mem::replace(&mut nest.defence.height, height) < height;
    if new_nukes
        || rises
        || view.room.changed_at == now
        || nest.defence.chores_at.is_none_or(|then| now.abs_diff(then) >= CHORE_TICKS)
    {
        if nest.defence.chores_at.replace(now).is_none() {
            commands.push(Command::ClearForeignSites(nest.name));
        }
        nukes::review(nest, view);
        walls::place_caps(nest, view, commands);
        nest.defence.open_gates = walls::open_gates(nest, view);
        clearing::review(nest, view, commands);
    }
    evacuation::review(nest, view, field);
}

pub(super) fn request(nest: &Nest, view: &View, max_cost: u32, requests: &mut Vec<Request>) {
    requests.extend(guard::request(nest, view, max_cost));
    requests.extend(walls::masons(nest, view, max_cost));
    requests.extend(clearing::porters(nest, view, max_cost));
    requests.extend(evacuation::porters(nest, view, max_cost));
}

/// Why the nest's peril makes a request pointless, if it does.
pub(super) fn veto(nest: &Nest, view: &View, request: &Request) -> Option<&'static str> {
    let garrison = &nest.board.garrison;
    if garrison.impact.is_some_and(|impact| view.now() + request.body.spawn_ticks() + nukes::LAST_EGG_TICKS >= impact) {
        return Some("a nuke would kill it");
    }
    if garrison.evacuation == Evacuation::Everything {
        let is_open = nest.defence.incursion.as_ref().is_some_and(|it| it.outmatched && !it.walled);
        return match request.caste {
            caste if !caste.is(Habit::Evacuates) => Some("the nest is being evacuated"),
            caste => (is_open && !caste.is(Habit::Fights)).then_some("it would hatch among enemies"),
        };
    }
    let shelter = garrison.shelter.as_ref().filter(|_| garrison.curfew)?;
    let within_walls = match request.post {
        _ if request.caste.is(Habit::Fights) && request.post.is_some_and(|it| it.room_name() == nest.name) => true,
        _ if matches!(request.caste, Caste::MineralMiner | Caste::Collector) => false,
        Some(post) if garrison.is_open(post, nest.name) => true,
        Some(post) => post.room_name() == nest.name && !shelter.is_exposed(post.xy(), 1),
        None => !request.caste.is(Habit::Outdoors) || request.urgency >= urgency::RESCUE,
    };
    (!within_walls).then_some("its work is outside the walls, among enemies")
}

/// Whether the nest is safe enough to lay ants for others.
pub fn can_spare_ants(nest: &Nest) -> bool {
    nest.board.garrison.evacuation == Evacuation::Nothing
        && nest.defence.incursion.as_ref().is_none_or(|it| !it.outmatched)
}

/// What the defence is doing, a line for each thing.
pub fn explain(nest: &Nest) -> Vec<String> {
    let (defence, garrison) = (&nest.defence, &nest.board.garrison);
    let mut lines: Vec<_> = defence.incursion.iter().flat_map(|incursion| incursion.explain(garrison)).collect();
    lines.extend(defence.incursion.as_ref().map(|_| format!("Towers: {}.", defence.towers.doing)));
    lines.extend(defence.disrupted.iter().map(|it| format!("An enemy's power disrupts the {}.", it)));
    let yields = defence.yields_to.filter(|_| defence.incursion.is_some());
    lines.extend(yields.map(|it| format!("Safe mode is kept for {it}, which is worth more and may fall.")));
    lines.extend(nukes::explain(nest));
    lines.extend(evacuation::explain(garrison));
    if defence.height > 0 {
        lines.push(format!("Ramparts are kept at {} hits.", defence.height));
    }
    if let [first, ..] = defence.open_gates[..] {
        let count = defence.open_gates.len();
        lines.push(format!(
            "Anyone can walk in: {count} public ramparts are in the wall, one at {},{}.",
            first.x, first.y
        ));
    }
    lines.extend(clearing::explain(nest));
    lines
}
