//! A force in the field. It forms up at the camp, steps only when every member can, turns its strikers to the wall,
//! and falls back to heal when its armour is gone.

use screeps::Part;

use super::battlefield::Battlefield;
use super::fire::Volley;
use super::force::{Formation, Weapon};
use super::ground::Ground;
use super::judgement::Verdict;
use super::points::{Point, plus, point, range, square, tile_in};
use crate::geometry::SortSmall;
use crate::trail::Goal;
use crate::work::{Duty, March};
use crate::world::{Creep, CreepId, at};

/// The way in is searched again this often, and when a structure falls or a creep stands in it.
const SEARCH_TICKS: u32 = 50;
const BLOCKED_TICKS: u32 = 3;
/// And this often while other forces strike too, or defenders or masons are so near, if the bucket allows.
const OPPOSED_TICKS: u32 = 8;
const OPPOSED_RANGE: u8 = 7;
const OPPOSED_BUCKET: f32 = 1000.0;
/// A member that has lost its armour and this share of the rest makes the squad fall back.
const BEARABLE_LOSS: f32 = 0.12;
/// From this near the camp, members take their places.
const GATHERED: i32 = 4;

#[derive(Default)]
pub struct Squad {
    battlefield: Option<Battlefield>,
    searched_at: u32,
    blocked: bool,
    recovering: bool,
    /// How often it has fallen back.
    pub repulses: u32,
    hits: Vec<u32>,
    victim: Option<CreepId>,
}

impl Squad {
    /// Each member's duty, in the order of `members`, or `None` if no way leads in any more.
    pub fn lead(
        &mut self,
        ground: Ground,
        verdict: &Verdict,
        members: &[&Creep],
        withdraw: bool,
        forces: u32,
    ) -> Option<Vec<Duty>> {
        let (now, force) = (ground.world.time, &verdict.force);
        let age = now.abs_diff(self.searched_at);
        let changed = ground.world.rooms.get(&ground.target).is_some_and(|room| room.changed_at > self.searched_at);
        let inside = || members.iter().filter(|it| it.pos.room_name() == ground.target).map(|it| it.pos.xy());
        let is_opposed = ground.world.cpu.bucket > OPPOSED_BUCKET
            && inside().any(|xy| forces > 1 || ground.is_defended_near(xy, OPPOSED_RANGE));
        let patience = if self.blocked {
            BLOCKED_TICKS
        } else if is_opposed {
            OPPOSED_TICKS
        } else {
            SEARCH_TICKS
        };
        if self.battlefield.is_none() || changed || age >= patience {
            let camp = self.battlefield.as_ref().map(|battlefield| battlefield.camp);
            self.battlefield = Battlefield::new(
                ground,
                verdict.staging,
                (force.formation, force.weapon),
                force.wrecking(),
                Some((force.bears, forces, members)),
            );
            self.searched_at = now;
            // A camp that moved with every search would never be reached.
            if let Some((battlefield, camp)) =
                self.battlefield.as_mut().zip(camp).filter(|(it, camp)| it.is_clear(*camp))
            {
                battlefield.camp = camp;
            }
        }
        self.feel(members);
        let battlefield = self.battlefield.as_mut()?;
        let places: Vec<_> = members.iter().map(|member| point(member.pos)).collect();
        let is_deadly = |place| tile_in(ground.target, place).is_some_and(|xy| ground.is_deadly(xy, force.bears));
        let falling_back = self.recovering || withdraw || places.iter().copied().any(is_deadly);
        let drill = Drill { members, places: &places, falling_back, is_deadly: &is_deadly };
        let (marches, marks) = match force.formation {
            _ if drill.is_scattered(battlefield) => (drill.rally(battlefield)?, Vec::new()),
            Formation::Quad => drill.block(battlefield, force.weapon)?,
            _ => drill.column(battlefield)?,
        };
        let stranger_on = |member: &Creep, xy| {
            let is_other = |it: &Creep| it.body.tough > 0 && members.iter().all(|member| member.id != it.id);
            let (room, pos) = (ground.world.rooms.get(&member.pos.room_name()), at(member.pos.room_name(), xy));
            room.is_some_and(|it| it.strangers.iter().any(|it| it.pos == pos))
                || ground.world.creeps.iter().any(|it| it.pos == pos && is_other(it))
        };
        self.blocked =
            members.iter().zip(&marches).any(|(it, march)| matches!(march, March::Onto(xy) if stranger_on(it, *xy)));
        let words = match (drill.falling_back, marks.is_empty()) {
            (true, _) => "falling back with its squad",
            (false, true) => "marching with its squad",
            (false, false) => "breaking in with its squad",
        };
        let halt = |march| if self.blocked { March::Halt } else { march };
        let mut duties: Vec<_> = marches.into_iter().map(|march| Duty::new(halt(march), words)).collect();
        let marks: Vec<_> = marks.into_iter().filter_map(|mark| battlefield.position(mark)).collect();
        let in_range = |it: &&&Creep| it.pos.room_name() == ground.target;
        let nearest = || {
            let goal = battlefield.nearest_goal(places[0])?;
            members.iter().filter(in_range).min_by_key(|it| range(point(it.pos), goal))
        };
        let victim = members.iter().filter(in_range).find(|it| Some(it.id) == self.victim).or_else(nearest);
        let expected = victim.map(|it| (it.id, it.fighter().wound(force.bears).max(1)));
        Volley { world: ground.world, members, enemy: ground.fort.player(), marks: &marks, expected }
            .order(&mut duties);
        Some(duties)
    }

