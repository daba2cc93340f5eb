//! What the words in a condition's type, a reason or a phase say about health.
//!
//! A name is split into words at capitals and punctuation, so `ReconcileError`,
//! `reconcile_error` and `RECONCILE ERROR` are the same.

/// From the most telling to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tone {
    /// Something was tried, and failed.
    Failed,
    Bad,
    Paused,
    Busy,
    /// A good word, denied: `NotReady`.
    Denied,
    /// Good for a service, and on the way for a task.
    Running,
    /// It has ended, which says nothing of how.
    Ended,
    Succeeded,
    Good,
}

/// No word of the vocabulary is longer.
const MAX_WORD: usize = 16;

/// Only this much of a text is read. What tells its tone comes early in a sentence.
const MAX_TEXT: usize = 96;

/// A word in lower case.
#[derive(Clone, Copy)]
struct Word {
    letters: [u8; MAX_WORD],
    length: usize,
}

impl Word {
    fn new(text: &[u8]) -> Self {
        let mut word = Self { letters: [0; MAX_WORD], length: text.len().min(MAX_WORD) };
        word.letters[..word.length].copy_from_slice(&text[..word.length]);
        word.letters.make_ascii_lowercase();
        word
    }

    fn as_str(&self) -> &str {
        std::str::from_utf8(&self.letters[..self.length]).unwrap_or_default()
    }
}

fn words(text: &str) -> impl Iterator<Item = Word> {
    let mut rest = &text.as_bytes()[..text.len().min(MAX_TEXT)];
    std::iter::from_fn(move || {
        rest = &rest[rest.iter().position(u8::is_ascii_alphabetic)?..];
        let capitals = rest.iter().take_while(|byte| byte.is_ascii_uppercase()).count();
        let small =
            rest[capitals..].iter().take_while(|byte| byte.is_ascii_lowercase()).count();
        // In `DNSReady`, the last capital starts the next word.
        let length =
            if capitals > 1 && small > 0 { capitals - 1 } else { capitals + small };
        rest.split_off(..length).map(Word::new)
    })
}

#[rustfmt::skip]
fn tone_of_word(word: &str) -> Option<Tone> {
    Some(match word {
        "fail" | "failed" | "fails" | "failing" | "failure" | "failures" | "err" | "error" | "errors"
        | "errored" | "exception" | "fatal" | "unsuccessful" | "crash" | "crashed" | "crashing" => Tone::Failed,

        "aborted" | "backoff" | "bad" | "blocked" | "broken" | "cannot" | "conflict" | "conflicted"
        | "conflicts" | "corrupt" | "corrupted" | "critical" | "dead" | "degraded" | "denied" | "disconnected"
        | "exceeded" | "exhausted" | "expired" | "fault" | "faulted" | "faulty" | "forbidden" | "incompatible"
        | "insufficient" | "invalid" | "lost" | "malformed" | "misconfigured" | "mismatch" | "missing"
        | "noncompliant" | "notfound" | "offline" | "orphan" | "orphaned" | "red" | "refused" | "rejected"
        | "revoked" | "stalled" | "stuck" | "terminal" | "timed" | "timedout" | "timeout" | "unable"
        | "unauthorized" | "unhealthy" | "unreachable" | "unrecoverable" | "unresolved" | "unschedulable"
        | "unsupported" | "violation" | "violations" | "abnormal" | "disallowed" | "evicted" | "illegal"
        | "impaired" | "inaccessible" | "inconsistent" | "interrupted" | "killed" | "oomkilled" | "panic"
        | "unresponsive" | "unsatisfied" | "unstable" | "unsynced" | "untrusted" | "wrong" => Tone::Bad,

        "canceled" | "cancelled" | "disabled" | "halted" | "hibernated" | "hibernation" | "paused" | "stopped"
        | "suspended" => Tone::Paused,

        "applying" | "awaiting" | "bootstrapping" | "building" | "creating" | "deleting" | "deploying"
        | "incomplete" | "initialising" | "initializing" | "inprogress" | "installing" | "issuing"
        | "migrating" | "pending" | "preparing" | "progress" | "progressing" | "provisioning" | "queued"
        | "reconciling" | "restarting" | "restoring" | "rolling" | "starting" | "submitted" | "terminating"
        | "updating" | "upgrading" | "waiting" | "yellow" | "amber" | "orange" => Tone::Busy,

        "notready" | "unavailable" | "unready" => Tone::Denied,
        "running" => Tone::Running,
        "complete" | "completed" | "done" | "finished" => Tone::Ended,
        "passed" | "succeed" | "succeeded" | "success" | "successful" | "successfully" => Tone::Succeeded,

        "accepted" | "active" | "admitted" | "applied" | "approved" | "attached" | "available" | "bound"
        | "compliant" | "configured" | "connected" | "created" | "deployed" | "enabled" | "enforced"
        | "established" | "green" | "healthy" | "initialized" | "installed" | "issued" | "ok" | "online"
        | "operational" | "programmed" | "provisioned" | "published" | "reachable" | "ready" | "reconciled"
        | "registered" | "released" | "resolved" | "scheduled" | "serving" | "stable" | "synced"
        | "synchronised" | "synchronized" | "uptodate" | "valid" | "validated" | "verified" => Tone::Good,
        _ => return None,
    })
}

