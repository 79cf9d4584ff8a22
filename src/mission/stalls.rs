//! A mission whose crew gets no nearer to its goal is given no more ants for a time.

use screeps::Position;

use super::{Context, Mission};

pub(super) const LOOK_TICKS: u32 = 50;
/// A whole generation of its ants.
const PATIENCE_TICKS: u32 = 1500;
/// By then half of the `payoff` that it laid has faded.
const SHELVED_TICKS: u32 = 1500;

#[derive(Default)]
pub(super) struct Stalls(Vec<Effort>);

struct Effort {
    kind: String,
    goal: Position,
    mark: u32,
    /// The ticks for which it has had a crew since the mark changed.
    idle: u32,
    seen_at: u32,
    /// When it was given up, and why.
    shelved: Option<(u32, String)>,
}

impl Stalls {
    /// Call every `LOOK_TICKS`. Returns the goal and the reason, on the look at which it is given up.
    pub fn look(&mut self, kind: &str, mission: &dyn Mission, context: &Context) -> Option<(Position, String)> {
        let (now, (goal, mark)) = (context.now(), mission.progress(context)?);
        let effort = match self.0.iter().position(|it| it.kind == kind && it.goal == goal) {
            Some(index) => &mut self.0[index],
            None => self.0.push_mut(Effort { kind: kind.into(), goal, mark, idle: 0, seen_at: now, shelved: None }),
        };
        effort.seen_at = now;
        let rested = effort.shelved.as_ref().is_some_and(|it| now.abs_diff(it.0) >= SHELVED_TICKS);
        if std::mem::replace(&mut effort.mark, mark) != mark || rested {
            (effort.idle, effort.shelved) = (0, None);
        }
        let crew: Vec<_> = context.ants().filter(|ant| mission.employs(ant)).collect();
        effort.idle += if crew.is_empty() { 0 } else { LOOK_TICKS };
        if effort.idle < PATIENCE_TICKS || effort.shelved.is_some() {
            return None;
        }
        let mut dead_ends = context.homes.iter().flat_map(|home| &home.nest.board.dead_ends);
        let there = crew.iter().filter(|ant| ant.pos.room_name() == goal.room_name()).count();
        let cause = dead_ends
            .find(|it| it.goal.pos.room_name() == goal.room_name())
            .map_or_else(|| format!("{there} of its {} ants are in that room", crew.len()), ToString::to_string);
        let reason = format!("it made no progress in {PATIENCE_TICKS} ticks, and {cause}");
        effort.shelved = Some((now, reason.clone()));
        Some((goal, reason))
    }

    /// Forgets the goals that no mission had at the last look.
    pub fn prune(&mut self, now: u32) {
        self.0.retain(|it| now.abs_diff(it.seen_at) <= LOOK_TICKS);
    }

    pub fn is_shelved(&self, kind: &str, mission: &dyn Mission, context: &Context) -> bool {
        self.shelved().any(|it| it.0 == kind && mission.progress(context).is_some_and(|(goal, _)| goal == it.1))
    }

    /// The kind, goal and reason of each.
    pub fn shelved(&self) -> impl Iterator<Item = (&str, Position, &str)> {
        self.0.iter().filter_map(|it| Some((&*it.kind, it.goal, &*it.shelved.as_ref()?.1)))
    }
}
