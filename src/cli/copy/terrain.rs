//! Rooms' terrain. Official servers give 360 rooms an hour, so theirs is kept for the next copy.

use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use screeps::{ROOM_AREA, RoomName};

use super::Reader;
use crate::cli::bundle::fingerprint;
use crate::cli::setup::cache;

const OFFICIAL_READS_AN_HOUR: usize = 360;
/// A new season brings a new map under the same names.
const KEPT_FOR: Duration = Duration::from_hours(24);

/// The terrain of the first `needed` rooms, and of as many after them as the server allows.
pub fn fetch(reader: &mut Reader, rooms: &[RoomName], needed: usize) -> Result<Vec<String>> {
    const TITLE: &str = "Reading terrain";
    let Some(world) = reader.official_world() else {
        return reader.each_room(TITLE, rooms, needed, |reader, room| reader.ask(|session| session.terrain(room)));
    };
    let folder = cache()?.join("terrain").join(fingerprint([world]));
    fs::create_dir_all(&folder)?;
    let mut reads = 0;
    reader.each_room(TITLE, rooms, needed, |reader, room| {
        let file = folder.join(room.to_string());
        if let Some(terrain) = kept(&file) {
            return Ok(terrain);
        }
        reads += 1;
        ensure!(
            reads <= OFFICIAL_READS_AN_HOUR,
            "the server gives the terrain of {OFFICIAL_READS_AN_HOUR} rooms an hour. A later copy goes on from here"
        );
        let terrain = reader.ask(|session| session.terrain(room))?;
        fs::write(file, &terrain)?;
        Ok(terrain)
    })
}

fn kept(file: &Path) -> Option<String> {
    let age = file.metadata().ok()?.modified().ok()?.elapsed().ok()?;
    fs::read_to_string(file).ok().filter(|terrain| age < KEPT_FOR && terrain.len() == ROOM_AREA)
}
