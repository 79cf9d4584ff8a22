//! What is wrong with something that a player typed, and what they may have meant.

use std::fmt;

use screeps::RoomName;

/// A setting that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The dotted path of the setting.
    pub path: String,
    pub message: String,
}

impl Problem {
    pub fn new(path: impl Into<String>, message: impl Into<String>) -> Self {
        Self { path: path.into(), message: message.into() }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.path.is_empty() { f.write_str(&self.message) } else { write!(f, "{}: {}", self.path, self.message) }
    }
}

impl std::error::Error for Problem {}

/// How alike two words must be, from 0 to 1, for one to pass as a slip for the other.
const ALIKE: f64 = 0.8;
const LONGEST_QUOTE: usize = 40;

/// The start of something that was typed.
pub fn brief(typed: &(impl ToString + ?Sized)) -> String {
    let text = typed.to_string();
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

/// Drops the differences between `nukeTarget`, `nuke_target` and `Nuke Target`.
pub(super) fn plain(word: &str) -> String {
    word.chars().filter(|&c| !c.is_whitespace() && c != '_' && c != '-').flat_map(char::to_lowercase).collect()
}

/// The name that `typed` is most likely a slip for.
pub fn closest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = plain(typed);
    let scored = names.into_iter().map(|name| (strsim::jaro_winkler(&typed, &plain(name)), name));
    scored.filter(|&(score, _)| score >= ALIKE).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name)
}

/// The index of `typed` among `names`, in any letter case. Otherwise, a message that calls it an unknown `kind`.
pub fn choose(kind: &str, typed: &str, names: &[impl AsRef<str>]) -> Result<usize, String> {
    let names = || names.iter().map(AsRef::as_ref);
    let loosely = || {
        let wanted = plain(typed);
        names().position(|name| plain(name) == wanted)
    };
    names().position(|name| name == typed).or_else(loosely).ok_or_else(|| match closest(typed, names()) {
        Some(name) => format!("unknown {kind} `{typed}`; did you mean `{name}`?"),
        None => format!("unknown {kind} `{typed}`; choose from {}", names().collect::<Vec<_>>().join(", ")),
    })
}

/// A room name in any letter case. Stricter than the game API's parser, which reads `W-5N1` as `E4N1`.
pub fn room_name(typed: &str) -> Result<RoomName, String> {
    let name = typed.trim().to_ascii_uppercase();
    let parsed = (name.len() <= "W127N127".len()).then(|| RoomName::new(&name).ok()).flatten();
    parsed
        .filter(|room| room.to_array_string().as_str() == name)
        .ok_or_else(|| format!("`{typed}` is not a room name like W1N1"))
}
