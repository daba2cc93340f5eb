//! How a field becomes a sample's value. Every reading takes time linear in the text, and
//! is correctly rounded.

use jiff::civil::DateTime;

use crate::object::Value;

pub fn from_value(value: &Value) -> Option<f64> {
    match value {
        Value::Bool(value) => Some(f64::from(*value)),
        Value::Int(value) => Some(*value as f64),
        Value::Float(value) => Some(*value),
        Value::Text(text) => from_text(text),
        _ => None,
    }
}

pub fn from_text(text: &str) -> Option<f64> {
    (word(text).or_else(|| time(text)).or_else(|| quantity(text)))
        .or_else(|| percentage(text))
        .or_else(|| go_float(text))
}

fn word(text: &str) -> Option<f64> {
    let words =
        [("true", 1.0), ("false", 0.0), ("unknown", 0.0), ("yes", 1.0), ("no", 0.0)];
    words
        .iter()
        .find(|(word, _)| text.eq_ignore_ascii_case(word))
        .map(|(_, value)| *value)
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// Seconds, as Go writes them: `90s`, `1.5h30m`, `0`.
pub fn duration(text: &str) -> Option<f64> {
    let units = [
        ("ns", 1.0),
        ("us", 1e3),
        ("µs", 1e3),
        ("μs", 1e3),
        ("ms", 1e6),
        ("s", 1e9),
        ("m", 6e10),
        ("h", 3.6e12),
    ];
    let (mut rest, mut nanoseconds) =
        (text.strip_prefix(['+', '-']).unwrap_or(text), 0.0);
    if rest == "0" {
        return Some(0.0);
    }
    loop {
        let (count, after) =
            rest.split_at(rest.find(|c: char| !c.is_ascii_digit() && c != '.')?);
        let (unit, size) = units.iter().find(|(unit, _)| after.starts_with(unit))?;
        rest = &after[unit.len()..];
        nanoseconds += count.parse::<f64>().ok()? * size;
        if rest.is_empty() {
            return Some(nanoseconds / if text.starts_with('-') { -1e9 } else { 1e9 });
        }
    }
}

/// The same as [`time`], with the fraction of a second.
pub fn exact_time(text: &str) -> Option<f64> {
    let digits =
        text.split_once(['.', ',']).map_or("", |(_, after)| split_digits(after).0);
    Some(time(text)? + format!("0.{digits}").parse::<f64>().ok()?)
}

/// In whole seconds. RFC 3339 as Go reads it: the hour may have one digit and the
/// fraction a comma; there is no leap second.
pub fn time(text: &str) -> Option<f64> {
    fn part<T: std::str::FromStr>(
        rest: &mut &str,
        widths: &[usize],
        end: &str,
    ) -> Option<T> {
        let (digits, after) = split_digits(rest);
        *rest = after.strip_prefix(end)?;
        widths.contains(&digits.len()).then(|| digits.parse().ok())?
    }
    let rest = &mut &*text;
    let (year, month, day) =
        (part(rest, &[4], "-")?, part(rest, &[2], "-")?, part(rest, &[2], "T")?);
    let (hour, minute, second) =
        (part(rest, &[1, 2], ":")?, part(rest, &[2], ":")?, part(rest, &[2], "")?);
    if let Some(fraction) = rest.strip_prefix(['.', ',']) {
        *rest = Some(split_digits(fraction)).filter(|(digits, _)| !digits.is_empty())?.1;
    }
    let offset = if *rest == "Z" {
        0
    } else {
        let sign = if rest.starts_with('-') { -1 } else { 1 };
        *rest = rest.strip_prefix(['+', '-'])?;
        let (hours, minutes): (i64, i64) =
            (part(rest, &[2], ":")?, part(rest, &[2], "")?);
        (rest.is_empty() && hours <= 24 && minutes <= 60)
            .then_some(sign * (hours * 3600 + minutes * 60))?
    };
    let local = DateTime::new(year, month, day, hour, minute, second, 0).ok()?;
    Some(
        (local.duration_since(DateTime::constant(1970, 1, 1, 0, 0, 0, 0)).as_secs()
            - offset) as f64,
    )
}

/// A Kubernetes quantity, which covers plain decimals.
pub fn quantity(text: &str) -> Option<f64> {
    let (_, rest) = split_digits(text.strip_prefix(['+', '-']).unwrap_or(text));
    let suffix = rest.strip_prefix('.').map_or(rest, |fraction| split_digits(fraction).1);
    let digits = &text[..text.len() - suffix.len()];
    let plain: f64 = digits.parse().ok()?;
    if let Some(at) =
        ["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"].iter().position(|binary| *binary == suffix)
    {
        let limit = i64::MAX as f64;
        return Some((plain * (1_u64 << (10 * (at + 1))) as f64).clamp(-limit, limit));
    }
    match ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"]
        .iter()
        .position(|decimal| *decimal == suffix)
    {
        Some(3) => Some(plain),
        Some(at) => format!("{digits}e{}", 3 * at as i32 - 9).parse().ok(),
        None => text.parse().ok(),
    }
}

fn percentage(text: &str) -> Option<f64> {
    let (digits, "%") = split_digits(text) else { return None };
    format!("{digits}e-2").parse().ok()
}

/// What Go's float parser adds: infinities, NaN, hexadecimal, and underscores between
/// digits.
fn go_float(text: &str) -> Option<f64> {
    if text.eq_ignore_ascii_case("nan") {
        return Some(f64::NAN);
    }
    let sign = if text.starts_with('-') { -1.0 } else { 1.0 };
    let text = text.strip_prefix(['+', '-']).unwrap_or(text);
    if text.eq_ignore_ascii_case("inf") || text.eq_ignore_ascii_case("infinity") {
        return Some(sign * f64::INFINITY);
    }
    if !text.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
        return None;
    }
    let text = text.to_ascii_lowercase();
    let hex = text.starts_with("0x");
    let digit = |c: char| c.is_digit(if hex { 16 } else { 10 }) || (hex && c == 'x');
    if !text
        .match_indices('_')
        .all(|(at, _)| text[..at].ends_with(digit) && text[at + 1..].starts_with(digit))
    {
        return None;
    }
    let text = text.replace('_', "");
    let value = if hex { hex_float(&text[2..])? } else { text.parse().ok()? };
    value.is_finite().then_some(sign * value)
}

