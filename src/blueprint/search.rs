//! Draws many openings, finishes the most promising, and keeps the best plan.

use screeps::{RoomXY, StructureType, StructureType::*};

use super::{
    Flaw, Plan, Role,
    draft::Draft,
    hub::{self, RING},
    labs,
    lanes::{self, Pattern},
    pace::Pace,
    ramparts::{self, Outline},
    seats,
    site::Site,
    slots::{BEFORE_ROADS, ON_ROADS, Slots},
    towers,
};
use crate::geometry::around;

/// Extensions up to level 5 crowd round the first spawn. Later ones are filled from the storage.
const EARLY_EXTENSIONS: usize = 30;
const HUBS_PER_PATTERN: usize = 3;
/// Hubs tried for each pattern once the first round has found no complete plan.
const HUBS_WHEN_CRAMPED: usize = 5;
const FINALISTS: usize = 5;
/// Every finalist gets this perimeter. The winner then tries the others.
const USUAL_OUTLINE: Outline = Outline { tightness: 4, with_upgraders: false, spare_slots: 0 };
const OTHER_OUTLINES: [Outline; 5] = [
    Outline { tightness: 1, ..USUAL_OUTLINE },
    Outline { tightness: 12, ..USUAL_OUTLINE },
    Outline { tightness: 32, ..USUAL_OUTLINE },
    Outline { with_upgraders: true, ..USUAL_OUTLINE },
    Outline { spare_slots: 6, ..USUAL_OUTLINE },
];

// What counts against a plan, in tenths of a step on a busy route.
const PER_FLAW: u32 = 10_000;
const PER_PERIMETER_RAMPART: u32 = 30;
const PER_COVER_RAMPART: u32 = 25;
const PER_ROAD: u32 = 2;
const FULL_TOWER_DAMAGE: u32 = 3600;
const TOWER_DAMAGE_PER_POINT: u32 = 2;

pub async fn best_plan(site: &Site<'_>, pace: &mut Pace) -> Plan {
    let mut seated = Draft::new(site);
    seats::place(&mut seated, pace).await;
    let hubs = hub::Choices::new(&seated, pace).await;
    let layouts = |patterns: Vec<Pattern>, skip: usize, count: usize| -> Vec<(Pattern, RoomXY)> {
        let with_hubs = |pattern| hubs.best(pattern, count).into_iter().skip(skip).map(move |hub| (pattern, hub));
        patterns.into_iter().flat_map(with_hubs).collect()
    };
    let diamonds = || Pattern::diamonds(site.spawn).collect();
    let rounds = [
        (diamonds(), 0, HUBS_PER_PATTERN),
        (diamonds(), HUBS_PER_PATTERN, HUBS_WHEN_CRAMPED),
        (Pattern::stripes(site.spawn).collect(), 0, HUBS_WHEN_CRAMPED),
    ];

    // The best finished draft, and the opening that it came from.
    let mut best: Option<(Draft, Draft)> = None;
    for (patterns, skip, count) in rounds {
        pace.before(2).await;
        let mut openings = Vec::new();
        for (pattern, hub) in layouts(patterns, skip, count) {
            openings.extend(open(seated.clone(), &hubs, pattern, hub, pace).await);
        }
        openings.sort_by_key(|draft| draft.cost);
        for opening in openings.into_iter().take(FINALISTS) {
            let draft = finish(opening.clone(), USUAL_OUTLINE, pace).await;
            best = best.filter(|(best, _)| best.cost <= draft.cost).or(Some((draft, opening)));
        }
        if best.as_ref().is_some_and(|(best, _)| best.plan.complete) {
            break;
        }
    }
    let Some((mut best, opening)) = best else { return without_hub(seated, pace).await.into_plan() };
    for outline in OTHER_OUTLINES {
        let draft = finish(opening.clone(), outline, pace).await;
        best = std::cmp::min_by_key(best, draft, |draft| draft.cost);
    }
    best.into_plan()
}

/// Where not even a small hub fits, whatever does fit goes round the first spawn.
async fn without_hub<'a>(mut draft: Draft<'a>, pace: &mut Pace) -> Draft<'a> {
    let spawn = draft.site.spawn;
    let Some(hub) = around(spawn).find(|&xy| draft.is_open(xy)) else { return draft };
    draft.plan.hub = hub;
    draft.keep_clear(hub);
    lanes::lay(&mut draft, Pattern::Diamonds { centre: spawn }, pace).await;
    pace.before(2).await;
    let slots = Slots::new(&draft, spawn, BEFORE_ROADS, None);
    secure_a_tower(&mut draft, &slots);
    fill(&mut draft, &slots, &[Storage, Extension]);
    draft.plan.storage = draft.plan.all(Storage).map(|storage| storage.xy).min().unwrap_or(spawn);
    finish(draft, USUAL_OUTLINE, pace).await
}

