//! How requests and the websocket reach a server: through one proxy, and trusting the system's certificates.

use std::sync::Arc;
use std::time::Duration;

use ureq::ProxyProtocol::{Http, Https};
use ureq::config::{Config, ConfigBuilder};
use ureq::http::Uri;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::typestate::AgentScope;
use ureq::unversioned::resolver::{DefaultResolver, Resolver};
use ureq::unversioned::transport::time::Instant;
use ureq::unversioned::transport::{
    ConnectionDetails, Connector, DefaultConnector, NextTimeout, Transport, TransportAdapter,
};
use ureq::{Agent, Error, Proxy};

use crate::cli::project::Address;

/// A slow but moving transfer gets this many timeouts in all.
const TIMEOUTS_PER_REQUEST: u32 = 20;

pub fn agent(address: &Address, timeout: Duration) -> Agent {
    config(proxy_for(address))
        .http_status_as_error(false)
        .max_redirects(0)
        .timeout_resolve(Some(timeout))
        .timeout_connect(Some(timeout))
        .timeout_per_read(Some(timeout))
        .timeout_per_write(Some(timeout))
        .timeout_global(Some(timeout * TIMEOUTS_PER_REQUEST))
        .build()
        .new_agent()
}

/// A connection made as `agent` makes its own. Each read and write may take `timeout`.
pub fn stream(address: &Address, timeout: Duration) -> Result<TransportAdapter, Error> {
    let uri: Uri = address.to_string().parse().map_err(ureq::http::Error::from)?;
    let proxy = proxy_for(address).filter(|proxy| !proxy.is_no_proxy(&uri) && matches!(proxy.protocol(), Http | Https));
    let config = config(proxy.as_ref().map(tunnel).transpose()?).build();
    let (resolver, connecting) =
        (DefaultResolver::default(), NextTimeout { after: timeout.into(), ..Default::default() });
    let details = ConnectionDetails {
        uri: &uri,
        addrs: if proxy.is_some() { resolver.empty() } else { resolver.resolve(&uri, &config, connecting)? },
        config: &config,
        request_level: false,
        resolver: &resolver,
        now: Instant::now(),
        timeout: connecting,
        current_time: Arc::new(Instant::now),
        run_connector: Arc::new(connect),
        register_shutdown: Arc::new(|_| Ok(())),
    };
    let mut stream = TransportAdapter::new(connect(&details)?, details.current_time);
    let each = Some(timeout.into());
    stream.set_timeout(NextTimeout { per_read: each, per_write: each, ..Default::default() });
    Ok(stream)
}

fn connect(details: &ConnectionDetails) -> Result<Box<dyn Transport>, Error> {
    DefaultConnector::new().connect(details, None)?.ok_or(Error::ConnectionFailed)
}

fn config(proxy: Option<Proxy>) -> ConfigBuilder<AgentScope> {
    Config::builder()
        .proxy(proxy)
        .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
        .user_agent(concat!("formicary/", env!("CARGO_PKG_VERSION")))
}

fn proxy_for(address: &Address) -> Option<Proxy> {
    Proxy::try_from_env().filter(|_| !address.is_loopback())
}

/// A proxy forwards plain HTTP a request at a time, which cannot carry a websocket.
fn tunnel(proxy: &Proxy) -> Result<Proxy, Error> {
    let mut tunnel = Proxy::builder(proxy.protocol()).host(proxy.host()).port(proxy.port()).force_tunnel(true);
    if let Some(username) = proxy.username() {
        tunnel = tunnel.username(username).password(proxy.password().unwrap_or_default());
    }
    tunnel.build()
}
