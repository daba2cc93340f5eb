//! What history needs to know of an object. It compares the states of two sightings.

use super::conventions::newest_observed_generation;
use super::verdict::Health;
use crate::expression::number;
use crate::object::{Projection, Step, Value};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// `None` for an object that `where` leaves out, or that cannot be read.
    pub health: Option<Health>,
    pub generation: u32,
    /// Whether its status says that it is of this generation.
    pub is_observed: bool,
    /// In Unix seconds, like the next. Either is 0 where the object does not say.
    pub created: u32,
    /// The latest `lastTransitionTime` of its conditions.
    pub last_transition: u32,
}

impl Progress {
    pub fn project(projection: &mut Projection) {
        use Step::{Any, Field};
        projection.keep(&["metadata", "creationTimestamp"].map(Field));
        projection.keep(&[
            Field("status"),
            Field("conditions"),
            Any,
            Field("lastTransitionTime"),
        ]);
    }

    /// Whether a status says that it is of the object's generation, if it says of which it is.
    pub fn is_current(object: &Value) -> Option<bool> {
        newest_observed_generation(object.field("status"))
            .map(|_| Self::of(object, None).is_observed)
    }

    pub fn of(object: &Value, health: Option<Health>) -> Self {
        let seconds = |time: &Value| {
            time.as_str().and_then(number::time).unwrap_or_default() as u32
        };
        let (metadata, status) = (object.field("metadata"), object.field("status"));
        let generation = if let Value::Int(generation) = metadata.field("generation") {
            *generation
        } else {
            0
        };
        let conditions = status.field("conditions").items().iter();
        Self {
            health,
            generation: generation as u32,
            is_observed: newest_observed_generation(status)
                .is_some_and(|observed| observed >= generation),
            created: seconds(metadata.field("creationTimestamp")),
            last_transition: conditions
                .map(|one| seconds(one.field("lastTransitionTime")))
                .max()
                .unwrap_or(0),
        }
    }
}
