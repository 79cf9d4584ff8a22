//! Signs our controllers. A sign of the account's that the bot did not write is the player's, and stays.

use screeps::RoomName;
use serde::{Deserialize, Serialize};

use crate::nest::Nest;
use crate::work::Caste;
use crate::work::errands::Summons;
use crate::world::{Command, Orders, Sign, World, reaches};

/// An ant is called for this long, and if it does not get there, again after the second figure.
const CALLING_TICKS: [u32; 2] = [30, 3000];
/// Only one that works this near is called.
const CALLING_RANGE: u8 = 4;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Signs {
    written: Vec<(RoomName, String)>,
    #[serde(skip)]
    called_at: Vec<(RoomName, u32)>,
}

impl Signs {
    pub fn run(&mut self, nests: &mut [Nest], text: &str, world: &World, orders: &mut Orders) {
        self.called_at.retain(|it| world.time.abs_diff(it.1) < CALLING_TICKS[1]);
        for nest in nests.iter_mut().filter(|nest| nest.defence.incursion.is_none()) {
            let (room, controller) = (nest.name, nest.board.places.controller);
            let is_due = world.rooms.get(&room).is_some_and(|it| match &it.sign {
                Sign::Free => !text.is_empty(),
                Sign::Ours(old) => old != text && self.written.iter().any(|it| it.0 == room && it.1 == *old),
                Sign::Fixed => false,
            });
            if !is_due {
                continue;
            }
            let workers = nest.census.of(Caste::Upgrader).filter(|ant| reaches(ant.pos, controller, CALLING_RANGE));
            let Some(ant) = workers.min_by_key(|ant| ant.pos.get_range_to(controller)) else { continue };
            let known = self.called_at.iter().find(|it| it.0 == room).copied();
            let (_, since) = known.unwrap_or_else(|| *self.called_at.push_mut((room, world.time)));
            if world.time.abs_diff(since) >= CALLING_TICKS[0] {
                continue;
            }
            if ant.pos.is_near_to(controller) {
                orders.commands.push(Command::Sign(ant.id, text.into()));
                self.written.retain(|it| it.0 != room && world.rooms.contains_key(&it.0));
                self.written.push((room, text.into()));
                self.called_at.retain(|it| it.0 != room);
            } else {
                let purpose = "signing the controller";
                nest.board.errands.summonses.push(Summons {
                    creep: ant.id,
                    to: controller,
                    range: 1,
                    purpose,
                    chore: None,
                });
            }
        }
    }
}
