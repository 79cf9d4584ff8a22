//! The ants that a mission wants, against those that it has.

use screeps::Position;

use super::{Context, Home, Requests};
use crate::pheromone::Signal;
use crate::rules::Body;
use crate::work::{Caste, Member, Request};

/// The ants of one caste that were laid for one post, in any nest.
pub struct Crew<'a> {
    pub ants: Vec<&'a Member>,
    caste: Caste,
    post: Position,
}

impl<'a> Context<'a> {
    pub fn crew(&self, caste: Caste, post: Position) -> Crew<'a> {
        Crew { ants: self.ants().filter(|ant| ant.caste == caste && ant.post == Some(post)).collect(), caste, post }
    }
}

impl Crew<'_> {
    pub fn size(&self) -> u32 {
        self.ants.len() as u32
    }

    /// Leaves out those whose relief must be laid now, if it takes `lead` ticks to come.
    pub fn outliving(mut self, lead: u32) -> Self {
        self.ants.retain(|ant| ant.life > lead);
        self
    }

    /// Takes their post from them. Each then works for its nest, or retires.
    pub fn release(&self, requests: &mut Requests) {
        requests.released.extend(self.ants.iter().map(|ant| ant.id));
    }

    /// Asks `home` for one more, unless there are `size` of them. Returns whether it did.
    pub fn fill(
        &self,
        size: u32,
        home: &Home,
        body: Option<Body>,
        pull: (f32, Signal),
        requests: &mut Requests,
    ) -> bool {
        let request = |body| Request::new(self.caste, body, pull.0).at(self.post).funded_by(pull.1);
        body.filter(|_| self.size() < size).map(|body| requests.ants.push((home.name, request(body)))).is_some()
    }
}
