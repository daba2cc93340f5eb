//! `render --expect`: compares samples as Prometheus would read them, in any order and
//! spelling.

use std::collections::BTreeMap;
use std::path::Path;

use crate::commands::{Error, print};
use crate::config::Text;
use crate::series::text;

/// A name and its labels in order, and the value.
type Samples = BTreeMap<String, f64>;

/// Prints the samples that differ, and fails if there are any.
pub fn check(file: &Path, rendered: &[u8]) -> Result<(), Error> {
    let name = file.display().to_string();
    let bytes =
        std::fs::read(file).map_err(|why| format!("{name}: cannot be read: {why}"))?;
    let expected = parse(&Text::decode(name.clone(), bytes)?.content)
        .map_err(|why| format!("{name}: {why}"))?;
    let lines = differences(&expected, &parse(&String::from_utf8_lossy(rendered))?);
    if lines.is_empty() {
        return Ok(());
    }
    print(lines.iter().map(|line| Ok(format!("{line}\n"))))?;
    Err(Error::Failed(format!(
        "the samples differ from {name}: `-` is expected, and `+` is rendered"
    )))
}

fn differences(expected: &Samples, given: &Samples) -> Vec<String> {
    let mut lines = BTreeMap::new();
    for (sign, own, other) in [('-', expected, given), ('+', given, expected)] {
        for (series, value) in own {
            if !other
                .get(series)
                .is_some_and(|other| other == value || other.is_nan() && value.is_nan())
            {
                let mut line = format!("{sign}{series} ");
                text::write_value(&mut line, *value);
                lines.insert((series, sign == '+'), line);
            }
        }
    }
    lines.into_values().collect()
}

fn parse(text: &str) -> Result<Samples, String> {
    let mut samples = Samples::new();
    for (line, number) in text.lines().map(str::trim).zip(1..) {
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let wrong = || {
            format!("line {number} is not a sample, such as `name{{label=\"value\"}} 1`")
        };
        let (series, value) = sample(line).ok_or_else(wrong)?;
        if samples.insert(series, value).is_some() {
            return Err(format!("line {number} repeats a series"));
        }
    }
    Ok(samples)
}

fn sample(line: &str) -> Option<(String, f64)> {
    let (series, value) = line.rsplit_once(|c: char| c.is_ascii_whitespace())?;
    let (name, labels) =
        series.trim_end().split_once('{').unwrap_or((series.trim_end(), "}"));
    let labels = labels.strip_suffix('}')?;
    if !labels.trim_end_matches([',', ' ']).is_empty()
        && !labels.trim_end_matches([',', ' ']).ends_with('"')
    {
        return None;
    }
    let mut labels: Vec<&[u8]> =
        text::identifying_labels(labels.as_bytes()).map(<[u8]>::trim_ascii).collect();
    labels.sort();
    let labels = String::from_utf8_lossy(&labels.join(&b',')).into_owned();
    Some((format!("{}{{{labels}}}", name.trim_end()), value.parse().ok()?))
}
