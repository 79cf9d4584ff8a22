//! A campaign against a stronghold or a player. It lays `war` on its target, looks, judges, sends a wave as that scent
//! allows, and starts again until nothing is left to do or the scent has faded.

mod battlefield;
mod breach;
mod council;
mod drain;
pub(super) mod fire;
mod followers;
pub mod force;
mod fort;
mod ground;
pub(super) mod judgement;
mod nukes;
pub mod orders;
mod part;
mod points;
mod squad;
pub mod targets;
pub(super) mod wave;

use screeps::{RoomName, StructureType};
use serde::{Deserialize, Serialize};

pub use self::fort::Fort;
use self::wave::{Ending, Front, MUSTER_TICKS, Wave};
use super::{Books, Context, Laid, Mission, Requests, Status};
use crate::pheromone::{Needs, Signal, Slow};
use crate::work::{Caste, Member};
use crate::world::rooms_apart;

const REVIEW_TICKS: u32 = 10;
/// A force is laid only on a look at the target that is no older than this.
const FRESH_TICKS: u32 = 300;
/// A campaign that was declined is judged again after this long.
const REJUDGE_TICKS: u32 = 1500;
/// Or sooner if the colony has grown stronger, which is looked at this often.
const MEANS_TICKS: u32 = 50;
/// A force that is to follow a nuke is judged this long before it lands.
const LEAD_TICKS: u32 = MUSTER_TICKS + 100;
/// Judging searches two rooms many times over, so it waits for this much in the bucket.
const JUDGING_BUCKET: f32 = 500.0;

/// The `war` that an order lays on its target, that a campaign of the colony's own lays, and that each defeat adds.
const ORDERED_WAR: f32 = 60.0;
const CHOSEN_WAR: f32 = 40.0;
const WAR_PER_DEFEAT: f32 = 15.0;
/// What an order that cannot yet be carried out lays on the nearest labs, which turns them to combat boosts.
const ARMING_WAR: f32 = 35.0;
/// Below this a campaign is over.
const FADED_WAR: f32 = 3.0;
/// After so many, the colony gives up a campaign of its own, and one that was ordered grows no more.
const MOST_DEFEATS: u32 = 3;
/// Loot is carried off for this long.
const LOOTING_TICKS: u32 = 4500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    Order,
    Stronghold,
    Retaliation,
    Conquest,
}

#[derive(Serialize, Deserialize)]
pub struct Campaign {
    pub target: RoomName,
    aim: Aim,
    pub stage: Stage,
    record: Record,
    #[serde(skip)]
    followers: followers::Followers,
    #[serde(skip)]
    scented: bool,
    #[serde(skip)]
    nuke_stage: Option<String>,
}

/// What is wanted, and what is known of the target.
#[derive(Serialize, Deserialize)]
pub struct Aim {
    cause: Cause,
    began_at: u32,
    /// False if only a nuke was ordered.
    raids_wanted: bool,
    nuke_ordered: bool,
    /// When our last nuke lands.
    impact: u32,
    fort: Option<Fort>,
    fell_at: Option<u32>,
}

#[derive(Default, Serialize, Deserialize)]
struct Record {
    waves: u32,
    defeats: u32,
    /// How many forces are to be in the field at once.
    forces: u32,
    /// Whether they mean to be through before defenders are laid. A rush is not relieved.
    is_a_rush: bool,
    /// After a defeat, the defenders that were laid against us are left to die of age first.
    rests_until: u32,
    /// No further force is judged before this tick, since the last was refused.
    #[serde(skip)]
    reinforces_at: u32,
    /// Whether those in the field have begun, so that a relief waits for nobody.
    #[serde(skip)]
    has_struck: bool,
    /// Rooms beside the target that a force found no way to.
    shunned: Vec<RoomName>,
}

#[derive(Serialize, Deserialize)]
pub enum Stage {
    /// Waiting for a fresh look, for charts or for the CPU to judge.
    Scouting,
    Shielded {
        until: u32,
    },
    Resting {
        until: u32,
    },
    /// With what the colony had to fight with.
    Declined {
        at: u32,
        reason: String,
        means: u32,
    },
    /// The oldest first.
    Fighting(Vec<Wave>),
    Beaten,
    Looting,
    /// Only a nuke was ordered.
    Arming,
    /// The player has ended it, and the colony starts no other there until then.
    Recalled {
        until: u32,
    },
}

/// The target, the aim, a wave, the waves and defeats, the cost, the rooms shunned, and when and why it was declined.
pub type Format1 = (RoomName, Aim, Option<Box<Wave>>, u32, u32, u32, Vec<RoomName>, Option<u32>, Option<String>);

impl Mission for Campaign {
    fn start(running: &mut Vec<Self>, context: &Context, _: &mut Requests) {
        running.extend(targets::choose(running, context).map(|(room, cause)| Self::new(room, cause, context.now())));
    }

