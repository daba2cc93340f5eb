//! Which proxy the environment asks for, read as Go reads it, and so as kubectl does.

use std::net::{IpAddr, SocketAddr};

use http::Uri;
use ipnet::IpNet;

use super::error::CredentialsError;

/// A proxy's URL. One without a scheme is an HTTP proxy.
pub fn parse(text: &str) -> Result<Uri, CredentialsError> {
    let scheme = if text.contains("://") { "" } else { "http://" };
    format!("{scheme}{text}").parse().map_err(|_| CredentialsError::Proxy)
}

/// The proxy in `$HTTPS_PROXY`, unless `server` is to be reached without it.
pub fn from_environment(server: &Uri) -> Result<Option<Uri>, CredentialsError> {
    let exempt = variable("NO_PROXY").unwrap_or_default();
    let proxy = variable("HTTPS_PROXY").filter(|_| needs_proxy(server, &exempt));
    proxy.as_deref().map(parse).transpose()
}

fn variable(name: &str) -> Option<String> {
    let value = |name: &str| std::env::var(name).ok().filter(|value| !value.is_empty());
    value(name).or_else(|| value(&name.to_lowercase()))
}

fn needs_proxy(server: &Uri, no_proxy: &str) -> bool {
    let host = server.host().unwrap_or_default().trim_matches(['[', ']']).to_lowercase();
    let address = host.parse::<IpAddr>().ok().map(|address| address.to_canonical());
    let is_local =
        host == "localhost" || address.is_some_and(|address| address.is_loopback());
    if is_local || server.scheme_str() != Some("https") {
        return false;
    }
    let port = server.port_u16().unwrap_or(443);
    let no_proxy = no_proxy.to_lowercase();
    !no_proxy.split(',').map(str::trim).any(|entry| match address {
        _ if entry == "*" => true,
        Some(address) => names_address(entry, SocketAddr::new(address, port)),
        None => names_host(entry, &host, port),
    })
}

/// An entry is a range, an address, or an address with a port.
fn names_address(entry: &str, server: SocketAddr) -> bool {
    entry.parse::<IpNet>().is_ok_and(|range| range.contains(&server.ip()))
        || entry.parse() == Ok(server.ip())
        || entry.parse() == Ok(server)
}

/// `example.com` names that host and those below it. `.example.com` and `*.example.com`
/// name only those below it. Each may end in a port.
fn names_host(entry: &str, host: &str, port: u16) -> bool {
    let (domain, only_port) = entry.split_once(':').unwrap_or((entry, ""));
    if domain.is_empty() || !(only_port.is_empty() || only_port == port.to_string()) {
        return false;
    }
    match domain.strip_prefix("*.").or_else(|| domain.strip_prefix('.')) {
        Some(parent) => host.ends_with(&format!(".{parent}")),
        None => host == domain || host.ends_with(&format!(".{domain}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_proxy_is_read_as_go_reads_it() {
        let (named, numbered) = ("https://api.Example.com:6443", "https://10.1.2.3");
        for (server, no_proxy, proxied) in [
            ("https://localhost:6443", "", false),
            ("https://127.0.0.9:6443", "", false),
            ("https://[::1]:6443", "", false),
            ("http://api.example.com", "", false),
            (named, "", true),
            (named, ",, ,not a host/8,:6443", true),
            (named, "a, *", false),
            (named, "EXAMPLE.com", false),
            (named, "ample.com", true),
            (named, "api.example.com", false),
            (named, ".api.example.com", true),
            (named, "*.api.example.com", true),
            (named, "*.example.com,", false),
            (named, ".example.com:6443", false),
            (named, "example.com:443", true),
            (numbered, "10.0.0.0/8", false),
            (numbered, "10.1.2.9/24", false),
            (numbered, "10.2.0.0/16", true),
            (numbered, "10.1.2.3", false),
            (numbered, "10.1.2.3:443", false),
            (numbered, "10.1.2.3:6443", true),
            (numbered, "2.3", true),
            ("https://[fd00::1]:6443", "fd00::/8", false),
            ("https://[fd00::1]:6443", "[fd00::1]:6443", false),
        ] {
            assert_eq!(
                needs_proxy(&server.parse().unwrap(), no_proxy),
                proxied,
                "{server} {no_proxy}"
            );
        }
    }
}
