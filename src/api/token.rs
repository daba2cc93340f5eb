//! A bearer token that is written in a kubeconfig, or in a file that someone else renews.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use http::HeaderValue;
use kube::config::AuthInfo;
use secrecy::ExposeSecret;

use super::error::{CredentialsError, TokenError};

/// The kubelet replaces a token at least two minutes before it expires.
const REREAD: Duration = Duration::from_secs(50);

pub struct Token {
    file: Option<String>,
    /// The last good header, and when the file was last tried.
    current: Mutex<(HeaderValue, Instant)>,
}

impl Token {
    /// `None` if the user has no such token. As in kubectl, a `tokenFile` that can be
    /// read wins over `token`.
    pub fn of(user: &AuthInfo) -> Result<Option<Self>, CredentialsError> {
        let (inline, file) = match &user.auth_provider {
            Some(provider) if provider.name == "oidc" => {
                (provider.config.get("id-token").cloned(), None)
            }
            Some(_) => (None, None),
            None => {
                let inline =
                    user.token.as_ref().map(|token| token.expose_secret().to_string());
                (inline, user.token_file.clone().filter(|file| !file.is_empty()))
            }
        };
        let inline = inline.filter(|token| !token.is_empty());
        let header = match (file.as_deref().map(read), inline) {
            (Some(Ok(header)), _) => header,
            (_, Some(token)) => header(&token)
                .map_err(|why| CredentialsError::Token("the token".into(), why))?,
            (Some(Err(error)), None) => return Err(error),
            (None, None) => return Ok(None),
        };
        Ok(Some(Self { file, current: Mutex::new((header, Instant::now())) }))
    }

    /// The value for `Authorization`. If the file has gone bad, the last good one.
    pub fn header(&self) -> HeaderValue {
        let mut current = self.current.lock().unwrap_or_else(PoisonError::into_inner);
        let (header, tried) = &mut *current;
        if let Some(file) = self.file.as_ref().filter(|_| tried.elapsed() >= REREAD) {
            *tried = Instant::now();
            if let Ok(renewed) = read(file) {
                *header = renewed;
            }
        }
        header.clone()
    }
}

fn read(file: &str) -> Result<HeaderValue, CredentialsError> {
    let text = std::fs::read_to_string(file).map_err(TokenError::Unreadable);
    let header = text.and_then(|text| header(&text));
    header.map_err(|why| CredentialsError::Token(format!("the token file {file}"), why))
}

fn header(token: &str) -> Result<HeaderValue, TokenError> {
    let token = token.trim_start_matches('\u{feff}').trim();
    if token.is_empty() {
        return Err(TokenError::Empty);
    }
    let header = HeaderValue::try_from(format!("Bearer {token}"));
    let mut header = header.map_err(|_| TokenError::NotOneLine)?;
    header.set_sensitive(true);
    Ok(header)
}
