//! What each charted room is like to walk on, as last seen.

use rustc_hash::FxHashMap;
use screeps::{Position, RoomName, RoomXY, StructureType, Terrain};

use crate::atlas::{Atlas, Entry, Toll};
use crate::geometry::{Grid, Ground, within};
use crate::pheromone::Field;
use crate::rules::Body;
use crate::world::{Room, World};

/// The cost of a step that takes one tick. Finer units break ties toward roads.
const TICK: u8 = 8;
/// The dearest step. Flows keep one bucket for each cost.
pub const MOST_COST: u8 = 127;
/// A keeper stands beside its source and shoots three tiles.
const KEEPER_REACH: u8 = 4;
const TOLL_TICKS: u32 = 20;
/// A passing ant goes this far round rather than shove one at work.
const POST_TICKS: u32 = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tile(u8);

impl Tile {
    const SWAMP: u8 = 1;
    const ROAD: u8 = 2;
    /// Where an ant works without moving.
    const POST: u8 = 4;
    /// Within a keeper's reach, or under another player's site.
    const GUARDED: u8 = 8;
    const SOLID: u8 = 16;
    const STRANGER: u8 = 32;

    pub fn is_open(self) -> bool {
        self.0 < Self::SOLID
    }

    /// Open but for a stranger, who may move on.
    pub fn is_passable(self) -> bool {
        self.0 & Self::SOLID == 0
    }

    pub fn is_road(self) -> bool {
        self.0 & Self::ROAD != 0
    }

    pub fn is_post(self) -> bool {
        self.0 & Self::POST != 0
    }

    pub fn is_guarded(self) -> bool {
        self.0 & Self::GUARDED != 0
    }

    /// Swamp with no road over it.
    pub fn is_bare_swamp(self) -> bool {
        self.0 & (Self::SWAMP | Self::ROAD) == Self::SWAMP
    }
}

/// How a body's speed depends on the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Gait {
    /// Nothing slows it: a scout, an empty hauler.
    Light,
    /// Only swamp slows it.
    Even,
    /// Twice as fast on a road as off it.
    Heavy,
    /// As `Even`, for a duellist, who has no need to go round keepers.
    Bold,
}

impl Gait {
    pub fn of(body: Body, load: u32) -> Self {
        match body.weight(load) {
            _ if body.is_duellist() => Self::Bold,
            weight if weight * 5 <= body.moves => Self::Light,
            weight if weight <= body.moves => Self::Even,
            _ => Self::Heavy,
        }
    }

    /// Ticks for a step onto `tile`.
    pub fn ticks(self, tile: Tile) -> u8 {
        match (self, tile.is_road(), tile.is_bare_swamp()) {
            (Self::Light, ..) | (_, true, _) | (Self::Even | Self::Bold, _, false) => 1,
            (Self::Even | Self::Bold, _, true) => 5,
            (Self::Heavy, _, false) => 2,
            (Self::Heavy, _, true) => 10,
        }
    }

