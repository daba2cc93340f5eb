//! A family whose samples are gathered at the time of a scrape.

use std::borrow::Cow;
use std::sync::Arc;

use prometheus_client::collector::Collector;
use prometheus_client::encoding::{DescriptorEncoder, EncodeMetric, MetricEncoder};
use prometheus_client::metrics::MetricType;
use prometheus_client::metrics::counter::ConstCounter;
use prometheus_client::metrics::gauge::ConstGauge;

pub type Labels = Vec<(&'static str, String)>;

#[derive(Debug)]
pub struct Gathered {
    name: &'static str,
    help: &'static str,
    kind: MetricType,
    samples: Vec<Sample>,
}

/// Each kind has dozens of samples, which share its labels and differ in one more.
#[derive(Debug)]
struct Sample {
    shared: Arc<Labels>,
    own: Option<(&'static str, Cow<'static, str>)>,
    value: f64,
}

impl Gathered {
    pub fn gauge(name: &'static str, help: &'static str) -> Self {
        Self { name, help, kind: MetricType::Gauge, samples: Vec::new() }
    }

    /// The name lacks its `_total`.
    pub fn counter(name: &'static str, help: &'static str) -> Self {
        Self { kind: MetricType::Counter, ..Self::gauge(name, help) }
    }

    pub fn add(
        &mut self,
        shared: &Arc<Labels>,
        own: (&'static str, Cow<'static, str>),
        value: f64,
    ) {
        self.samples.push(Sample { shared: shared.clone(), own: Some(own), value });
    }

    pub fn with(self, labels: Labels, value: f64) -> Self {
        self.with_all([(labels, value)])
    }

    pub fn with_all(mut self, samples: impl IntoIterator<Item = (Labels, f64)>) -> Self {
        for (labels, value) in samples {
            self.samples.push(Sample { shared: Arc::new(labels), own: None, value });
        }
        self
    }

    fn encode_value(&self, value: f64, encoder: MetricEncoder) -> std::fmt::Result {
        match (self.kind, value.fract() == 0.0) {
            (MetricType::Counter, true) => {
                ConstCounter::new(value as u64).encode(encoder)
            }
            (MetricType::Counter, false) => ConstCounter::new(value).encode(encoder),
            (_, true) => ConstGauge::new(value as i64).encode(encoder),
            (_, false) => ConstGauge::new(value).encode(encoder),
        }
    }
}

impl Collector for Gathered {
    fn encode(&self, mut encoder: DescriptorEncoder) -> std::fmt::Result {
        if self.samples.is_empty() {
            return Ok(());
        }
        let mut family =
            encoder.encode_descriptor(self.name, self.help, None, self.kind)?;
        if let [Sample { shared, own: None, value }] = self.samples.as_slice()
            && shared.is_empty()
        {
            return self.encode_value(*value, family);
        }
        for Sample { shared, own, value } in &self.samples {
            let mut labels: Vec<(&str, &str)> =
                shared.iter().map(|(name, value)| (*name, value.as_str())).collect();
            labels.extend(own.as_ref().map(|(name, value)| (*name, &**value)));
            self.encode_value(*value, family.encode_family(&labels)?)?;
        }
        Ok(())
    }
}