/// The tones of a text's words. `not`, `no` and `non` turn the next one around.
fn tones(text: &str) -> impl Iterator<Item = Tone> {
    let mut denied = false;
    let mut is_partial = false;
    let mut after_to = false;
    words(text).filter_map(move |word| {
        let word = word.as_str();
        let is_up_to_date =
            std::mem::replace(&mut after_to, word == "to") && word == "date";
        let tone = match word {
            "not" | "no" | "non" | "without" => {
                denied = true;
                return None;
            }
            "partially" => {
                is_partial = true;
                return None;
            }
            _ if denied && is_sought(word) => Tone::Good,
            _ if is_up_to_date => Tone::Good,
            _ => tone_of_word(word)?,
        };
        match (std::mem::take(&mut denied), tone) {
            (false, Tone::Good | Tone::Succeeded) if is_partial => Some(Tone::Denied),
            (false, tone) => Some(tone),
            (true, _) if is_sought(word) => Some(Tone::Bad),
            (true, Tone::Failed | Tone::Bad) => Some(Tone::Good),
            (true, Tone::Ended) => Some(Tone::Busy),
            (true, Tone::Good | Tone::Succeeded | Tone::Running) => Some(Tone::Denied),
            (true, Tone::Busy | Tone::Paused | Tone::Denied) => None,
        }
    })
}

/// Whether a word tells of a fault when it is denied, and of nothing otherwise.
fn is_sought(word: &str) -> bool {
    matches!(word, "found" | "exist" | "exists" | "matching" | "enough")
}

/// Whether a reason says that its condition is about something that is not in use.
pub fn is_idle(reason: &str) -> bool {
    let is_unwanted = has_word(reason, &["not", "no"])
        && has_word(
            reason,
            &[
                "applicable",
                "needed",
                "occurred",
                "requested",
                "required",
                "specified",
                "supported",
                "used",
            ],
        );
    is_unwanted
        || has_word(reason, &["skipped", "unneeded", "unused"])
        || matches!(reason, "AsExpected" | "NotConfigured" | "NotEnabled")
}

/// Whether a field's name says that it tells of the past.
pub fn is_history(name: &str) -> bool {
    has_word(
        name,
        &[
            "attempts",
            "events",
            "history",
            "last",
            "log",
            "previous",
            "recent",
            "retries",
            "total",
            "transitions",
        ],
    )
}

/// What it means for a condition of this type to be true. The last word that has a tone
/// says it, as in `ValidateFailed` and `ErrorBudgetAvailable`.
pub fn of_type(name: &str) -> Option<Tone> {
    if name == "Ready" { Some(Tone::Good) } else { tones(name).last() }
}

/// What a reason or a phase says. Its most telling word does, but a step that has ended
/// is not under way.
pub fn of_value(text: &str) -> Option<Tone> {
    let telling = tones(text).reduce(|before, next| match (before, next) {
        (Tone::Busy, Tone::Ended | Tone::Succeeded) => next,
        _ => before.min(next),
    });
    telling.or_else(|| of_unfamiliar_value(text))
}

/// Some words tell only when they stand alone, and one in `-ing` is likely a step that is
/// under way.
fn of_unfamiliar_value(text: &str) -> Option<Tone> {
    const LASTING: [&str; 13] = [
        "binding",
        "existing",
        "listening",
        "logging",
        "matching",
        "monitoring",
        "networking",
        "operating",
        "replicating",
        "routing",
        "streaming",
        "warning",
        "watching",
    ];
    let is_step = |word: &Word| {
        word.length > 5
            && word.as_str().ends_with("ing")
            && !LASTING.contains(&word.as_str())
    };
    match Word::new(text.as_bytes()).as_str() {
        "down" => Some(Tone::Bad),
        "new" | "init" | "started" => Some(Tone::Busy),
        "up" | "normal" | "idle" => Some(Tone::Good),
        _ => words(text).find(is_step).map(|_| Tone::Busy),
    }
}

/// Whether one of a name's words is among these.
pub fn has_word(name: &str, wanted: &[&str]) -> bool {
    words(name).any(|word| wanted.contains(&word.as_str()))
}

/// Whether a kind's name says that its objects run to an end.
pub fn is_a_task(kind: &str) -> bool {
    const TASKS: [&str; 17] = [
        "backup",
        "build",
        "execution",
        "experiment",
        "export",
        "import",
        "job",
        "migration",
        "operation",
        "request",
        "restore",
        "run",
        "scan",
        "snapshot",
        "task",
        "upgrade",
        "workflow",
    ];
    let recurs = has_word(kind, &["cron", "scheduled", "scaled"]);
    !recurs && words(kind).last().is_some_and(|word| TASKS.contains(&word.as_str()))
}

/// Whether a good word says only that a task may start.
pub fn is_before_a_task(name: &str) -> bool {
    has_word(name, &["accepted", "admitted", "created", "scheduled"])
}