    fn step(&mut self, context: &Context, requests: &mut Requests) -> Status {
        let (now, target) = (context.now(), self.target);
        if let Stage::Recalled { until } = self.stage {
            requests.scents.push((target, Laid::Needs(Needs::default())));
            return if until > now { Status::Going } else { Status::Done };
        }
        let due = context.every(REVIEW_TICKS) || !self.scented;
        if self.look(context, due) || due {
            requests.chart(context.world, context.world.neighbours(target).chain([target]));
            if let Err(ending) = self.review(context, requests) {
                requests.scents.push((target, Laid::Needs(Needs::default())));
                return ending;
            }
            self.advance(context);
            nukes::review(self, context, requests);
            requests.looks.extend(self.wants_a_look(now).then_some(target));
        }
        let is_ready = matches!(self.stage, Stage::Scouting) && !self.wants_a_look(now) && !self.awaits_defenders(now);
        if (is_ready || self.wants_a_force(now)) && context.world.cpu.bucket >= JUDGING_BUCKET {
            council::sit(self, context, requests);
        }
        self.fight(context, requests);
        followers::run(self, due, context, requests);
        Status::Going
    }

    fn room(&self) -> RoomName {
        self.target
    }

    fn stage(&self) -> String {
        let owned = self.aim.fort.as_ref().and_then(Fort::player).is_some();
        match &self.stage {
            Stage::Scouting => "scouting".into(),
            Stage::Resting { until } => format!("waiting for tick {until}, when its defenders have died of age"),
            Stage::Shielded { until } => format!("waiting for tick {until}, when it can be hurt"),
            Stage::Declined { reason, .. } if self.aim.fell_at.is_some() => {
                format!("razed; looting what is open, since {reason}")
            }
            Stage::Declined { reason, .. } => format!("declined, since {reason}"),
            Stage::Fighting(waves) => waves.iter().map(Wave::stage).collect::<Vec<_>>().join("; "),
            Stage::Beaten => "beaten too often to try again".into(),
            Stage::Looting if owned => "razed; looting, and attacking the controller".into(),
            Stage::Looting => "razed; looting".into(),
            Stage::Arming => "preparing a nuke".into(),
            Stage::Recalled { until } => format!("recalled, and left alone until tick {until}"),
        }
    }

    fn employs(&self, ant: &Member) -> bool {
        ant.caste == Caste::Raider && ant.is_posted_in(self.target)
    }

    fn explain(&self, context: &Context, room: RoomName, books: Books) -> Vec<String> {
        if !self.is_under_way() || (room != self.target && context.home(room).is_none()) {
            return Vec::new();
        }
        let causes = ["by order", "for its loot and the rooms that it blocks", "in retaliation", "for conquest"];
        let (waves, defeats) = (wave::count(self.record.waves), self.record.defeats);
        let mut lines = vec![
            format!("Campaign against {}, {}: {}.", self.target, causes[self.aim.cause as usize], self.stage()),
            format!("Campaign cost so far: {} energy, in {waves}, with {defeats} beaten.", books.cost),
        ];
        if let Stage::Fighting(waves) = &self.stage {
            lines.extend(waves.iter().map(Wave::forecast));
        }
        lines.extend(self.followers.drain.explain());
        lines.extend(self.nuke_stage.iter().map(|stage| format!("Campaign nuke: {stage}.")));
        lines
    }
}

impl Campaign {
    fn new(target: RoomName, cause: Cause, now: u32) -> Self {
        let aim =
            Aim { cause, began_at: now, raids_wanted: true, nuke_ordered: false, impact: 0, fort: None, fell_at: None };
        let (record, followers) = Default::default();
        Self { target, aim, stage: Stage::Scouting, record, followers, scented: false, nuke_stage: None }
    }

    pub(super) fn recalled(target: RoomName, until: u32) -> Self {
        Self { stage: Stage::Recalled { until }, ..Self::new(target, Cause::Order, 0) }
    }

    /// With its cost so far.
    pub(super) fn from_format_1(
        (target, aim, wave, waves, defeats, cost, shunned, at, reason): Format1,
    ) -> (Self, u32) {
        let declined = at.zip(reason).map(|(at, reason)| Stage::Declined { at, reason, means: 0 });
        let stage = wave.map(|wave| Stage::Fighting(vec![*wave])).or(declined).unwrap_or(Stage::Scouting);
        (
            Self {
                aim,
                stage,
                record: Record { waves, defeats, shunned, ..Record::default() },
                ..Self::recalled(target, 0)
            },
            cost,
        )
    }

    pub fn is_under_way(&self) -> bool {
        !matches!(self.stage, Stage::Recalled { .. })
    }

