//! The game console, over the server's websocket.

use std::time::Instant;

use anyhow::{Context, Result, anyhow, bail};
use serde::Deserialize;
use serde_json::Value;
use tungstenite::{Message, WebSocket};
use ureq::unversioned::transport::TransportAdapter;

use super::{Session, transport};

pub struct Console {
    pub(super) socket: WebSocket<TransportAdapter>,
    channel: String,
    memory_channel: Option<String>,
}

/// What one tick put in the console.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Output {
    pub messages: Messages,
    pub error: Option<String>,
    pub shard: Option<String>,
    /// The value in `Memory` that is being followed, as text.
    #[serde(skip)]
    pub memory: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Messages {
    /// As HTML.
    pub log: Vec<String>,
    pub results: Vec<String>,
}

impl Console {
    pub fn open(session: &mut Session) -> Result<Self> {
        let channel = format!("user:{}/console", session.user()?.id);
        let address = &session.address;
        let socket = connect(session)
            .map_err(|error| anyhow!("cannot open the websocket of {address}: {}", session.safe(&error.to_string())))?;
        let mut console = Self { socket, channel, memory_channel: None };
        let token = session.token.as_ref().context("not signed in")?;
        console.socket.send(Message::text(format!("auth {}", token.reveal())))?;
        let deadline = Instant::now() + session.timeout;
        loop {
            match console.read()? {
                Some(text) if text.starts_with("auth ok") => break,
                Some(text) if text.starts_with("auth failed") => {
                    bail!("{address} refused the token for its websocket. It needs one with full access")
                }
                _ if Instant::now() >= deadline => return Err(session.silent()),
                _ => {}
            }
        }
        console.socket.send(Message::text(format!("subscribe {}", console.channel)))?;
        Ok(console)
    }

    /// Has the value at a dotted path sent after each tick, which counts against no rate limit.
    pub fn follow_memory(&mut self, session: &mut Session, path: &str) -> Result<()> {
        let shard = session.shard()?;
        let place = if shard.is_empty() { path.to_owned() } else { format!("{shard}/{path}") };
        let channel = self.channel.replace("/console", &format!("/memory/{place}"));
        self.socket.send(Message::text(format!("subscribe {channel}")))?;
        self.memory_channel = Some(channel);
        Ok(())
    }

    /// Waits for the next message, which gives nothing if it was not asked for or does not come in time.
    pub fn next(&mut self) -> Result<Output> {
        let event = self.read()?.and_then(|text| serde_json::from_str::<(String, Value)>(&text).ok());
        Ok(match event {
            Some((channel, output)) if channel == self.channel => serde_json::from_value(output).unwrap_or_default(),
            Some((channel, Value::String(text))) if Some(&channel) == self.memory_channel.as_ref() => {
                Output { memory: Some(text), ..Output::default() }
            }
            _ => Output::default(),
        })
    }

    pub(super) fn read(&mut self) -> Result<Option<String>> {
        let lost = || anyhow!("the server closed the connection");
        match self.socket.read() {
            Ok(Message::Text(text)) => Ok(Some(text.to_string())),
            Ok(_) => Ok(None),
            Err(tungstenite::Error::Io(error)) if is_timeout(&error) => {
                // Proxies drop a quiet connection, and a dead one shows only when it is written to.
                self.socket.send(Message::Ping(Default::default())).map(|()| None).map_err(|_| lost())
            }
            Err(_) => Err(lost()),
        }
    }
}

fn is_timeout(error: &std::io::Error) -> bool {
    matches!(error.get_ref().and_then(|cause| cause.downcast_ref()), Some(ureq::Error::Timeout(_)))
}

fn connect(session: &Session) -> Result<WebSocket<TransportAdapter>> {
    let url = format!("{}/socket/websocket", session.address.to_string().replacen("http", "ws", 1));
    let stream = transport::stream(&session.address, session.timeout)?;
    Ok(tungstenite::client(url, stream).map_err(|error| anyhow!("{error}"))?.0)
}
