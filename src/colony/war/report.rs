//! A campaign in words, for `ants.why` and the live page.

use super::campaign::{Campaign, Cause};
use crate::campaign::war::Verdict;

pub(super) fn explain(campaign: &Campaign) -> Vec<String> {
    let cause = match campaign.cause {
        Cause::Order => "by order",
        Cause::Stronghold => "for its loot and the rooms that it blocks",
        Cause::Retaliation => "in retaliation",
        Cause::Conquest => "for conquest",
    };
    let stage = match (&campaign.wave, &campaign.fort, &campaign.declined) {
        (Some(wave), ..) => wave.stage().into(),
        (_, None, _) => "scouting".into(),
        _ if !campaign.raids_wanted => "preparing a nuke".into(),
        (_, Some(fort), _) if fort.shielded_until > fort.seen_at => {
            format!("waiting for tick {}, when it can be hurt", fort.shielded_until)
        }
        (_, Some(fort), _) if fort.stands() && campaign.declined.is_none() => "looking again".into(),
        (_, Some(fort), Some(reason)) if fort.stands() => format!("declined, since {reason}"),
        (_, Some(fort), _) if fort.player().is_some() => "razed; looting, and attacking the controller".into(),
        _ => "razed; looting".into(),
    };
    let (target, waves, defeats, spent) = (campaign.target, campaign.waves, campaign.defeats, campaign.spent);
    let mut lines = vec![
        format!("Campaign against {target}, {cause}: {stage}."),
        format!("Campaign cost so far: {spent} energy, in {}, with {defeats} beaten.", count(waves)),
    ];
    lines.extend(campaign.wave.as_ref().map(|wave| forecast(&wave.verdict)));
    lines.extend(campaign.nuke_stage.iter().map(|stage| format!("Campaign nuke: {stage}.")));
    lines
}

fn forecast(Verdict { force, staging, waves, ticks, hits, .. }: &Verdict) -> String {
    let feat = format!("bears {} damage a tick and breaks {hits} hits in {ticks} ticks", force.bears);
    format!("Campaign forecast: {force} from {staging} {feat}, in {} of {} energy.", count(*waves), force.cost())
}

fn count(waves: u32) -> String {
    format!("{waves} wave{}", if waves == 1 { "" } else { "s" })
}
