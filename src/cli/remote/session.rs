//! Signed-in requests, and what each way of failing means to the player.

use std::fmt;
use std::thread::sleep;
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use anyhow::{Result, anyhow, bail};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use ureq::http::Response;
use ureq::{Agent, Body, RequestBuilder};

use super::transport;
use crate::cli::project::{Address, Credentials, Host, Login, Secret};
use crate::cli::terminal::harmless;

/// A private server lists its 30 branches with all their code.
const LARGEST_ANSWER: u64 = 200 * 1024 * 1024;
const QUOTED_CHARACTERS: usize = 200;

#[derive(Clone, Copy, clap::Args)]
pub struct Patience {
    /// Give up when the server is silent for this long
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = clap::value_parser!(u64).range(1..=3600))]
    timeout: u64,
}

/// A request was put off, which says nothing about the bot.
#[derive(Debug)]
pub struct RateLimit {
    what: String,
    wait: Duration,
}

impl fmt::Display for RateLimit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.wait.as_secs() {
            seconds @ ..120 => write!(f, "{}. Try again in {seconds} seconds", self.what),
            seconds => write!(f, "{}. Try again in {} minutes", self.what, seconds.div_ceil(60)),
        }
    }
}

/// Read apart from the rest of an answer, where other players' text need not be Unicode.
#[derive(Default, serde::Deserialize)]
#[serde(default)]
struct Verdict {
    ok: Value,
    error: Option<Value>,
}

pub struct Session {
    pub address: Address,
    pub timeout: Duration,
    pub(super) shard: Option<String>,
    pub(super) token: Option<Secret>,
    pub(super) credentials: Credentials,
    agent: Agent,
}

impl Session {
    /// A private server's token lasts a minute unless it is used, so build first and sign in after.
    pub fn open(host: &Host, patience: Patience) -> Result<Self> {
        let timeout = Duration::from_secs(patience.timeout);
        let agent = transport::agent(&host.address, timeout);
        let (address, shard, credentials) = (host.address.clone(), host.shard.clone(), host.credentials()?.clone());
        let mut session = Self { address, timeout, shard, token: None, credentials, agent };
        session.token = Some(match session.credentials.login.clone() {
            Login::Token(token) => token,
            Login::Password { username, password } => {
                #[derive(serde::Deserialize)]
                struct SignedIn {
                    token: Secret,
                }
                let login = json!({ "email": username, "password": password.reveal() });
                session.post::<SignedIn>("auth/signin", &login)?.token
            }
        });
        Ok(session)
    }

    pub(super) fn get<T: DeserializeOwned>(&mut self, path: &str, query: &[(&str, &str)]) -> Result<T> {
        let request = self.signed(self.agent.get(self.url(path))).query_pairs(query.iter().copied());
        self.understand(path, request.call())
    }

    pub(super) fn post<T: DeserializeOwned>(&mut self, path: &str, body: &Value) -> Result<T> {
        let request = self.signed(self.agent.post(self.url(path))).content_type("application/json");
        self.understand(path, request.send(body.to_string()))
    }

    /// Waits out any rate limit that ends before `deadline`.
    pub fn within_limits<T>(&mut self, deadline: Instant, request: impl Fn(&mut Self) -> Result<T>) -> Result<T> {
        loop {
            let answer = request(self);
            match answer.as_ref().err().and_then(|error| error.downcast_ref::<RateLimit>()) {
                Some(limit) if limit.wait < deadline.saturating_duration_since(Instant::now()) => sleep(limit.wait),
                _ => return answer,
            }
        }
    }

    fn url(&self, path: &str) -> String {
        format!("{}/api/{path}", self.address)
    }

    fn signed<B>(&self, mut request: RequestBuilder<B>) -> RequestBuilder<B> {
        if let Some(token) = &self.token {
            request = request.header("X-Token", token.reveal()).header("X-Username", token.reveal());
        }
        match &self.credentials.server_password {
            Some(password) => request.header("X-Server-Password", password.reveal()),
            None => request,
        }
    }

