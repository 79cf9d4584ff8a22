//! Scouts: they roam the rooms round the nest by the explorer policy in the settings.

use screeps::RoomName;

use super::{Ant, State, Stimulus};
use crate::explorer::{Explorer, Graph};
use crate::rules::Body;
use crate::trail::Goal;
use crate::work::Board;
use crate::world::World;

pub const BODY: Body = Body::worker(0, 0, 1);
/// A room that takes longer than this to reach is walled off, and the scout chooses again.
const LONGEST_LEG: u32 = 150;

pub(super) fn announce(bound_for: RoomName, board: &mut Board) {
    board.range.iter_mut().filter(|(room, _)| *room == bound_for).for_each(|(_, wanted)| *wanted = false);
}

pub(super) fn act(ant: &mut Ant) {
    if let State::Scouting(room) = ant.mind.state
        && room != ant.room.name
        && ant.now() - ant.mind.since < LONGEST_LEG
    {
        ant.go(Goal::room(room));
        return;
    }
    if !ant.board.range.iter().any(|(_, wanted)| *wanted) {
        return ant.retire(Stimulus::Idleness);
    }
    let policy = ant.senses.explorer;
    ant.mind.explorer.take_if(|explorer| explorer.policy() != policy);
    let explorer = ant.mind.explorer.get_or_insert_with(|| Box::new(Explorer::new(policy)));
    let range = Range { world: ant.senses.world, rooms: &ant.board.range };
    let next = explorer.next(&range, ant.room.name, ant.rng).unwrap_or(ant.board.home);
    announce(next, ant.board);
    ant.enter(State::Scouting(next), Stimulus::Wanderlust);
    ant.mind.since = ant.now();
    ant.go(Goal::room(next));
}

/// The rooms that scouts may roam. Where a neighbour wants a visit, the others are hidden.
struct Range<'a> {
    world: &'a World,
    rooms: &'a [(RoomName, bool)],
}

impl Graph for Range<'_> {
    type Node = RoomName;

    fn neighbours(&self, room: RoomName) -> impl Iterator<Item = RoomName> {
        let ways =
            move || self.world.neighbours(room).filter_map(|next| self.rooms.iter().find(|(known, _)| *known == next));
        let any_wanted = ways().any(|(_, wanted)| *wanted);
        ways().filter(move |(_, wanted)| *wanted || !any_wanted).map(|(next, _)| *next)
    }
}
