//! What the first release stored is still read.

use flate2::read::GzDecoder;
use serde_json::Value;

use crate::colony::Colony;
use crate::colony::store::Section;
use crate::settings::Settings;
use crate::world::World;

#[test]
fn every_section_of_a_busy_colony_is_restored() {
    let file = include_bytes!("../../../tests/fixtures/format-1/busy.json.gz");
    let world: Value = serde_json::from_reader(std::io::BufReader::new(GzDecoder::new(&file[..]))).unwrap();
    let env = world["env"].as_object().unwrap();
    let (_, segments) = env.iter().find(|(key, it)| key.starts_with("memorySegments:") && it["0"].is_string()).unwrap();
    let mut colony = Colony::new(Settings::default(), 1);
    for (id, section) in Section::ALL.into_iter().enumerate().take(7) {
        assert_eq!(colony.restore(section, segments[id.to_string()].as_str().unwrap()), Ok(()), "{section:?}");
    }
    assert!(colony.atlas.iter().count() > 20 && colony.trails.traces.traffic().count() > 1000);
    for (room, fact) in [
        ("W10N3", "a bank of 2000 power"),
        ("W8N4", "W8N3 has sent W8N4 1 soldiers"),
        ("W8N7", "since tick 6550"),
        ("W9N2", "18360 energy, in 1 wave"),
    ] {
        let why = colony.explain(&World::default(), room.parse().unwrap()).join("\n");
        assert!(why.contains(fact), "{room}: {why}");
    }
}
