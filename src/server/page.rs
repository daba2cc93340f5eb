//! The status page. It answers "why is my metric missing?".

use std::fmt::Write;

use super::summary::{Summary, Watch};

/// The page runs no script and loads nothing.
pub const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

/// Each cell is a class and a text.
type Row = Vec<(&'static str, String)>;

pub fn html(summary: &Summary) -> String {
    let Summary { version, mode, .. } = summary;
    let mut page = Html(include_str!("page.html").into());
    let shard = (summary.shard.as_ref()).map(|shard| {
        format!(", shard {} of {}: other pods have the other objects", shard.index, shard.total)
    });
    page.element("p", "quiet", &format!("Version {version}, {mode}{}", shard.unwrap_or_default()));
    let (class, verdict) = banner(summary);
    page.element("p", class, &verdict);

    page.table(
        "Watches",
        "Kind|Namespace|State|Objects|Last event|Last error",
        summary.watches.iter().map(watch),
    );
    let missing = summary.missing_namespaces.iter().map(|name| vec![("bad", name.clone())]);
    page.table("Namespaces that do not exist", "", missing);
    let empty = (summary.empty_families.iter())
        .map(|row| vec![("name", row.kind.clone()), ("name", row.name.clone()), ("", row.reads.clone())]);
    page.table("Metrics that no object has a value for", "Kind|Family|Reads", empty);
    let left_out = (summary.left_out.iter()).map(|row| {
        vec![("name", row.kind.clone()), ("number", row.count.to_string()), ("", row.what.clone())]
    });
    page.table("Left out", "Kind|Count|What", left_out);
    let in_use =
        if summary.not_ready.is_some() { "" } else { "The last good config is in use, not this one:\n" };
    let error = summary.config_error.iter().map(|error| vec![("bad", format!("{in_use}{error}"))]);
    page.table(
        "Config",
        "",
        error.chain(summary.config_warnings.iter().map(|text| vec![("", text.clone())])),
    );
    page.table("Registration", "", registration(summary));
    let families = summary
        .families
        .iter()
        .map(|row| vec![("name", row.name.clone()), ("number", row.series.to_string())]);
    page.table("Largest families", "Family|Series", families);
    page.0 + include_str!("page_end.html")
}

fn banner(summary: &Summary) -> (&'static str, String) {
    if let Some(why) = &summary.not_ready {
        return ("banner bad", format!("No metrics are served yet: {why}"));
    }
    let down = summary.watches.iter().filter(|watch| watch.state != "live").count();
    let unregistered = summary.registration.iter().any(|object| object.error.is_some());
    let faults = [
        (down > 0).then(|| format!(" Watches that are not live: {down}.")),
        (!summary.missing_namespaces.is_empty()).then(|| " A listed namespace does not exist.".into()),
        summary.config_error.as_ref().map(|_| " The changed config does not load.".into()),
        unregistered.then(|| " Registration fails, so Prometheus may not find this pod.".into()),
    ];
    let faults: String = faults.into_iter().flatten().collect();
    let (class, rest) =
        if faults.is_empty() { ("banner good", " Every watch is live.") } else { ("banner bad", &*faults) };
    (class, format!("Serving {} series.{rest}", summary.series))
}

fn watch(watch: &Watch) -> Row {
    let live = watch.state == "live";
    let error = watch.last_error.as_ref().zip(watch.last_error_time.as_ref());
    let namespace = match (watch.namespace.as_str(), watch.state) {
        ("", "absent") => "",
        ("", _) => "(all)",
        (namespace, _) => namespace,
    };
    let only = if watch.selector.is_empty() { "" } else { "\nonly " };
    vec![
        ("name", watch.kind.clone()),
        ("", format!("{namespace}{only}{}", watch.selector)),
        (if live { "good" } else { "bad" }, watch.state.into()),
        ("number", watch.objects.to_string()),
        ("name quiet", watch.last_event.clone().unwrap_or_default()),
        (
            if live { "quiet" } else { "" },
            error.map(|(error, at)| format!("{error} ({at})")).unwrap_or_default(),
        ),
    ]
}

fn registration(summary: &Summary) -> impl Iterator<Item = Row> {
    let objects = summary.registration.iter().map(|object| {
        let state = object.error.clone().map_or(("good", "registered".into()), |error| ("bad", error));
        vec![("name", format!("{} {}", object.kind, object.name)), state]
    });
    let warning =
        summary.selector_warning.clone().map(|text| vec![("name", "Selector".into()), ("bad", text)]);
    let off = (summary.registration.is_empty())
        .then(|| vec![("quiet", "Nothing is registered: this is no pod, or registration is off.".into())]);
    objects.chain(warning).chain(off)
}

/// All text goes in through [`Html::element`], which escapes it.
struct Html(String);

impl Html {
    fn element(&mut self, tag: &'static str, class: &'static str, text: &str) {
        let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let _ = write!(self.0, "<{tag} class=\"{class}\">{text}</{tag}>");
    }

    /// A table with no rows is left out.
    fn table(&mut self, title: &str, head: &str, rows: impl Iterator<Item = Row>) {
        let mut rows = rows.peekable();
        if rows.peek().is_none() {
            return;
        }
        self.element("h2", "", title);
        self.0 += "<table><tr>";
        for name in head.split_terminator('|') {
            self.element("th", "", name);
        }
        for row in rows {
            self.0 += "\n<tr>";
            for (class, text) in &row {
                self.element("td", class, text);
            }
        }
        self.0 += "</table>\n";
    }
}
