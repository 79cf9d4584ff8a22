//! A nest together with its campaigns, and the order in which they take their turns.

use crate::blueprint::Plan;
use crate::campaign::outposts::{self, Claims, Outposts};
use crate::campaign::scouting::Scouting;
use crate::campaign::{guards, holding};
use crate::nest::{Nest, View, defence, industry};
use crate::pheromone::Field;
use crate::trail::Trails;
use crate::work::Request;
use crate::world::{Controller, Orders, Room};

pub struct Province {
    pub nest: Nest,
    pub(super) outposts: Outposts,
    scouting: Scouting,
}

impl Province {
    pub(super) fn new(room: &Room, controller: &Controller, plan: Option<Plan>, outposts: Outposts) -> Self {
        let nest = Nest::new(room, controller, plan);
        Self { nest, outposts, scouting: Scouting::default() }
    }

    /// Brings the job board up to date, before the ants post their claims. Returns whether it chose its mines anew,
    /// which is costly and so needs `may_review`.
    pub(super) fn prepare(
        &mut self,
        view: &View,
        field: &mut Field,
        trails: &mut Trails,
        claims: &mut Claims,
        orders: &mut Orders,
        may_review: bool,
    ) -> bool {
        let nest = &mut self.nest;
        nest.settle(view);
        self.scouting.review(nest, view, trails, self.outposts.hops(), &mut orders.charts);
        let reviewed = self.outposts.review(nest, view, trails, claims, may_review);
        orders.charts.extend(self.outposts.territory().iter().filter(|room| !view.world.charts.contains_key(room)));
        outposts::open_and_close(nest, view, field);
        nest.open_board(view);
        defence::run(nest, view, field, trails, &mut orders.commands);
        industry::run(nest, view, &mut orders.commands);
        reviewed
    }

    /// Measures the nest's needs, and lays by the scent.
    pub(super) fn decide(&mut self, view: &View, field: &mut Field, orders: &mut Orders) {
        let nest = &mut self.nest;
        let is_due = field.is_due(nest.name, view.now());
        // A reset leaves the books blank, and builders would down tools until the next update.
        if is_due || nest.economy.potential == 0.0 {
            nest.economy.measure(view, &nest.board, &nest.census);
        }
        if is_due {
            field.set_needs(nest.name, nest.economy.metrics(view, &nest.board).needs());
        }
        let abroad = |nest: &Nest, max_cost, requests: &mut Vec<Request>| {
            holding::request(nest, view, max_cost, requests);
            guards::request(nest, view, max_cost, requests);
            self.scouting.request(nest, view, requests);
        };
        nest.lay(view, abroad, &mut orders.commands);
    }
}
