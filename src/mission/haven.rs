//! Finds a haven for a nest that is being emptied, and sends it the terminal's goods.

use screeps::{RoomName, TERMINAL_MIN_SEND};
use serde::{Deserialize, Serialize};

use super::{Context, Home, Mission, Notice, Requests, Status, one_for_each};
use crate::ant::porter::POSTAGE;
use crate::work::garrison::Evacuation;
use crate::work::{Caste, Member};
use crate::world::Load;

const REVIEW_TICKS: u32 = 10;
/// Ants would die of age on a longer way.
pub(super) const MOST_ROOMS: u32 = 6;

#[derive(Serialize, Deserialize)]
pub struct Haven {
    nest: RoomName,
    stage: Stage,
}

#[derive(Serialize, Deserialize)]
enum Stage {
    Seeking,
    Moving(RoomName),
}

fn is_leaving(home: &&Home) -> bool {
    home.nest.board.garrison.evacuation != Evacuation::Nothing
}

impl Mission for Haven {
    fn start(running: &mut Vec<Self>, context: &Context, _: &mut Requests) {
        let leaving = context.homes.iter().filter(is_leaving).map(|home| home.name);
        one_for_each(running, leaving, |nest| Self { nest, stage: Stage::Seeking });
    }

    fn step(&mut self, context: &Context, requests: &mut Requests) -> Status {
        let Some(home) = context.home(self.nest).filter(is_leaving) else {
            requests.notices.push((self.nest, Notice::Haven(None, false)));
            return Status::Done;
        };
        if !context.every(REVIEW_TICKS) && (home.nest.board.garrison.haven.is_some() || home.nest.board.garrison.ships)
        {
            return Status::Going;
        }
        let near = context.helpers(self.nest, MOST_ROOMS);
        let haven = near.iter().map(|(other, _)| other).min_by_key(|other| other.nest.board.larder.is_none());
        self.stage = haven.map_or(Stage::Seeking, |haven| Stage::Moving(haven.name));
        // Any terminal will do, however far. The cost of a sending is always less than what is sent.
        let others = near.iter().map(|(other, _)| other).chain(&context.homes).filter(|other| !is_leaving(other));
        let mut spaces = others.filter_map(|other| Some((other.name, other.view.room.terminal()?.room_for_energy())));
        let space = spaces.find(|(_, space)| *space >= TERMINAL_MIN_SEND);
        let ships = space.is_some() && home.view.room.terminal().is_some() && home.stock() >= TERMINAL_MIN_SEND;
        requests.notices.push((self.nest, Notice::Haven(haven.map(|haven| haven.nest.board.places.drop_off), ships)));
        if let Some(terminal) = home.view.room.terminal().filter(|terminal| terminal.energy >= TERMINAL_MIN_SEND)
            && let Some((to, space)) = space
            // Goods that are still to come need its energy.
            && let waiting = home.view.room.stores_to_empty(true).any(|store| !store.goods.is_empty())
            && let Some(load) = terminal.goods.dearest(terminal.energy.saturating_sub(u32::from(waiting) * POSTAGE) / 2)
            && let amount = load.amount.min(terminal.energy).min(space)
            && requests.send(context.world, self.nest, to, Load { amount, ..load })
        {
            requests.books.gain += amount;
        }
        Status::Going
    }

    fn room(&self) -> RoomName {
        self.nest
    }

    fn stage(&self) -> String {
        match self.stage {
            Stage::Seeking => "no nest in reach is at peace".into(),
            Stage::Moving(haven) => format!("moving to {haven}"),
        }
    }

    fn employs(&self, ant: &Member) -> bool {
        ant.caste == Caste::Porter && ant.home == self.nest
    }
}
