//! Picks the format and the encoding that a request accepts.

use http::{HeaderMap, HeaderName, header};

use crate::registry::Encoding;
use crate::series::Format;

/// The best weight that a header gives to what `fits`, which is told each choice and its
/// version.
fn weight(
    headers: &HeaderMap,
    name: HeaderName,
    fits: impl Fn(&str, Option<&str>) -> bool,
) -> Option<f32> {
    let values =
        headers.get_all(name).into_iter().filter_map(|value| value.to_str().ok());
    let weights = values.flat_map(|value| value.split(',')).filter_map(|choice| {
        let choice = choice.to_ascii_lowercase().replace([' ', '\t', '"'], "");
        let parameter = |prefix| {
            choice.split(';').find_map(|parameter| parameter.strip_prefix(prefix))
        };
        let weight =
            parameter("q=").and_then(|weight| weight.parse().ok()).unwrap_or(1.0);
        fits(choice.split(';').next()?, parameter("version=")).then_some(weight)
    });
    weights.reduce(f32::max)
}

pub fn format(headers: &HeaderMap) -> Format {
    let open = weight(headers, header::ACCEPT, |media, version| {
        media == "application/openmetrics-text"
            && version.is_none_or(|version| version == "1.0.0")
    });
    let text = weight(headers, header::ACCEPT, |media, _| {
        ["text/plain", "text/*", "*/*"].contains(&media)
    });
    if open > Some(0.0) && open >= text { Format::OpenMetrics } else { Format::Text }
}

pub fn encoding(headers: &HeaderMap) -> Encoding {
    let weight =
        |name: &str| weight(headers, header::ACCEPT_ENCODING, |coding, _| coding == name);
    if weight("gzip").or(weight("*")) > Some(0.0) {
        Encoding::Gzip
    } else {
        Encoding::Identity
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn headers(name: HeaderName, value: &str) -> HeaderMap {
        HeaderMap::from_iter([(
            name,
            value.replace("OM", "application/openmetrics-text").parse().unwrap(),
        )])
    }

    #[test]
    fn openmetrics_is_served_only_where_it_is_preferred() {
        for (accept, wanted) in [
            (
                "OM;version=1.0.0,OM;version=0.0.1;q=0.75,text/plain;version=0.0.4;q=0.5,*/*;q=0.1",
                Format::OpenMetrics,
            ),
            (
                "application/vnd.google.protobuf;q=0.7,OM;version=1.0.0;escaping=allow-utf-8;q=0.6,*/*;q=0.2",
                Format::OpenMetrics,
            ),
            ("OM", Format::OpenMetrics),
            ("text/plain;version=0.0.4;q=1,*/*;q=0.1", Format::Text),
            ("OM; q=0.2, text/plain", Format::Text),
            ("OM;q=0", Format::Text),
            ("OM;version=0.0.1", Format::Text),
            ("", Format::Text),
        ] {
            assert_eq!(format(&headers(header::ACCEPT, accept)), wanted, "{accept}");
        }
    }

    #[test]
    fn gzip_is_served_unless_it_is_refused() {
        for (accept, gzip) in [
            ("gzip", true),
            ("br, GZIP;q=0.1", true),
            ("*", true),
            ("gzip;q=0, *", false),
            ("identity", false),
        ] {
            assert_eq!(
                encoding(&headers(header::ACCEPT_ENCODING, accept)) == Encoding::Gzip,
                gzip,
                "{accept}"
            );
        }
    }
}
