//! How the values of flags are read.

use std::time::Duration;

use clap::builder::BoolishValueParser;
use clap::{Arg, ArgAction};

use crate::config::{Kinds, KindsError, Namespace};

/// For flags that are booleans in the manner of Go's pflag: `--x`, `--x=true` or
/// `--x=false`.
pub trait Switch {
    fn switch(self, _: ()) -> Self;
}

impl Switch for Arg {
    fn switch(self, (): ()) -> Self {
        (self
            .action(ArgAction::Set)
            .value_parser(BoolishValueParser::new())
            .value_name("BOOL"))
        .num_args(0..=1)
        .require_equals(true)
        .default_value("false")
        .default_missing_value("true")
        .hide_default_value(true)
        .hide_possible_values(true)
    }
}

/// As Go writes one: `90s`, `1m30s`, `0`.
pub fn duration(text: &str) -> Result<Duration, &'static str> {
    let signed = if text == "0" { Ok(jiff::SignedDuration::ZERO) } else { text.parse() };
    let duration = signed.ok().and_then(|signed| Duration::try_from(signed).ok());
    duration
        .filter(|duration| duration.as_secs() < 1 << 25)
        .ok_or("write a duration such as 30s or 1m30s")
}

/// A size of up to 1Gi, for a limit on one object or file.
pub fn bytes(text: &str) -> Result<usize, &'static str> {
    let size = size(text).filter(|size| (1 << 10..=1 << 30).contains(size));
    size.ok_or("write a size from 1Ki to 1Gi, such as 16Mi")
}

/// A size of memory. 0 is no limit.
pub fn memory(text: &str) -> Result<usize, &'static str> {
    let size = size(text).filter(|size| *size == 0 || *size >= 16 << 20);
    size.ok_or("write a size of at least 16Mi, such as 256Mi or 2Gi, or 0 for no budget")
}

fn size(text: &str) -> Option<usize> {
    let (digits, unit) =
        text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let power = ["", "Ki", "Mi", "Gi"]
        .iter()
        .position(|known| *known == unit.trim_end_matches('B'))?;
    digits.parse::<usize>().ok()?.checked_mul(1 << (10 * power))
}

/// The kinds in a flag's comma lists.
pub fn kinds(
    flag: &str,
    lists: &[String],
    parse: fn(&str) -> Result<Kinds, KindsError>,
) -> Result<Vec<Kinds>, String> {
    items(lists)
        .map(|text| parse(text).map_err(|why| format!("{flag} {text:?}: {why}")))
        .collect()
}

pub fn account(text: &str) -> Result<(Namespace, String), &'static str> {
    let (namespace, name) = text.split_once(['/', ':']).unwrap_or_default();
    let valid = name.split('.').all(|part| part.parse::<Namespace>().is_ok());
    let namespace = namespace.parse().ok().filter(|_| valid);
    Ok((
        namespace.ok_or(
            "write a namespace and a ServiceAccount's name, as in shop/cart-operator",
        )?,
        name.into(),
    ))
}

/// The items of comma lists, without their blanks.
pub fn items(lists: &[String]) -> impl Iterator<Item = &str> {
    lists
        .iter()
        .flat_map(|list| list.split(','))
        .map(str::trim)
        .filter(|item| !item.is_empty())
}
