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

use super::error::CredentialsError;

pub struct Identity {
    chain: Vec<CertificateDer<'static>>,
    key: PrivateKeyDer<'static>,
}

impl Identity {
    /// Takes the certificate and its key out of `user`, so that kube does not try them.
    pub fn take(user: &mut AuthInfo) -> Result<Option<Self>, CredentialsError> {
        let inline_key =
            user.client_key_data.take().map(|key| key.expose_secret().to_string());
        let key = load("client-key", inline_key, user.client_key.take())?;
        let chain = load(
            "client-certificate",
            user.client_certificate_data.take(),
            user.client_certificate.take(),
        )?;
        let (chain, key) = match (chain, key) {
            (None, None) => return Ok(None),
            (Some(chain), Some(key)) => (chain, key),
            _ => return Err(unusable("give both `client-certificate` and `client-key`")),
        };
        let chain: Vec<CertificateDer> =
            CertificateDer::pem_slice_iter(&chain).flatten().collect();
        if chain.is_empty() {
            return Err(unusable("`client-certificate` holds no PEM certificate"));
        }
        let key = PrivateKeyDer::from_pem_slice(&key);
        let key = key.map_err(|_| {
            unusable("`client-key` holds no PEM private key without a password")
        })?;
        Ok(Some(Self { chain, key }))
    }

    pub fn certified(
        self,
        provider: &CryptoProvider,
    ) -> Result<CertifiedKey, CredentialsError> {
        let key = provider.key_provider.load_private_key(self.key);
        let key = key.map_err(|_| {
            unusable(
                "`client-key` must be RSA of 2048 to 4096 bits, P-256, P-384 or Ed25519",
            )
        })?;
        let certified = CertifiedKey::new(self.chain, key);
        if certified.keys_match() == Err(InconsistentKeys::KeyMismatch.into()) {
            return Err(unusable("`client-key` is not the key of `client-certificate`"));
        }
        Ok(certified)
    }
}

/// The bytes under a key of the kubeconfig: those in its `-data` form, or else its
/// file's.
fn load(
    key: &str,
    inline: Option<String>,
    file: Option<String>,
) -> Result<Option<Vec<u8>>, CredentialsError> {
    let loaded = match [inline, file].map(|text| text.filter(|text| !text.is_empty())) {
        [Some(inline), _] => {
            let unbroken: String = inline.split_whitespace().collect();
            BASE64_STANDARD
                .decode(unbroken)
                .map_err(|_| format!("`{key}-data` is not base64"))
        }
        [None, Some(file)] => std::fs::read(&file)
            .map_err(|why| format!("`{key}` {file} cannot be read: {why}")),
        [None, None] => return Ok(None),
    };
    loaded.map(Some).map_err(CredentialsError::Certificate)
}

fn unusable(why: &str) -> CredentialsError {
    CredentialsError::Certificate(why.into())
}
