//! The status page, and the same as JSON. It answers "why is my metric missing?".

use std::fmt::Write;
use std::time::SystemTime;

use serde::Serialize;

use crate::registry::Snapshot;
use crate::status::{Gvk, State, Status};

const TOP_FAMILIES: usize = 15;

/// The page runs no script and loads nothing.
pub const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    version: &'static str,
    mode: String,
    /// Why `/metrics` answers 503.
    not_ready: Option<String>,
    series: usize,
    watches: Vec<Watch>,
    left_out: Vec<LeftOut>,
    families: Vec<Family>,
    config_error: Option<String>,
    config_warnings: Vec<String>,
    registration: Vec<Registered>,
    selector_warning: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Watch {
    kind: String,
    namespace: String,
    state: &'static str,
    objects: usize,
    last_event: Option<String>,
    last_error: Option<String>,
    last_error_time: Option<String>,
}

#[derive(Serialize)]
struct LeftOut {
    kind: String,
    what: String,
    count: u64,
}

#[derive(Serialize)]
struct Family {
    name: String,
    series: usize,
}

#[derive(Serialize)]
struct Registered {
    kind: &'static str,
    name: String,
    error: Option<String>,
}

fn time(time: SystemTime) -> Option<String> {
    jiff::Timestamp::try_from(time).ok().map(|time| format!("{time:.0}"))
}

fn left_out(status: &Status, snapshot: &Snapshot) -> Vec<LeftOut> {
    let mut found = Vec::new();
    let mut add = |kind: &Gvk, what: &str, count| {
        found.push(LeftOut { kind: kind.to_string(), what: what.into(), count })
    };
    for table in &snapshot.tables {
        let kind = table.layout.origin.clone().into();
        add(&kind, "objects that are past a limit; the log names them", table.dropped_objects as u64);
        add(
            &kind,
            "series that another object has too; label them by name and namespace",
            table.repeated_series as u64,
        );
    }
    for (kind, counters) in status.kinds() {
        for (family, count) in &counters.counts().values {
            add(&kind, &format!("values for {family} that could not be converted, since the start"), *count);
        }
    }
    found.retain(|left_out| left_out.count > 0);
    found
}

impl Summary {
    pub fn new(status: &Status, snapshot: &Snapshot) -> Self {
        let mut reports = status.reports();
        reports.sort_by_key(|report| report.state == State::Live);
        let watches = reports.into_iter().map(|report| Watch {
            kind: report.gvk.to_string(),
            namespace: report.namespace,
            state: report.state.as_str(),
            objects: report.objects,
            last_event: report.last_event.and_then(time),
            last_error_time: report.last_error.as_ref().and_then(|(at, _)| time(*at)),
            last_error: report.last_error.map(|(_, error)| error),
        });
        let mut families: Vec<_> =
            snapshot.families.iter().map(|f| Family { name: f.name.to_string(), series: f.series }).collect();
        families.sort_by_key(|family| std::cmp::Reverse(family.series));
        let notes = status.notes().clone();
        Self {
            version: env!("CARGO_PKG_VERSION"),
            mode: notes.mode.into(),
            not_ready: status.gate().err(),
            series: families.iter().map(|family| family.series).sum(),
            watches: watches.collect(),
            left_out: left_out(status, snapshot),
            families: families.into_iter().take(TOP_FAMILIES).collect(),
            config_error: notes.config_error,
            config_warnings: notes.config_warnings,
            registration: (notes.registered.into_iter())
                .map(|(kind, state)| Registered { kind, name: state.name, error: state.error })
                .collect(),
            selector_warning: notes.selector_warning,
        }
    }

    pub fn json(&self) -> String {
        serde_json::to_string_pretty(self).unwrap_or_default() + "\n"
    }

    pub fn html(&self) -> String {
        let mut page = Html(include_str!("page.html").into());
        page.element("p", "quiet", &format!("Version {}, {}", self.version, self.mode));
        let down = self.watches.iter().filter(|watch| watch.state != "live").count();
        match &self.not_ready {
            Some(why) => page.element("p", "banner bad", &format!("No metrics are served yet: {why}")),
            None if down > 0 => page.element(
                "p",
                "banner bad",
                &format!("Serving {} series. Watches that are not live: {down}.", self.series),
            ),
            None => page.element(
                "p",
                "banner good",
                &format!("Serving {} series. Every watch is live.", self.series),
            ),
        }
        let watches = self.watches.iter().map(|watch| {
            let live = watch.state == "live";
            let error = watch.last_error.as_ref().zip(watch.last_error_time.as_ref());
            vec![
                ("name", watch.kind.clone()),
                ("name", if watch.namespace.is_empty() { "(all)".into() } else { watch.namespace.clone() }),
                (if live { "good" } else { "bad" }, watch.state.into()),
                ("number", watch.objects.to_string()),
                ("name quiet", watch.last_event.clone().unwrap_or_default()),
                (
                    if live { "quiet" } else { "" },
                    error.map(|(error, at)| format!("{error} ({at})")).unwrap_or_default(),
                ),
            ]
        });
        page.table("Watches", "Kind|Namespace|State|Objects|Last event|Last error", watches);
        let left_out = self.left_out.iter().map(|row| {
            vec![("name", row.kind.clone()), ("number", row.count.to_string()), ("", row.what.clone())]
        });
        page.table("Left out", "Kind|Count|What", left_out);
        let error = self
            .config_error
            .iter()
            .map(|error| vec![("bad", format!("The last good config is in use, not this one:\n{error}"))]);
        page.table(
            "Config",
            "",
            error.chain(self.config_warnings.iter().map(|warning| vec![("", warning.clone())])),
        );
        let registered = self.registration.iter().map(|object| {
            let state = object.error.clone().map_or(("good", "registered".into()), |error| ("bad", error));
            vec![("name", format!("{} {}", object.kind, object.name)), state]
        });
        let off = self.registration.is_empty().then(|| {
            vec![("quiet", "Nothing is registered: this is no pod, or registration is off.".into())]
        });
        let warning =
            self.selector_warning.clone().map(|warning| vec![("name", "Selector".into()), ("bad", warning)]);
        page.table("Registration", "", registered.chain(warning).chain(off));
        let families = self
            .families
            .iter()
            .map(|family| vec![("name", family.name.clone()), ("number", family.series.to_string())]);
        page.table("Largest families", "Family|Series", families);
        page.0 + include_str!("page_end.html")
    }
}

/// All text goes in through [`Html::element`], which escapes it.
struct Html(String);

impl Html {
    fn element(&mut self, tag: &'static str, class: &'static str, text: &str) {
        let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let _ = write!(self.0, "<{tag} class=\"{class}\">{text}</{tag}>");
    }

    /// Each cell is a class and a text. A table with no rows is left out.
    fn table(&mut self, title: &str, head: &str, rows: impl Iterator<Item = Vec<(&'static str, String)>>) {
        let mut rows = rows.peekable();
        if rows.peek().is_none() {
            return;
        }
        self.element("h2", "", title);
        self.0 += "<table><tr>";
        head.split_terminator('|').for_each(|name| self.element("th", "", name));
        for row in rows {
            self.0 += "\n<tr>";
            row.iter().for_each(|(class, text)| self.element("td", class, text));
        }
        self.0 += "</table>\n";
    }
}
