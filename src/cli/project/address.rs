//! Where a server is.

use std::fmt;
use std::net::IpAddr;

use anyhow::{Context, Result, bail, ensure};
use ureq::http::Uri;

const OFFICIAL_HOST: &str = "screeps.com";
const PRIVATE_PORT: u16 = 21025;
const TLS_PORT: u16 = 443;

#[derive(Clone, Debug, PartialEq)]
pub struct Address {
    pub secure: bool,
    pub host: String,
    pub port: u16,
    /// Empty, or a prefix such as `/ptr`.
    pub path: String,
}

impl Address {
    /// Reads a URL, or a bare host with `secure` and `port` given beside it. Errors never quote it.
    pub fn parse(text: &str, secure: Option<bool>, port: Option<u16>) -> Result<Self> {
        let text = text.trim();
        ensure!(!text.contains('@'), "an address must not hold a name or password: put them in .screeps.yaml");
        let whole = if text.contains("://") { text.to_owned() } else { format!("unstated://{text}") };
        let uri: Uri = whole.parse().ok().context("the address is not like https://example.com:21025")?;
        let host = uri.host().unwrap_or_default().trim_end_matches('.').to_ascii_lowercase();
        let stated_port = uri.authority().and_then(|it| it.as_str().rsplit_once(':')).filter(|it| !it.1.contains(']'));
        ensure!(!host.is_empty(), "the address has no host");
        ensure!(stated_port.is_none() || uri.port().is_some(), "the address's port is not a number up to 65535");
        let port = uri.port_u16().or(port);
        let (secure, usual_port) = match uri.scheme_str().unwrap_or_default().to_ascii_lowercase().as_str() {
            "https" => (true, TLS_PORT),
            "http" => (false, 80),
            "unstated" if secure.unwrap_or(port == Some(TLS_PORT)) => (true, TLS_PORT),
            "unstated" => (false, PRIVATE_PORT),
            _ => bail!("the address must start with http:// or https://"),
        };
        let address = Self { secure, host, port: port.unwrap_or(usual_port), path: String::new() }.under(uri.path());
        Ok(if address.is_official() { Self { secure: true, port: TLS_PORT, ..address } } else { address })
    }

    /// The address that players mean by a target's name, if nothing else gives one.
    pub fn by_convention(name: &str) -> Option<Self> {
        let text = match name.to_ascii_lowercase().as_str() {
            "main" | "mmo" | "official" => OFFICIAL_HOST.to_owned(),
            world @ ("ptr" | "season") => format!("{OFFICIAL_HOST}/{world}"),
            "private" => "127.0.0.1".to_owned(),
            _ => return None,
        };
        Self::parse(&text, None, None).ok()
    }

    pub fn under(self, path: &str) -> Self {
        let path = path.trim().trim_matches('/');
        Self { path: if path.is_empty() { String::new() } else { format!("/{path}") }, ..self }
    }

    pub fn is_official(&self) -> bool {
        self.host == OFFICIAL_HOST || self.host.ends_with(&format!(".{OFFICIAL_HOST}"))
    }

    pub fn is_loopback(&self) -> bool {
        self.host == "localhost" || self.bare_host().parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
    }

    /// Without the brackets of an IPv6 address.
    fn bare_host(&self) -> &str {
        self.host.trim_matches(['[', ']'])
    }

    /// Whether credentials meant for one may go to the other.
    pub fn same_server(&self, other: &Self) -> bool {
        let same_host = self.host == other.host || (self.is_loopback() && other.is_loopback());
        same_host && (self.secure, self.port) == (other.secure, other.port)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { host, port, path, .. } = self;
        match (self.secure, *port) {
            (true, TLS_PORT) => write!(f, "https://{host}{path}"),
            (true, _) => write!(f, "https://{host}:{port}{path}"),
            (false, _) => write!(f, "http://{host}:{port}{path}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, secure: Option<bool>, port: Option<u16>) -> String {
        Address::parse(text, secure, port).map_or_else(|error| error.to_string(), |address| address.to_string())
    }

    #[test]
    fn official_servers_use_tls_whatever_is_written() {
        assert_eq!(read("http://Screeps.com/ptr/", None, None), "https://screeps.com/ptr");
        assert_eq!(read("screeps.com.", Some(false), Some(80)), "https://screeps.com");
        assert_eq!(read("notscreeps.com", None, None), "http://notscreeps.com:21025");
    }

    #[test]
    fn addresses_read_as_people_write_them() {
        assert_eq!(read(" localhost:8080 ", None, Some(1)), "http://localhost:8080");
        assert_eq!(read("example.com", None, Some(443)), "https://example.com");
        assert_eq!(read("example.com", Some(true), Some(8443)), "https://example.com:8443");
        assert_eq!(read("[::1]", None, None), "http://[::1]:21025");
    }

    #[test]
    fn a_bad_address_is_refused_without_being_quoted() {
        for text in ["http://me:hunter2@example.com", "ftp://hunter2", "hunter2 two", "example.com:hunter2"] {
            let error = Address::parse(text, None, None).unwrap_err().to_string();
            assert!(!error.contains("hunter2"), "{error}");
        }
    }
}