    fn understand<T: DeserializeOwned>(&mut self, path: &str, sent: Result<Response<Body>, ureq::Error>) -> Result<T> {
        let mut response = sent.map_err(|error| self.unreachable(&error))?;
        self.check_status(path, &response)?;
        let body = response.body_mut().with_config().limit(LARGEST_ANSWER).read_to_vec();
        let body = body.map_err(|error| self.unreachable(&error))?;
        let answer: Verdict = serde_json::from_slice(&body).unwrap_or_default();
        let (address, status) = (&self.address, response.status());
        if let Some(error) = answer.error {
            let error = self.safe(&error.as_str().map_or_else(|| error.to_string(), str::to_owned));
            let error: String = error.chars().take(QUOTED_CHARACTERS).collect();
            bail!("{address} refused {path}: {error}. {}", cure(&error));
        }
        if status.is_server_error() {
            bail!("{address} failed on {path} with HTTP {status}. Try again later");
        }
        let not_screeps =
            anyhow!("{address} did not answer {path} as a Screeps server does (HTTP {status}). Check its address");
        if !status.is_success() || answer.ok != 1 {
            return Err(not_screeps);
        }
        let renewed = header(&response, "X-Token").filter(|token| !token.is_empty());
        if let (Some(token), Login::Password { .. }) = (renewed, &self.credentials.login) {
            self.token = Some(Secret::new(token));
        }
        serde_json::from_slice(&body).map_err(|_| not_screeps)
    }

    /// These answers' bodies are never shown: the official 429 holds part of the token.
    fn check_status(&self, path: &str, response: &Response<Body>) -> Result<()> {
        let (address, origin) = (&self.address, &self.credentials.origin);
        let signing_in = self.token.is_none();
        match response.status().as_u16() {
            300..400 => {
                bail!("{address} answered with a redirect, which credentials never follow. Give its final address")
            }
            400 | 401 if signing_in => bail!("{address} refused the username or password. Correct them in {origin}"),
            404 if signing_in => {
                bail!("{address} has no password sign-in. Check its address; its owner must install screepsmod-auth")
            }
            401 | 403 => bail!("{address} refused the token for {path}. Put one with full access in {origin}"),
            413 => bail!("the bundle is too large for {address}. A proxy before it must allow requests of 8 MB"),
            429 => bail!(RateLimit {
                what: format!("{address} has had too many requests for {path}"),
                wait: rate_limit_wait(response)
            }),
            _ => Ok(()),
        }
    }

    fn unreachable(&self, error: &ureq::Error) -> anyhow::Error {
        let address = &self.address;
        match error {
            ureq::Error::Timeout(_) => self.silent(),
            ureq::Error::Http(_) => {
                anyhow!("a credential in {} has a character that cannot be sent", self.credentials.origin)
            }
            _ if error.to_string().contains("certificate") => anyhow!(
                "cannot trust {address}: {}. Add its authority to this system's certificates",
                self.safe(&error.to_string())
            ),
            _ => anyhow!(
                "cannot reach {address}: {}. Check its address, and that it is running",
                self.safe(&error.to_string())
            ),
        }
    }

    pub(super) fn silent(&self) -> anyhow::Error {
        let seconds = self.timeout.as_secs();
        anyhow!("{} gave no answer in {seconds} s. Check that it is running, or raise --timeout", self.address)
    }

    /// Text from the server, fit to print: with no credential in it and no control over the terminal.
    pub fn safe(&self, text: &str) -> String {
        harmless(&self.secrets().fold(text.to_owned(), |text, secret| text.replace(secret, "[hidden]")))
    }

    pub(super) fn secrets(&self) -> impl Iterator<Item = &str> {
        let (Login::Token(own) | Login::Password { password: own, .. }) = &self.credentials.login;
        let secrets = [Some(own), self.token.as_ref(), self.credentials.server_password.as_ref()];
        secrets.into_iter().flatten().map(Secret::reveal).filter(|secret| !secret.is_empty())
    }
}

fn header<'a>(response: &'a Response<Body>, name: &str) -> Option<&'a str> {
    response.headers().get(name)?.to_str().ok()
}

fn rate_limit_wait(response: &Response<Body>) -> Duration {
    let number = |name| header(response, name)?.trim().parse::<u64>().ok();
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
    let seconds = number("Retry-After").or(number("X-RateLimit-Reset").map(|reset| reset.saturating_sub(now)));
    Duration::from_secs(seconds.unwrap_or(60).max(1))
}

fn cure(error: &str) -> &'static str {
    const CURES: [(&str, &str); 6] = [
        ("server password", "Set `serverPassword` in .screeps.yaml, or SCREEPS_SERVER_PASSWORD"),
        ("too many branches", "Delete a branch in the game, or name one that exists"),
        ("code length", "Remove code or dependencies from the bot"),
        ("expression size", "An expression may have about 1,000 characters"),
        ("shard", "Correct the target's `shard` in deploy.toml"),
        ("branch", "Check the target's `branch`, and run the command again"),
    ];
    CURES.iter().find(|(words, _)| error.contains(words)).map_or("`formicary doctor` checks the set-up", |it| it.1)
}
