//! The built-in links, on the files of `tests/links`. Each file is one cluster.
//!
//! An object in trouble has `expectCause`: `itself`, `past`, or its root cause as `KIND/NAME`.

use super::*;
use crate::series::Key;

#[test]
fn the_objects_of_widely_used_kinds_get_the_causes_that_they_expect() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/links");
    let (mut effects, mut wrong) = (0, Vec::new());
    for file in folder.read_dir().unwrap() {
        let path = file.unwrap().path();
        let text = std::fs::read_to_string(&path).unwrap();
        let objects = serde_saphyr::from_multiple::<Json>(&text).unwrap();
        let graph = graph_of("", &options(), &objects);
        for object in &objects {
            let meta = |field| object["metadata"][field].as_str().unwrap_or_default();
            let (kind, key) =
                (kind_of(object), Key::new(meta("namespace"), meta("name")));
            let cause = graph.get(&kind, &key).map(|(_, role)| match role {
                Role::Cause(_) => "itself".into(),
                Role::Past => "past".into(),
                Role::Effect(cause) => {
                    effects += 1;
                    format!("{}/{}", cause.kind.gvk.kind, cause.key.name())
                }
            });
            if cause.as_deref() != object["expectCause"].as_str() {
                wrong.push(format!("{path:?}: {} {key} has {cause:?}", kind.gvk.kind));
            }
        }
    }
    assert!(wrong.is_empty() && effects > 0, "{wrong:#?}");
}
