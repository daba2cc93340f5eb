//! The five verdicts, and an entry's `health` block, which holds the user's rule for
//! them.

use super::read::{Fields, Reader};
use super::{Expr, schema};

/// From worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Health {
    Degraded,
    Progressing,
    Suspended,
    Unknown,
    Healthy,
}

impl Health {
    pub const ALL: [Self; 5] = [
        Self::Degraded,
        Self::Progressing,
        Self::Suspended,
        Self::Unknown,
        Self::Healthy,
    ];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Degraded => "degraded",
            Self::Progressing => "progressing",
            Self::Suspended => "suspended",
            Self::Unknown => "unknown",
            Self::Healthy => "healthy",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct HealthRule {
    /// The first that is true decides.
    pub tests: Vec<(Health, Expr)>,
    pub reason: Option<Expr>,
}

impl Reader {
    pub fn health(&mut self, resource: Fields) -> Option<HealthRule> {
        let fields = self.fields(resource.get("health")?, &schema::HEALTH)?;
        let mut read = |key: &str| self.of_object(fields, key);
        let order =
            [Health::Suspended, Health::Degraded, Health::Progressing, Health::Healthy];
        let tests = order
            .into_iter()
            .filter_map(|health| Some((health, read(health.as_str())?)))
            .collect();
        let reason = read("reason");
        if reason.is_some()
            && order.iter().all(|health| fields.get(health.as_str()).is_none())
        {
            self.warn(
                fields.at("reason"),
                "`reason` has no effect by itself; add `degraded`, `progressing` or `suspended`",
            );
        }
        Some(HealthRule { tests, reason })
    }
}
