//! The status page. It answers "what is broken?", and then "why is my metric missing?".

use super::html::{Html, MAX_ROWS, Row};
use super::summary::{Summary, Watch};
use super::verdicts::{KindHealth, Object, Problem};
use crate::health::Health;
use crate::series::Key;

/// The page runs no script and loads nothing.
pub const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

/// A longer list is folded away.
const FEW: usize = 25;

pub fn html(summary: &Summary) -> String {
    let Summary { version, mode, .. } = summary;
    let mut page = Html::new(include_str!("page.html"));
    let shard = (summary.shard.as_ref()).map(|shard| {
        format!(
            ", shard {} of {}: other pods have the other objects",
            shard.index, shard.total
        )
    });
    page.element(
        "p",
        "quiet",
        &format!("Version {version}, {mode}{}", shard.unwrap_or_default()),
    );
    let (class, verdict) = banner(summary);
    page.element("p", class, &verdict);

    health(&mut page, summary);
    let down = summary.watches.iter().filter(|watch| watch.state != "live").count();
    page.folded("Watches", down > 0 || summary.watches.len() <= FEW, |page| {
        page.rows(
            "Kind|Namespace|State|#Objects|Last event|Last error",
            summary.watches.iter().take(MAX_ROWS).map(watch),
        );
        page.and_more(
            summary.watches.len().saturating_sub(MAX_ROWS),
            "are in status.json",
        );
    });
    let missing =
        summary.missing_namespaces.iter().map(|name| vec![("bad", name.clone())]);
    page.table("Namespaces that do not exist", "", missing);
    let empty = (summary.empty_families.iter()).map(|row| {
        vec![
            ("name", row.kind.clone()),
            ("name", row.name.clone()),
            ("", row.reads.clone()),
        ]
    });
    page.table("Metrics that no object has a value for", "Kind|Family|Reads", empty);
    let left_out = (summary.left_out.iter()).map(|row| {
        vec![
            ("name", row.kind.clone()),
            ("number", row.count.to_string()),
            ("", row.what.clone()),
        ]
    });
    page.table("Left out", "Kind|#Count|What", left_out);
    let in_use = if summary.not_ready.is_some() {
        ""
    } else {
        "The last good config is in use, not this one:\n"
    };
    let error = summary
        .config_error
        .iter()
        .map(|error| vec![("bad", format!("{in_use}{error}"))]);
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
    page.table("Largest families", "Family|#Series", families);
    page.finish(include_str!("page_end.html"))
}

/// Problems, then kinds, then the kinds that are not watched.
fn health(page: &mut Html, summary: &Summary) {
    let verdicts = &summary.health;
    if !verdicts.problems.is_empty() {
        page.element("h2", "", "Problems");
        let (first, rest) = verdicts.problems.split_at(FEW.min(verdicts.problems.len()));
        first.iter().for_each(|it| problem(page, it));
        if !rest.is_empty() {
            page.folded(&format!("{} more problems", rest.len()), false, |page| {
                rest.iter().for_each(|it| problem(page, it))
            });
        }
        page.and_more(
            verdicts.problem_count - verdicts.problems.len(),
            "are listed by `cr-state-metrics health`",
        );
    }

    let head =
        "Kind|#Degraded|#Progressing|#Suspended|#Unknown|#Healthy|#Objects|#Series";
    long_table(page, "Kinds", head, verdicts.kinds.iter().map(kind));
    let unwatched = &summary.unwatched;
    if !unwatched.is_empty() {
        page.folded(
            &format!("Custom kinds that are not watched: {}", unwatched.len()),
            unwatched.len() <= FEW,
            |page| {
                page.element("p", "quiet", &unwatched.join(", "));
            },
        );
    }
}

/// All but the first rows are folded away, so that what follows stays in sight.
fn long_table(
    page: &mut Html,
    title: &str,
    head: &str,
    mut rows: impl ExactSizeIterator<Item = Row>,
) {
    page.table(title, head, rows.by_ref().take(FEW));
    if rows.len() > 0 {
        let title = format!("{} more {}", rows.len(), title.to_lowercase());
        page.folded(&title, false, |page| page.rows(head, rows));
    }
}

