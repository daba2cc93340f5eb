//! What is remembered of one object, and what has happened to it by the next sighting.
//! Pure.

use crate::health::Health;
use crate::health::Progress;
use crate::reflector::Via;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Happening {
    Created,
    Deleted,
    Changed {
        from: Health,
        to: Health,
    },
    /// With the seconds that it took, like the next.
    BecameHealthy(f64),
    Reconciled(f64),
}

#[derive(Clone, Copy, Debug)]
pub struct Record {
    /// When its present generation came, while that is not yet observed and healthy.
    /// Otherwise 0.
    reconciling_since: f64,
    pub created: u32,
    last_transition: u32,
    generation: u32,
    health: Health,
    /// Set only if its creation was seen. Of any other object, nobody knows.
    was_never_healthy: bool,
}

impl Record {
    /// Of an object whose past is not known.
    pub fn seed(health: Health, state: &Progress) -> Self {
        let Progress { created, last_transition, generation, .. } = *state;
        Self {
            reconciling_since: 0.0,
            created,
            last_transition,
            generation,
            health,
            was_never_healthy: false,
        }
    }

    /// Of an object that has just been created.
    pub fn newborn(health: Health, state: &Progress) -> Self {
        Self { last_transition: 0, was_never_healthy: true, ..Self::seed(health, state) }
    }

    /// Takes a later state of the object. `now` is in Unix seconds.
    pub fn advance(
        &mut self,
        health: Health,
        state: &Progress,
        via: Via,
        now: f64,
    ) -> Vec<Happening> {
        let mut happenings = Vec::new();
        if health != self.health {
            happenings.push(Happening::Changed { from: self.health, to: health });
        }
        // An event comes as it happens. A list may come much later, so there only the
        // object's time will do.
        let event_time = (via == Via::Event).then_some(now);
        let has_own_time = state.last_transition > self.last_transition
            && state.last_transition >= self.created;
        let own_time = has_own_time.then_some(f64::from(state.last_transition));

        if health == Health::Healthy && std::mem::take(&mut self.was_never_healthy) {
            let seconds =
                own_time.or(event_time).map(|time| time - f64::from(self.created));
            happenings.extend(
                seconds.map(|seconds| Happening::BecameHealthy(seconds.max(0.0))),
            );
        }
        if health == Health::Healthy && state.is_observed {
            let since = std::mem::take(&mut self.reconciling_since);
            // The start is by our clock, so that clock comes first here.
            let seconds =
                event_time.or(own_time).filter(|_| since > 0.0).map(|time| time - since);
            happenings
                .extend(seconds.map(|seconds| Happening::Reconciled(seconds.max(0.0))));
        } else if state.generation != self.generation {
            self.reconciling_since = event_time.unwrap_or_default();
        }
        self.health = health;
        self.generation = state.generation;
        self.last_transition = state.last_transition;
        happenings
    }
}
