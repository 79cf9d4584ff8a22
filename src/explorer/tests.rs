//! Each explorer's rule, on graphs small enough to follow.

use std::collections::HashSet;

use fastrand::Rng;

use super::*;

struct Edges(Vec<(u8, u8)>);

impl Graph for Edges {
    type Node = u8;

    fn neighbours(&self, node: u8) -> impl Iterator<Item = u8> {
        self.0.iter().filter_map(move |&(a, b)| if a == node { Some(b) } else { (b == node).then_some(a) })
    }
}

/// A ring 0-1-2-3 with a blind passage 0-4-5.
fn ring_with_a_tail() -> Edges {
    Edges(vec![(0, 1), (1, 2), (2, 3), (3, 0), (0, 4), (4, 5)])
}

/// Twenty joined nodes with a few loops.
fn random_graph(seed: u64) -> Edges {
    let mut rng = Rng::with_seed(seed);
    let tree: Vec<(u8, u8)> = (1..20).map(|node: u8| (rng.u8(node.saturating_sub(3)..node), node)).collect();
    Edges(tree.into_iter().chain((0..15).filter(|_| rng.u8(..4) == 0).map(|node| (node, node + 5))).collect())
}

fn walk(policy: Policy, graph: &Edges, seed: u64, moves: usize) -> Vec<u8> {
    let (mut explorer, mut rng) = (Explorer::new(policy), Rng::with_seed(seed));
    std::iter::successors(Some(0), |&at| explorer.next(graph, at, &mut rng)).take(moves + 1).collect()
}

fn turning_points(walk: &[u8]) -> HashSet<u8> {
    walk.windows(3).filter(|steps| steps[0] == steps[2]).map(|steps| steps[1]).collect()
}

#[test]
fn every_explorer_keeps_to_the_edges_and_gets_everywhere() {
    for (policy, seed) in Policy::ALL.into_iter().flat_map(|policy| (0..20).map(move |seed| (policy, seed))) {
        let graph = random_graph(seed);
        let walk = walk(policy, &graph, seed, 5000);
        assert!(
            walk.array_windows().all(|&[from, to]| graph.neighbours(from).any(|next| next == to)),
            "{policy} {seed}"
        );
        assert_eq!(walk.iter().collect::<HashSet<_>>().len(), 20, "{policy} {seed}");
    }
}

#[test]
fn the_dumb_ant_turns_back_anywhere_and_the_next_three_only_at_a_dead_end() {
    assert_eq!(turning_points(&walk(Policy::Dumb, &ring_with_a_tail(), 1, 500)).len(), 6);
    for policy in [Policy::LessDumb, Policy::Alan, Policy::Andrew] {
        assert_eq!(turning_points(&walk(policy, &ring_with_a_tail(), 1, 500)), HashSet::from([5]), "{policy}");
    }
}

#[test]
fn alan_takes_a_blind_passage_once() {
    let passes = |policy| walk(policy, &ring_with_a_tail(), 1, 500).iter().filter(|&&node| node == 4).count();
    assert_eq!(passes(Policy::Alan), 2);
    assert!(passes(Policy::LessDumb) > 20);
}

#[test]
fn andrew_takes_the_least_visited_way_on() {
    for seed in 0..20 {
        let graph = random_graph(seed);
        let walk = walk(Policy::Andrew, &graph, seed, 200);
        for now in 1..200 {
            let visits = |node| walk[..=now].iter().filter(|&&visited| visited == node).count();
            let least = graph.neighbours(walk[now]).filter(|&node| node != walk[now - 1]).map(visits).min();
            assert!(least.is_none_or(|least| visits(walk[now + 1]) == least), "seed {seed}, move {now}");
        }
    }
}

#[test]
fn backtrackers_need_at_most_two_moves_a_node_and_then_go_round_again() {
    for (policy, seed) in (0..20).flat_map(|seed| [(Policy::Clever, seed), (Policy::Sequence, seed)]) {
        let walk = walk(policy, &random_graph(seed), seed, 76);
        for round in [&walk[..=38], &walk[38..]] {
            assert_eq!(round.iter().collect::<HashSet<_>>().len(), 20, "{policy} {seed}");
        }
    }
}

#[test]
fn only_the_sequence_ant_ignores_the_dice() {
    for policy in Policy::ALL {
        let walks: HashSet<_> = (0..10).map(|seed| walk(policy, &random_graph(3), seed, 40)).collect();
        assert_eq!(walks.len() == 1, policy == Policy::Sequence, "{policy}");
    }
}

#[test]
fn an_explorer_copes_with_closed_ways_and_with_being_carried_off() {
    for policy in Policy::ALL {
        let (mut explorer, mut rng, mut at) = (Explorer::new(policy), Rng::with_seed(7), 0);
        for _ in 0..2000 {
            let mut graph = random_graph(1);
            graph.0.retain(|_| rng.u8(..4) > 0);
            let next = explorer.next(&graph, at, &mut rng);
            assert_eq!(next.is_some(), graph.neighbours(at).next().is_some(), "{policy}");
            assert!(next.is_none_or(|next| graph.neighbours(at).any(|way| way == next)), "{policy}");
            at = next.filter(|_| rng.u8(..10) > 0).unwrap_or(rng.u8(..20));
        }
    }
}

#[test]
fn a_policy_is_read_as_people_write_it() {
    for text in ["lessDumb", "less-dumb", "LESS_DUMB", " LessDumbAnt ", "l"] {
        assert_eq!(serde_json::from_value::<Policy>(text.into()).unwrap(), Policy::LessDumb);
    }
    for policy in Policy::ALL {
        assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&policy).unwrap()), Ok(policy));
    }
    assert!("smart".parse::<Policy>().unwrap_err().contains("clever"));
}
