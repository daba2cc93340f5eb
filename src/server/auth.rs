//! `--auth-filter`: the API server says who holds a token, and whether they may get
//! `/metrics`.
//!
//! Only a token's hash is kept. Reviews are rationed, so bad tokens cannot flood the API
//! server, and a token that was allowed before is renewed outside the ration, so they
//! cannot lock out Prometheus.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use dashmap::DashMap;
use http::{HeaderMap, header};
use kube::core::Request;
use serde_json::{Value, json};
use tokio::time::Instant;

use crate::api::Client;

const ALLOWED_FOR: Duration = Duration::from_secs(60);
const REFUSED_FOR: Duration = Duration::from_secs(10);
/// How long after its review has lapsed an allowed token is still renewed outside the
/// ration.
const REMEMBERED_FOR: Duration = Duration::from_secs(600);
const MAX_TOKENS: usize = 1024;

const REVIEW_EVERY: Duration = Duration::from_millis(200);
const BURST: u32 = 20;
const TIMEOUT: Duration = Duration::from_secs(8);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Allowed,
    Unauthenticated,
    Forbidden,
    /// The API server could not be asked.
    Unknown,
    /// The ration of reviews is used up.
    Rationed,
}

/// Why a review failed. It never quotes the answer, which may repeat the token.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
enum Error {
    #[error(
        "no right to create {0}; `cr-state-metrics rbac` prints the ClusterRole that is needed"
    )]
    Forbidden(&'static str),
    #[error("the API server answered {0}")]
    Refused(u16),
    #[error("the API server cannot be reached")]
    Unreachable,
    #[error("the API server does not answer")]
    Silent,
}

struct Review {
    access: Access,
    until: Instant,
    /// For a token that was allowed, when it may next be reviewed outside the ration.
    free_at: Option<Instant>,
}

pub struct Auth {
    client: Client,
    memory: Memory,
    logged: Mutex<Option<Error>>,
}

impl Auth {
    pub fn new(client: Client) -> Self {
        Self { client, memory: Memory::new(), logged: Mutex::default() }
    }

    /// What a request's token may do. A failure to ask is logged once, until it changes.
    pub async fn check(&self, headers: &HeaderMap) -> Access {
        let Some(token) = bearer(headers) else { return Access::Unauthenticated };
        let hash = ring::digest::digest(&ring::digest::SHA256, token.as_bytes());
        if let Some(access) = self.memory.recall(hash.as_ref()) {
            return access;
        }
        let reviewed = tokio::time::timeout(TIMEOUT, self.review(token)).await;
        let reviewed = reviewed.unwrap_or(Err(Error::Silent));
        let mut logged = self.logged.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(why) = reviewed.err().filter(|why| *logged != Some(*why)) {
            tracing::warn!("cannot check a scraper's token: {why}");
        }
        *logged = reviewed.err();
        let Ok(access) = reviewed else { return Access::Unknown };
        self.memory.keep(hash.as_ref().into(), access);
        access
    }

    async fn review(&self, token: &str) -> Result<Access, Error> {
        let who =
            self.ask("authentication", "tokenreviews", json!({"token": token})).await?;
        if who["authenticated"] != true {
            return Ok(Access::Unauthenticated);
        }
        let user = &who["user"];
        let spec = json!({
            "user": user["username"], "uid": user["uid"], "groups": user["groups"], "extra": user["extra"],
            "nonResourceAttributes": {"path": "/metrics", "verb": "get"},
        });
        let access = self.ask("authorization", "subjectaccessreviews", spec).await?;
        Ok(if access["allowed"] == true { Access::Allowed } else { Access::Forbidden })
    }

