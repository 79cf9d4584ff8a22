//! Which mines a blockaded nest can still work: those whose way keeps well clear of the enemy.

use crate::mission::{Context, Home, Notice, Requests};
use crate::trail::{Gait, Goal};
use crate::work::Mine;

const REVIEW_TICKS: u32 = 10;
/// A way closes when an armed enemy is as near as the first, and opens when none is as near as the second.
const BERTH: [u32; 2] = [8, 11];

pub(super) fn review(home: &Home, context: &Context, requests: &mut Requests) {
    let (board, garrison) = (&home.nest.board, &home.nest.board.garrison);
    if !context.every(REVIEW_TICKS) || (!garrison.curfew && garrison.open_ways.is_empty()) {
        return;
    }
    let is_clear = |mine: &&Mine| {
        let berth = BERTH[usize::from(!garrison.open_ways.contains(&mine.source))];
        let gait = if home.nest.paved { Gait::Heavy } else { Gait::Even };
        let way = context.trails.path(mine.seat, Goal::near(board.places.drop_off, 2), gait);
        way.zip(garrison.shelter.as_ref()).is_some_and(|(way, shelter)| {
            let mut outside =
                way.iter().chain([&mine.seat]).filter(|it| it.room_name() == home.name && !shelter.is_inside(it.xy()));
            let armed = home.view.room.hostiles().filter(|foe| foe.might.is_armed());
            outside.all(|step| armed.clone().all(|foe| foe.pos.get_range_to(*step) > berth))
        })
    };
    let open = board.mines.iter().filter(|mine| garrison.curfew && mine.open).filter(is_clear);
    requests.notices.push((home.name, Notice::OpenWays(open.map(|mine| mine.source).collect())));
}