    pub fn is_encamped(&self, members: &[&Creep]) -> bool {
        self.battlefield
            .as_ref()
            .is_some_and(|field| members.iter().all(|it| range(point(it.pos), field.camp) <= 2 * GATHERED))
    }

    /// Notes who was struck, and whether it is time to fall back or to go in again.
    fn feel(&mut self, members: &[&Creep]) {
        let losses = members.iter().zip(&self.hits).map(|(it, before)| (before.saturating_sub(it.hits), it.id));
        self.victim = losses.filter(|(loss, _)| *loss > 0).max().map(|(_, id)| id).or(self.victim);
        self.hits = members.iter().map(|member| member.hits).collect();
        let mauled = members.iter().any(|member| {
            let armour = 100 * member.limbs.iter().filter(|limb| limb.part == Part::Tough).count() as u32;
            // A squad with no armour takes each first blow on its bare parts.
            let share = if armour == 0 { 3.0 * BEARABLE_LOSS } else { BEARABLE_LOSS };
            (member.hits_max - member.hits) as f32 > armour as f32 / 2.0 + share * member.hits_max as f32
        });
        self.repulses += u32::from(mauled && !self.recovering);
        let healers = members.iter().any(|member| member.body.heal > 0);
        self.recovering = mauled || (self.recovering && healers && members.iter().any(|it| it.hits < it.hits_max));
    }
}

/// One tick's marching. Each way gives a march for every member, and the tiles to be struck.
struct Drill<'a> {
    members: &'a [&'a Creep],
    places: &'a [Point],
    falling_back: bool,
    is_deadly: &'a dyn Fn(Point) -> bool,
}