    pub fn is_against_stronghold(&self) -> bool {
        self.is_under_way() && self.aim.fort.as_ref().is_some_and(Fort::is_stronghold)
    }

    /// A force that is sized for the worst that a stronghold may lay costs twice as much as one for what it has laid.
    fn awaits_defenders(&self, now: u32) -> bool {
        let is_mustering = self.aim.fort.as_ref().is_some_and(|fort| fort.level >= 4 && fort.is_mustering());
        is_mustering && now.abs_diff(self.aim.began_at) < 2 * FRESH_TICKS + LEAD_TICKS
    }

    fn is_declined(&self) -> bool {
        matches!(self.stage, Stage::Declined { .. })
    }

    /// Whether another force should be laid: to strike beside those in the field, or to relieve one.
    fn wants_a_force(&self, now: u32) -> bool {
        let Stage::Fighting(waves) = &self.stage else { return false };
        let lasting = waves.iter().filter(|wave| !wave.is_failing(now)).count() as u32;
        let is_wanted = self.record.forces > 1 || waves.iter().all(|wave| wave.verdict.waves > 1);
        is_wanted
            && !(self.record.is_a_rush && self.record.has_struck)
            && lasting < self.record.forces.max(1)
            && self.record.reinforces_at <= now
            && self.aim.fort.as_ref().is_some_and(Fort::stands)
            && waves.iter().all(|wave| wave.progress.0 && !wave.clashes(now))
            // The labs serve one squad at a time, and only a player gains by the delay.
            && (!self.is_against_stronghold() || waves.iter().all(|wave| wave.stage == wave::Stage::Marching))
    }

    fn fight(&mut self, context: &Context, requests: &mut Requests) {
        let (Stage::Fighting(waves), Some(fort)) = (&mut self.stage, &self.aim.fort) else { return };
        let (now, target, record) = (context.now(), self.target, &mut self.record);
        let expected = if record.reinforces_at > now { waves.len() as u32 } else { record.forces };
        record.has_struck |= waves.iter().filter(|wave| wave.progress.1).count() as u32 >= expected;
        let impact = fort.impact(now).or(Some(self.aim.impact).filter(|it| *it >= now));
        // A stronghold lays no more defenders for being given time.
        let front =
            Front { impact, forces: record.forces.max(1), is_gathering: !record.has_struck && !fort.is_stronghold() };
        let mut last = None;
        waves.retain_mut(|wave| {
            let Some(ending) = wave.run(target, fort, front, context, requests) else { return true };
            record.defeats += u32::from(ending == Ending::Defeated);
            record.shunned.extend((ending == Ending::Lost).then_some(wave.verdict.staging));
            if ending == Ending::Unboosted {
                record.reinforces_at = now + REJUDGE_TICKS;
            }
            (last, requests.worth_saving) = (Some(ending), true);
            false
        });
        if waves.is_empty() {
            (record.has_struck, record.is_a_rush) = (false, false);
            if last == Some(Ending::Defeated) && fort.player().is_some() {
                record.rests_until = fort.guarded_until;
            }
            let reason = "the labs did not boost the last force".into();
            let declined = Stage::Declined { at: now, reason, means: u32::MAX };
            self.stage = if last == Some(Ending::Unboosted) { declined } else { Stage::Scouting };
            self.advance(context);
        }
    }

    /// Returns whether the target has just come into sight.
    fn look(&mut self, context: &Context, due: bool) -> bool {
        let (Some(room), now) = (context.world.rooms.get(&self.target), context.now()) else { return false };
        let seen_at = self.aim.fort.as_ref().map(|fort| fort.seen_at);
        let returned = seen_at.is_none_or(|then| now.abs_diff(then) > REVIEW_TICKS);
        if returned || due || seen_at.is_some_and(|then| room.changed_at > then) {
            let fort = self.aim.fort.insert(Fort::of(room, now));
            self.aim.fell_at = self.aim.fell_at.or(Some(now)).filter(|_| !fort.stands());
        }
        returned
    }

