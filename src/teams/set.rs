//! One set: its spec, the last version of that which was good, and its status.
//!
//! Replicas and shards all write the status, and must not fight over it. So one writes
//! only while the status is of an older generation, or until its own latest conclusion
//! has once been seen there.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::report::{Remarks, Report};
use crate::config::{self, Config, Diagnostic, FormError, Invalid};

#[derive(Default)]
pub struct Set {
    uid: String,
    pub created: String,
    generation: i64,
    resource_version: String,
    /// `None` if it is not kept, for which `error` has the reason.
    pub latest: Option<Spec>,
    pub last_good: Option<Spec>,
    /// Why the latest spec is not in use.
    pub error: Option<SetError>,
    /// Its spec was dropped while it was one too many, and must be read again.
    pub is_awaited: bool,
    live: Report,
    concluded: Option<Report>,
    /// Whether the conclusion is yet to be seen in the status.
    is_news: bool,
}

/// A version of a set's `spec`. It is read when it is first needed.
#[derive(Clone)]
pub struct Spec {
    json: Arc<str>,
    config: Option<Result<Arc<Config>, Invalid>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Object<'j> {
    metadata: Metadata,
    #[serde(borrow)]
    spec: Option<&'j RawValue>,
    #[serde(borrow)]
    status: Option<&'j RawValue>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Metadata {
    uid: String,
    generation: i64,
    resource_version: String,
    creation_timestamp: String,
}

/// The errors among some notes, or else the warnings, each after its path in the set.
pub fn describe(notes: &[Diagnostic], errors: bool) -> Vec<String> {
    let notes = notes.iter().filter(|note| note.is_error == errors);
    notes.map(|note| format!("{}: {}", note.source, note.message)).collect()
}

impl Spec {
    fn new(json: &str) -> Self {
        Self { json: json.into(), config: None }
    }

    /// Its bytes as JSON.
    pub fn size(&self) -> usize {
        self.json.len()
    }

    /// Frees what it was read into.
    pub fn unload(&mut self) {
        self.config = None;
    }

    /// What it says as a set of this namespace.
    pub fn config(&mut self, namespace: &str) -> Result<Arc<Config>, Invalid> {
        self.config
            .get_or_insert_with(|| config::read_set(namespace, &self.json).map(Arc::new))
            .clone()
    }
}

impl Set {
    /// A set after an event, and whether its spec is new. No spec is kept that is larger than
    /// `room`.
    pub fn follow(
        before: Option<Self>,
        json: Option<&[u8]>,
        room: usize,
    ) -> (Self, bool) {
        let Some(Object { metadata, spec, status }) =
            json.and_then(|json| serde_json::from_slice(json).ok())
        else {
            let mut set = before.unwrap_or_default();
            (set.latest, set.error) = (None, Some(SetError::Unreadable));
            set.resource_version.clear();
            return (set, true);
        };
        let mut set =
            before.filter(|before| before.uid == metadata.uid).unwrap_or_default();
        let is_new_spec = set.generation != metadata.generation
            || set.resource_version.is_empty()
            || set.is_awaited;
        set.live = status
            .and_then(|status| serde_json::from_str(status.get()).ok())
            .unwrap_or_default();
        set.is_news &=
            set.concluded.as_ref().is_none_or(|own| own.dated(&set.live) != set.live);
        if is_new_spec {
            let spec = spec.map_or("{}", RawValue::get);
            let fits = |json: &&str| json.len() <= room;
            set.latest = Some(spec).filter(fits).map(Spec::new);
            let noted = set.live.last_good_spec.as_deref();
            set.last_good = set.last_good.or(noted.filter(fits).map(Spec::new));
            set.error = set
                .latest
                .is_none()
                .then_some(SetError::TooLarge { size: spec.len(), room });
            set.is_awaited = false;
            set.concluded = None;
        }
        let Metadata { uid, generation, resource_version, creation_timestamp: created } =
            metadata;
        (Self { uid, generation, resource_version, created, ..set }, is_new_spec)
    }

    /// Settles what the status should say, once the set has been admitted or refused.
    pub fn conclude(&mut self, remarks: &Remarks) {
        let warnings = match self.latest.as_ref().and_then(|spec| spec.config.as_ref()) {
            Some(Ok(config)) => describe(&config.warnings, false),
            Some(Err(invalid)) => describe(&invalid.0, false),
            None => Vec::new(),
        };
        let error = self.error.as_ref().map(SetError::to_string);
        let mut report =
            Report::new(self.generation, error.as_deref(), &warnings, remarks);
        let in_use = self.last_good.as_ref().filter(|_| self.error.is_some());
        report.last_good_spec = in_use.map(|spec| spec.json.to_string());
        if self.concluded.as_ref() != Some(&report) {
            self.is_news = report.dated(&self.live) != self.live;
            self.concluded = Some(report);
        }
    }

    /// Whether the status is ours to write now.
    pub fn is_unreported(&self) -> bool {
        let is_behind = self.live.observed_generation != self.generation;
        self.concluded.is_some()
            && !self.resource_version.is_empty()
            && (self.is_news || is_behind)
    }

    /// A merge patch that fails if the set has changed since it was seen.
    pub fn status_patch(&self) -> Option<Value> {
        let status =
            self.concluded.as_ref().filter(|_| self.is_unreported())?.dated(&self.live);
        Some(
            json!({"metadata": {"resourceVersion": self.resource_version}, "status": status}),
        )
    }
}

/// The most sets of one namespace, the most that their specs may take as JSON, and the most
/// terms that they may come to over all their kinds.
pub const MAX_SETS: usize = 20;
pub const MAX_BYTES: usize = 128 << 10;
pub const MAX_TERMS: usize = 20_000;

/// Why a set's latest spec is not in use. A mistake starts with its path in the set.
#[derive(Debug, thiserror::Error)]
pub enum SetError {
    #[error("the set is too large, or cannot be read")]
    Unreadable,
    #[error(
        "a namespace may have {MAX_SETS} sets, and the oldest are served; delete one"
    )]
    TooMany,
    #[error("the spec takes {size} bytes, and this namespace's sets have {room} left")]
    TooLarge { size: usize, room: usize },
    #[error("with this set, those of the namespace pass the limit of {MAX_TERMS} terms")]
    TooManyTerms,
    #[error("{}", describe(&.invalid.0, true).join("; "))]
    Invalid { invalid: Invalid },
    #[error("spec.resources[{entry}].metrics[{at}].name: {why}")]
    Name { entry: usize, at: usize, why: FormError },
}