    /// The cost of a step onto each open kind of tile.
    pub(super) fn costs(self, toll: Toll) -> Costs {
        Costs(std::array::from_fn(|bits| {
            let tile = Tile(bits as u8);
            let cost = u32::from(self.ticks(tile) * TICK - u8::from(tile.is_road() && self != Self::Light))
                + if tile.is_post() { POST_TICKS * u32::from(TICK) } else { 0 }
                + if tile.is_guarded() && self != Self::Bold { u32::from(MOST_COST) } else { 0 };
            let tolled = cost + u32::from(toll.factor() - 1) * u32::from(TICK);
            tolled.min(u32::from(MOST_COST)) as u8
        }))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Costs([u8; Tile::SOLID as usize]);

impl Costs {
    pub fn of(&self, tile: Tile) -> u16 {
        u16::from(self.0[usize::from(tile.0 % Tile::SOLID)])
    }
}

pub(super) struct Surface {
    pub tiles: Grid<Tile>,
    pub toll: Toll,
    /// The edition in which it last changed.
    pub edition: u32,
    /// The `Room::changed_at` that it was drawn from.
    drawn_from: Option<u32>,
    posts: Vec<RoomXY>,
    strangers: Vec<RoomXY>,
}

#[derive(Default)]
pub struct Surfaces {
    /// Flows hold indices into this.
    pub(super) list: Vec<Surface>,
    index: FxHashMap<RoomName, usize>,
    /// Counts changes to any surface, strangers aside.
    pub(super) edition: u32,
    /// Posts in rooms that have no chart yet.
    waiting_posts: FxHashMap<RoomName, Vec<RoomXY>>,
    charts_seen: usize,
    reopened: usize,
    atlas_edition: u32,
}

impl Surfaces {
    pub(super) fn index(&self, room: RoomName) -> Option<usize> {
        self.index.get(&room).copied()
    }

    pub fn tiles(&self, room: RoomName) -> Option<&Grid<Tile>> {
        Some(&self.list[self.index(room)?].tiles)
    }

    pub fn tile(&self, pos: Position) -> Tile {
        self.tiles(pos.room_name()).map_or(Tile(Tile::SOLID), |tiles| tiles[pos.xy()])
    }

    pub fn toll(&self, room: RoomName) -> Option<Toll> {
        Some(self.list[self.index(room)?].toll)
    }

    /// Replaces the tiles of a room that passing ants should keep off.
    pub fn set_posts(&mut self, room: RoomName, posts: Vec<RoomXY>) {
        let Some(surface) = self.index(room).map(|index| &mut self.list[index]) else {
            self.waiting_posts.insert(room, posts);
            return;
        };
        if surface.posts != posts {
            remark(&mut surface.tiles, &mut surface.posts, posts, Tile::POST);
            self.edition += 1;
            surface.edition = self.edition;
        }
    }

    /// Drops those whose charts are gone. Returns whether it did, which voids every index.
    pub(super) fn shed(&mut self, world: &World) -> bool {
        let shrunk = world.charts.len() < self.charts_seen;
        if shrunk {
            let mut old: Vec<_> = self.list.drain(..).map(Some).collect();
            self.index.retain(|room, index| {
                let surface = old[std::mem::replace(index, self.list.len())].take();
                surface.filter(|_| world.chart(*room).is_some()).map(|surface| self.list.push(surface)).is_some()
            });
        }
        shrunk
    }

    /// Returns the rooms whose toll has changed.
    pub(super) fn update(&mut self, world: &World, atlas: &Atlas, field: &Field) -> Vec<RoomName> {
        let now = world.time;
        if std::mem::replace(&mut self.reopened, world.reopened) != world.reopened
            || self.charts_seen != world.charts.len()
        {
            self.add_charted(world, atlas, field);
        }
        for room in world.rooms.values() {
            if let (Some(index), Some(chart)) = (self.index(room.name), world.chart(room.name)) {
                self.list[index].update(room, &chart.ground, atlas.get(room.name), now, &mut self.edition);
            }
        }
        let mut tolled = Vec::new();
        if self.atlas_edition != atlas.edition() || now.is_multiple_of(TOLL_TICKS) {
            self.atlas_edition = atlas.edition();
            for (&room, &index) in &self.index {
                let toll = Toll::of(room, atlas, field, now);
                tolled.extend((std::mem::replace(&mut self.list[index].toll, toll) != toll).then_some(room));
            }
        }
        tolled
    }

    fn add_charted(&mut self, world: &World, atlas: &Atlas, field: &Field) {
        self.charts_seen = world.charts.len();
        for (&room, chart) in &world.charts {
            if let Some(chart) = chart.as_ref().filter(|_| !self.index.contains_key(&room)) {
                self.index.insert(room, self.list.len());
                self.list.push(Surface {
                    tiles: bare(&chart.ground, atlas.get(room)),
                    toll: Toll::of(room, atlas, field, world.time),
                    edition: self.edition,
                    drawn_from: None,
                    posts: Vec::new(),
                    strangers: Vec::new(),
                });
                // Flows that stopped at this room's edge could now go on.
                self.edition += 1;
                for neighbour in world.neighbours(room).filter_map(|neighbour| self.index.get(&neighbour)) {
                    self.list[*neighbour].edition = self.edition;
                }
                if let Some(posts) = self.waiting_posts.remove(&room) {
                    self.set_posts(room, posts);
                }
            }
        }
    }
}

impl Surface {
    fn update(&mut self, room: &Room, ground: &Ground, entry: Option<&Entry>, now: u32, edition: &mut u32) {
        if self.drawn_from != Some(room.changed_at) {
            self.drawn_from = Some(room.changed_at);
            let mut tiles = bare(ground, entry);
            for road in room.all(StructureType::Road) {
                tiles[road.xy].0 = tiles[road.xy].0 & !Tile::SOLID | Tile::ROAD;
            }
            let structures =
                room.structures.iter().filter(|structure| structure.blocks()).map(|structure| structure.xy);
            let sites = room.sites.iter().filter(|site| site.kind.is_obstacle()).map(|site| site.xy);
            let foreign = room.foreign_sites.iter().map(|xy| (*xy, Tile::GUARDED | Tile::POST));
            let marks = structures.chain(sites).map(|xy| (xy, Tile::SOLID)).chain(foreign);
            for (xy, mark) in marks.chain(self.posts.iter().map(|xy| (*xy, Tile::POST))) {
                tiles[xy].0 |= mark;
            }
            remark(&mut self.tiles, &mut self.strangers, Vec::new(), Tile::STRANGER);
            if tiles != self.tiles {
                *edition += 1;
                (self.tiles, self.edition) = (tiles, *edition);
            }
        }
        // In our safe mode, our creeps walk through other people's.
        let in_the_way = room.strangers.iter().filter(|_| !room.is_in_our_safe_mode(now));
        remark(
            &mut self.tiles,
            &mut self.strangers,
            in_the_way.map(|stranger| stranger.pos.xy()).collect(),
            Tile::STRANGER,
        );
    }
}

fn bare(ground: &Ground, entry: Option<&Entry>) -> Grid<Tile> {
    let mut tiles = Grid::filled(Tile(0));
    for (tile, terrain) in tiles.cells_mut().iter_mut().zip(ground.cells()) {
        tile.0 = match terrain {
            Terrain::Plain => 0,
            Terrain::Swamp => Tile::SWAMP,
            Terrain::Wall => Tile::SOLID,
        };
    }
    if let Some(entry) = entry.filter(|entry| !entry.lairs.is_empty()) {
        let guarded = entry.sources.iter().chain(&entry.lairs).copied().chain(entry.mineral.map(|(xy, _)| xy));
        guarded.flat_map(|xy| within(xy, KEEPER_REACH)).for_each(|xy| tiles[xy].0 |= Tile::GUARDED);
    }
    tiles
}

/// Moves `mark` from the tiles in `marked` to those in `next`.
fn remark(tiles: &mut Grid<Tile>, marked: &mut Vec<RoomXY>, next: Vec<RoomXY>, mark: u8) {
    marked.iter().for_each(|xy| tiles[*xy].0 &= !mark);
    next.iter().for_each(|xy| tiles[*xy].0 |= mark);
    *marked = next;
}
