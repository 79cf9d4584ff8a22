//! Scouts: they roam the rooms round the nest by the explorer policy in the settings. One with a post is a lookout.

use screeps::RoomName;

use super::{Ant, State, Stimulus};
use crate::atlas::rooms_within;
use crate::explorer::{Explorer, Graph};
use crate::rules::Body;
use crate::trail::Goal;
use crate::work::Board;
use crate::world::World;

pub const BODY: Body = Body::worker(0, 0, 1);
/// A room that takes longer than this to reach is walled off, and the scout chooses again.
const LONGEST_LEG: u32 = 150;
const IDLE_TICKS: u32 = 20;

pub(super) fn announce(bound_for: RoomName, board: &mut Board) {
    board.range.iter_mut().filter(|(room, _)| *room == bound_for).for_each(|(_, wanted)| *wanted = false);
}

pub(super) fn act(ant: &mut Ant) {
    if let Some(post) = ant.mind.birth.post {
        ant.enter(State::Busy("keeping watch in a room that smells of peril"), Stimulus::Work);
        ant.go(Goal::near(post, 22));
        return;
    }
    if let State::Scouting(room) = ant.mind.state
        && room != ant.room.name
        && ant.now() - ant.mind.since < LONGEST_LEG
    {
        ant.go(Goal::room(room));
        return;
    }
    if !ant.board.range.iter().any(|(_, wanted)| *wanted) {
        // After a reset the range takes a few ticks to be charted again.
        ant.enter(State::Resting, Stimulus::Idleness);
        if ant.now() - ant.mind.since > IDLE_TICKS {
            ant.retire(Stimulus::Idleness);
        }
        return;
    }
    let policy = ant.senses.explorer;
    ant.mind.explorer.take_if(|explorer| explorer.policy() != policy);
    let explorer = ant.mind.explorer.get_or_insert_with(|| Box::new(Explorer::new(policy)));
    let range = Range { world: ant.senses.world, rooms: &ant.board.range };
    let next = explorer.next(&range, ant.room.name, ant.rng).unwrap_or(ant.board.home);
    announce(next, ant.board);
    ant.enter(State::Scouting(next), Stimulus::Work);
    ant.mind.since = ant.now();
    ant.go(Goal::room(next));
}

/// The rooms that scouts may roam. The atlas is the colony's shared memory, so of the ways on from a room only those
/// are shown that are nearest to one that wants a visit.
struct Range<'a> {
    world: &'a World,
    rooms: &'a [(RoomName, bool)],
}

impl Range<'_> {
    fn has(&self, room: RoomName) -> bool {
        self.rooms.iter().any(|(known, _)| *known == room)
    }

    fn hops_to_wanted(&self, from: RoomName) -> Option<u32> {
        let reached = rooms_within(self.world, from, self.rooms.len() as u32, |room| self.has(room));
        reached.into_iter().find(|(room, _)| self.rooms.contains(&(*room, true))).map(|(_, hops)| hops)
    }
}

impl Graph for Range<'_> {
    type Node = RoomName;

    fn neighbours(&self, room: RoomName) -> impl Iterator<Item = RoomName> {
        let ways = self.world.neighbours(room).filter(|next| self.has(*next));
        let ways: Vec<_> = ways.map(|next| (next, self.hops_to_wanted(next).unwrap_or(u32::MAX))).collect();
        let nearest = ways.iter().map(|(_, hops)| *hops).min();
        ways.into_iter().filter(move |(_, hops)| Some(*hops) == nearest).map(|(next, _)| next)
    }
}
