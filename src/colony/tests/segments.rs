//! Sections find segments, and find them again, on any account.

use proptest::prelude::*;
use screeps::{MEMORY_SEGMENT_SIZE_LIMIT, RoomName};

use super::defence::seeded;
use crate::colony::Colony;
use crate::colony::segments::{Active, MOST_ACTIVE, Segments};
use crate::colony::store::Section;
use crate::settings::Settings;
use crate::world::staging::pos;

struct Account {
    texts: Vec<String>,
    active: Vec<u8>,
}

impl Active for Account {
    fn head(&self, id: u8) -> Option<String> {
        Some(self.text(id)?.chars().take(60).collect())
    }

    fn text(&self, id: u8) -> Option<String> {
        self.active.contains(&id).then(|| self.texts[usize::from(id)].clone())
    }

    fn write(&mut self, id: u8, text: &str) {
        assert!(self.active.contains(&id) && text.len() <= MEMORY_SEGMENT_SIZE_LIMIT as usize);
        self.texts[usize::from(id)] = text.into();
    }
}

struct Bot {
    colony: Colony,
    segments: Segments,
    account: Account,
    directory: String,
    now: u32,
}

impl Bot {
    fn on(texts: impl Fn(usize) -> &'static str) -> Self {
        let account = Account { texts: (0..100).map(|id| texts(id).into()).collect(), active: Vec::new() };
        Self {
            colony: Colony::new(Settings::default(), 1),
            segments: Segments::new(""),
            account,
            directory: String::new(),
            now: 0,
        }
    }

    fn reset(&mut self) {
        (self.colony, self.segments) = (Colony::new(Settings::default(), 1), Segments::new(&self.directory));
    }

    fn play(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.now += 1;
            self.segments.load(&mut self.colony, &self.account, self.now);
            self.segments.save(&self.colony, &mut self.account, self.now);
            self.directory = self.segments.directory().unwrap_or(self.directory.clone());
            self.account.active = self.segments.wanted(self.now, &[], None);
            assert!(self.account.active.len() <= MOST_ACTIVE);
        }
    }

    fn tread(&mut self, tiles: usize) {
        for tile in 0..tiles {
            let room: RoomName = format!("W{}N1", tile / 2500).parse().unwrap();
            self.colony.trails.traces.lay(pos(&room.to_string(), (tile % 50) as u8, (tile / 50 % 50) as u8), 10);
        }
    }

    fn trodden(&self) -> usize {
        self.colony.trails.traces.traffic().count()
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn sections_of_any_size_come_back_and_the_players_segments_stay(
        theirs in prop::collection::vec(prop::bool::weighted(0.6), 100),
        tiles in prop_oneof![1..50usize, 9000..25_000usize],
        wiped: bool,
    ) {
        let mut bot = Bot::on(|id| if theirs[id] { "mine" } else { "" });
        bot.tread(tiles);
        bot.play(45);
        let later = bot.account.texts.iter().rposition(|text| text.starts_with("formicary-part Traces")).unwrap_or(2);
        bot.account.texts[later] = "mine".into();
        bot.play(35);
        if wiped {
            bot.directory.clear();
        }
        bot.reset();
        bot.play(if wiped { 15 } else { 3 });
        prop_assert_eq!(bot.trodden(), tiles);
        prop_assert!((0..100).all(|id| (bot.account.texts[id] == "mine") == (theirs[id] || id == later)));
        prop_assert_eq!(bot.segments.troubles().count(), 0);
    }
}

#[test]
fn a_fresh_account_gets_the_first_releases_layout_even_if_resets_never_stop() {
    let mut bot = Bot::on(|_| "");
    for _ in 0..20 {
        bot.reset();
        bot.tread(3);
        bot.play(4);
    }
    assert!(bot.account.texts[2].starts_with("formicary:1:"));
    bot.reset();
    bot.play(1);
    assert_eq!(bot.trodden(), 3);
}

#[test]
fn a_newer_section_is_left_as_it_is_and_the_rest_are_saved() {
    let mut bot = Bot::on(|id| if id == 2 { "formicary:99:anything" } else { "" });
    bot.play(60);
    assert_eq!(bot.account.texts[2], "formicary:99:anything");
    assert_eq!(Some(bot.account.texts[1].clone()), bot.colony.save(Section::Atlas));
    let troubles: Vec<_> = bot.segments.troubles().collect();
    assert_eq!(troubles, ["Traces is not being saved: a later release wrote it, so it is left as it is"]);
}

#[test]
fn with_no_segment_free_it_says_so_until_some_are() {
    let mut bot = Bot::on(|_| "mine");
    bot.play(60);
    assert!(bot.segments.troubles().any(|line| line == "Plans is not being saved: no segment is free"));
    assert!(bot.account.texts.iter().all(|text| text == "mine"));
    bot.account.texts[20..40].fill(String::new());
    bot.play(1100);
    assert_eq!(bot.segments.troubles().count(), 0);
}
