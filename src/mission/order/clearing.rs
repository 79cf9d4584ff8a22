//! Orders to dismantle and to loot. What a doomed store holds is carried home first.

use screeps::{CARRY_CAPACITY, DISMANTLE_POWER, ResourceType, StructureType};

use super::{Order, Outcome, Wish};
use crate::ant::{dismantler, hauler};
use crate::mission::{Context, Requests};
use crate::pheromone::Signal;
use crate::trail::{Gait, Goal};
use crate::work::{Caste, Duty, March, urgency};
use crate::world::{Kind, Labour, Room, Structure, Target, at};

const LEAST_COST: u32 = 200;
/// A dismantler is large enough to finish in this long, if its nest can afford that.
const BRIEF_TICKS: u32 = 100;
const LOOTER_CARRY: u32 = 25;
const MOST_LOOTERS: u32 = 4;
/// A looter is expected to make this many trips.
const TRIPS: u32 = 3;
/// Less energy is not worth a trip.
const LEAST_ENERGY: u32 = 100;
/// So many of the nearest pieces are tried for a way to them.
const PIECES_TRIED: usize = 8;

impl Order {
    pub(super) fn clear(&mut self, context: &Context, requests: &mut Requests) -> Outcome {
        let (home, _) = self.home(LEAST_COST, context)?;
        let (seen, with_goods) = (context.world.rooms.get(&self.room), home.nest.board.larder.is_some());
        let place = match self.wish {
            Wish::Dismantle(Some((xy, _))) => Goal::on(at(self.room, xy)),
            _ => Goal::room(self.room),
        };
        let loot = |room: &Room, goods| room.loot(goods).filter(|it| place.holds(it.0.pos)).collect::<Vec<_>>();
        if let Some(room) = seen {
            let hits = self.pieces(room).fold(0, |sum: u32, piece| sum.saturating_add(piece.hits));
            let heaps = loot(room, true);
            let units: u32 = heaps.iter().map(|it| it.1.amount).sum();
            let is_trifle = units < LEAST_ENERGY && heaps.iter().all(|it| it.1.resource == ResourceType::Energy);
            self.left = Some((hits, if is_trifle { 0 } else { units }));
        }
        let looking = self.look(self.left.is_some(), context, requests)?;
        let Some((hits, units)) = self.left else { return Ok(looking) };
        let (dismantlers, looters) =
            (context.crew(Caste::Raider, self.post(1)), context.crew(Caste::Raider, self.post(2)));
        let is_laden = |ant: &&crate::work::Member| context.world.creep(ant.id).is_some_and(|it| it.load() > 0);
        if hits == 0 && units == 0 && !looters.ants.iter().any(is_laden) {
            return Ok(None);
        }
        let entry = context.atlas.get(self.room).filter(|_| context.home(self.room).is_none());
        entry.is_none_or(|it| !it.is_fortified()).ok_or("hostile towers cover the room; ants.attack can take them")?;
        entry.is_none_or(|it| it.menace_at(context.now()).is_none()).ok_or("armed enemies are there")?;
        let controller = seen.and_then(|room| room.controller.as_ref()).filter(|_| entry.is_some());
        controller.is_none_or(|it| it.safe_until <= context.now()).ok_or("the room is in safe mode")?;

        let heaps = seen.map(|room| loot(room, with_goods));
        let is_stranded = heaps.as_ref().is_some_and(Vec::is_empty) && units > 0;
        let pull = (urgency::RELIEF, Signal::Logistics);
        let carry = units.div_ceil(CARRY_CAPACITY).clamp(2, LOOTER_CARRY);
        let body = hauler::body(home.capacity(), carry, false).filter(|_| !is_stranded);
        looters.fill(
            units.div_ceil(TRIPS * body.map_or(1, |it| it.capacity().max(1))).min(MOST_LOOTERS),
            &home,
            body,
            pull,
            requests,
        );
        requests.duties.extend(looters.ants.iter().map(|ant| (ant.id, Duty::new(March::Loot(place), "looting"))));
        let body = dismantler::body(home.capacity(), hits.div_ceil(DISMANTLE_POWER * BRIEF_TICKS));
        dismantlers.fill(u32::from(hits > 0), &home, body, (urgency::RELIEF, Signal::Build), requests);

        let mut is_shut_out = false;
        for ant in dismantlers.ants.iter().filter(|_| hits > 0) {
            let mut duty = Duty::new(March::Toward(Goal::near(place.pos, place.range.max(1))), "dismantling");
            if let Some(room) = seen.filter(|room| room.name == ant.pos.room_name()) {
                let is_full = |piece: &Target| {
                    let holds_goods = |it: &Structure| !it.goods.is_empty() && room.target(it) == *piece && is_stranded;
                    heaps.iter().flatten().any(|it| it.0 == *piece) || room.structures.iter().any(holds_goods)
                };
                let mut pieces: Vec<_> =
                    self.pieces(room).map(|it| room.target(it)).filter(|it| !is_full(it)).collect();
                // A rampart comes down before what it covers.
                pieces.sort_by_cached_key(|it| {
                    (it.pos.get_range_to(ant.pos), it.kind != Kind::Structure(StructureType::Rampart))
                });
                let is_open = |it: &&Target| {
                    let goal = Goal::beside(it.pos);
                    goal.holds(ant.pos) || context.trails.cost(ant.pos, goal, Gait::Even) < u16::MAX
                };
                let next = pieces.iter().take(PIECES_TRIED).find(is_open);
                is_shut_out |= next.is_none() && !pieces.is_empty() && !ant.pos.is_room_edge();
                if let Some(&piece) = next {
                    duty.march = March::Toward(Goal::beside(piece.pos));
                    duty.labour = ant.pos.is_near_to(piece.pos).then_some(Labour::Dismantle(piece));
                }
            }
            requests.duties.push((ant.id, duty));
        }
        (!is_shut_out).ok_or("no way leads to what is left")?;
        (!is_stranded).ok_or_else(|| format!("{} has no storage for the goods there", home.name))?;
        Ok(Some(match (hits, units) {
            (0, 0) => "the last loads are on their way home".into(),
            (0, _) => format!("{} carries off the {units} units that lie open", home.name),
            _ => format!("{} dismantles the {hits} hits that are left", home.name),
        }))
    }

    fn pieces<'a>(&self, room: &'a Room) -> impl Iterator<Item = &'a Structure> + use<'a> {
        let wish = self.wish;
        let is_meant = move |it: &Structure| match wish {
            Wish::Dismantle(Some((xy, kind))) => it.xy == xy && kind.is_none_or(|kind| kind == it.kind),
            Wish::Dismantle(None) => it.ours == Some(false) || it.kind == StructureType::Wall,
            _ => false,
        };
        room.structures.iter().filter(move |it| is_meant(it) && it.hits > 0 && it.kind.construction_cost().is_some())
    }
}
