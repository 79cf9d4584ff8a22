//! Small scenes played on a map where every room has four exits.

mod danger;
mod explain;
mod guide;
mod posture;
mod properties;
mod recording;
mod slow;
mod stored;

use screeps::RoomName;

use super::*;

fn room(name: &str) -> RoomName {
    name.parse().unwrap()
}

fn home() -> RoomName {
    room("W20N20")
}

fn needs(wanted: &[(Signal, f32)]) -> Needs {
    let mut needs = Needs::default();
    wanted.iter().for_each(|&(signal, need)| needs[signal] = need);
    needs
}

fn raid(hostiles: u32, odds: f32) -> Threat {
    Threat { hostiles, armed: true, hostile_strength: 100.0 * odds, own_strength: 100.0, ..Threat::default() }
}

#[track_caller]
fn assert_near(actual: f32, expected: f32) {
    assert!((actual - expected).abs() < 0.01, "{actual} is not {expected}");
}

/// A field with one nest, and its clock.
#[derive(Clone)]
struct Scene {
    field: Field,
    now: u32,
    /// Reported in the nest on every tick.
    threat: Threat,
}

impl Scene {
    fn new() -> Self {
        Self::with(SwarmSettings::default())
    }

    fn with(settings: SwarmSettings) -> Self {
        assert_eq!(settings.problems(), []);
        let mut scene = Self { field: Field::new(settings), now: 1000, threat: Threat::default() };
        scene.field.set_owned(&[home()], scene.now);
        scene.field.set_needs(home(), Needs::default());
        scene.field.advance(scene.now);
        scene
    }

    fn run(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.now += 1;
            for room in self.field.rooms_lacking_exits() {
                self.field.set_exits(room, [true; 4]);
            }
            self.field.observe_threat(home(), self.threat, self.now);
            self.field.advance(self.now);
        }
        self
    }

    /// The postures that the nest goes through, starting with its present one.
    fn postures(&mut self, ticks: u32) -> Vec<Posture> {
        let mut seen = vec![self.scent().posture];
        seen.extend((0..ticks).map(|_| self.run(1).scent().posture));
        seen.dedup();
        seen
    }

    fn edit(&mut self, edit: Edit) -> &mut Self {
        self.field.edit(home(), edit, self.now);
        self
    }

    fn set(&mut self, signal: Signal, level: f32) -> &mut Self {
        self.edit(Edit::Level(signal.into(), level))
    }

    fn scent(&self) -> Scent {
        self.field.scent(home())
    }
}
