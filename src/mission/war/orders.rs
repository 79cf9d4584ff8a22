//! The player's orders. Each gives what to print, or why nothing was done.

use screeps::{NUKE_RANGE, RoomName};

use super::{Campaign, Cause, Stage, council, nukes, targets};
use crate::mission::Context;

/// More could not be funded, and would only fill the segment.
const MOST_CAMPAIGNS: usize = 8;
/// A room that the player has spared is not chosen again for this long.
const RECALLED_TICKS: u32 = 20_000;

type Answer = Result<String, String>;

pub fn attack(campaigns: &mut Vec<Campaign>, context: &Context, target: RoomName) -> Answer {
    let campaign = open(campaigns, context, target)?;
    (campaign.aim.raids_wanted, campaign.scented) = (true, false);
    if campaign.is_declined() {
        campaign.stage = Stage::Scouting;
    }
    Ok(format!("A campaign against {target} has begun. ants.why(\"{target}\") shows its stage, cost and forecast."))
}

pub fn nuke(campaigns: &mut Vec<Campaign>, context: &Context, target: RoomName) -> Answer {
    nukes::nukers(context, target)
        .next()
        .ok_or_else(|| format!("no nest within {NUKE_RANGE} rooms of {target} has a nuker"))?;
    nukes::check(context, target)?;
    open(campaigns, context, target)?.aim.nuke_ordered = true;
    Ok(format!("One nuke will be loaded and launched at {target}. ants.recall(\"{target}\") stops it until then."))
}

pub fn recall(campaigns: &mut Vec<Campaign>, context: &Context, target: RoomName) -> Answer {
    let Some(campaign) = campaigns.extract_if(.., |it| it.target == target && it.is_under_way()).last() else {
        let others: Vec<_> = campaigns.iter().filter(|it| it.is_under_way()).map(|it| it.target.to_string()).collect();
        let hint = if others.is_empty() { String::new() } else { format!("; there are against {}", others.join(", ")) };
        return Err(format!("there is no campaign against {target}{hint}"));
    };
    campaigns.push(Campaign::recalled(target, context.now() + RECALLED_TICKS));
    let flying = if campaign.aim.impact > context.now() { " A nuke in flight cannot be recalled." } else { "" };
    Ok(format!("The campaign against {target} is over, and its ants are coming home.{flying}"))
}

fn open<'a>(campaigns: &'a mut Vec<Campaign>, context: &Context, target: RoomName) -> Result<&'a mut Campaign, String> {
    let reach = council::MOST_ROOMS;
    targets::check(context, target, Cause::Order, None)?;
    (context.rooms_from_home(target) <= reach)
        .ok_or_else(|| format!("{target} is more than {reach} rooms from every nest"))?;
    let others = campaigns.iter().filter(|it| it.is_under_way() && it.target != target).count();
    (others < MOST_CAMPAIGNS)
        .ok_or_else(|| format!("{MOST_CAMPAIGNS} campaigns are under way already: recall one first"))?;
    let known = campaigns.extract_if(.., |it| it.target == target).last().filter(Campaign::is_under_way);
    let mut campaign = known.unwrap_or_else(|| {
        let mut new = Campaign::new(target, Cause::Order, context.now());
        (new.aim.raids_wanted, new.stage) = (false, Stage::Arming);
        new
    });
    campaign.aim.cause = Cause::Order;
    Ok(campaigns.push_mut(campaign))
}
