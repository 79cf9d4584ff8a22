//! What holds under any settings and any run of events.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

pub fn seeded() -> ProptestConfig {
    ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

#[derive(Clone, Debug)]
pub enum Event {
    Wait(u32),
    Skip(u32),
    Needs(RoomName, [f32; 9]),
    Threat(Threat),
    Fire(RoomName, Hook),
    Deposit(RoomName, Channel, f32),
    Edit(RoomName, Edit),
    Own(RoomName),
    Settings(Box<SwarmSettings>),
}

fn place() -> impl Strategy<Value = RoomName> {
    (-1..=1, -1..=1).prop_map(|step| home() + step)
}

fn signal() -> impl Strategy<Value = Channel> {
    (0..signal::BUILT_IN_CHANNELS as u8).prop_map(Channel)
}

fn amount() -> impl Strategy<Value = f32> {
    prop_oneof![4 => 0.0..100_f32, 1 => proptest::num::f32::ANY]
}

pub fn settings() -> impl Strategy<Value = SwarmSettings> {
    let bounds = prop_oneof![Just((0.0, 100.0)), (0.0..20.0, 21.0..300.0)];
    (1..12_u32, bounds, 0.0..0.7, 0.01..0.999, 0.0..=1.0, 1..30_u32).prop_map(
        |(update_interval, (min_value, max_value), falloff, decay, rate, own_interval)| SwarmSettings {
            update_interval,
            min_value,
            max_value,
            falloff,
            decay_factors: [("defense".to_owned(), decay)].into(),
            diffusion_rates: [("war".to_owned(), rate)].into(),
            rooms: [(home(), RoomSettings { update_interval: Some(own_interval), diffusion: true })].into(),
            ..Default::default()
        },
    )
}

pub fn events() -> impl Strategy<Value = Vec<Event>> {
    let hook = prop_oneof![
        Just(Hook::NukeDetected),
        Just(Hook::RemoteSourceLost),
        Just(Hook::StructureDestroyed(screeps::StructureType::Tower)),
        (any::<u32>(), any::<u8>()).prop_map(|(count, danger)| Hook::HostileDetected { count, danger }),
    ];
    let edit = prop_oneof![
        (signal(), amount()).prop_map(|(signal, level)| Edit::Level(signal, level)),
        any::<u8>().prop_map(Edit::Danger),
        any::<u32>().prop_map(Edit::NextUpdate),
        proptest::sample::select(&Posture::ALL[..]).prop_map(Edit::Posture),
        (signal(), amount(), 1000..1300_u32)
            .prop_map(|(signal, level, until)| Edit::Pin(Pin { held: Held::Signal(signal, level), until })),
    ];
    let event = prop_oneof![
        6 => (1..25_u32).prop_map(Event::Wait),
        1 => (1..500_u32).prop_map(Event::Skip),
        2 => (place(), proptest::array::uniform9(amount())).prop_map(|(room, needs)| Event::Needs(room, needs)),
        2 => (0..4_u32, amount()).prop_map(|(count, odds)| Event::Threat(raid(count, odds))),
        2 => (place(), hook).prop_map(|(room, hook)| Event::Fire(room, hook)),
        2 => (place(), signal(), amount()).prop_map(|(room, signal, amount)| Event::Deposit(room, signal, amount)),
        3 => (place(), edit).prop_map(|(room, edit)| Event::Edit(room, edit)),
        1 => place().prop_map(Event::Own),
        1 => settings().prop_map(|settings| Event::Settings(settings.into())),
    ];
    proptest::collection::vec(event, 1..40)
}

impl Scene {
    /// Calls `ticked` after each tick that passes.
    pub fn play(&mut self, event: &Event, mut ticked: impl FnMut(&mut Field)) {
        let (field, now) = (&mut self.field, self.now);
        match *event {
            Event::Wait(ticks) => (0..ticks).for_each(|_| ticked(&mut self.run(1).field)),
            Event::Skip(ticks) => {
                self.now += ticks;
                ticked(&mut self.run(1).field);
            }
            Event::Needs(room, needs) => field.set_needs(room, Needs::from_array(needs)),
            Event::Threat(threat) => self.threat = threat,
            Event::Fire(room, hook) => field.fire(room, hook, now),
            Event::Deposit(room, signal, amount) => field.deposit(room, signal, amount, now),
            Event::Edit(room, edit) => field.edit(room, edit, now),
            Event::Own(room) => field.set_owned(&[home(), room], now),
            Event::Settings(ref settings) => field.set_settings(settings, now).unwrap(),
        }
    }
}

fn pulses() -> impl Strategy<Value = BTreeMap<RoomName, f32>> {
    proptest::collection::btree_map(place(), 0.0..100_f32, 1..8)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn levels_and_danger_stay_within_bounds(settings in settings(), events in events()) {
        let mut scene = Scene::with(settings);
        for event in &events {
            scene.play(event, |_| ());
            let settings = scene.field.manager().settings();
            let bounds = settings.min_value as f32..=settings.max_value as f32;
            for (name, swarm) in scene.field.swarms() {
                prop_assert!(swarm.danger <= MAX_DANGER);
                prop_assert!(Signal::ALL.iter().all(|&signal| bounds.contains(&swarm.pheromones[signal])));
                prop_assert!(scene.field.scent(name).levels.values().all(|level| (0.0..=100.0).contains(level)));
            }
        }
    }

    #[test]
    fn the_books_of_every_signal_balance(settings in settings(), events in events()) {
        let mut scene = Scene::with(settings);
        events.iter().for_each(|event| scene.play(event, |_| ()));
        for it in scene.field.why(home(), scene.now).unwrap().signals {
            let inflow: f32 = it.inflow.iter().map(|(_, amount)| amount).sum();
            let sum = it.before + it.decay + it.deposits + it.events + it.by_hand + inflow;
            prop_assert!((sum - it.level).abs() < 0.01, "{it:?}");
        }
    }

    #[test]
    fn the_order_of_rooms_makes_no_difference(settings in settings(), pulses in pulses()) {
        let outcome = |pulses: Vec<(&RoomName, &f32)>| {
            let mut scene = Scene::with(settings.clone());
            pulses.into_iter().for_each(|(&room, &level)| scene.field.deposit(room, Signal::War, level, 1000));
            scene.run(80).field.fingerprint()
        };
        prop_assert_eq!(outcome(pulses.iter().collect()), outcome(pulses.iter().rev().collect()));
    }

    #[test]
    fn diffusion_lowers_no_room_and_lifts_none_past_the_falloff(falloff in 0.0..=1_f32, pulses in pulses()) {
        let manager = PheromoneManager::new(SwarmSettings { falloff: falloff.into(), ..Default::default() }).unwrap();
        let mut rooms: BTreeMap<_, _> = pulses.keys().map(|&name| (name, manager.new_swarm(0))).collect();
        rooms.iter_mut().for_each(|(name, swarm)| swarm.pheromones[Signal::Siege] = pulses[name]);
        manager.apply_diffusion(&mut rooms, |_| [true; 4]);
        for (&name, swarm) in &rooms {
            let strongest = (0..4).filter_map(|side| pulses.get(&neighbour(name, side)?)).fold(0.0, |a, &b| b.max(a));
            let allowed = pulses[&name]..=pulses[&name].max(strongest * falloff);
            prop_assert!(allowed.contains(&swarm.pheromones[Signal::Siege]));
        }
    }

    #[test]
    fn a_steady_source_falls_off_with_each_room(falloff in 0.1..0.7_f32, level in 1.0..100_f32) {
        let mut scene = Scene::with(SwarmSettings { falloff: falloff.into(), ..Default::default() });
        scene.field.pin(home(), Held::Signal(Signal::Siege.into(), level), 1000, 1000);
        for (name, swarm) in scene.run(150).field.swarms() {
            let (dx, dy) = name - home();
            prop_assert!(swarm.pheromones[Signal::Siege] <= level * falloff.powi(dx.abs() + dy.abs()) + 0.001);
        }
    }

    #[test]
    fn the_update_interval_changes_no_half_life(interval in 1..60_u32, factor in 0.8..0.999_f64) {
        let decay_factors = [("build".to_owned(), factor)].into();
        let mut scene = Scene::with(SwarmSettings { update_interval: interval, decay_factors, ..Default::default() });
        let swarm = scene.set(Signal::Build, 100.0).run(120).field.swarm(home()).unwrap();
        let expected = 100.0 * 0.5_f64.powf(f64::from(swarm.last_update_tick - 1000) / half_life(factor));
        prop_assert!((f64::from(swarm.pheromones[Signal::Build]) - expected).abs() < 0.01);
    }
}