/// A cause, with its effects folded beneath it.
fn problem(page: &mut Html, Problem { cause, objects, affects, effects }: &Problem) {
    let class = if cause.problem == "Progressing" { "warn" } else { "bad" };
    page.group(if class == "bad" { "problem bad" } else { "problem warn" }, |page| {
        let kind = cause.kind.rsplit('/').next().unwrap_or_default();
        page.element(
            "h3",
            class,
            &format!("{} · {kind} {}", cause.problem, place(cause)),
        );
        let facts = [
            (*objects > 1).then(|| format!("{objects} objects")),
            Some(whose(cause)),
            Some(cause.reason.clone()),
        ];
        let since = cause.since.as_ref().map(|time| format!("since {time}"));
        let facts = facts.into_iter().chain([since, Some(cause.kind.clone())]).flatten();
        page.element(
            "p",
            "quiet",
            &Vec::from_iter(facts.filter(|fact| !fact.is_empty())).join(" · "),
        );
        if !cause.message.is_empty() {
            page.element("p", "message", &cause.message);
        }
        if !effects.is_empty() {
            page.folded(&format!("Affects {affects}"), false, |page| {
                let row = |it: &Object| {
                    vec![
                        ("name", it.kind.clone()),
                        ("name", place(it)),
                        ("", it.reason.clone()),
                        ("name", whose(it)),
                    ]
                };
                page.rows("Kind|Object|Reason|Whose", effects.iter().map(row));
                let all = *objects as usize - usize::from(cause.problem != "Missing");
                page.and_more(
                    all - effects.len(),
                    "are listed by `cr-state-metrics health --effects`",
                );
            });
        }
    });
}

fn place(object: &Object) -> String {
    Key::new(&object.namespace, &object.name).to_string()
}

fn whose(object: &Object) -> String {
    Vec::from_iter(object.labels.iter().map(|(name, value)| format!("{name}={value}")))
        .join(", ")
}

fn kind(kind: &KindHealth) -> Row {
    let classes = ["number bad", "number warn", "number", "number", "number"];
    let count = |(class, count): (&'static str, usize)| {
        (class, if count > 0 { count.to_string() } else { String::new() })
    };
    let mut row = vec![("name", kind.kind.clone())];
    row.extend(classes.into_iter().zip(kind.health).map(count));
    row.extend(
        [kind.objects, kind.series].map(|count| ("number quiet", count.to_string())),
    );
    row
}

/// Green only if nothing is wrong and no series is missing.
fn banner(summary: &Summary) -> (&'static str, String) {
    if let Some(why) = &summary.not_ready {
        return ("banner bad", format!("No metrics are served yet: {why}"));
    }
    let verdicts = &summary.health;
    let down = summary.watches.iter().filter(|watch| watch.state != "live").count();
    let unregistered = summary.registration.iter().any(|object| object.error.is_some());
    let faults = [
        (down > 0).then(|| format!(" Watches that are not live: {down}.")),
        (!summary.missing_namespaces.is_empty())
            .then(|| " A listed namespace does not exist.".into()),
        summary
            .config_error
            .as_ref()
            .map(|_| " The changed config does not load.".into()),
        unregistered
            .then(|| " Registration fails, so Prometheus may not find this pod.".into()),
        summary
            .scrape_warning
            .as_ref()
            .map(|_| " No Prometheus has come; see Registration.".into()),
    ];
    let faults: String = faults.into_iter().flatten().collect();
    let doubts = if summary.left_out.is_empty() {
        ""
    } else {
        " Some values are left out; see below."
    };
    let is_bad = !faults.is_empty() || verdicts.has_faults;
    let class = match (is_bad, doubts.is_empty()) {
        (true, _) => "banner bad",
        (false, false) => "banner warn",
        (false, true) => "banner good",
    };
    let counts = Health::ALL.into_iter().filter(|health| verdicts.count(*health) > 0);
    let counts: Vec<String> = counts
        .map(|health| format!("{} {}", verdicts.count(health), health.as_str()))
        .collect();
    let objects = if counts.is_empty() {
        String::new()
    } else {
        let problems = match verdicts.problem_count {
            0 => "No problem".into(),
            1 => "1 problem".into(),
            count => format!("{count} problems"),
        };
        format!("{problems}. Objects: {}. ", counts.join(", "))
    };
    let live = if down == 0 { " Every watch is live." } else { "" };
    (class, format!("{objects}Serving {} series.{live}{faults}{doubts}", summary.series))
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
        let state = object
            .error
            .clone()
            .map_or(("good", "registered".into()), |error| ("bad", error));
        vec![("name", format!("{} {}", object.kind, object.name)), state]
    });
    let warning = summary
        .selector_warning
        .clone()
        .map(|text| vec![("name", "Selector".into()), ("bad", text)]);
    let unscraped = summary
        .scrape_warning
        .clone()
        .map(|text| vec![("name", "Scrapes".into()), ("bad", text)]);
    let off = (summary.registration.is_empty()).then(|| {
        vec![(
            "quiet",
            "Nothing is registered: this is no pod, or registration is off.".into(),
        )]
    });
    objects.chain(warning).chain(unscraped).chain(off)
}