fn hex_float(text: &str) -> Option<f64> {
    let (digits, exponent) = text.split_once('p')?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    if whole.is_empty() && fraction.is_empty() {
        return None;
    }
    let mut exponent =
        i64::from(exponent.parse::<i32>().ok()?) - 4 * fraction.len() as i64;
    let mut mantissa: u64 = 0;
    for digit in whole.chars().chain(fraction.chars()) {
        let digit = u64::from(digit.to_digit(16)?);
        if mantissa >> 60 == 0 {
            mantissa = mantissa << 4 | digit;
        } else {
            // Digits that do not fit only tip the rounding.
            mantissa |= u64::from(digit != 0);
            exponent += 4;
        }
    }
    let exponent = exponent.clamp(-2000, 2000) as i32;
    Some(mantissa as f64 * 2_f64.powi(exponent / 2) * 2_f64.powi(exponent - exponent / 2))
}

#[cfg(test)]
mod tests {
    use super::from_text;

    #[test]
    fn strings_convert_by_the_first_rule_that_takes_them() {
        #[rustfmt::skip]
        let vectors = [
            ("TRUE", 1.0), ("yEs", 1.0), ("False", 0.0), ("no", 0.0), ("Unknown", 0.0),
            ("2024-01-02T03:04:05.9Z", 1704164645.0), ("2024-01-02T3:04:05,9Z", 1704164645.0),
            ("2024-01-02T05:34:05+02:30", 1704164645.0), ("2024-01-02T02:04:05-01:00", 1704164645.0),
            ("0001-01-01T00:00:00Z", -62135596800.0), ("9999-12-31T23:59:59Z", 253402300799.0),
            ("0.3", 0.3), ("700m", 0.7), ("0.7", 0.7), ("1.1", 1.1), ("100m", 0.1), ("5m", 0.005),
            ("0.1234567891", 0.1234567891), ("1e-12", 1e-12), ("1e-999999999", 0.0), ("3n", 3e-9), ("3u", 3e-6),
            ("1e400", f64::INFINITY), ("inf", f64::INFINITY), ("-Infinity", f64::NEG_INFINITY),
            ("1Ki", 1024.0), ("1Gi", 1073741824.0), ("1.5Gi", 1610612736.0), ("16Ei", 9223372036854775808.0),
            ("2k", 2e3), ("2M", 2e6), ("2G", 2e9), ("2T", 2e12), ("2P", 2e15), ("1E", 1e18), ("1e3", 1e3),
            ("1E+3", 1e3), ("+.5", 0.5), ("5.", 5.0), ("-5", -5.0), ("007", 7.0), ("-0", 0.0), ("50%", 0.5),
            ("0x1p4", 16.0), ("-0X1.8p-1", -0.75), ("1_000", 1000.0),
        ];
        for (text, value) in vectors {
            assert_eq!(from_text(text), Some(value), "{text}");
        }
        assert!(from_text("NaN").unwrap().is_nan());
    }

    #[test]
    fn other_strings_give_no_value() {
        #[rustfmt::skip]
        let texts = [
            "", " 1", "1 ", "5s", "1h", "1K", "1e", "1.5%", "-5%", "%", "t", "on", "0x10", "0xp1", ".", "+", "-", "m",
            "Ki", "e3", "1__0", "_1", "1_", "+nan", "--1", "é", "1é", "2024-01-02", "2024-01-02 03:04:05Z",
            "2024-01-02T03:04:60Z", "2024-01-02t03:04:05z", "2024-01-02T03:04:05", "2023-02-29T00:00:00Z",
            "2024-01-02T03:04:05.Z", "2024-01-02T03:04:05+0100",
        ];
        for text in texts {
            assert_eq!(from_text(text), None, "{text}");
        }
    }
}
