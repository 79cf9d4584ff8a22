//! Reads the bot's settings out of `deploy.toml`, and blames each fault on its line.

use std::collections::HashMap;

use anyhow::{Result, anyhow, bail};
use formicary::pheromone::choose;
use formicary::settings::{Change, Settings};
use serde_json::Value;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::toml_file::TomlFile;

/// Top-level keys that are not the bot's.
const TOOL_KEYS: [&str; 2] = ["version", "targets"];

/// A setting as it stands in the file.
struct Written {
    change: Change,
    offset: usize,
}

/// Whether a key, at the top of the file or in a target, is one that this module reads.
pub fn is_setting(key: &str) -> bool {
    Settings::default().path_of(key).is_ok()
}

/// The file's settings, with those of `target` on top. Every target is checked.
pub fn read(file: &TomlFile, target: Option<&str>) -> Result<Settings> {
    let document = file.parse()?;
    let is_key = |key: &str, name: &str| choose("key", key, &[name]).is_ok();

    let shared = leaves(&document, "", |key| !TOOL_KEYS.iter().any(|name| is_key(key, name)));
    let base = apply(file, &Settings::default(), shared)?;
    let mut chosen = None;
    let targets = document.iter().filter(|(key, _)| is_key(key.get_ref(), "targets"));
    for (name, table) in targets.filter_map(|(_, targets)| targets.get_ref().as_table()).flatten() {
        let Some(table) = table.get_ref().as_table() else { continue };
        let settings = apply(file, &base, leaves(table, "", is_setting))?;
        if target == Some(name.get_ref()) {
            chosen = Some(settings);
        }
    }
    Ok(chosen.unwrap_or(base))
}

fn apply(file: &TomlFile, base: &Settings, mut written: Vec<Written>) -> Result<Settings> {
    written.sort_by_key(|it| it.offset);
    let changes: Vec<_> = written.iter().map(|it| it.change.clone()).collect();
    let settings = base.with(&changes).map_err(|mut refusals| {
        refusals.dedup_by(|a, b| a.problem == b.problem);
        let faults = refusals.iter().map(|it| format!("{}: {}", file.place(written[it.change].offset), it.problem));
        anyhow!(faults.collect::<Vec<_>>().join("\n"))
    })?;
    // TOML refuses a key that is given twice, but not one that is spelled in two ways.
    let mut seen = HashMap::new();
    for Written { change, offset } in written.iter().filter(|it| !it.change.value.is_object()) {
        let path = settings.path_of(&change.path)?;
        if let Some(first) = seen.insert(path.clone(), *offset) {
            bail!("{}: {path} is already set on line {}; remove one", file.place(*offset), file.line(first));
        }
    }
    Ok(settings)
}

fn leaves(table: &DeTable, prefix: &str, wanted: impl Fn(&str) -> bool) -> Vec<Written> {
    let mut found = Vec::new();
    for (key, value) in table.iter().filter(|(key, _)| wanted(key.get_ref())) {
        let path = format!("{prefix}{}", key.get_ref());
        match value.get_ref() {
            DeValue::Table(inner) if !inner.is_empty() => {
                let any: fn(&str) -> bool = |_| true;
                // A setting's full name holds in whichever table it was typed.
                let path = if key.get_ref().eq_ignore_ascii_case("swarm") { key.get_ref().as_ref() } else { &path };
                found.extend(leaves(inner, &format!("{path}."), any));
            }
            _ => found.push(Written { change: Change::new(path, json(value)), offset: key.span().start }),
        }
    }
    found
}

