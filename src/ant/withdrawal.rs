//! An ant abroad smells a raid in its room or in one on its way, and draws back before the enemy comes.

use screeps::RoomName;

use super::{Ant, State, Stimulus};
use crate::trail::Goal;
use crate::work::Drive;

const DRAWING_BACK: State = State::Busy("drawing back from a raid");

/// The strongest alarm from its room to `bound_for`. One that comes from its own nest is no reason to go there.
fn alarm(ant: &Ant, bound_for: RoomName) -> Option<(RoomName, f32)> {
    let (senses, here) = (ant.senses, ant.room.name);
    let route =
        (!senses.alarms.is_empty() && bound_for != here).then(|| senses.trails.route(senses.world, here, bound_for));
    let on_its_way = |room| room == here || route.iter().flatten().any(|route| route.rooms.contains(&room));
    let at_home = ant.scent[Drive::Withdraw.signal()];
    let alarms = senses.alarms.iter().filter(|&&(room, level)| on_its_way(room) && 1.5 * level > at_home);
    alarms.copied().max_by(|a, b| a.1.total_cmp(&b.1))
}

pub(super) fn alarm_on_its_way(ant: &Ant) -> Option<(RoomName, f32)> {
    let place = match ant.mind.state {
        State::Collecting(pos) => Some(pos.room_name()),
        State::Working(job) => Some(job.pos.room_name()),
        State::Scouting(room) => Some(room),
        _ => None,
    };
    alarm(ant, place.or(ant.mind.birth.post.map(|post| post.room_name())).unwrap_or(ant.room.name))
}

/// Whether it would draw back on the way to that room, and so should not set out.
pub(super) fn shuns(ant: &Ant, room: RoomName) -> bool {
    !ant.senses.alarms.is_empty()
        && ant.threshold(Drive::Withdraw).is_some_and(|threshold| alarm(ant, room).is_some_and(|it| it.1 >= threshold))
}

/// It goes home as far as the alarm reaches, and waits there.
pub(super) fn act(ant: &mut Ant) -> bool {
    ant.enter(DRAWING_BACK, Stimulus::Work);
    if ant.is_home() || ant.pos().is_room_edge() || shuns(ant, ant.room.name) {
        ant.go(Goal::near(ant.board.places.parking, 3));
    }
    true
}
