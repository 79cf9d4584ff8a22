//! Links, labs, boosts, the factory, terminals, the market and operators, in staged level-8 nests.

use crate::support::passes;

fn staged(name: &str) {
    passes(&format!("industry_{name}"), &["--gcl", "2", "--ticks", "1300"]);
}

#[test]
fn every_craft_starts_by_itself_and_upgraders_are_boosted() {
    staged("crafts");
}

#[test]
fn surplus_is_sold_and_a_missing_reagent_is_bought_within_the_cap() {
    staged("market");
}

#[test]
fn posted_orders_earn_15_percent_more_than_taking_the_bid() {
    staged("spread");
}

#[test]
fn a_rich_nest_feeds_a_poor_one() {
    staged("sharing");
}

#[test]
fn spawns_are_filled_before_a_lab_is_cleared() {
    staged("famine");
}

#[test]
fn an_operator_is_created_only_once_the_setting_allows() {
    staged("creation");
}

#[test]
fn an_operator_uses_its_powers_and_is_renewed() {
    staged("operator");
}
