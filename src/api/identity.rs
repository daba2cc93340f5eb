//! The client certificate of a kubeconfig.
//!
//! Only the API server needs to understand it. So it is sent as it is, even in X.509
//! version 1, which MicroK8s issues and rustls cannot parse.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use kube::config::AuthInfo;
use rustls::InconsistentKeys;
use rustls::crypto::CryptoProvider;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::sign::CertifiedKey;
use secrecy::ExposeSecret;

/// Why the certificate cannot be used. No message quotes a key.
#[derive(Debug, thiserror::Error)]
pub enum IdentityError {
    #[error("give both `client-certificate` and `client-key`")]
    Incomplete,
    #[error("`{0}-data` is not base64")]
    NotBase64(&'static str),
    #[error("`{key}` {file} cannot be read: {why}")]
    Unreadable { key: &'static str, file: String, why: std::io::Error },
    #[error("`client-certificate` holds no PEM certificate")]
    NoCertificate,
    #[error("`client-key` holds no PEM private key without a password")]
    NoKey,
    #[error("`client-key` must be RSA of 2048 to 4096 bits, P-256, P-384 or Ed25519")]
    KeyType,
    #[error("`client-key` is not the key of `client-certificate`")]
    Mismatch,
    #[error("the credential plugin's is not PEM")]
    PluginNotPem,
}

pub struct Identity {
    chain: Vec<CertificateDer<'static>>,
    key: PrivateKeyDer<'static>,
}

impl Identity {
    /// Takes the certificate and its key out of `user`, so that kube does not try them.
    pub fn take(user: &mut AuthInfo) -> Result<Option<Self>, IdentityError> {
        let inline_key =
            user.client_key_data.take().map(|key| key.expose_secret().to_string());
        let key = load("client-key", inline_key, user.client_key.take())?;
        let inline_chain = user.client_certificate_data.take();
        let chain =
            load("client-certificate", inline_chain, user.client_certificate.take())?;
        let (chain, key) = match (chain, key) {
            (None, None) => return Ok(None),
            (Some(chain), Some(key)) => (chain, key),
            _ => return Err(IdentityError::Incomplete),
        };
        let chain: Vec<CertificateDer> =
            CertificateDer::pem_slice_iter(&chain).flatten().collect();
        if chain.is_empty() {
            return Err(IdentityError::NoCertificate);
        }
        let key =
            PrivateKeyDer::from_pem_slice(&key).map_err(|_| IdentityError::NoKey)?;
        Ok(Some(Self { chain, key }))
    }

    /// The certificate as rustls sends it, if the key is its own.
    pub fn certified(
        self,
        provider: &CryptoProvider,
    ) -> Result<CertifiedKey, IdentityError> {
        let key = provider.key_provider.load_private_key(self.key);
        let key = key.map_err(|_| IdentityError::KeyType)?;
        let certified = CertifiedKey::new(self.chain, key);
        if certified.keys_match() == Err(InconsistentKeys::KeyMismatch.into()) {
            return Err(IdentityError::Mismatch);
        }
        Ok(certified)
    }
}

/// The bytes under a key of the kubeconfig: those in its `-data` form, or else its
/// file's.
fn load(
    key: &'static str,
    inline: Option<String>,
    file: Option<String>,
) -> Result<Option<Vec<u8>>, IdentityError> {
    let loaded = match [inline, file].map(|text| text.filter(|text| !text.is_empty())) {
        [Some(inline), _] => BASE64_STANDARD
            .decode(inline.split_whitespace().collect::<String>())
            .map_err(|_| IdentityError::NotBase64(key)),
        [None, Some(file)] => std::fs::read(&file)
            .map_err(|why| IdentityError::Unreadable { key, file, why }),
        [None, None] => return Ok(None),
    };
    loaded.map(Some)
}
