//! The words of the exposition formats. Whatever text goes in, what comes out is valid in
//! both.

use std::fmt::Write;

use wide::u8x16;

use super::{Format, Type};

/// Makes any text a label name: other characters become `_`, a leading digit gets `_`
/// before it, and the reserved prefix `__` shrinks to `_`.
pub fn mend_name(text: &str) -> String {
    let mut name: String =
        text.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        name = format!("_{}", name.trim_start_matches('_'));
    }
    name
}

/// Appends `,name="value"`.
pub fn write_label(out: &mut String, name: &str, value: &str) {
    out.push(',');
    out.push_str(name);
    out.push_str("=\"");
    write_escaped(out, value, true);
    out.push('"');
}

fn write_escaped(out: &mut String, text: &str, quotes: bool) {
    // Nearly all text needs no escape, and a search that does not stop early is
    // vectorized.
    if !text
        .bytes()
        .fold(false, |found, byte| found | matches!(byte, b'\\' | b'\n' | b'"'))
    {
        return out.push_str(text);
    }
    let mut done = 0;
    for (at, byte) in text.bytes().enumerate() {
        let escape = match byte {
            b'\\' => "\\\\",
            b'\n' => "\\n",
            b'"' if quotes => "\\\"",
            _ => continue,
        };
        out.push_str(&text[done..at]);
        out.push_str(escape);
        done = at + 1;
    }
    out.push_str(&text[done..]);
}

/// The HELP and TYPE lines.
pub fn header(name: &str, help: &str, metric_type: Type, format: Format) -> String {
    let (name, word) = match (metric_type, format) {
        (Type::Gauge, _) => (name, "gauge"),
        (Type::Histogram, _) => (name, "histogram"),
        (Type::Counter, Format::Text) => (name, "counter"),
        (Type::Counter, Format::OpenMetrics) => {
            (name.strip_suffix("_total").unwrap_or(name), "counter")
        }
        (Type::Unknown, Format::Text) => (name, "untyped"),
        (Type::Unknown, Format::OpenMetrics) => (name, "unknown"),
    };
    let mut out = format!("# HELP {name} ");
    write_escaped(&mut out, help, format == Format::OpenMetrics);
    let _ = writeln!(out, "\n# TYPE {name} {word}");
    out
}

/// The labels and the value of a line as a row holds it.
pub fn split_line(line: &[u8]) -> (&[u8], f64) {
    let (labels, rest) = line.split_at(memchr::memrchr(b'}', line).unwrap_or_default());
    let value = std::str::from_utf8(rest)
        .ok()
        .and_then(|rest| rest.strip_prefix("} ")?.parse().ok());
    (labels, value.unwrap_or(f64::NAN))
}

/// Appends a sample's value. Whole numbers are written in full.
pub fn write_value(out: &mut String, value: f64) {
    let whole = value as i64;
    if whole as f64 == value && whole.unsigned_abs() < 1 << 53 {
        out.push_str(itoa::Buffer::new().format(whole));
    } else {
        write_float(out, value);
    }
}

/// Appends a number as Go prints it, which is how kube-state-metrics puts one in a label.
pub fn write_float(out: &mut String, value: f64) {
    if value.is_nan() {
        out.push_str("NaN");
    } else if value.is_infinite() {
        out.push_str(if value > 0.0 { "+Inf" } else { "-Inf" });
    } else if value == 0.0 || (1e-4..1e6).contains(&value.abs()) {
        let _ = write!(out, "{value}");
    } else if let Some((digits, exponent)) = format!("{value:e}").split_once('e') {
        let (sign, exponent) =
            exponent.strip_prefix('-').map_or(('+', exponent), |rest| ('-', rest));
        let _ = write!(out, "{digits}e{sign}{exponent:0>2}");
    }
}

/// The `name="value"` pairs that identify a series, from text that starts at its labels.
/// A label with an empty value is the same as none.
pub fn identifying_labels(mut labels: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        labels = labels.strip_prefix(b",").unwrap_or(labels);
        let mut end = memchr::memchr(b'"', labels)? + 1;
        while *labels.get(end)? != b'"' {
            end += if labels[end] == b'\\' { 2 } else { 1 };
        }
        let (label, rest) = labels.split_at(end + 1);
        labels = rest;
        Some(label)
    })
    .filter(|label| memchr::memchr(b'"', label) != Some(label.len() - 2))
}

/// The same labels, each as its name and its value, which is still escaped.
pub fn labels(line: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    identifying_labels(line).filter_map(|label| {
        let (name, quoted) = label.split_at(memchr::memchr(b'=', label)?);
        Some((name, quoted.get(2..quoted.len() - 1)?))
    })
}

/// How many bytes two texts start with alike.
#[inline]
pub fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    let length = a.len().min(b.len());
    let Some(last) = length.checked_sub(16) else {
        return a.iter().zip(b).take_while(|(a, b)| a == b).count();
    };
    let block = |text: &[u8], at: usize| {
        u8x16::from_array(text[at..].first_chunk().copied().unwrap_or_default())
    };
    let mut at = 0;
    loop {
        let equal =
            block(a, at).simd_eq(block(b, at)).to_bitmask().trailing_ones() as usize;
        if equal < 16 || at == last {
            return at + equal;
        }
        // The last block overlaps the one before.
        at = last.min(at + 16);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_becomes_a_label_name() {
        for (text, name) in [
            ("app.kubernetes.io/Name", "app_kubernetes_io_Name"),
            ("1x", "_1x"),
            ("__name__", "_name__"),
            ("é.a", "_a"),
            ("_a", "_a"),
            ("", "_"),
        ] {
            assert_eq!(mend_name(text), name);
        }
    }

    #[test]
    fn floats_are_written_as_go_writes_them() {
        for (value, text) in [
            (123456.5, "123456.5"),
            (1234567.5, "1.2345675e+06"),
            (0.0001, "0.0001"),
            (-0.00001, "-1e-05"),
            (9223372036854775808.0, "9.223372036854776e+18"),
            (1e300, "1e+300"),
            (f64::NEG_INFINITY, "-Inf"),
            (f64::NAN, "NaN"),
            (-0.0, "0"),
            (1704164645.0, "1704164645"),
        ] {
            let mut out = String::new();
            write_value(&mut out, value);
            assert_eq!(out, text);
        }
    }

    #[test]
    fn only_openmetrics_escapes_a_quote_in_help() {
        let help = "a \"b\"\\\n";
        assert_eq!(
            header("x", help, Type::Gauge, Format::Text),
            "# HELP x a \"b\"\\\\\\n\n# TYPE x gauge\n"
        );
        assert_eq!(
            header("x", help, Type::Gauge, Format::OpenMetrics),
            "# HELP x a \\\"b\\\"\\\\\\n\n# TYPE x gauge\n"
        );
    }

    #[test]
    fn empty_labels_do_not_identify_a_series() {
        let mut text = String::new();
        for (name, value) in [("a", "x=\""), ("b", ""), ("c", "\\")] {
            write_label(&mut text, name, value);
        }
        text.push_str("} 1");
        let labels: Vec<_> = identifying_labels(text.as_bytes()).collect();
        assert_eq!(labels, [br#"a="x=\"""#.as_slice(), br#"c="\\""#]);
    }
}
