//! Commands that change settings while the bot runs: `tune`, `config`, `undo`, `log` and `visuals`.

use serde_json::{Map, Value};

use super::call::{Answer, Call};
use super::text::join;
use crate::pheromone::{choose, half_life};
use crate::settings::{Change, Difference};

const LAYERS: [&str; 5] = ["panel", "map", "trails", "plan", "all"];

pub fn tune(call: &mut Call) -> Answer {
    let path = call.word(0)?;
    if call.has(1) { set(call, path, call.value(1)?.clone()) } else { show(call, path) }
}

pub fn log(call: &mut Call) -> Answer {
    if call.has(0) { set(call, "logLevel", call.word(0)?.into()) } else { show(call, "logLevel") }
}

pub fn visuals(call: &mut Call) -> Answer {
    if !call.has(0) {
        return show(call, "visuals");
    }
    let (layers, value) = match switch(call.value(0)?) {
        Some(on) if !call.has(1) => ("all", on.into()),
        _ => (LAYERS[choose("layer", call.word(0)?, &LAYERS)?], call.arguments.get(1).cloned().unwrap_or(true.into())),
    };
    let chosen = LAYERS.into_iter().filter(|&layer| layer != "all" && [layer, "all"].contains(&layers));
    let table: Map<_, _> = match switch(&value) {
        Some(on) => chosen.map(|layer| (layer.to_owned(), on.into())).collect(),
        None if layers == "map" => Map::from_iter([("map".to_owned(), true.into()), ("signal".to_owned(), value)]),
        None => return Err(call.refuse(1, "true or false")),
    };
    set(call, "visuals", table.into())
}

fn switch(value: &Value) -> Option<bool> {
    let spelled = || choose("switch", value.as_str()?, &["off", "on", "false", "true"]).ok().map(|at| at % 2 == 1);
    value.as_bool().or_else(spelled)
}

pub fn config(call: &mut Call) -> Answer {
    let tuning = &call.console.tuning;
    // TOML has no way to say that a value is gone.
    let removed = tuning.differences().into_iter().filter(|difference| difference.new.is_null());
    let removed = join(removed.map(|difference| format!("# Remove {}.\n", difference.path)), "");
    Ok(match removed + &tuning.to_toml() {
        none if none.is_empty() => "# The settings in force are those that were deployed.".to_owned(),
        lines => format!("# Changed in the console. Merge into deploy.toml:\n{}", lines.trim_end()),
    })
}

pub fn undo(call: &mut Call) -> Answer {
    let all = call.has(0) && choose("word", call.word(0)?, &["all"]).map(|_| true)?;
    let tuning = &mut call.console.tuning;
    let before = tuning.current().clone();
    if tuning.undo().is_none() {
        return Ok("There is no change to take back.".to_owned());
    }
    while all && tuning.undo().is_some() {}
    let differences = before.differences(tuning.current());
    Ok(take_effect(call, &differences).unwrap_or_else(|| "Taken back, which alters no setting.".to_owned()))
}

fn set(call: &mut Call, path: &str, value: Value) -> Answer {
    let differences = call.console.tuning.tune(path, value).map_err(|problems| join(problems, "\n"))?;
    match take_effect(call, &differences) {
        Some(changes) => Ok(changes),
        None => Ok(format!("That is already so.\n{}", show(call, path)?)),
    }
}

fn take_effect(call: &mut Call, differences: &[Difference]) -> Option<String> {
    call.console.apply_settings(call.colony, call.world.time);
    let swarm = &call.colony.settings.swarm;
    let line = |difference: &Difference| {
        let idle = difference.path.strip_prefix("swarm.diffusionRates.").filter(|&signal| {
            !difference.old.is_null() && !difference.new.is_null() && swarm.diffusible.iter().all(|name| name != signal)
        });
        let note = idle.map(|signal| format!(" (of no effect until {signal} is listed in diffusible)"));
        format!("{difference}{}", note.unwrap_or_default())
    };
    (!differences.is_empty()).then(|| join(differences.iter().map(line), "\n"))
}

/// A setting, or all those of a table.
fn show(call: &Call, typed: &str) -> Answer {
    let settings = call.console.tuning.current();
    let wanted = settings.path_of(typed).map_err(|problem| problem.to_string())?;
    let within = |path: &str| path.strip_prefix(&wanted).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
    let line = |Change { path, value }| match value.as_f64().filter(|_| path.starts_with("swarm.decayFactors.")) {
        Some(factor) => format!("{path} = {value} (half-life {:.0} ticks)", half_life(factor)),
        None => format!("{path} = {value}"),
    };
    let lines = join(settings.values().into_iter().filter(|leaf| within(&leaf.path)).map(line), "\n");
    Ok(if lines.is_empty() { format!("{wanted} is not set.") } else { lines })
}
