//! Pioneers: they walk to a nest that cannot yet feed itself, and mine, carry and build there all in one.

use super::carry::{self, Progress};
use super::{Ant, State, Stimulus, building};
use crate::rules::Body;
use crate::trail::Goal;
use crate::work::Sink;
use crate::world::{Kind, Labour, Target};

/// A controller with fewer ticks than this before it downgrades comes before any site.
const DOWNGRADE_MARGIN: u32 = 3000;
const FORAGING: State = State::Busy("mining its own load");

pub fn body(energy: u32) -> Option<Body> {
    Body::largest(energy, 12, |n| Body::worker(n, n, 2 * n))
}

pub(super) fn act(ant: &mut Ant) {
    let bound_for = ant.mind.birth.post.map_or(ant.board.home, |post| post.room_name());
    let Some(controller) = ant.room.our_controller().filter(|_| ant.room.name == bound_for && ant.is_home()) else {
        ant.enter(State::Busy("walking to a new nest"), Stimulus::Work);
        ant.go(ant.mind.birth.post.map_or(Goal::room(bound_for), |post| Goal::near(post, 3)));
        return;
    };
    if forage(ant) == Progress::Busy {
        return;
    }
    let hungry = !ant.board.unfilled.is_empty();
    if matches!(ant.mind.state, State::Delivering(Sink::Tower(_)) if ant.board.demands.iter().any(|demand| ant.mind.state == State::Delivering(demand.sink)))
        || carry::start_delivering(ant, |sink| matches!(sink, Sink::Tower(_)) || (hungry && sink == Sink::Spawns))
    {
        carry::deliver(ant);
        return;
    }
    let failing = controller.level < 2 || controller.downgrades_at.saturating_sub(ant.now()) < DOWNGRADE_MARGIN;
    match building::choose(ant).filter(|_| !failing) {
        Some(job) => building::work(ant, job),
        None => {
            ant.enter(State::Busy("upgrading"), Stimulus::Work);
            ant.orders.upgrade = ant.go(Goal::near(ant.board.places.controller, 3));
        }
    }
}

/// Fills up from what lies about, or else from a source.
pub(super) fn forage(ant: &mut Ant) -> Progress {
    if let State::Collecting(supply) = ant.mind.state
        && carry::collect(ant, supply, false) == Progress::Busy
    {
        return Progress::Busy;
    }
    if ant.space() == 0 || (ant.energy > 0 && ant.mind.state != FORAGING) {
        return Progress::Done;
    }
    let at_home = ant.board.supplies.iter().filter(|supply| supply.pos.room_name() == ant.board.home);
    let stocked = at_home.filter(|supply| supply.stock >= supply.claimed + ant.space().min(300));
    if let Some(supply) = stocked.min_by_key(|supply| supply.pos.get_range_to(ant.pos())).map(|supply| supply.pos) {
        carry::start_collecting(ant, supply, Stimulus::Load);
        carry::collect(ant, supply, false);
        return Progress::Busy;
    }
    // Each keeps to a source of its own while that lasts, so that they do not all queue at the nearest.
    let sources = &ant.room.sources;
    let in_turn = (0..sources.len()).map(|step| sources[(ant.creep.id.0 as usize + step) % sources.len()]);
    let holding = in_turn.filter(|source| source.energy > 0);
    let Some(source) = holding.min_by_key(|source| !source.xy.is_near_to(ant.pos().xy())) else {
        return if ant.energy > 0 { Progress::Done } else { Progress::Busy };
    };
    let pos = crate::world::at(ant.room.name, source.xy);
    ant.enter(FORAGING, Stimulus::Work);
    if ant.go(Goal::beside(pos)) {
        ant.orders.labour = Some(Labour::Harvest(Target { pos, kind: Kind::Source }));
    }
    Progress::Busy
}
