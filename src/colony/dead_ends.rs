//! When an ant gives a goal up: finds out why, marks the place for its nest, and lifts the mark once a way opens.

use screeps::{Position, RoomXY};

use super::Colony;
use crate::ant::Failure;
use crate::geometry::{reach, tiles, within};
use crate::pheromone::Slow;
use crate::trail::{Gait, Goal, Tile, Trails};
use crate::work::{DeadEnd, Obstacle};
use crate::world::World;

/// The `payoff` laid for a post that cannot be reached, and for any other goal.
const POST_PAYOFF: f32 = 30.0;
const ERRAND_PAYOFF: f32 = 5.0;
const SEARCH_TICKS: u32 = 50;
/// A mark is forgotten once nothing has been kept from it for this long.
const UNWANTED_TICKS: u32 = 200;
/// A room that is out of sight may have changed, so in the end an ant tries again.
const LONGEST_MARK: u32 = 1500;

impl Colony {
    pub(super) fn give_up(&mut self, world: &World, ant: usize, goal: Goal, obstacle: Obstacle) {
        let (from, mind, now) = (world.creeps[ant].pos, &mut self.minds[ant], world.time);
        let Some(nest) = self.nests.iter_mut().find(|nest| nest.name == mind.birth.home) else { return };
        let (board, trails, room) = (&mut nest.board, &mut self.trails, goal.pos.room_name());
        let home = [Goal::near(board.places.parking, 3), Goal::beside(board.places.first_spawn)];
        let obstacle = match obstacle {
            Obstacle::NoWay if !home.into_iter().any(|home| leads(trails, world, from, home)) => Obstacle::ShutIn,
            Obstacle::NoWay if trails.route(world, from.room_name(), room).is_none() => Obstacle::NoRoute,
            Obstacle::NoWay if is_blockaded(trails, goal) || is_blockaded(trails, Goal::on(from)) => {
                Obstacle::Strangers
            }
            Obstacle::NoWay => Obstacle::Walls,
            other => other,
        };
        mind.progress.give_up(Failure { goal, obstacle, at: now });
        let is_shared = matches!(obstacle, Obstacle::NoRoute | Obstacle::Strangers | Obstacle::Walls);
        let is_post = is_shared && mind.birth.post == Some(goal.pos);
        if is_shared {
            if board.dead_ends.iter().any(|it| it.covers(goal)) {
                return;
            }
            let caste = mind.birth.caste;
            board.dead_ends.push(DeadEnd { goal, from, caste, is_post, obstacle, since: now, wanted_at: now });
        }
        self.field.add_scent(room, Slow::Payoff, if is_post { POST_PAYOFF } else { ERRAND_PAYOFF }, now);
    }

    /// Call once the boards are full, and before the ants choose.
    pub(super) fn review_dead_ends(&mut self, world: &World) {
        let now = world.time;
        for board in self.nests.iter_mut().map(|nest| &mut nest.board) {
            board.dead_ends.retain(|it| {
                let age = now.abs_diff(it.since);
                age < LONGEST_MARK
                    && (it.is_post || now.abs_diff(it.wanted_at) < UNWANTED_TICKS)
                    && !(age.is_multiple_of(SEARCH_TICKS) && leads(&mut self.trails, world, it.from, it.goal))
            });
            board.withdraw_dead_ends(now);
        }
    }
}

fn leads(trails: &mut Trails, world: &World, from: Position, goal: Goal) -> bool {
    goal.holds(from) || trails.steps(world, from, goal, Gait::Even).first().is_some()
}

/// Whether more ground would be open from that place if strangers stepped aside.
fn is_blockaded(trails: &Trails, goal: Goal) -> bool {
    let Some(ground) = trails.surfaces.tiles(goal.pos.room_name()) else { return false };
    let [open, passable] = [Tile::is_open, Tile::is_passable].map(|allows| {
        let allows = |xy: RoomXY| allows(ground[xy]);
        reach(within(goal.pos.xy(), goal.range).filter(|xy| allows(*xy)), allows)
    });
    tiles().any(|xy| passable[xy] && !open[xy] && ground[xy].is_open())
}
