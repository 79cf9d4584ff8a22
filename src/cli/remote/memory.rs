//! A player's Memory and segments.

use std::collections::BTreeMap;
use std::io::read_to_string;

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::GzDecoder;
use serde_json::Value;

use super::Session;

/// Each shard's Memory, as text: JavaScript's strings may hold what Rust's cannot, and its keys have an order.
pub type Memories = BTreeMap<String, String>;

impl Session {
    /// The value at a dotted path in Memory; null if there is none.
    pub fn memory(&mut self, path: &str) -> Result<Value> {
        let shard = self.shard()?;
        Ok(self.memory_text(&shard, path)?.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default())
    }

    /// All of a shard's Memory. Nothing if it is not JSON, which the API cannot read.
    pub fn whole_memory(&mut self, shard: &str) -> Result<Option<String>> {
        self.memory_text(shard, "")
    }

    pub fn memories(&mut self) -> Result<Memories> {
        let shards = self.shards()?;
        let read = |shard: String| {
            let text = self.whole_memory(&shard)?.context("it is not JSON, so the server does not give it out")?;
            Ok((shard, text))
        };
        shards.into_iter().map(read).collect()
    }

    fn memory_text(&mut self, shard: &str, path: &str) -> Result<Option<String>> {
        let answer: Value = self.get("user/memory", &[("path", path), ("shard", shard)])?;
        let Some(data) = answer["data"].as_str() else { return Ok(path.is_empty().then(|| "{}".into())) };
        let packed = data.strip_prefix("gz:").and_then(|data| BASE64_STANDARD.decode(data).ok());
        Ok(packed.and_then(|bytes| read_to_string(GzDecoder::new(&bytes[..])).ok()))
    }

    /// A Memory segment's text; empty if it has none.
    pub fn segment(&mut self, id: u8) -> Result<String> {
        let shard = self.shard()?;
        let answer: Value = self.get("user/memory-segment", &[("segment", &id.to_string()), ("shard", &shard)])?;
        Ok(answer["data"].as_str().unwrap_or_default().to_owned())
    }
}
