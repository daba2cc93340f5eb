//! How a family is served, on which all its metrics must agree.

use super::Metric;
use crate::series::Op;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Gauge,
    Counter,
    Aggregate(Op),
}

impl Form {
    pub fn of(metric: &Metric) -> Self {
        match &metric.aggregate {
            Some(aggregate) => Self::Aggregate(aggregate.op),
            None if metric.is_counter => Self::Counter,
            None => Self::Gauge,
        }
    }

    pub fn in_words(self) -> String {
        match self {
            Self::Gauge => "a plain gauge".into(),
            Self::Counter => "a counter".into(),
            Self::Aggregate(op) => format!("an aggregate with the op {}", op.as_str()),
        }
    }
}
