//! The value of one group of an aggregate. Shares go in and come out in any order, and
//! the value is always what the shares that are in it would give afresh.

use std::collections::BTreeMap;

use num_rational::BigRational;
use num_traits::ToPrimitive;

use crate::series::Op;

/// Whether a share goes in or comes out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Enter,
    Withdraw,
}

impl Direction {
    pub fn apply(self, count: &mut usize) {
        *count = match self {
            Self::Enter => *count + 1,
            Self::Withdraw => count.saturating_sub(1),
        };
    }
}

#[derive(Default)]
pub struct Group {
    shares: usize,
    /// A count needs none.
    values: Option<Box<Values>>,
}

enum Values {
    /// Every finite float is a fraction, so nothing is rounded until the sum is read.
    Sum {
        finite: BigRational,
        nan: usize,
        positive_infinity: usize,
        negative_infinity: usize,
    },
    /// How many shares have each value, by [`place_of`]. NaN is not among them.
    Sorted(BTreeMap<i64, usize>),
}

impl Group {
    pub fn is_empty(&self) -> bool {
        self.shares == 0
    }

    pub fn shift(&mut self, op: Op, direction: Direction, value: f64) {
        // A share in a count may stand for many objects.
        let weight = if op == Op::Count { value as usize } else { 1 };
        self.shares = match direction {
            Direction::Enter => self.shares + weight,
            Direction::Withdraw => self.shares.saturating_sub(weight),
        };
        if op != Op::Count {
            self.values
                .get_or_insert_with(|| Box::new(Values::new(op)))
                .shift(direction, value);
        }
    }

    /// As in PromQL, one NaN makes a sum NaN, and only all make a minimum or maximum so.
    pub fn value(&self, op: Op) -> f64 {
        match self.values.as_deref() {
            None => self.shares as f64,
            Some(Values::Sum { nan: 1.., .. }) => f64::NAN,
            Some(Values::Sum {
                positive_infinity: 1.., negative_infinity: 1.., ..
            }) => f64::NAN,
            Some(Values::Sum { positive_infinity: 1.., .. }) => f64::INFINITY,
            Some(Values::Sum { negative_infinity: 1.., .. }) => f64::NEG_INFINITY,
            Some(Values::Sum { finite, .. }) => finite.to_f64().unwrap_or(f64::NAN),
            Some(Values::Sorted(counts)) => {
                let end = if op == Op::Min {
                    counts.first_key_value()
                } else {
                    counts.last_key_value()
                };
                end.map_or(f64::NAN, |(place, _)| value_at(*place))
            }
        }
    }
}

impl Values {
    fn new(op: Op) -> Self {
        match op {
            Op::Min | Op::Max => Self::Sorted(BTreeMap::new()),
            Op::Count | Op::Sum => Self::Sum {
                finite: BigRational::default(),
                nan: 0,
                positive_infinity: 0,
                negative_infinity: 0,
            },
        }
    }

    fn shift(&mut self, direction: Direction, value: f64) {
        match self {
            Self::Sum { finite, nan, positive_infinity, negative_infinity } => {
                match (BigRational::from_float(value), direction) {
                    (Some(exact), Direction::Enter) => *finite += exact,
                    (Some(exact), Direction::Withdraw) => *finite -= exact,
                    (None, _) if value.is_nan() => direction.apply(nan),
                    (None, _) if value > 0.0 => direction.apply(positive_infinity),
                    (None, _) => direction.apply(negative_infinity),
                }
            }
            Self::Sorted(_) if value.is_nan() => {}
            Self::Sorted(counts) => {
                let count = counts.entry(place_of(value)).or_default();
                direction.apply(count);
                if *count == 0 {
                    counts.remove(&place_of(value));
                }
            }
        }
    }
}

/// A whole number that sorts as the float does.
fn place_of(value: f64) -> i64 {
    let magnitude = value.abs().to_bits().cast_signed();
    if value < 0.0 { -magnitude } else { magnitude }
}

fn value_at(place: i64) -> f64 {
    f64::from_bits(place.unsigned_abs()).copysign(place as f64)
}
