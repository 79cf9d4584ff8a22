//! One explorer's next step.

use std::hash::Hash;

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::{Choice, Graph, Memory, Policy, Reversing, Switches};

const MOST_WAYS: usize = 8;

#[derive(Clone, Debug)]
pub struct Explorer<N> {
    policy: Policy,
    switches: Switches,
    previous: Option<N>,
    /// Visits to each node, or for `Memory::DeadEnds` just the dead ends.
    marks: FxHashMap<N, u32>,
    trail: Vec<N>,
}

impl<N: Copy + Eq + Hash> Explorer<N> {
    pub fn new(policy: Policy) -> Self {
        Self { policy, switches: policy.switches(), previous: None, marks: FxHashMap::default(), trail: Vec::new() }
    }

    pub fn policy(&self) -> Policy {
        self.policy
    }

    /// Where to go from `at`, or `None` if no way leads on. Call it once on each arrival; `at` need not be the node
    /// that the last call chose. An explorer that runs out of new ground forgets and starts another round.
    #[inline]
    pub fn next(&mut self, graph: &impl Graph<Node = N>, at: N, rng: &mut Rng) -> Option<N> {
        let mut ways = Ways::of(graph, at);
        let previous = self.previous.replace(at);
        if ways.count == 0 {
            return None;
        }
        match self.switches.memory {
            Memory::Nothing | Memory::Visits => {}
            Memory::DeadEnds => self.shun_dead_ends(at, &mut ways),
            Memory::Trail => {
                if let Some(back) = self.follow_trail(at, &mut ways) {
                    return Some(back);
                }
            }
        }
        if self.switches.reversing == Reversing::WhenStuck {
            ways.prefer(|way| Some(way) != previous);
        }
        if self.switches.memory == Memory::Visits {
            self.seek_least_visited(at, &mut ways);
        }
        Some(match self.switches.choice {
            Choice::Random => ways.nodes[rng.u32(..ways.count as u32) as usize],
            Choice::InOrder => ways.nodes[0],
        })
    }

    #[inline]
    fn shun_dead_ends(&mut self, at: N, ways: &mut Ways<N>) {
        if !ways.prefer(|way| !self.marks.contains_key(&way)) {
            self.marks.clear();
        }
        // The passage to a dead end is one too.
        if ways.count == 1 {
            self.marks.insert(at, 1);
        }
    }

    fn seek_least_visited(&mut self, at: N, ways: &mut Ways<N>) {
        let visits = self.marks.entry(at).or_default();
        *visits = visits.saturating_add(1);
        let visits = |way| self.marks.get(&way).copied().unwrap_or(0);
        let least = ways.nodes[..ways.count].iter().map(|&way| visits(way)).min();
        ways.prefer(|way| Some(visits(way)) == least);
    }

    /// Narrows `ways` to new ground, or returns the step back along the trail.
    fn follow_trail(&mut self, at: N, ways: &mut Ways<N>) -> Option<N> {
        self.marks.insert(at, 1);
        if !ways.prefer(|way| !self.marks.contains_key(&way)) {
            // Only a changed graph or a detour makes this skip any of the trail.
            while let Some(back) = self.trail.pop() {
                if ways.nodes[..ways.count].contains(&back) {
                    return Some(back);
                }
            }
            self.marks.retain(|&node, _| node == at);
        }
        self.trail.push(at);
        None
    }
}

/// The ways on from a node, kept off the heap because a maze takes millions of steps.
struct Ways<N> {
    nodes: [N; MOST_WAYS],
    count: usize,
}

impl<N: Copy> Ways<N> {
    #[inline]
    fn of(graph: &impl Graph<Node = N>, at: N) -> Self {
        let mut ways = Self { nodes: [at; MOST_WAYS], count: 0 };
        for node in graph.neighbours(at).take(MOST_WAYS) {
            ways.nodes[ways.count] = node;
            ways.count += 1;
        }
        ways
    }

    /// Keeps only the wanted ways, if there are any, and says whether there were.
    #[inline]
    fn prefer(&mut self, wanted: impl Fn(N) -> bool) -> bool {
        let (mut nodes, mut count) = (self.nodes, 0);
        for &node in &self.nodes[..self.count] {
            nodes[count] = node;
            count += usize::from(wanted(node));
        }
        if count > 0 {
            *self = Self { nodes, count };
        }
        count > 0
    }
}
