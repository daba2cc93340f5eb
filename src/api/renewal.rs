//! Reads the credentials again while the API server refuses them.
//!
//! That renews what has no other way: a client certificate, an OIDC token, a token in the
//! kubeconfig, and the CA, when it is we who refuse the server.

use std::sync::Arc;
use std::time::Duration;

use arc_swap::ArcSwap;
use tokio::sync::Mutex;

use super::credentials::Credentials;
use super::error::CredentialsError;
use super::nap::Alarm;
use super::session::Session;

/// The least time from one reading to the next.
const PAUSE: Duration = Duration::from_secs(10);

/// The session in use, which a newer one may replace.
pub struct Renewable {
    pub session: ArcSwap<Session>,
    /// Is the same for all sessions, since the connections of an old one may live on.
    pub alarm: Alarm,
    credentials: Credentials,
    ping_limit: Duration,
    /// Held during a renewal and the pause after it. It has the last failure, which is
    /// logged once.
    renewing: Arc<Mutex<Option<String>>>,
}

impl Renewable {
    pub async fn open(
        credentials: Credentials,
        ping_limit: Duration,
    ) -> Result<Self, CredentialsError> {
        let alarm = Alarm::default();
        let session =
            Session::open(credentials.clone(), ping_limit, alarm.clone()).await?;
        Ok(Self {
            session: ArcSwap::from_pointee(session),
            alarm,
            credentials,
            ping_limit,
            renewing: Arc::default(),
        })
    }

    /// Starts a renewal, unless one has only just run. Requests that are under way keep
    /// their connections.
    pub fn renew(self: Arc<Self>) {
        let Ok(mut last_failure) = self.renewing.clone().try_lock_owned() else { return };
        tokio::spawn(async move {
            let failure = self.replace_session().await.err().map(|why| why.to_string());
            if let Some(why) = failure.as_ref().filter(|_| failure != *last_failure) {
                tracing::warn!(
                    "the API server refuses the credentials, and they cannot be renewed: {why}"
                );
            }
            *last_failure = failure;
            tokio::time::sleep(PAUSE).await;
        });
    }

    async fn replace_session(&self) -> Result<(), CredentialsError> {
        let renewed =
            Session::open(self.credentials.clone(), self.ping_limit, self.alarm.clone())
                .await?;
        // Or else `kubectl config use-context` would mix two clusters' objects.
        if renewed.server != self.session.load().server {
            // Not the whole URL, which may hold a password.
            let host = renewed.server.host().unwrap_or_default();
            return Err(CredentialsError::OtherCluster(host.into()));
        }
        self.session.store(Arc::new(renewed));
        Ok(())
    }
}