impl Drill<'_> {
    fn is_scattered(&self, battlefield: &Battlefield) -> bool {
        let apart = self.places.iter().any(|place| range(*place, self.places[0]) > GATHERED);
        let astray = |place: &Point| battlefield.position(*place).is_none();
        let far =
            |it: &&Creep| it.pos.room_name() != battlefield.target && range(point(it.pos), battlefield.camp) > GATHERED;
        let mut inside = self.members.iter().filter(|it| it.pos.room_name() == battlefield.target);
        (apart && inside.next().is_none())
            || self.places.iter().any(astray)
            || self.members.iter().all(far) && self.is_loose(battlefield)
    }

    /// Whether it has yet to take up its formation.
    fn is_loose(&self, battlefield: &Battlefield) -> bool {
        match self.members.len() {
            4 => self.anchor(battlefield).is_none(),
            _ => {
                battlefield.forward(self.places[0]).is_none()
                    || self.places.array_windows().any(|[a, b]| range(*a, *b) > 1)
            }
        }
    }

    fn rally(&self, battlefield: &Battlefield) -> Option<Vec<March>> {
        Some(vec![March::Toward(Goal::near(battlefield.position(battlefield.camp)?, 2)); self.members.len()])
    }

    /// Every member steps to its place in `to`, or none does.
    fn step(&self, to: &[Point]) -> Vec<March> {
        let marches = self.members.iter().zip(self.places).zip(to).map(|((member, from), to)| match from == to {
            true => Some(March::Halt),
            false => tile_in(member.pos.room_name(), *to).filter(|_| member.fatigue == 0).map(March::Onto),
        });
        marches.collect::<Option<_>>().unwrap_or_else(|| vec![March::Halt; self.members.len()])
    }

    /// The next anchor, or else the tiles to strike from this one.
    fn way(&self, battlefield: &mut Battlefield, anchor: Point) -> Option<Result<Point, Vec<Point>>> {
        if self.falling_back {
            return Some(battlefield.back(anchor).filter(|next| *next != anchor).ok_or(Vec::new()));
        }
        let next = battlefield.forward(anchor)?;
        let mut marks: Vec<_> = if next == anchor { Vec::new() } else { battlefield.blockers(next).collect() };
        if next != anchor && marks.is_empty() {
            if !battlefield.tiles(next).any(self.is_deadly) {
                return Some(Ok(next));
            }
            // Archers work on the wall from where they stand.
            marks.extend(battlefield.forward(next).into_iter().flat_map(|beyond| battlefield.blockers(beyond)));
        }
        marks.extend(battlefield.nearest_goal(anchor));
        Some(Err(marks))
    }

    /// Each steps where the one ahead stood. Falling back, the last leads.
    fn column(&self, battlefield: &mut Battlefield) -> Option<(Vec<March>, Vec<Point>)> {
        let (front, rear) = if self.falling_back { (self.places.len() - 1, 0) } else { (0, self.places.len() - 1) };
        let (head, tail) = (self.places[front], self.places[rear]);
        let mut to = self.places.to_vec();
        if range(head, tail) > 1 {
            let mut marches = vec![March::Halt; to.len()];
            // The trails do not know a breach that has just opened.
            let gap = square(tail, 1).find(|it| range(*it, head) == 1 && battlefield.is_clear(*it));
            let gap =
                gap.and_then(|it| tile_in(self.members[rear].pos.room_name(), it)).filter(|it| !it.is_room_edge());
            marches[rear] = gap.map_or(March::Toward(Goal::beside(self.members[front].pos)), March::Onto);
            if battlefield.is_on_seam(head) {
                marches = self.rally(battlefield)?;
            }
            return Some((marches, Vec::new()));
        }
        let marks = match self.way(battlefield, head) {
            None => return Some((self.rally(battlefield)?, Vec::new())),
            Some(Ok(next)) => {
                (to[rear], to[front]) = (head, next);
                Vec::new()
            }
            Some(Err(marks)) => {
                // The one behind must get off the seam, and an archer wants the mark in range too.
                let shoots = self.members[rear].body.ranged > 0;
                let merit = |it: &Point| {
                    (
                        !battlefield.is_on_seam(*it),
                        shoots && marks.first().is_some_and(|mark| range(*it, *mark) <= 3),
                        // The tiles beside the mark are for strikers.
                        marks.first().is_none_or(|mark| range(*it, *mark) > 1),
                        *it == tail,
                    )
                };
                let places = square(tail, 1).filter(|it| {
                    *it == tail || (range(*it, head) == 1 && battlefield.is_clear(*it) && !battlefield.is_on_seam(*it))
                });
                to[rear] = if front == rear { head } else { places.max_by_key(merit).unwrap_or(tail) };
                marks
            }
        };
        Some((self.step(&to), marks))
    }

    /// The top left of the square that the four stand in, if they do.
    fn anchor(&self, battlefield: &Battlefield) -> Option<Point> {
        let corner = (self.places.iter().map(|it| it.0).min()?, self.places.iter().map(|it| it.1).min()?);
        battlefield.tiles(corner).all(|tile| self.places.contains(&tile)).then_some(corner)
    }

    fn block(&self, battlefield: &mut Battlefield, weapon: Weapon) -> Option<(Vec<March>, Vec<Point>)> {
        let way = self.anchor(battlefield).and_then(|anchor| Some((anchor, self.way(battlefield, anchor)?)));
        let Some((anchor, way)) = way else { return Some((self.form_up(battlefield)?, Vec::new())) };
        let (to, marks) = match way {
            Ok(next) => {
                (self.places.iter().map(|it| plus(*it, (next.0 - anchor.0, next.1 - anchor.1))).collect(), Vec::new())
            }
            Err(marks) => {
                // Every tile of a square touches every other, so one step puts the strikers in front.
                let mut turned = self.places.to_vec();
                if let Some(mark) = marks.first().filter(|_| weapon != Weapon::Bow) {
                    turned.sort_small_by_key(|place| range(*place, *mark));
                }
                (turned, marks)
            }
        };
        Some((self.step(&to), marks))
    }

    /// Sends each to a tile of the nearest square that is clear and has a way on.
    fn form_up(&self, battlefield: &Battlefield) -> Option<Vec<March>> {
        let inside =
            self.members.iter().position(|it| it.pos.room_name() == battlefield.target && !it.pos.is_room_edge());
        let near = inside
            .into_iter()
            .flat_map(|at| (-2..=1).flat_map(move |dx| (-2..=1).map(move |dy| plus(self.places[at], (dx, dy)))));
        let squares = near.filter(|it| {
            battlefield.is_clear(*it) && !battlefield.is_on_seam(*it) && battlefield.forward(*it).is_some()
        });
        let gaps = |anchor: &Point| {
            self.places
                .iter()
                .map(|it| battlefield.tiles(*anchor).map(|tile| range(tile, *it)).min().unwrap_or(0))
                .sum::<i32>()
        };
        let mut free: Vec<_> = battlefield.tiles(squares.min_by_key(gaps).unwrap_or(battlefield.camp)).collect();
        let placed: Vec<_> = self.places.iter().map(|place| free.contains(place)).collect();
        free.retain(|tile| !self.places.contains(tile));
        let march = |(place, placed): (&Point, bool)| {
            let nearest = (0..free.len()).min_by_key(|at| range(free[*at], *place));
            match nearest.filter(|_| !placed) {
                Some(at) => Some(March::Toward(Goal::on(battlefield.position(free.swap_remove(at))?))),
                None => Some(March::Halt),
            }
        };
        self.places.iter().zip(placed).map(march).collect()
    }
}