    async fn ask(
        &self,
        group: &str,
        plural: &'static str,
        spec: Value,
    ) -> Result<Value, Error> {
        let reviews = Request::new(format!("/apis/{group}.k8s.io/v1/{plural}"));
        let body = json!({"spec": spec}).to_string().into_bytes();
        match self.client.call::<Value>(reviews.create(&Default::default(), body)).await {
            Ok(review) => Ok(review["status"].clone()),
            Err(error) => Err(match error.answer.map(|answer| answer.code) {
                Some(403) => Error::Forbidden(plural),
                Some(code) => Error::Refused(code),
                None => Error::Unreachable,
            }),
        }
    }
}

fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) =
        headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    Some(token.trim())
        .filter(|it| scheme.eq_ignore_ascii_case("bearer") && !it.is_empty())
}

struct Memory {
    tokens: DashMap<Vec<u8>, Review>,
    /// When the reviews so far will have been paid for.
    paid_until: Mutex<Instant>,
}

impl Memory {
    fn new() -> Self {
        Self {
            tokens: DashMap::with_shard_amount(4),
            paid_until: Mutex::new(Instant::now()),
        }
    }

    /// `None` means that the API server is to be asked.
    fn recall(&self, hash: &[u8]) -> Option<Access> {
        let now = Instant::now();
        if let Some(mut known) = self.tokens.get_mut(hash) {
            if now < known.until {
                return Some(known.access);
            }
            if known.free_at.is_some_and(|free_at| now >= free_at) {
                known.free_at = Some(now + REVIEW_EVERY);
                return None;
            }
        }
        let mut paid_until =
            self.paid_until.lock().unwrap_or_else(PoisonError::into_inner);
        if *paid_until >= now + REVIEW_EVERY * BURST {
            return Some(Access::Rationed);
        }
        *paid_until = now.max(*paid_until) + REVIEW_EVERY;
        None
    }

    fn keep(&self, hash: Vec<u8>, access: Access) {
        let (now, trusted) = (Instant::now(), access == Access::Allowed);
        self.tokens.retain(|_, known| {
            now < known.until
                + if known.free_at.is_some() { REMEMBERED_FOR } else { Duration::ZERO }
        });
        if self.tokens.len() < MAX_TOKENS {
            let until = now + if trusted { ALLOWED_FOR } else { REFUSED_FOR };
            let free_at = trusted.then_some(now);
            self.tokens.insert(hash, Review { access, until, free_at });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_verdict_lapses_and_a_good_token_is_renewed_through_a_flood() {
        let memory = Memory::new();
        memory.keep(b"good".into(), Access::Allowed);
        memory.keep(b"bad".into(), Access::Unauthenticated);
        assert_eq!(memory.recall(b"bad"), Some(Access::Unauthenticated));
        tokio::time::advance(REFUSED_FOR).await;
        assert_eq!(
            (memory.recall(b"bad"), memory.recall(b"good")),
            (None, Some(Access::Allowed))
        );
        tokio::time::advance(ALLOWED_FOR).await;
        assert_eq!(
            (0..1000_u32).filter(|n| memory.recall(&n.to_le_bytes()).is_none()).count(),
            BURST as usize
        );
        assert_eq!(
            (memory.recall(b"good"), memory.recall(b"good")),
            (None, Some(Access::Rationed))
        );
        // That review failed, and the flood goes on.
        tokio::time::advance(REVIEW_EVERY).await;
        memory.keep(b"bad".into(), Access::Unauthenticated);
        assert_eq!(
            [&b"flood"[..], b"more", b"good"].map(|token| memory.recall(token)),
            [None, Some(Access::Rationed), None]
        );
    }

    #[tokio::test(start_paused = true)]
    async fn the_memory_is_bounded() {
        let memory = Memory::new();
        (0..2 * MAX_TOKENS)
            .for_each(|n| memory.keep(n.to_le_bytes().into(), Access::Allowed));
        assert_eq!(memory.tokens.len(), MAX_TOKENS);
        tokio::time::advance(ALLOWED_FOR + REMEMBERED_FOR).await;
        memory.keep(vec![], Access::Allowed);
        assert_eq!(memory.tokens.len(), 1);
    }
}
