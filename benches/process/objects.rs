//! The mock API server's objects, made from templates as fast as a socket takes them.

use std::fmt::Write;

use serde_json::{Value, json};

use crate::workload;

/// Kinds are named `Kind0` and so on, ten to a group.
pub fn group(kind: usize) -> String {
    format!("g{}.scale.example.com", kind / 10)
}

/// What a small object has beside its name.
pub fn small(generation: Value) -> Value {
    let ready = json!({"type": "Ready", "status": "True", "reason": "Done", "lastTransitionTime": "2026-01-02T03:04:05Z"});
    let labels = json!({"team": "shop", "revision": generation.as_str().map_or("1", |_| "~revision~")});
    json!({"metadata": {"labels": labels}, "status": {"observedGeneration": generation, "conditions": [ready]}})
}

fn healthy_database(number: usize) -> Value {
    let mut object = workload::stored(number);
    object["status"]["phase"] = "Running".into();
    for condition in object["status"]["conditions"].as_array_mut().unwrap() {
        condition["status"] = "True".into();
        condition["reason"] = "Succeeded".into();
    }
    object
}

fn break_down(object: &mut Value) {
    object["status"]["conditions"][0]["status"] = "False".into();
    object["status"]["conditions"][0]["reason"] = "NoQuota".into();
}

/// A hundred templates, of which at least one is in trouble. Each is text, and the names of its
/// gaps, in turn.
pub struct Objects {
    templates: Vec<Vec<String>>,
    namespaces: usize,
}

impl Objects {
    pub fn small() -> Self {
        Self::new(1, |_| small("~number~".into()))
    }

    /// Those of the reference workload.
    pub fn databases() -> Self {
        Self::databases_with_trouble(1)
    }

    pub fn databases_with_trouble(percent: usize) -> Self {
        Self::new(workload::NAMESPACES, |number| {
            let mut object = healthy_database(number);
            object["status"]["observedGeneration"] = "~number~".into();
            if (7..7 + percent).contains(&number) {
                break_down(&mut object);
            }
            object
        })
    }

    /// The same, where a new generation has only another resource version and another time.
    pub fn beating() -> Self {
        Self::new(workload::NAMESPACES, |number| {
            let mut object = healthy_database(number);
            object["status"]["lastSeenTime"] = "2026-01-02T03:04:05.~revision~Z".into();
            object
        })
    }

    /// With labels that differ from object to object, and do not compress.
    pub fn noisy() -> Self {
        Self::new(workload::NAMESPACES, |_| {
            let mut object = small("~number~".into());
            object["metadata"]["labels"] =
                (0..4).map(|at| (format!("l{at}"), Value::from("~noise~"))).collect();
            object
        })
    }

    /// All are in trouble, and refer to the `first` object or to the `previous` one. But one
    /// that is changed to an even generation is ready.
    pub fn linked(to: &str) -> Self {
        let mut this = Self::new(1, |_| {
            let mut object = small(1.into());
            object["spec"]["sourceRef"] =
                json!({"kind": "Kind~kind~", "name": format!("~{to}~")});
            object["status"]["conditions"][0]["status"] = "~ready~".into();
            object["status"]["conditions"][0]["message"] =
                "cannot reach the source: connection refused".into();
            object
        });
        this.templates[7] = this.templates[0].clone();
        this
    }

    fn new(namespaces: usize, make: impl Fn(usize) -> Value) -> Self {
        let template = |number| {
            let mut object = make(number);
            if number == 7 {
                break_down(&mut object);
            }
            object["apiVersion"] = "~group~/v1".into();
            object["kind"] = "Kind~kind~".into();
            let identity = json!({
                "name": "~name~", "namespace": "~namespace~", "uid": "~uid~", "generation": 1,
                "resourceVersion": "~revision~", "creationTimestamp": "2026-01-02T03:04:05Z",
            });
            object["metadata"]
                .as_object_mut()
                .unwrap()
                .extend(identity.as_object().unwrap().clone());
            object
                .to_string()
                .replace("\"~number~\"", "~revision~")
                .split('~')
                .map(String::from)
                .collect()
        };
        Self { templates: (0..100).map(template).collect(), namespaces }
    }

    /// Appends an object. Without a namespace that is asked for, they are spread over
    /// several.
    pub fn write(
        &self,
        out: &mut String,
        kind: usize,
        namespace: Option<&str>,
        number: usize,
        generation: usize,
    ) {
        let rng = |number| fastrand::Rng::with_seed((kind * 10_000_000 + number) as u64);
        let name = |out: &mut String, number| {
            write!(out, "object-{:06x}-{number}", rng(number).u32(..1 << 24))
        };
        for (at, piece) in self.templates[(kind * 50 + number) % 100].iter().enumerate() {
            let _ = match (piece.as_str(), namespace) {
                (text, _) if at % 2 == 0 => out.write_str(text),
                ("group", _) => out.write_str(&group(kind)),
                ("kind", _) => write!(out, "{kind}"),
                ("name", _) => name(out, number),
                ("noise", _) => {
                    (0..40).try_for_each(|_| out.write_char(fastrand::alphanumeric()))
                }
                ("first", _) => name(out, 0),
                ("previous", _) => name(out, number.saturating_sub(1)),
                ("ready", _) => out.write_str(if generation.is_multiple_of(2) {
                    "True"
                } else {
                    "False"
                }),
                ("namespace", Some(namespace)) => out.write_str(namespace),
                ("namespace", None) => {
                    write!(out, "team-{:02}", number / 7 % self.namespaces)
                }
                ("uid", _) => write!(out, "{:032x}", rng(number).u128(..)),
                _ => write!(out, "{generation}"),
            };
        }
    }
}
