//! `formicary maze --scouts`: the explorers on the graph that they are for, the rooms round a nest.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use fastrand::Rng;
use formicary::explorer::{Explorer, Graph, Policy};
use formicary::geometry::{Ground, exits};
use screeps::{RoomName, RoomXY};

use crate::cli::engine::{StockRoom, stock_rooms};
use crate::cli::terminal::table;

/// A creep lives 1,500 ticks and crosses a room in about 50.
const MOVES_PER_LIFE: usize = 30;
const SCOUTS_PER_NEST: usize = 50;
/// How many exits from home a scout may go: for remote mines, for their surroundings, and for new colonies.
const RANGES: [usize; 3] = [2, 3, 6];

struct Rooms(HashMap<RoomName, Vec<RoomName>>);

impl Graph for Rooms {
    type Node = RoomName;

    fn neighbours(&self, room: RoomName) -> impl Iterator<Item = RoomName> {
        self.0.get(&room).into_iter().flatten().copied().filter(|next| self.0.contains_key(next))
    }
}

impl Rooms {
    /// Leaves out the keepers' rooms, which have sources but no controller.
    fn new(world: &[StockRoom]) -> Self {
        let neighbours = |room: &StockRoom| {
            let side = |xy: RoomXY| {
                let outward = |along: u8| i32::from(along == 49) - i32::from(along == 0);
                (outward(xy.x.u8()), outward(xy.y.u8()))
            };
            let sides: HashSet<_> = exits(&Ground::from_masks(room.terrain.as_bytes())).map(side).collect();
            let open = [(0, -1), (1, 0), (0, 1), (-1, 0)].into_iter().filter(|side| sides.contains(side));
            open.filter_map(|side| room.name.checked_add(side)).collect()
        };
        let safe = world.iter().filter(|room| room.controller.is_some() || room.sources.is_empty());
        Self(safe.map(|room| (room.name, neighbours(room))).collect())
    }

    fn near(&self, home: RoomName, range: usize) -> Self {
        let mut near = HashSet::from([home]);
        for _ in 0..range {
            near.extend(near.iter().flat_map(|&room| self.neighbours(room)).collect::<Vec<_>>());
        }
        Self(near.into_iter().map(|room| (room, self.neighbours(room).collect())).collect())
    }
}

pub fn compare(rng: &mut Rng) -> Result<String> {
    let world = stock_rooms()?;
    let rooms = Rooms::new(&world);
    let homes: Vec<RoomName> = world.iter().filter(|room| room.controller.is_some()).map(|room| room.name).collect();
    let grounds = RANGES.map(|range| homes.iter().map(|&home| (home, rooms.near(home, range))).collect::<Vec<_>>());
    let rows = Policy::ALL.map(|policy| {
        let mut row = vec![policy.to_string()];
        for nests in &grounds {
            let scouts = nests.iter().cycle().take(nests.len() * SCOUTS_PER_NEST);
            let lives: Vec<Vec<f64>> = scouts.map(|(home, rooms)| live(policy, rooms, *home, rng)).collect();
            let mean =
                |moves: usize| 100.0 * lives.iter().map(|life| life[moves - 1]).sum::<f64>() / lives.len() as f64;
            row.push(format!("{:.1}% / {:.1}%", mean(MOVES_PER_LIFE / 3), mean(MOVES_PER_LIFE)));
        }
        row
    });
    let header = ["Explorer".to_owned()].into_iter().chain(RANGES.map(|range| format!("Within {range} exits")));
    Ok(format!(
        "{}\n\nThe share of rooms seen after {} / {MOVES_PER_LIFE} moves: the mean of {SCOUTS_PER_NEST} scouts from each of {} rooms.",
        table(header, rows),
        MOVES_PER_LIFE / 3,
        homes.len(),
    ))
}

/// The share of `rooms` that one scout has seen after each move.
fn live(policy: Policy, rooms: &Rooms, home: RoomName, rng: &mut Rng) -> Vec<f64> {
    let (mut explorer, mut at, mut seen) = (Explorer::new(policy), home, HashSet::from([home]));
    let step = |_| {
        at = explorer.next(rooms, at, rng).unwrap_or(at);
        seen.insert(at);
        seen.len() as f64 / rooms.0.len() as f64
    };
    (0..MOVES_PER_LIFE).map(step).collect()
}
