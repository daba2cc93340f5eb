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

/// A web-config file, and what is wrong with it.
#[derive(Debug, thiserror::Error)]
#[error("{}: {}", .0.display(), .1)]
pub struct TlsError(PathBuf, Problem);

/// Causes from elsewhere are kept as text, so that a repeated problem can be told.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
enum Problem {
    #[error("cannot be read: {0}")]
    Unreadable(String),
    #[error("{0}")]
    Yaml(String),
    #[error("`{0}` is not implemented, and is refused rather than ignored; remove it")]
    Unimplemented(&'static str),
    #[error(
        "there is no `tls_server_config`; add one, or leave out --tls-config for plain HTTP"
    )]
    NoTls,
    #[error("both `{0}` and `{0}_file` are given; remove one")]
    GivenTwice(&'static str),
    #[error("`tls_server_config` needs `{0}_file`")]
    Missing(&'static str),
    #[error("`{key}_file` {file} cannot be read: {why}")]
    UnreadablePem { key: &'static str, file: String, why: String },
    #[error("`min_version` and `max_version` leave neither TLS12 nor TLS13")]
    NoVersion,
    #[error("a client CA is given, but no `client_auth_type`")]
    UnusedClientCa,
    #[error("`client_ca_file`: {0}")]
    ClientCa(String),
    #[error(
        "`client_auth_type` {0} is not implemented; use NoClientCert, VerifyClientCertIfGiven or RequireAndVerifyClientCert"
    )]
    ClientAuthType(String),
    #[error("`{0}_file` must hold a PEM certificate")]
    NoCertificate(&'static str),
    #[error("`key_file` holds no PEM private key")]
    NoKey,
    #[error(
        "`key_file` must hold an RSA key of 2048 to 4096 bits, or a P-256, P-384 or Ed25519 key"
    )]
    KeyType,
    #[error("the certificate and the key cannot be used together: {0}")]
    Mismatch(rustls::Error),
}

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
    min_version: Option<TlsVersion>,
    max_version: Option<TlsVersion>,
    /// It has no effect in Go either.
    #[serde(rename = "prefer_server_cipher_suites")]
    _prefer_server_cipher_suites: Option<bool>,
    client_allowed_sans: Value,
    cipher_suites: Value,
    curve_preferences: Value,
}

#[derive(Clone, Copy, Deserialize, PartialEq, PartialOrd)]
#[serde(rename_all = "UPPERCASE")]
enum TlsVersion {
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
    versions: std::ops::RangeInclusive<TlsVersion>,
}

impl Material {
    fn read(path: &Path) -> Result<Self, Problem> {
        let text = std::fs::read_to_string(path)
            .map_err(|why| Problem::Unreadable(why.to_string()))?;
        // A snippet could quote an inline key.
        let options = serde_saphyr::options! { with_snippet: false };
        let web: Option<WebConfig> = serde_saphyr::from_str_with_options(&text, options)
            .map_err(|why| Problem::Yaml(why.to_string()))?;
        let web = web.unwrap_or_default();
        let has_tls = web.tls_server_config.is_some();
        let tls = web.tls_server_config.unwrap_or_default();
        let http = web.http_server_config.unwrap_or_default();
        for (key, value) in [
            ("basic_auth_users", &web.basic_auth_users),
            ("rate_limit", &web.rate_limit),
            ("headers", &http.headers),
            ("client_allowed_sans", &tls.client_allowed_sans),
            ("cipher_suites", &tls.cipher_suites),
            ("curve_preferences", &tls.curve_preferences),
        ] {
            if !["null", "[]", "{}"].contains(&value.to_string().as_str()) {
                return Err(Problem::Unimplemented(key));
            }
        }
        // Prometheus takes this for plain HTTP. But a file is also empty while it is
        // being written.
        if !has_tls {
            return Err(Problem::NoTls);
        }
        let pem = |key, inline: Option<String>, file: Option<String>| match [inline, file]
            .map(|text| text.filter(|text| !text.is_empty()))
        {
            [Some(_), Some(_)] => Err(Problem::GivenTwice(key)),
            [None, Some(file)] => {
                std::fs::read(path.with_file_name("").join(&file)).map(Some).map_err(
                    |why| Problem::UnreadablePem { key, file, why: why.to_string() },
                )
            }
            [inline, None] => Ok(inline.map(String::into_bytes)),
        };
        Ok(Self {
            cert: pem("cert", tls.cert, tls.cert_file)?
                .ok_or(Problem::Missing("cert"))?,
            key: pem("key", tls.key, tls.key_file)?.ok_or(Problem::Missing("key"))?,
            client_ca: pem("client_ca", tls.client_ca, tls.client_ca_file)?,
            client_auth: tls.client_auth_type.unwrap_or_default(),
            versions: tls.min_version.unwrap_or(TlsVersion::Tls12)
                ..=tls.max_version.unwrap_or(TlsVersion::Tls13),
        })
    }

