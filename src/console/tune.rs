//! Commands that change settings while the bot runs: `tune`, `config`, `undo`, `log` and `visuals`.

use serde_json::{Map, Value};

use super::call::{Answer, Call};
use super::text::join;
use crate::pheromone::{choose, half_life};
use crate::settings::{Change, Difference, switch};

const LAYERS: [&str; 5] = ["panel", "map", "trails", "plan", "all"];

pub fn tune(call: &mut Call) -> Answer {
    match call.arguments {
        [] => Ok(join(call.console.tuning.current().values().into_iter().map(line_of), "\n")),
        [table @ Value::Object(_)] => set(call, "", table.clone()),
        [_] => match call.word(0)?.split_once('=') {
            // As `formicary tune --try` takes it, and as `config` prints it.
            Some((path, value)) => {
                let value = serde_json::from_str(value).unwrap_or_else(|_| value.trim().into());
                set(call, path, value)
            }
            None => show(call, call.word(0)?),
        },
        _ => set(call, call.word(0)?, call.value(1)?.clone()),
    }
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

pub fn config(call: &mut Call) -> Answer {
    Ok(match call.console.tuning.to_toml() {
        none if none.is_empty() => "# The settings in force are those that were deployed.".to_owned(),
        lines => format!("# Changed in the console. To keep, paste at the top of deploy.toml:\n{}", lines.trim_end()),
    })
}

pub fn undo(call: &mut Call) -> Answer {
    let undone = match call.arguments.first() {
        None => call.console.tuning.undo(),
        Some(all) if all == true || all.as_str().is_some_and(|word| word.trim().eq_ignore_ascii_case("all")) => {
            call.console.tuning.undo_all()
        }
        Some(_) => return Err("ants.undo() takes back one change, and ants.undo(\"all\") every one".to_owned()),
    };
    let Some(differences) = undone else { return Ok("There is no change to take back.".to_owned()) };
    Ok(take_effect(call, &differences).unwrap_or_else(|| "Taken back, which alters no setting.".to_owned()))
}

fn set(call: &mut Call, path: &str, value: Value) -> Answer {
    let differences = call.console.tuning.tune(path, value).map_err(|problems| join(problems, "\n"))?;
    match take_effect(call, &differences) {
        Some(changes) => Ok(changes),
        None if path.is_empty() => Ok("That is already so.".to_owned()),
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
    let lines = join(settings.values().into_iter().filter(|leaf| within(&leaf.path)).map(line_of), "\n");
    Ok(if lines.is_empty() { format!("{wanted} is not set.") } else { lines })
}

fn line_of(Change { path, value }: Change) -> String {
    match value.as_f64().filter(|_| path.starts_with("swarm.decayFactors.")) {
        Some(factor) => format!("{path} = {value} (half-life {:.0} ticks)", half_life(factor)),
        None => format!("{path} = {value}"),
    }
}