/// What JSON cannot hold, such as `nan` or a date, becomes text, which the checks then refuse by name.
fn json(value: &Spanned<DeValue>) -> Value {
    match value.get_ref() {
        DeValue::String(text) => text.as_ref().into(),
        DeValue::Boolean(switch) => (*switch).into(),
        DeValue::Integer(whole) => {
            i64::from_str_radix(whole.as_str(), whole.radix()).map_or_else(|_| whole.as_str().into(), Value::from)
        }
        DeValue::Float(number) => match number.as_str().parse::<f64>() {
            Ok(number) if number.is_finite() => number.into(),
            _ => number.as_str().into(),
        },
        DeValue::Datetime(date) => date.to_string().into(),
        DeValue::Array(items) => items.iter().map(json).collect(),
        DeValue::Table(_) => Value::Object(Default::default()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settings(text: &str) -> Settings {
        read(&TomlFile::new("deploy.toml".into(), text), Some("mmo")).unwrap()
    }

    fn fault(text: &str) -> String {
        read(&TomlFile::new("deploy.toml".into(), text), None).unwrap_err().to_string()
    }

    #[test]
    fn naming_one_factor_keeps_the_other_eight() {
        let mut expected = Settings::default();
        expected.swarm.decay_factors.insert("defense".into(), 0.9);
        assert_eq!(settings("version = 1\n[swarm.decayFactors]\ndefense = 0.9\n"), expected);
    }

    #[test]
    fn a_file_saved_on_windows_in_other_letter_case_reads_the_same() {
        let clean = settings("logLevel = 'debug'\n[swarm]\nupdateInterval = 10\n[swarm.rooms.W1N1]\ndiffusion = false");
        let text = "\u{feff}LogLevel = 'DEBUG'\r\n[Swarm]\r\nupdate_interval\u{a0}= 10.0\r\n[swarm.rooms.w1n1]\r\ndiffusion = false";
        assert_eq!(settings(text), clean);
        assert_eq!(clean.swarm.update_interval, 10);
    }

    #[test]
    fn a_target_overrides_only_what_it_names() {
        let text =
            "[swarm]\nfalloff = 0.4\nminStay = 9\n[targets.mmo]\nbranch = 'x'\n[targets.mmo.swarm]\nfalloff = 0.7
                    [targets.ptr.swarm]\nminStay = 1";
        let swarm = settings(text).swarm;
        assert_eq!((swarm.falloff, swarm.min_stay), (0.7, 9));
    }

    #[test]
    fn each_fault_has_its_line_and_a_suggestion() {
        let text =
            "\u{feff}[swarm]\r\nupdateIntervall = 5\r\n\r\n[swarm.decayFactors]\r\ndefence = 0.9\r\nwar = 98\r\n";
        let expected = "\
deploy.toml, line 2: swarm: unknown setting `updateIntervall`; did you mean `updateInterval`?
deploy.toml, line 5: swarm.decayFactors: unknown signal `defence`; did you mean `defense`? \
(a signal of your own goes in swarm.customSignals)
deploy.toml, line 6: swarm.decayFactors.war: must be above 0 and below 1, not 98; for 98%, write 0.98";
        assert_eq!(fault(text), expected);
    }

    #[test]
    fn faults_of_every_kind_name_their_cause() {
        for (text, cause) in [
            ("[targets.ptr.swarm]\nfalloff = 2", "line 2: swarm.falloff: must be from 0 to 1"),
            ("[swarm]\nfalloff = nan", "line 2: swarm.falloff: must be a number"),
            ("[swarm]\nlogLevel = 'info'", "line 2: swarm: `logLevel` belongs at the top"),
            ("[swarm]\nminStay = 1\nmin_stay = 2", "line 3: swarm.minStay is already set on line 2"),
            ("\n[swram]", "line 2: unknown setting `swram`; did you mean `swarm`?"),
            ("[swarm]\nfalloff = 0,5", "line 2"),
            ("[swarm]\n\n[swarm]", "line 3: duplicate key. A setting or a [table] may stand only once"),
        ] {
            assert!(fault(text).contains(cause), "{}", fault(text));
        }
    }

    #[test]
    fn live_changes_paste_at_the_top_of_any_file() {
        let mut tuning = formicary::settings::Tuning::default();
        for (path, value) in [
            ("customSignals", "lure"),
            ("decayFactors.lure", "0.5"),
            ("rooms.w1n1.updateInterval", "20"),
            ("logLevel", "debug"),
            ("allies", "Zoë"),
        ] {
            tuning.tune(path, value.into()).unwrap();
        }
        for file in ["", include_str!("../../../deploy.toml"), "[swarm]\n[swarm.decayFactors]\nwar = 0.98"] {
            assert_eq!(settings(&(tuning.to_toml() + file)).differences(tuning.current()), []);
        }
    }

    #[test]
    fn a_setting_may_have_its_full_name_wherever_it_is_typed() {
        let (template, line) = (include_str!("../../../deploy.toml"), "swarm.decayFactors.defense = 0.9\r\n");
        for text in [
            format!("{line}{template}"),
            format!("{template}{line}"),
            template.replace("# allies", &format!("  {line}#")),
            format!("[swarm.diffusionRates]\n{line}"),
            format!("[targets.mmo.swarm]\n{line}"),
        ] {
            assert_eq!(settings(&text), settings("decayFactors.defense = 0.9"), "{text}");
        }
        assert!(fault(&format!("{line}[swarm]\n{line}")).contains("line 3: swarm.decayFactors.defense is already set"));
    }

    #[test]
    fn a_line_added_to_the_end_of_the_template_is_for_every_target() {
        let text = format!("{}decayFactors.defense = 0.9", include_str!("../../../deploy.toml"));
        assert_eq!(settings(&text).swarm.decay_factor("defense"), 0.9);
    }
}