    fn acceptor(&self) -> Result<TlsAcceptor, Problem> {
        let known = [(TlsVersion::Tls12, &TLS12), (TlsVersion::Tls13, &TLS13)];
        let allowed = known.into_iter().filter(|(name, _)| self.versions.contains(name));
        let versions: Vec<_> = allowed.map(|(_, version)| version).collect();
        #[expect(
            deprecated,
            reason = "kube's client uses ring, and a second provider would add megabytes"
        )]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let builder = ServerConfig::builder_with_provider(provider.clone())
            .with_protocol_versions(&versions)
            .map_err(|_| Problem::NoVersion)?;
        let verifier = match (self.client_auth.as_str(), &self.client_ca) {
            ("" | "NoClientCert", None) => WebPkiClientVerifier::no_client_auth(),
            ("" | "NoClientCert", Some(_)) => return Err(Problem::UnusedClientCa),
            (kind @ ("VerifyClientCertIfGiven" | "RequireAndVerifyClientCert"), ca) => {
                let (mut roots, ca) =
                    (RootCertStore::empty(), ca.as_deref().unwrap_or(&[]));
                roots.add_parsable_certificates(certificates(ca, "client_ca")?);
                let mut verifier = WebPkiClientVerifier::builder_with_provider(
                    roots.into(),
                    provider.clone(),
                );
                if kind == "VerifyClientCertIfGiven" {
                    verifier = verifier.allow_unauthenticated();
                }
                verifier.build().map_err(|why| Problem::ClientCa(why.to_string()))?
            }
            (other, _) => return Err(Problem::ClientAuthType(other.into())),
        };
        let key = PrivateKeyDer::from_pem_slice(&self.key).map_err(|_| Problem::NoKey)?;
        provider
            .key_provider
            .load_private_key(key.clone_key())
            .map_err(|_| Problem::KeyType)?;
        let builder = builder.with_client_cert_verifier(verifier);
        let config = builder.with_single_cert(certificates(&self.cert, "cert")?, key);
        Ok(Arc::new(config.map_err(Problem::Mismatch)?).into())
    }
}

fn certificates(
    pem: &[u8],
    key: &'static str,
) -> Result<Vec<CertificateDer<'static>>, Problem> {
    let all = CertificateDer::pem_slice_iter(pem).collect::<Result<Vec<_>, _>>();
    all.ok().filter(|all| !all.is_empty()).ok_or(Problem::NoCertificate(key))
}

pub struct Tls {
    path: PathBuf,
    state: Mutex<InUse>,
}

struct InUse {
    acceptor: TlsAcceptor,
    /// What the last look found, good or not.
    material: Result<Material, Problem>,
    checked: Instant,
}

impl Tls {
    /// Reads a web-config file, and the files that it names.
    pub fn load(path: &Path) -> Result<Self, TlsError> {
        let blame = |problem| TlsError(path.into(), problem);
        let material = Material::read(path).map_err(blame)?;
        let acceptor = material.acceptor().map_err(blame)?;
        let state = InUse { acceptor, material: Ok(material), checked: Instant::now() };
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
                    .map_or_else(|why| Err(why.clone()), Material::acceptor)
                {
                    Ok(acceptor) => state.acceptor = acceptor,
                    Err(why) => {
                        let why = TlsError(self.path.clone(), why);
                        tracing::warn!("keeping the last good TLS config: {why}");
                    }
                }
            }
            state.material = material;
            state.checked = Instant::now();
        }
        state.acceptor.clone()
    }
}
