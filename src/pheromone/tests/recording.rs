use proptest::prelude::*;

use super::properties::{Event, events, seeded, settings};
use super::*;

/// The pages that `events` leave, and the scene at their end.
fn record(mut scene: Scene, events: &[Event]) -> (Vec<String>, Scene) {
    let (mut recorder, mut lines) = (Recorder::default(), Vec::new());
    recorder.record(&mut scene.field);
    events.iter().for_each(|event| scene.play(event, |field| lines.extend(recorder.record(field))));
    lines.extend(recorder.flush(&mut scene.field));
    let mut pages = Vec::<String>::new();
    for Lines { starts_page, text } in lines {
        if starts_page { pages.push(text) } else { pages.last_mut().unwrap().push_str(&text) }
    }
    (pages, scene)
}

fn busy(updates: u32) -> Vec<Event> {
    let needs = |update: u32| Event::Needs(home(), [0.0, (update % 90) as f32, 9.0, 9.0, 0.0, 0.0, 0.0, 9.0, 0.0]);
    (0..updates).flat_map(|update| [needs(update), Event::Wait(5)]).collect()
}

fn replayed(recording: &Recording) -> u64 {
    recording.replay(|own| Ok(own.clone()), |_, _| ()).unwrap().fingerprint()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_replay_under_its_own_settings_is_exact(settings in settings(), before in events(), events in events()) {
        let mut scene = Scene::with(settings);
        before.iter().for_each(|event| scene.play(event, |_| ()));
        let (pages, scene) = record(scene, &events);
        let recording = Recording::parse(&pages.concat()).unwrap();
        prop_assert!(recording.damaged_lines.is_empty() && recording.verify().is_ok());
        prop_assert_eq!(replayed(&recording), scene.field.fingerprint());
    }

    #[test]
    fn a_recording_that_is_cut_anywhere_keeps_its_whole_lines(events in events(), cut in 0.0..1_f64) {
        let text = record(Scene::new(), &events).0.concat();
        if let Ok(recording) = Recording::parse(&text[..(text.len() as f64 * cut) as usize]) {
            prop_assert!(recording.verify().is_ok());
        }
    }
}

#[test]
fn pages_fit_a_segment_and_replay_in_any_order_or_alone() {
    let (mut pages, scene) = record(Scene::new(), &busy(12_000));
    assert!(pages.len() > 2 && pages.iter().all(|page| page.len() <= 100 * 1024));
    pages.reverse();
    let as_saved_on_windows = format!("\u{feff}{}", pages.join("\n").replace('\n', "\r\n"));
    for text in [&as_saved_on_windows, &pages[0]] {
        assert_eq!(replayed(&Recording::parse(text).unwrap()), scene.field.fingerprint());
    }
}

#[test]
fn a_missing_line_is_noticed() {
    let text = record(Scene::new(), &busy(50)).0.concat();
    let mut lines: Vec<_> = text.lines().collect();
    lines.remove(2);
    assert_eq!(Recording::parse(&lines.join("\n")).unwrap().verify(), Err(Divergence(1100)));
}

#[test]
fn other_settings_give_the_field_that_they_would_have_given_live() {
    let events = [Event::Threat(raid(3, 2.0)), Event::Wait(200), Event::Threat(Threat::default()), Event::Wait(200)];
    let other = SwarmSettings { falloff: 0.7, update_interval: 10, quiet_ticks: 30, ..Default::default() };
    let recording = Recording::parse(&record(Scene::new(), &events).0.concat()).unwrap();
    let mut live = Scene::new();
    live.field.set_settings(&other, 1000).unwrap();
    let replay = recording.replay(|_| Ok(other.clone()), |_, _| ()).unwrap();
    assert_eq!(replay.fingerprint(), record(live, &events).1.field.fingerprint());
    assert_ne!(replay.fingerprint(), replayed(&recording));
}

#[test]
fn another_format_is_refused_by_its_number() {
    assert!(Recording::parse("formicary-recording 3 AAAA").unwrap_err().contains("format 3"));
}
