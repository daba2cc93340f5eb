//! How the values of flags are read. What is refused is told how to be written.

use std::time::Duration;

use clap::builder::BoolishValueParser;
use clap::{Arg, ArgAction};

use super::error::{Cause, Error};
use crate::config::{Namespace, is_subdomain};

/// For flags that are booleans in the manner of Go's pflag: `--x`, `--x=true` or
/// `--x=false`.
pub trait Switch {
    fn switch(self, _: ()) -> Self;
}

impl Switch for Arg {
    fn switch(self, (): ()) -> Self {
        self.action(ArgAction::Set)
            .value_parser(BoolishValueParser::new())
            .value_name("BOOL")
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

/// Parses each item of a flag's comma lists. An error names the flag and the item.
pub fn each<T, E: Into<Cause>, C: FromIterator<T>>(
    flag: &'static str,
    lists: &[String],
    mut parse: impl FnMut(&str) -> Result<T, E>,
) -> Result<C, Error> {
    let blame =
        |text: &str, why: E| Error::Item { flag, text: text.into(), why: why.into() };
    items(lists).map(|text| parse(text).map_err(|why| blame(text, why))).collect()
}

/// Templates leave flags empty, which counts as not given.
pub fn given(flag: &Option<String>) -> Option<String> {
    flag.clone().filter(|text| !text.is_empty())
}

/// A ServiceAccount, as `namespace/name` or `namespace:name`.
pub fn account(text: &str) -> Result<(Namespace, String), &'static str> {
    let (namespace, name) = text.split_once(['/', ':']).unwrap_or_default();
    match namespace.parse() {
        Ok(namespace) if is_subdomain(name) => Ok((namespace, name.into())),
        _ => {
            Err("write a namespace and a ServiceAccount's name, as in shop/cart-operator")
        }
    }
}

/// The items of comma lists, without their blanks.
pub fn items(lists: &[String]) -> impl Iterator<Item = &str> {
    let items = lists.iter().flat_map(|list| list.split(','));
    items.map(str::trim).filter(|item| !item.is_empty())
}
