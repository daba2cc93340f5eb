//! TLS from a Prometheus web-config file, read again when it or a file that it names
//! changes.
//!
//! A setting that is not implemented is refused, never ignored.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::server::WebPkiClientVerifier;
use rustls::version::{TLS12, TLS13};
use rustls::{RootCertStore, ServerConfig};
use serde::Deserialize;
use serde_json::Value;
use tokio_rustls::TlsAcceptor;

/// The files are read for a new connection, but no more often than this.
const RECHECK: Duration = Duration::from_secs(1);

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct WebConfig {
    tls_server_config: Option<TlsConfig>,
    http_server_config: Option<HttpConfig>,
    basic_auth_users: Value,
    rate_limit: Value,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct HttpConfig {
    /// Only HTTP/1.1 is spoken, which every client falls back to.
    #[serde(rename = "http2")]
    _http2: Option<bool>,
    headers: Value,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct TlsConfig {
    cert: Option<String>,
    cert_file: Option<String>,
    key: Option<String>,
    key_file: Option<String>,
    client_ca: Option<String>,
    client_ca_file: Option<String>,
    client_auth_type: Option<String>,
    min_version: Option<Version>,
    max_version: Option<Version>,
    /// It has no effect in Go either.
    #[serde(rename = "prefer_server_cipher_suites")]
    _prefer_server_cipher_suites: Option<bool>,
    client_allowed_sans: Value,
    cipher_suites: Value,
    curve_preferences: Value,
}

#[derive(Clone, Copy, Deserialize, PartialEq, PartialOrd)]
#[serde(rename_all = "UPPERCASE")]
enum Version {
    Tls10,
    Tls11,
    Tls12,
    Tls13,
}

/// All that was read, so that a change can be told.
#[derive(PartialEq)]
struct Material {
    cert: Vec<u8>,
    key: Vec<u8>,
    client_ca: Option<Vec<u8>>,
    client_auth: String,
    versions: std::ops::RangeInclusive<Version>,
}

impl Material {
    fn read(path: &Path) -> Result<Self, String> {
        let text = std::fs::read_to_string(path)
            .map_err(|why| format!("cannot be read: {why}"))?;
        // A snippet could quote an inline key.
        let options = serde_saphyr::options! { with_snippet: false };
        let web: Option<WebConfig> = serde_saphyr::from_str_with_options(&text, options)
            .map_err(|why| why.to_string())?;
        let web = web.unwrap_or_default();
        let has_tls = web.tls_server_config.is_some();
        let (tls, http) = (
            web.tls_server_config.unwrap_or_default(),
            web.http_server_config.unwrap_or_default(),
        );
        for (key, value) in [
            ("basic_auth_users", &web.basic_auth_users),
            ("rate_limit", &web.rate_limit),
            ("headers", &http.headers),
            ("client_allowed_sans", &tls.client_allowed_sans),
            ("cipher_suites", &tls.cipher_suites),
            ("curve_preferences", &tls.curve_preferences),
        ] {
            if !["null", "[]", "{}"].contains(&value.to_string().as_str()) {
                return Err(format!(
                    "`{key}` is not implemented, and is refused rather than ignored; remove it"
                ));
            }
        }
        // Prometheus takes this for plain HTTP. But a file is also empty while it is
        // being written.
        if !has_tls {
            return Err(
                "there is no `tls_server_config`; add one, or leave out --tls-config for plain HTTP".into()
            );
        }
        let pem = |key: &str, inline: Option<String>, file: Option<String>| match [
            inline, file,
        ]
        .map(|text| text.filter(|text| !text.is_empty()))
        {
            [Some(_), Some(_)] => {
                Err(format!("both `{key}` and `{key}_file` are given; remove one"))
            }
            [None, Some(file)] => {
                let read = std::fs::read(path.with_file_name("").join(&file));
                read.map(Some)
                    .map_err(|why| format!("`{key}_file` {file} cannot be read: {why}"))
            }
            [inline, None] => Ok(inline.map(String::into_bytes)),
        };
        Ok(Self {
            cert: pem("cert", tls.cert, tls.cert_file)?
                .ok_or("`tls_server_config` needs `cert_file`")?,
            key: pem("key", tls.key, tls.key_file)?
                .ok_or("`tls_server_config` needs `key_file`")?,
            client_ca: pem("client_ca", tls.client_ca, tls.client_ca_file)?,
            client_auth: tls.client_auth_type.unwrap_or_default(),
            versions: tls.min_version.unwrap_or(Version::Tls12)
                ..=tls.max_version.unwrap_or(Version::Tls13),
        })
    }

    fn acceptor(&self) -> Result<TlsAcceptor, String> {
        let known = [(Version::Tls12, &TLS12), (Version::Tls13, &TLS13)];
        let versions: Vec<_> = known
            .iter()
            .filter(|(name, _)| self.versions.contains(name))
            .map(|(_, v)| *v)
            .collect();
        #[expect(
            deprecated,
            reason = "kube's client uses ring, and a second provider would add megabytes"
        )]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let builder = ServerConfig::builder_with_provider(provider.clone())
            .with_protocol_versions(&versions);
        let builder = builder.map_err(
            |_| "`min_version` and `max_version` leave neither TLS12 nor TLS13",
        )?;
        let builder = match (self.client_auth.as_str(), &self.client_ca) {
            ("" | "NoClientCert", None) => builder.with_no_client_auth(),
            ("" | "NoClientCert", Some(_)) => {
                return Err("a client CA is given, but no `client_auth_type`".into());
            }
            (kind @ ("VerifyClientCertIfGiven" | "RequireAndVerifyClientCert"), ca) => {
                let mut roots = RootCertStore::empty();
                roots.add_parsable_certificates(certificates(
                    ca.as_deref().unwrap_or_default(),
                    "client_ca_file",
                )?);
                let verifier = WebPkiClientVerifier::builder_with_provider(
                    roots.into(),
                    provider.clone(),
                );
                let verifier = if kind.starts_with("Require") {
                    verifier
                } else {
                    verifier.allow_unauthenticated()
                };
                builder.with_client_cert_verifier(
                    verifier.build().map_err(|why| format!("`client_ca_file`: {why}"))?,
                )
            }
            (other, _) => {
                let known =
                    "NoClientCert, VerifyClientCertIfGiven or RequireAndVerifyClientCert";
                return Err(format!(
                    "`client_auth_type` {other} is not implemented; use {known}"
                ));
            }
        };
        let key = PrivateKeyDer::from_pem_slice(&self.key)
            .map_err(|_| "`key_file` holds no PEM private key")?;
        if provider.key_provider.load_private_key(key.clone_key()).is_err() {
            return Err(
                "`key_file` must hold an RSA key of 2048 to 4096 bits, or a P-256, P-384 or Ed25519 key"
                    .into(),
            );
        }
        let config =
            builder.with_single_cert(certificates(&self.cert, "cert_file")?, key);
        Ok(Arc::new(config.map_err(|why| {
            format!("the certificate and the key cannot be used together: {why}")
        })?)
        .into())
    }
}

