//! The commands that list missions, and that start and end campaigns.

use screeps::RoomName;

use super::call::{Answer, Call};
use super::text::{join, table};
use crate::mission::war::{Campaign, orders};
use crate::mission::{Context, Row};
use crate::work::{Caste, Member};

pub fn attack(call: &mut Call) -> Answer {
    order(call, orders::attack)
}

pub fn recall(call: &mut Call) -> Answer {
    order(call, orders::recall)
}

pub fn nuke(call: &mut Call) -> Answer {
    order(call, orders::nuke)
}

fn order(call: &mut Call, give: fn(&mut Vec<Campaign>, &Context, RoomName) -> Answer) -> Answer {
    let room = call.room(0)?;
    call.colony.missions.touch();
    call.colony.with_missions(call.world, |missions, context| give(&mut missions.war, context, room))
}

pub fn list(call: &mut Call) -> Answer {
    let row = |Row { kind, room, stage, crew, books }| {
        let crew = if crew.is_empty() { "none".into() } else { castes(&crew) };
        vec![kind.into(), room.to_string(), books.cost.to_string(), books.gain.to_string(), crew, stage]
    };
    let head = ["mission", "room", "cost", "return", "crew", "stage"].map(String::from).to_vec();
    Ok(table(std::iter::once(head).chain(call.colony.mission_rows(call.world).into_iter().map(row))))
}

/// As in "miner 2, hauler 3".
pub fn castes(crew: &[Member]) -> String {
    let castes = Caste::ALL.iter().map(|&caste| (caste, crew.iter().filter(|ant| ant.caste == caste).count()));
    join(castes.filter(|it| it.1 > 0).map(|(caste, number)| format!("{caste} {number}")), ", ")
}
