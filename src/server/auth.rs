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

struct Known {
    access: Access,
    until: Instant,
    /// For a token that was allowed, when it may next be reviewed outside the ration.
    free_at: Option<Instant>,
}

pub struct Auth {
    client: Client,
    memory: Memory,
    logged: Mutex<Option<String>>,
}

impl Auth {
    pub fn new(client: Client) -> Self {
        Self { client, memory: Memory::new(), logged: Mutex::default() }
    }

    pub async fn check(&self, headers: &HeaderMap) -> Access {
        let credentials = headers
            .get(header::AUTHORIZATION)
            .and_then(|value| value.to_str().ok()?.split_once(' '));
        let bearer = credentials.filter(|(scheme, token)| {
            scheme.eq_ignore_ascii_case("bearer") && !token.trim().is_empty()
        });
        let Some(token) = bearer.map(|(_, token)| token.trim()) else {
            return Access::Unauthenticated;
        };
        let hash = ring::digest::digest(&ring::digest::SHA256, token.as_bytes())
            .as_ref()
            .to_vec();
        if let Some(access) = self.memory.recall(&hash) {
            return access;
        }
        let reviewed = tokio::time::timeout(TIMEOUT, self.review(token)).await;
        let reviewed =
            reviewed.unwrap_or_else(|_| Err("the API server does not answer".into()));
        let mut logged = self.logged.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(why) =
            reviewed.as_ref().err().filter(|why| logged.as_ref() != Some(why))
        {
            tracing::warn!("cannot check a scraper's token: {why}");
        }
        *logged = reviewed.clone().err();
        reviewed
            .inspect(|access| self.memory.keep(hash, *access))
            .unwrap_or(Access::Unknown)
    }

    async fn review(&self, token: &str) -> Result<Access, String> {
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

    /// An error never quotes the answer, which may repeat the token.
    async fn ask(&self, group: &str, plural: &str, spec: Value) -> Result<Value, String> {
        let request =
            kube::core::Request::new(format!("/apis/{group}.k8s.io/v1/{plural}"));
        let request = request
            .create(&Default::default(), json!({"spec": spec}).to_string().into_bytes());
        let review: Value = self.client.call(request).await.map_err(|error| match error.answer {
            Some(answer) if answer.code == 403 => format!(
                "no right to create {plural}; `cr-state-metrics rbac` prints the ClusterRole that is needed"
            ),
            Some(answer) => format!("the API server answered {}", answer.code),
            None => "the API server cannot be reached".into(),
        })?;
        Ok(review["status"].clone())
    }
}

struct Memory {
    tokens: DashMap<Vec<u8>, Known>,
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
            self.tokens.insert(
                hash,
                Known {
                    access,
                    until: now + if trusted { ALLOWED_FOR } else { REFUSED_FOR },
                    free_at: trusted.then_some(now),
                },
            );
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
