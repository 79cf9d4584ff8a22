//! What a player can order, in the words of the command that orders it.

use screeps::{ResourceType, RoomName, RoomXY, StructureType};
use serde::{Deserialize, Serialize};

use crate::atlas::Rulings;

/// It is stored, so add to it only at the end.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Wish {
    Claim,
    Abandon,
    Mine(bool),
    Avoid,
    /// With at least so many soldiers.
    Guard(u32),
    Walls(u32),
    /// What stands on one tile, or one kind there. With no tile, all that is not ours.
    Dismantle(Option<(RoomXY, Option<StructureType>)>),
    Loot,
    Send(ResourceType, u32),
    Trade(Commission),
    Keep(ResourceType, u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Commission {
    pub buys: bool,
    pub resource: ResourceType,
    pub amount: u32,
    /// The most that a unit may cost, or the least that it must fetch.
    pub price: Option<f64>,
}

impl Wish {
    /// Whether it is about a room, and not the colony's stock.
    pub fn is_local(self) -> bool {
        !matches!(self, Self::Trade(_) | Self::Keep(..))
    }

    /// Whether the two cannot both stand, given that any room they name is the same.
    pub fn excludes(self, other: Self) -> bool {
        use Wish::*;
        let goes_there = |it| matches!(it, Claim | Mine(true) | Guard(_) | Dismantle(_) | Loot);
        match (self, other) {
            (Claim, Abandon) | (Abandon, Claim) | (Mine(_), Mine(_)) | (Guard(_), Guard(_)) | (Walls(_), Walls(_)) => {
                true
            }
            (Avoid, it) | (it, Avoid) => goes_there(it),
            (Trade(ours), Trade(theirs)) => ours.resource == theirs.resource,
            (Keep(ours, _), Keep(theirs, _)) => ours == theirs,
            _ => false,
        }
    }

    /// `begun` is whether an abandoned room is gone already.
    pub(super) fn rule(self, room: RoomName, begun: bool, rulings: &mut Rulings) {
        match self {
            Self::Claim => rulings.claims.push(room),
            Self::Abandon if begun => rulings.forsaken.push(room),
            Self::Abandon => rulings.leaving.push(room),
            Self::Mine(mined) => rulings.mined.push((room, mined)),
            Self::Avoid => rulings.avoided.push(room),
            Self::Walls(hits) => rulings.walls.push((room, hits)),
            Self::Keep(resource, amount) => rulings.kept.push((resource, amount)),
            Self::Send(..) | Self::Trade(_) => rulings.ships = true,
            Self::Guard(_) | Self::Dismantle(_) | Self::Loot => {}
        }
    }

    pub fn in_words(self, room: RoomName) -> String {
        match self {
            Self::Claim => format!("claim {room}"),
            Self::Abandon => format!("abandon {room}"),
            Self::Mine(mined) => format!("mine {room} {}", if mined { "always" } else { "never" }),
            Self::Avoid => format!("avoid {room}"),
            Self::Guard(1) => format!("guard {room}"),
            Self::Guard(soldiers) => format!("guard {room} with {soldiers}"),
            Self::Walls(hits) => format!("walls {room} at {hits} hits"),
            Self::Dismantle(None) => format!("dismantle {room}"),
            Self::Dismantle(Some((xy, kind))) => {
                format!("dismantle {room} {},{}{}", xy.x, xy.y, kind.map_or_default(|kind| format!(" {kind}")))
            }
            Self::Loot => format!("loot {room}"),
            Self::Send(resource, amount) => format!("send {amount} {resource} to {room}"),
            Self::Trade(Commission { buys, resource, amount, price }) => {
                let [verb, bound] = if buys { ["buy", "most"] } else { ["sell", "least"] };
                format!(
                    "{verb} {amount} {resource}{}",
                    price.map_or_default(|price| format!(" for at {bound} {price} each"))
                )
            }
            Self::Keep(resource, amount) => format!("keep {amount} {resource}"),
        }
    }
}
