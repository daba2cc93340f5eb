//! `render --expect`: compares samples as Prometheus would read them, in any order and
//! spelling.

use std::collections::BTreeMap;
use std::path::Path;

use crate::commands::{Error, documents, print};
use crate::config::Text;
use crate::series::text;

/// A name and its labels in order, and the value.
type Values = BTreeMap<String, f64>;

#[derive(Debug, thiserror::Error)]
enum LineError {
    #[error("line {0} is not a sample, such as `name{{label=\"value\"}} 1`")]
    NoSample(usize),
    #[error("line {0} repeats a series")]
    Repeated(usize),
}

/// Prints the samples that differ, and fails if there are any.
pub fn check(file: &Path, rendered: &[u8]) -> Result<(), Error> {
    let Text { name, content } =
        documents::decode(file.display().to_string(), std::fs::read(file))?;
    let expected =
        parse(&content).map_err(|why| Error::Usage(format!("{name}: {why}")))?;
    let rendered = parse(&String::from_utf8_lossy(rendered))
        .map_err(|why| Error::Usage(why.to_string()))?;
    let lines = differences(&expected, &rendered);
    if lines.is_empty() {
        return Ok(());
    }
    print(lines.iter().map(|line| Ok(format!("{line}\n"))))?;
    Err(Error::Failed(format!(
        "the samples differ from {name}: `-` is expected, and `+` is rendered"
    )))
}

fn differences(expected: &Values, given: &Values) -> Vec<String> {
    let mut lines = BTreeMap::new();
    for (sign, own, other) in [('-', expected, given), ('+', given, expected)] {
        for (series, value) in own {
            let is_same = |it: &f64| it == value || it.is_nan() && value.is_nan();
            if !other.get(series).is_some_and(is_same) {
                let mut line = format!("{sign}{series} ");
                text::write_value(&mut line, *value);
                lines.insert((series, sign == '+'), line);
            }
        }
    }
    lines.into_values().collect()
}

fn parse(text: &str) -> Result<Values, LineError> {
    let mut samples = Values::new();
    for (line, number) in text.lines().map(str::trim).zip(1..) {
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let (series, value) = sample(line).ok_or(LineError::NoSample(number))?;
        if samples.insert(series, value).is_some() {
            return Err(LineError::Repeated(number));
        }
    }
    Ok(samples)
}

fn sample(line: &str) -> Option<(String, f64)> {
    let (series, value) = line.rsplit_once(|c: char| c.is_ascii_whitespace())?;
    let (name, labels) =
        series.trim_end().split_once('{').unwrap_or((series.trim_end(), "}"));
    let labels = labels.strip_suffix('}')?;
    if labels.trim_end_matches([',', ' ']).ends_with(|last| last != '"') {
        return None;
    }
    let mut labels: Vec<&[u8]> =
        text::identifying_labels(labels.as_bytes()).map(<[u8]>::trim_ascii).collect();
    labels.sort();
    let labels = String::from_utf8_lossy(&labels.join(&b',')).into_owned();
    Some((format!("{}{{{labels}}}", name.trim_end()), value.parse().ok()?))
}
