//! The labels and annotations by which a delivery tool marks what it has made.

use super::reference::{Reference, Tie};
use crate::object::{Projection, Step, Value};

/// The maker's group and kind, and the prefix of the labels `name` and `namespace`.
const BY_LABELS: [(&str, &str, &str); 3] = [
    ("helm.toolkit.fluxcd.io", "HelmRelease", "helm.toolkit.fluxcd.io/"),
    ("fluxcd.controlplane.io", "ResourceSet", "resourceset.fluxcd.controlplane.io/"),
    ("kustomize.toolkit.fluxcd.io", "Kustomization", "kustomize.toolkit.fluxcd.io/"),
];

/// Argo CD's mark since 3.0: `APPLICATION:GROUP/KIND:NAMESPACE/NAME`.
const TRACKING_ID: &str = "argocd.argoproj.io/tracking-id";
/// Its mark before that, and the key that its manual suggests in its place. Helm charts
/// set the first too, so it counts only where an Application has that name.
const INSTANCE: [&str; 2] = ["argocd.argoproj.io/instance", "app.kubernetes.io/instance"];

/// Keeps what [`makers`] and [`alias`] read.
pub fn project(projection: &mut Projection) {
    let labels = BY_LABELS
        .iter()
        .flat_map(|(.., prefix)| ["name", "namespace"].map(|it| format!("{prefix}{it}")));
    for key in labels.chain(INSTANCE.map(String::from)) {
        projection.keep(&["metadata", "labels", &key].map(Step::Field));
    }
    for path in [
        &["metadata", "annotations", TRACKING_ID][..],
        &["spec", "claimRef"],
        &["status", "controllerNamespace"],
        &["apiVersion"],
        &["kind"],
    ] {
        projection.keep(&Vec::from_iter(
            path.iter().copied().map(Step::Field).chain([Step::All]),
        ));
    }
}

/// What an object's marks say has made it, the nearest first.
pub fn makers(object: &Value) -> impl Iterator<Item = Reference> {
    let labels = object.field("metadata").field("labels");
    let by_labels = BY_LABELS.into_iter().filter_map(|(group, kind, prefix)| {
        let label = |ending| {
            let is_key = |key: &str| key.strip_prefix(prefix) == Some(ending);
            labels.entries().iter().find(|(key, _)| is_key(key))?.1.as_str()
        };
        Reference::new(Some(group), kind, label("namespace")?, label("name")?, Tie::Maker)
    });
    let by_instance = || INSTANCE.iter().find_map(|key| labels.field(key).as_str());
    let application = tracked_by(object)
        .or_else(by_instance)
        .and_then(|name| application(name, Tie::Maker));
    claim(object).into_iter().chain(by_labels).chain(application)
}

/// The claim of a Crossplane composite, which may be of any group.
fn claim(object: &Value) -> Option<Reference> {
    let text = |key| object.field("spec").field("claimRef").field(key).as_str();
    let (group, _) = text("apiVersion")?.split_once('/')?;
    Reference::new(
        Some(group),
        text("kind")?,
        text("namespace")?,
        text("name")?,
        Tie::Maker,
    )
}

/// Operators copy annotations to what they make, so Argo CD heeds one only if it names
/// the object that bears it.
fn tracked_by<'v>(object: &'v Value) -> Option<&'v str> {
    let id = object.field("metadata").field("annotations").field(TRACKING_ID).as_str()?;
    let (application, tracked) = id.split_once(':')?;
    (tracked.rsplit_once('/')?.1 == object.meta("name")).then_some(application)
}

/// The name by which an Application is known in marks, which do not give its namespace:
/// its own in Argo CD's namespace, and `NAMESPACE_NAME` in any other.
pub fn alias(object: &Value) -> Option<Reference> {
    let is_application = object.field("kind").as_str() == Some("Application")
        && object.field("apiVersion").as_str()?.starts_with("argoproj.io/");
    let (namespace, name) =
        is_application.then(|| (object.meta("namespace"), object.meta("name")))?;
    match object.field("status").field("controllerNamespace").as_str() {
        Some(home) if home != namespace => {
            application(&format!("{namespace}_{name}"), Tie::Provides)
        }
        _ => application(name, Tie::Provides),
    }
}

fn application(name: &str, tie: Tie) -> Option<Reference> {
    Reference::new(Some("argoproj.io"), "Application", "", name, tie)
}
