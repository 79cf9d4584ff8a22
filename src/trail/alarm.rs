//! The alarm gradient: how near a tile is to being hit, and the way from there to shelter.

use screeps::{RoomXY, StructureType, TOWER_ENERGY_COST, Terrain};

use super::Choices;
use crate::geometry::SortSmall;
use crate::geometry::{Flood, Grid, Ground, around, exits, range_to, reach, tiles, within};
use crate::world::{Room, Stranger};

/// Ants keep this many tiles between themselves and an enemy's reach.
const MARGIN: u8 = 3;
const SHOT_RANGE: u8 = 3;
/// What each level of alarm adds to the cost of a step on the way to shelter.
const ALARM_COST: u8 = 6;
/// An ant that leaves a lost nest gives the enemy so wide a berth, if it can.
const BERTH: u8 = 12;

/// 0 on a safe tile, and higher the deeper it lies within the reach of armed hostiles.
pub fn alarm_at(room: &Room, xy: RoomXY) -> u32 {
    let armed = room.hostiles().filter(|hostile| hostile.might.is_armed());
    // A keeper gives no chase.
    armed.map(|hostile| u32::from(alarm_of(hostile, xy, if hostile.is_keeper() { 0 } else { MARGIN }))).sum()
}

/// What our loaded towers together do to the tile, with that `power` at close range.
pub fn towers_at(room: &Room, power: u32, xy: RoomXY) -> u32 {
    let loaded = room.ours(StructureType::Tower).filter(|tower| tower.energy >= TOWER_ENERGY_COST);
    loaded.map(|tower| tower.tower_power(power, xy)).sum()
}

fn reach_of(hostile: &Stranger) -> u8 {
    if hostile.might.ranged > 0 { SHOT_RANGE } else { 1 }
}

fn alarm_of(hostile: &Stranger, xy: RoomXY, margin: u8) -> u8 {
    (reach_of(hostile) + margin + 1).saturating_sub(hostile.pos.xy().get_range_to(xy))
}

/// A nest's room with enemies in it: what its walls keep from them, and where they can strike.
#[derive(Debug)]
pub struct Shelter {
    /// The range to the nearest tile that an enemy can walk to.
    depth: Grid<u8>,
    covered: Grid<bool>,
    /// What a step onto each tile costs our ants, with 0 for none.
    footing: Grid<u8>,
    alarm: Grid<u8>,
    /// The way to the nearest tile that is out of harm's way, while any is not.
    refuge: Option<Flood>,
    /// The way to the safest exit, while the nest is being left.
    escape: Option<Flood>,
    drawn_from: u32,
}

impl Shelter {
    pub fn new(room: &Room, ground: &Ground) -> Self {
        let mut footing = Grid::from_fn(|xy| match ground[xy] {
            Terrain::Plain => 2,
            Terrain::Swamp => 10,
            Terrain::Wall => 0,
        });
        room.all(StructureType::Road).iter().for_each(|road| footing[road.xy] = 1);
        let solid = room.structures.iter().filter(|structure| structure.blocks()).map(|structure| structure.xy);
        let landmarks = room.sources.iter().map(|source| source.xy).chain(room.controller.iter().map(|it| it.xy));
        solid.chain(landmarks).chain(room.mineral.map(|mineral| mineral.xy)).for_each(|xy| footing[xy] = 0);
        let mut covered = Grid::filled(false);
        let ramparts = room.all(StructureType::Rampart).iter().filter(|rampart| rampart.is_cover());
        ramparts.for_each(|rampart| covered[rampart.xy] = true);
        let entries = exits(ground).chain(room.hostiles().map(|hostile| hostile.pos.xy()));
        let outside = reach(entries, |xy| footing[xy] > 0 && !covered[xy]);
        room.sites.iter().filter(|site| site.kind.is_obstacle()).for_each(|site| footing[site.xy] = 0);
        exits(ground).for_each(|xy| footing[xy] = 0);
        let depth = range_to(|xy| outside[xy]);
        Self {
            depth,
            covered,
            footing,
            alarm: Grid::filled(0),
            refuge: None,
            escape: None,
            drawn_from: room.changed_at,
        }
    }