    /// Lays the campaign's scent, and ends it if that has faded or there is no more to do.
    fn review(&mut self, context: &Context, requests: &mut Requests) -> Result<(), Status> {
        let (now, target, Aim { cause, fort, .. }) = (context.now(), self.target, &self.aim);
        let closed = matches!(context.world.charts.get(&target), Some(None));
        (!closed).ok_or_else(|| Status::GivenUp("the room is closed or off the map".into()))?;
        targets::check(context, target, *cause, fort.as_ref()).map_err(Status::GivenUp)?;
        let raiding = self.aim.raids_wanted && fort.as_ref().is_none_or(|fort| self.has_work(fort, now));
        if !raiding && !self.aim.nuke_ordered {
            let ending =
                if self.aim.raids_wanted { "nothing there is left to attack" } else { "its nuke is in flight" };
            log::info!("the campaign against {target} is over: {ending}");
            // What is left would not repay another.
            requests.scents.push((target, Laid::Add(Slow::Payoff.into(), 100.0)));
            return Err(Status::Done);
        }
        let Record { waves, defeats, .. } = self.record;
        let stalled = match self.stage {
            Stage::Fighting(_) => false,
            Stage::Declined { .. } | Stage::Beaten => true,
            _ => {
                (*cause == Cause::Retaliation && waves >= 2)
                    || (fort.is_none() && now.abs_diff(self.aim.began_at) > REJUDGE_TICKS)
            }
        };
        let mut needs = Needs::default();
        needs[Signal::NukeTarget] = nukes::need(self);
        let awaits_nuke =
            context.settings.war.nukes && nukes::need(self) > 0.0 && nukes::nukers(context, target).next().is_some();
        let escalation = WAR_PER_DEFEAT * defeats.min(MOST_DEFEATS) as f32;
        needs[Signal::War] = match cause {
            Cause::Order => ORDERED_WAR + escalation,
            _ if stalled && !awaits_nuke => 0.0,
            _ => CHOSEN_WAR + escalation,
        };
        let war = context.field.scent(target)[Signal::War];
        if !std::mem::replace(&mut self.scented, true) {
            requests.scents.push((target, Laid::AtLeast(Signal::War, needs[Signal::War])));
            // The budget is read from the scent, which is laid once every mission has stepped.
            requests.may_search();
        } else if war < FADED_WAR {
            return Err(Status::GivenUp("its war scent has faded".into()));
        }
        requests.scents.push((target, Laid::Needs(needs)));
        let labs = context.homes.iter().filter(|home| home.view.room.ours(StructureType::Lab).next().is_some());
        let armoury = labs
            .min_by_key(|home| rooms_apart(home.name, target))
            .filter(|_| *cause == Cause::Order && self.is_declined());
        requests.scents.extend(armoury.map(|home| (home.name, Laid::AtLeast(Signal::War, ARMING_WAR.min(war)))));
        Ok(())
    }

    /// Moves on to the stage that the last look calls for. Only the council and a wave's end change the others.
    fn advance(&mut self, context: &Context) {
        let now = context.now();
        let is_stronger = |than| context.every(MEANS_TICKS) && council::means(context, self.target) > than;
        let impact = self.aim.fort.as_ref().and_then(|fort| fort.impact(now));
        // A nuke changes the odds, and so does the sight of a stronghold's last defender.
        let is_news = |at: u32| {
            impact.is_some_and(|it| (at..now).contains(&it.saturating_sub(LEAD_TICKS)))
                || (now.abs_diff(at) > FRESH_TICKS && self.aim.fort.as_ref().is_some_and(Fort::is_mustering))
        };
        self.stage = match (&self.stage, &self.aim.fort) {
            (Stage::Fighting(_), _) => return,
            _ if !self.aim.raids_wanted => Stage::Arming,
            (_, Some(fort)) if fort.goals().is_empty() || !self.has_work(fort, now) => Stage::Looting,
            (&Stage::Declined { at, means, .. }, _)
                if now.abs_diff(at) < REJUDGE_TICKS && !is_stronger(means) && !is_news(at) =>
            {
                return;
            }
            _ if self.aim.cause != Cause::Order && self.record.defeats >= MOST_DEFEATS => Stage::Beaten,
            (_, Some(fort)) if fort.shielded_until > now + FRESH_TICKS => {
                Stage::Shielded { until: fort.shielded_until }
            }
            _ if self.record.rests_until > now => Stage::Resting { until: self.record.rests_until },
            // A force that is laid now would have to leave for the blast, and the next can follow it in.
            _ if let Some(until) = impact.filter(|it| (now + LEAD_TICKS..now + REJUDGE_TICKS).contains(it)) => {
                Stage::Shielded { until }
            }
            _ => Stage::Scouting,
        };
    }

    fn has_work(&self, fort: &Fort, now: u32) -> bool {
        let looting = self.aim.fell_at.is_some_and(|then| now.abs_diff(then) < LOOTING_TICKS);
        let collapsed = fort.collapses_at > 0 && fort.collapses_at < now;
        let downgrading = fort.player().is_some() && matches!(self.aim.cause, Cause::Order | Cause::Conquest);
        (fort.stands() && !collapsed) || downgrading || (looting && (fort.open_loot > 0 || !fort.goals().is_empty()))
    }

    fn wants_a_look(&self, now: u32) -> bool {
        let oldest = match self.stage {
            Stage::Scouting => FRESH_TICKS,
            _ if self.aim.nuke_ordered => REJUDGE_TICKS,
            _ => 2 * REJUDGE_TICKS,
        };
        self.aim.fort.as_ref().is_none_or(|fort| now.abs_diff(fort.seen_at) > oldest)
    }
}