fn certificates(pem: &[u8], key: &str) -> Result<Vec<CertificateDer<'static>>, String> {
    let all = CertificateDer::pem_slice_iter(pem).collect::<Result<Vec<_>, _>>();
    all.ok()
        .filter(|all| !all.is_empty())
        .ok_or_else(|| format!("`{key}` must hold a PEM certificate"))
}

pub struct Tls {
    path: PathBuf,
    state: Mutex<Loaded>,
}

struct Loaded {
    acceptor: TlsAcceptor,
    /// What the last look found, good or not.
    material: Result<Material, String>,
    checked: Instant,
}

impl Tls {
    pub fn load(path: &Path) -> Result<Self, String> {
        let blame = |why: String| format!("{}: {why}", path.display());
        let material = Material::read(path).map_err(blame)?;
        let state = Loaded {
            acceptor: material.acceptor().map_err(blame)?,
            material: Ok(material),
            checked: Instant::now(),
        };
        Ok(Self { path: path.into(), state: Mutex::new(state) })
    }

    /// If the files have gone bad, as they do half-way through a renewal, the last good
    /// ones stay.
    pub fn acceptor(&self) -> TlsAcceptor {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        if state.checked.elapsed() >= RECHECK {
            let material = Material::read(&self.path);
            if material != state.material {
                match material
                    .as_ref()
                    .map_err(String::clone)
                    .and_then(Material::acceptor)
                {
                    Ok(acceptor) => state.acceptor = acceptor,
                    Err(why) => {
                        tracing::warn!(
                            "keeping the last good TLS config: {}: {why}",
                            self.path.display()
                        )
                    }
                }
            }
            state.material = material;
            state.checked = Instant::now();
        }
        state.acceptor.clone()
    }
}