    /// Follows the enemy's steps, and any wall that has fallen.
    pub fn update(&mut self, room: &Room, ground: &Ground) {
        if self.drawn_from != room.changed_at || room.hostiles().any(|hostile| self.is_inside(hostile.pos.xy())) {
            *self = Self::new(room, ground);
        }
        self.alarm.cells_mut().fill(0);
        let mut armed = room.hostiles().filter(|hostile| hostile.might.is_armed()).peekable();
        (self.refuge, self.escape) = (None, None);
        if armed.peek().is_none() {
            return;
        }
        for hostile in armed {
            for xy in within(hostile.pos.xy(), reach_of(hostile) + MARGIN) {
                if !self.covered[xy] && self.depth[xy] <= reach_of(hostile) {
                    // Behind a wall there is no chase to keep ahead of.
                    let margin = if self.is_inside(xy) { 1 } else { MARGIN };
                    self.alarm[xy] = self.alarm[xy].saturating_add(alarm_of(hostile, xy, margin));
                }
            }
        }
        let costs = Grid::from_fn(|xy| match self.footing[xy] {
            0 => 0,
            footing => footing.saturating_add(self.alarm[xy].saturating_mul(ALARM_COST)),
        });
        let deep = |xy: &RoomXY| costs[*xy] > 0 && self.depth[*xy] > SHOT_RANGE;
        let quiet = |xy: &RoomXY| costs[*xy] > 0 && self.alarm[*xy] == 0;
        self.refuge = Some(match tiles().any(|xy| deep(&xy)) {
            true => Flood::new(tiles().filter(deep), &costs),
            false => Flood::new(tiles().filter(quiet), &costs),
        });
    }

    /// Finds the ways out, if any enemy is armed. Call after each `update`.
    pub fn plan_escape(&mut self, room: &Room, ground: &Ground) {
        let armed = || room.hostiles().filter(|hostile| hostile.might.is_armed());
        let mut costs = self.footing.clone();
        exits(ground).for_each(|xy| costs[xy] = 1);
        for xy in tiles().filter(|xy| self.footing[*xy] > 0) {
            let nearest = armed().map(|hostile| hostile.pos.xy().get_range_to(xy)).min().unwrap_or(u8::MAX);
            costs[xy] += BERTH.saturating_sub(nearest).pow(2);
        }
        self.escape = armed().next().map(|_| Flood::new(exits(ground), &costs));
    }

    /// The steps toward an exit, best first, while there is an escape.
    pub fn way_out(&self, from: RoomXY) -> Option<Choices> {
        Some(self.downhill(self.escape.as_ref().filter(|escape| escape.reaches(from))?, from))
    }

    /// Whether no enemy can walk onto the tile.
    pub fn is_inside(&self, xy: RoomXY) -> bool {
        self.depth[xy] > 0
    }

    /// The steps that would take an ant on the tile out from behind the walls.
    pub fn gaps(&self, from: RoomXY) -> Choices {
        around(from).filter(|xy| self.is_inside(from) && !self.is_inside(*xy)).collect()
    }

    /// Whether an enemy can walk to within `range` of the tile.
    pub fn is_exposed(&self, xy: RoomXY, range: u8) -> bool {
        self.depth[xy] <= range
    }

    /// Whether the fall of a rampart on the tile would open ground that the walls keep.
    pub fn is_wall(&self, xy: RoomXY) -> bool {
        around(xy).any(|next| self.is_inside(next) && self.footing[next] > 0 && !self.covered[next])
    }

    pub fn alarm(&self, xy: RoomXY) -> u8 {
        self.alarm[xy]
    }

    /// The cost of a step onto the tile, with 0 for none.
    pub fn footing(&self, xy: RoomXY) -> u8 {
        self.footing[xy]
    }

    /// The most that a creep on the tile could be dealt next tick.
    pub fn harm(&self, room: &Room, xy: RoomXY) -> u32 {
        if self.alarm[xy] == 0 {
            return 0;
        }
        let nearest = |hostile: &Stranger| hostile.pos.xy().get_range_to(xy).saturating_sub(1).max(self.depth[xy]);
        room.hostiles().map(|hostile| hostile.might.harm(nearest(hostile).into())).sum()
    }

    /// The steps that lead from the tile toward shelter, best first. There are none once it is there.
    pub fn way_in(&self, from: RoomXY) -> Choices {
        self.refuge.as_ref().map_or_default(|refuge| self.downhill(refuge, from))
    }

    fn downhill(&self, flood: &Flood, from: RoomXY) -> Choices {
        let lower = |xy: &RoomXY| flood.distance[*xy] < flood.distance[from];
        let mut steps: Vec<_> = around(from).filter(lower).collect();
        steps.sort_small_by_key(|xy| (flood.distance[*xy], self.alarm[*xy]));
        steps.into_iter().collect()
    }
}
