//! Pioneers and a guard raise any nest that cannot yet look after itself, new or razed.

use screeps::{Position, RoomName, StructureType};
use serde::{Deserialize, Serialize};

use super::{Books, Context, Mission, Requests, Status, one_for_each};
use crate::ant::{pioneer, soldier};
use crate::pheromone::Signal;
use crate::work::{Caste, Member, urgency};

/// A nest with this much spawn capacity looks after itself, and can lay a young queen and pioneers worth the walk.
pub(super) const GROWN_CAPACITY: u32 = 800;
/// Pioneers are sent no further than this.
const HELPING_ROOMS: u32 = 8;
/// Pioneers for a nest with no spawn, and for one that still lays only the smallest ants.
const PIONEERS: [u32; 2] = [4, 2];
const GUARD_STRENGTH: u32 = 300;

#[derive(Serialize, Deserialize)]
pub struct Raising {
    nest: RoomName,
    stage: Stage,
}

/// With the nest that helps.
#[derive(Clone, Copy, Serialize, Deserialize)]
enum Stage {
    Alone,
    Helped(RoomName),
    /// Pioneers would only be killed while an enemy holds the room.
    Occupied(RoomName),
}

impl Mission for Raising {
    fn start(running: &mut Vec<Self>, context: &Context, _: &mut Requests) {
        let weak = context.homes.iter().filter(|home| context.homes.len() > 1 && home.capacity() < GROWN_CAPACITY);
        one_for_each(running, weak.map(|home| home.name), |nest| Self { nest, stage: Stage::Alone });
    }

    fn step(&mut self, context: &Context, requests: &mut Requests) -> Status {
        let Some(home) = context.home(self.nest).filter(|it| it.capacity() < GROWN_CAPACITY) else {
            return Status::Done;
        };
        let mut helpers = context.helpers(self.nest, HELPING_ROOMS).into_iter().map(|(helper, _)| helper);
        let Some(parent) = helpers.find(|it| it.capacity() >= GROWN_CAPACITY && !it.view.scent.posture.is_alarmed())
        else {
            self.stage = Stage::Alone;
            return Status::Going;
        };
        let (post, safe) = (home.nest.board.places.controller, home.view.peace_left() > 0);
        let occupied = home.view.scent.danger >= 2 && !safe;
        self.stage = if occupied { Stage::Occupied(parent.name) } else { Stage::Helped(parent.name) };
        if parent.max_cost().is_some() {
            let pioneers = if occupied { 0 } else { PIONEERS[usize::from(home.capacity() > 0)] };
            let guards = u32::from(!safe && home.view.room.ours(StructureType::Tower).next().is_none());
            for (caste, size, body, urgency) in [
                (Caste::Pioneer, pioneers, pioneer::body(parent.capacity()), urgency::FOUNDING),
                (Caste::Soldier, guards, soldier::body(parent.capacity(), GUARD_STRENGTH), urgency::FULL_POOL),
            ] {
                context.crew(caste, post).fill(size, &parent, body, (urgency, Signal::Expand), requests);
            }
        }
        Status::Going
    }

    fn room(&self) -> RoomName {
        self.nest
    }

    fn stage(&self) -> String {
        match self.stage {
            Stage::Alone => "no grown nest at peace has a way there".into(),
            Stage::Helped(parent) => format!("{parent} is raising it"),
            Stage::Occupied(parent) => format!("{parent} holds its pioneers back while enemies are there"),
        }
    }

    fn employs(&self, ant: &Member) -> bool {
        matches!(ant.caste, Caste::Pioneer | Caste::Soldier) && ant.is_posted_in(self.nest)
    }

    fn progress(&self, context: &Context) -> Option<(Position, u32)> {
        let home = context.home(self.nest).filter(|_| matches!(self.stage, Stage::Helped(_)))?;
        let sites = home.view.room.sites.iter().map(|site| site.left);
        Some((
            home.nest.board.places.controller,
            sites.fold(home.view.controller.progress.wrapping_mul(31), u32::wrapping_add),
        ))
    }

    fn explain(&self, _: &Context, room: RoomName, _: Books) -> Vec<String> {
        let concerns = room == self.nest || matches!(self.stage, Stage::Helped(it) | Stage::Occupied(it) if it == room);
        concerns.then(|| format!("{} cannot yet look after itself: {}.", self.nest, self.stage())).into_iter().collect()
    }
}
