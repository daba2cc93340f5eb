//! An entry's `health` block, which holds the user's rule for its verdicts.

use super::{Fields, Reader, schema};
use crate::config::Expr;

/// The first of these tests that is true decides.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct HealthRule {
    pub suspended: Option<Expr>,
    pub degraded: Option<Expr>,
    pub progressing: Option<Expr>,
    pub healthy: Option<Expr>,
    pub reason: Option<Expr>,
}

impl Reader {
    pub fn health(&mut self, resource: Fields) -> Option<HealthRule> {
        let fields = self.fields(resource.get("health")?, &schema::HEALTH)?;
        let mut read = |key: &str| self.of_object(fields, key);
        let tests = ["suspended", "degraded", "progressing", "healthy"];
        let [suspended, degraded, progressing, healthy] = tests.map(&mut read);
        let reason = read("reason");
        if reason.is_some() && tests.iter().all(|key| fields.get(key).is_none()) {
            self.warn(
                fields.at("reason"),
                "`reason` has no effect by itself; add `degraded`, `progressing` or `suspended`",
            );
        }
        Some(HealthRule { suspended, degraded, progressing, healthy, reason })
    }
}
