//! An ant weighs each drive of its caste, stimulus against threshold, and follows the weightiest that has work to offer.

use screeps::RoomName;

use super::choice::{Choice, Urge};
use super::{Ant, Stimulus, hauler, soldier, withdrawal, worker};
use crate::geometry::SortSmall;
use crate::work::{Caste, Drive, Reading};

/// Returns whether a drive has taken the ant's turn.
pub(super) fn follow(ant: &mut Ant) -> bool {
    let drives = ant.mind.birth.caste.drives();
    if drives.is_empty() {
        return false;
    }
    let mut choice = Choice { posture: ant.scent.posture, ..Choice::default() };
    let mut raided = ant.room.name;
    for (urge, &(drive, _)) in choice.urges.iter_mut().zip(drives) {
        let stimulus = match drive {
            Drive::Withdraw => withdrawal::alarm_on_its_way(ant).map_or(0.0, |(room, level)| {
                raided = room;
                level
            }),
            Drive::Patrol => ant.senses.field.scent(ant.room.name)[drive.signal()],
            _ => ant.scent[drive.signal()],
        };
        *urge = ant.threshold(drive).map(|threshold| Urge { drive, stimulus, threshold });
    }
    choice.urges.sort_small_by(|a, b| b.map_or(-1.0, Urge::weight).total_cmp(&a.map_or(-1.0, Urge::weight)));
    let mut roused = choice.urges.into_iter().flatten().filter(|urge| urge.weight() >= 1.0).map(|urge| urge.drive);
    choice.taken = roused.find(|drive| match drive {
        Drive::Build => worker::build(ant),
        Drive::Upgrade => worker::upgrade(ant),
        Drive::Fill => worker::fill(ant),
        Drive::Haul => hauler::clear_piles(ant),
        Drive::Withdraw => withdrawal::act(ant),
        Drive::Patrol => soldier::patrol(ant),
    });
    ant.mind.choice = Some(choice);
    if let Stimulus::Work | Stimulus::Drive(..) = ant.mind.stimulus {
        ant.mind.stimulus = cause(ant, &choice, raided).unwrap_or(Stimulus::Work);
    }
    choice.taken.is_some()
}

/// The drive that was taken, unless the ant would be at the same work without it.
fn cause(ant: &Ant, choice: &Choice, raided: RoomName) -> Option<Stimulus> {
    let Urge { drive, stimulus, .. } = choice.urges.into_iter().flatten().find(|it| choice.taken == Some(it.drive))?;
    let room = match drive {
        Drive::Haul | Drive::Upgrade => return None,
        Drive::Fill if ant.mind.birth.caste == Caste::Chemist && ant.board.errands.spawns_unserved => return None,
        Drive::Build | Drive::Fill => ant.board.home,
        Drive::Withdraw => raided,
        Drive::Patrol => ant.room.name,
    };
    // `peril` heightens an alarm, which is the same as lowering the threshold for the signal itself.
    let (signal, level) = (drive.signal(), ant.senses.field.scent(room)[drive.signal()]);
    Some(Stimulus::Drive(drive, Reading { signal, room, level, threshold: ant.threshold(drive)? * (level / stimulus) }))
}
