//! Publishes our requests to allies, and reads theirs. The game shows one other player's segment at a time.

use screeps::raw_memory;

use super::node::{ours, record, remove};
use super::segments;
use crate::colony::Colony;
use crate::mission::allies::{SEGMENT, publication};

/// One ally is read in each round of this many ticks.
const ROUND_TICKS: u32 = 10;
/// This key of `Memory.formicary` says that the segment holds our requests, which a later deploy must know.
const MARK: &str = "allies";
const FORMAT: u32 = 1;

#[derive(Default)]
pub struct Allies {
    published: Option<String>,
    withdrawn: bool,
}

impl Allies {
    pub fn exchange(&mut self, colony: &mut Colony, world: &crate::world::World) {
        let (now, allies) = (world.time, &colony.settings.allies);
        let Some(ally) =
            allies.get((now / ROUND_TICKS) as usize % allies.len().max(1)).map(|name| name.trim().to_owned())
        else {
            return self.withdraw();
        };
        match now % ROUND_TICKS {
            0 => raw_memory::set_active_foreign_segment(&ally.as_str().into(), Some(SEGMENT)),
            1 => {
                let segment = raw_memory::foreign_segment().filter(|it| it.id() == SEGMENT);
                let theirs = segment.filter(|it| String::from(it.username()).eq_ignore_ascii_case(&ally));
                let text = theirs.and_then(|it| it.data().as_string()).unwrap_or_default();
                colony.missions.allies.iter_mut().for_each(|alliance| alliance.hear(&ally, &text, now));
            }
            2 => {
                let text = publication(&colony.missions.war, &colony.context(world));
                if self.published.is_none() {
                    raw_memory::set_public_segments(&[SEGMENT]);
                    record(&ours(), &MARK.into()).set_number(&"format".into(), FORMAT.into());
                    self.withdrawn = false;
                }
                if self.published.as_ref() != Some(&text) && segments::write(SEGMENT, text.clone()) {
                    self.published = Some(text);
                }
            }
            _ => {}
        }
    }

    /// With the last ally gone, our needs are nobody's business. A segment that we never wrote is left alone.
    fn withdraw(&mut self) {
        if self.withdrawn {
            return;
        }
        self.published = None;
        self.withdrawn = ours().child(&MARK.into()).is_none() || segments::write(SEGMENT, String::new());
        if self.withdrawn {
            remove(&ours(), &MARK.into());
        }
    }
}
