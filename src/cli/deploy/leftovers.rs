//! What another bot left in Memory.

use std::fmt;

use serde_json::Value;

use crate::cli::remote::Memories;

/// `rooms` is shared: of each room, only `swarm` is ours.
const OUR_KEYS: [&str; 3] = ["formicary", "rooms", "stats"];
/// Measured on the engine: 7 CPU a tick for 1.5 MB.
const CPU_PER_CHARACTER: f64 = 7.0 / 1.5e6;
const KEYS_NAMED: usize = 5;

/// Keys and their lengths, largest first.
pub struct Leftovers(Vec<(String, usize)>);

impl Leftovers {
    pub fn of(memory: &str) -> Self {
        let memory = parse(memory);
        let entries = |value: &Value, ours: &[&str]| -> Vec<(String, usize)> {
            let entries = value.as_object().into_iter().flatten();
            // The engine makes empty tables by itself.
            let theirs = entries.filter(|(key, value)| {
                !ours.contains(&key.as_str()) && !value.as_object().is_some_and(|table| table.is_empty())
            });
            theirs.map(|(key, value)| (key.clone(), key.len() + value.to_string().len())).collect()
        };
        let rooms = memory["rooms"].as_object().into_iter().flatten();
        let in_rooms = rooms.flat_map(|(_, room)| entries(room, &["swarm"])).map(|(_, length)| length).sum();
        let mut keys = entries(&memory, &OUR_KEYS);
        keys.extend((in_rooms > 0).then(|| ("rooms".into(), in_rooms)));
        keys.sort_by_key(|&(_, length)| std::cmp::Reverse(length));
        Self(keys)
    }

    /// The shards where Formicary has played and there are any. Elsewhere, Memory is not left over.
    pub fn by_shard(memories: &Memories) -> Vec<(&str, Self)> {
        let played = memories.iter().filter(|(_, memory)| parse(memory)["formicary"].is_object());
        played.map(|(shard, memory)| (shard.as_str(), Self::of(memory))).filter(|(_, it)| !it.is_empty()).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A line for the game's console that deletes them.
    pub fn clearing() -> String {
        format!(
            "for (const key of Object.keys(Memory)) if (!{OUR_KEYS:?}.includes(key)) delete Memory[key]; \
             for (const room of Object.values(Memory.rooms || {{}})) if (room && typeof room === 'object') \
             for (const key of Object.keys(room)) if (key !== 'swarm') delete room[key]; 'Leftover Memory cleared'"
        )
    }
}

impl fmt::Display for Leftovers {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let length: usize = self.0.iter().map(|(_, length)| length).sum();
        let names: Vec<_> = self.0.iter().take(KEYS_NAMED).map(|(key, _)| format!("{key:.30}")).collect();
        let more = if self.0.len() > KEYS_NAMED { " and more" } else { "" };
        let cpu = length as f64 * CPU_PER_CHARACTER;
        write!(f, "{} kB in {}{more}, which costs about {cpu:.1} CPU a tick", length.div_ceil(1000), names.join(", "))
    }
}

/// For looking at, not for writing back: half of a surrogate pair, which packed data often has, becomes another letter.
pub fn parse(memory: &str) -> Value {
    serde_json::from_str(&memory.replace(r"\ud", r"\u0")).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_not_ours_is_left_over() {
        let ours = r#""formicary":{"loader":{}},"stats":{"cpu":1},"creeps":{}"#;
        assert!(Leftovers::of(&format!(r#"{{{ours},"rooms":{{"W1N1":{{"swarm":{{"a":1}}}}}}}}"#)).is_empty());
        let paths = "x".repeat(1_499_000);
        let mixed = format!(r#"{{{ours},"rooms":{{"W1N1":{{"swarm":1,"plan":"\ud800"}}}},"paths":"{paths}"}}"#);
        assert_eq!(Leftovers::of(&mixed).to_string(), "1500 kB in paths, rooms, which costs about 7.0 CPU a tick");
    }
}