/// Places the hub, the lanes and the early extensions.
async fn open<'a>(
    mut draft: Draft<'a>,
    hubs: &hub::Choices,
    pattern: Pattern,
    hub: RoomXY,
    pace: &mut Pace,
) -> Option<Draft<'a>> {
    pace.before(1).await;
    if !hubs.place(&mut draft, hub) {
        return None;
    }
    lanes::lay(&mut draft, pattern, pace).await;
    pace.before(2).await;
    let slots = Slots::new(&draft, draft.site.spawn, BEFORE_ROADS, None);
    secure_a_tower(&mut draft, &slots);
    for built in draft.plan.all(Extension).count()..EARLY_EXTENSIONS {
        // The earlier an extension comes, the more often it is filled on foot by small creeps.
        let weight = [8, 6, 3, 3, 2, 2][built / 5];
        draft.cost += slots.build_best(&mut draft, Extension, Role::Core).map_or(PER_FLAW, |price| price * weight / 3);
    }
    pace.before(2).await;
    lanes::charge_detours(&mut draft);
    Some(draft)
}

/// Towers are placed late, once the perimeter is known. Where the ground may be gone by then, one comes first.
fn secure_a_tower(draft: &mut Draft, slots: &Slots) {
    if draft.plan.all(Tower).next().is_none() && slots.free(draft).count() < draft.lacks(Extension) {
        slots.build_best(draft, Tower, Role::Core);
    }
}

/// Places the rest and adds up what counts against it.
async fn finish<'a>(mut draft: Draft<'a>, outline: Outline, pace: &mut Pace) -> Draft<'a> {
    pace.before(4).await;
    labs::place(&mut draft);

    // The perimeter depends on the structures and the towers on the perimeter, so a rehearsal finds the outline.
    pace.before(2).await;
    let mut rehearsal = draft.clone();
    let slots = Slots::new(&rehearsal, draft.plan.storage, ON_ROADS, None);
    fill(&mut rehearsal, &slots, &[Spawn, Tower, Extension, Observer]);
    fill(&mut rehearsal, &slots, &RING);
    for _ in 0..outline.spare_slots {
        slots.build_best(&mut rehearsal, Extension, Role::Core);
    }
    let perimeter = ramparts::cut(&rehearsal, outline, pace).await;

    let shelter = ramparts::raise(&mut draft, &perimeter, pace).await;
    pace.before(4).await;
    let slots = Slots::new(&draft, draft.plan.storage, ON_ROADS, Some(&shelter));
    fill(&mut draft, &slots, &[Terminal, Spawn]);
    towers::place(&mut draft, &slots);
    fill(&mut draft, &slots, &[Extension, Factory, PowerSpawn, Nuker]);
    ramparts::place_gate_links(&mut draft, &shelter, pace).await;
    pace.before(4).await;
    fill(&mut draft, &slots, &[Link, Observer]);
    lanes::pave_loops(&mut draft);
    ramparts::cover(&mut draft, &shelter);
    order_links(&mut draft.plan);
    judge(&mut draft);
    draft
}

fn fill(draft: &mut Draft, slots: &Slots, kinds: &[StructureType]) {
    for &kind in kinds {
        for _ in 0..draft.lacks(kind) {
            draft.cost += slots.build_best(draft, kind, Role::Core).unwrap_or(0) / 8;
        }
    }
}

/// Level 5 allows two links, which serve the controller from the farthest source. The hub's comes next.
fn order_links(plan: &mut Plan) {
    let mut links: Vec<_> = plan.placements.extract_if(.., |placement| placement.kind == Link).collect();
    if let Some(hub) = links.iter().position(|link| link.role == Role::Hub).filter(|&hub| hub > 2) {
        links[2..=hub].rotate_right(1);
    }
    plan.placements.extend(links);
}

fn judge(draft: &mut Draft) {
    let plan = &draft.plan;
    let flaws = plan.flaws(draft.site.survey);
    let gravity = |flaw: &Flaw| if let Flaw::Missing(_, count) = flaw { *count as u32 } else { 1 };
    let weakness = plan.least_tower_damage().map_or(0, |damage| FULL_TOWER_DAMAGE.saturating_sub(damage));
    draft.cost += PER_FLAW * flaws.iter().map(gravity).sum::<u32>()
        + PER_PERIMETER_RAMPART
            * plan.with_role(Role::Perimeter).filter(|it| !draft.site.has_standing(it.xy, Rampart)).count() as u32
        + PER_COVER_RAMPART * plan.with_role(Role::Cover).count() as u32
        + PER_ROAD * plan.all(Road).count() as u32
        + weakness / TOWER_DAMAGE_PER_POINT;
    draft.plan.complete = flaws.is_empty();
}
