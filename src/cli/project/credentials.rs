//! What proves who the player is, and where it was found.

use super::Address;

/// Has no `Display` or `Debug`, so it cannot be printed by accident.
#[derive(Clone, serde::Deserialize)]
#[serde(transparent)]
pub struct Secret(String);

impl Secret {
    pub fn new(text: impl Into<String>) -> Self {
        Self(text.into())
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }
}

#[derive(Clone)]
pub enum Login {
    Token(Secret),
    Password { username: String, password: Secret },
}

#[derive(Clone)]
pub struct Credentials {
    pub login: Login,
    pub server_password: Option<Secret>,
    /// For messages: a variable's name, or a file and its entry.
    pub origin: String,
}

/// What one place says, which may not be enough to sign in with.
#[derive(Clone, Default)]
pub struct Offer {
    pub token: Option<Secret>,
    pub username: Option<String>,
    pub password: Option<Secret>,
    pub server_password: Option<Secret>,
    pub origin: String,
}

impl Offer {
    /// Variables such as `SCREEPS_PTR_TOKEN`, which name their target.
    pub fn for_target(name: &str, variable: &dyn Fn(&str) -> Option<String>) -> Self {
        Self::from_variables(&variable_prefix(name), variable)
    }

    /// Variables that name no target. An official token must never reach a private server, nor a password the reverse.
    pub fn for_any(address: &Address, variable: &dyn Fn(&str) -> Option<String>) -> Self {
        let offer = Self::from_variables("SCREEPS", variable);
        match address.is_official() {
            true => Self { token: offer.token, origin: offer.origin, ..Self::default() },
            false => Self { token: None, ..offer },
        }
    }

    fn from_variables(prefix: &str, variable: &dyn Fn(&str) -> Option<String>) -> Self {
        let get = |suffix: &str| variable(&format!("{prefix}_{suffix}"));
        Self {
            token: get("TOKEN").map(Secret),
            username: get("USERNAME"),
            password: get("PASSWORD").map(Secret),
            server_password: get("SERVER_PASSWORD").map(Secret),
            origin: format!("the {prefix}_* variables"),
        }
    }
}

pub fn variable_prefix(target: &str) -> String {
    format!("SCREEPS_{}", target.to_ascii_uppercase().replace(|letter: char| !letter.is_ascii_alphanumeric(), "_"))
}

impl Credentials {
    /// The first token or password on offer. The username and the server's password may come from another place.
    pub fn first_of(offers: &[Offer], address: &Address) -> Option<Self> {
        let any_username = offers.iter().find_map(|offer| offer.username.as_ref());
        let server_password = offers.iter().find_map(|offer| offer.server_password.clone());
        offers.iter().find_map(|offer| {
            let token = offer.token.as_ref().map(|token| token.0.trim()).filter(|token| !token.is_empty());
            let login = match token {
                Some(token) => Login::Token(Secret::new(token)),
                None if address.is_official() => return None,
                None => Login::Password {
                    username: offer.username.as_ref().or(any_username)?.clone(),
                    password: offer.password.clone()?,
                },
            };
            Some(Self { login, server_password: server_password.clone(), origin: offer.origin.clone() })
        })
    }
}
