use super::*;

fn standard(object: &str, options: &Options) -> Vec<String> {
    let (samples, problems) =
        evaluate(&compile("standardMetrics: true", options), &json(object));
    assert_eq!(problems, [""; 0]);
    samples.iter().map(|sample| sample.replace(" name=a namespace=b", "")).collect()
}

#[test]
fn a_full_object_gives_every_family() {
    let object = "
        metadata: {name: a, namespace: b, uid: u, generation: 3, creationTimestamp: '1970-01-01T00:01:00Z',
            deletionTimestamp: '1970-01-01T00:02:00Z', labels: {costCenter: c, other: d}, annotations: {a.io/x: p},
            ownerReferences: [{kind: K, name: o, controller: true}, {kind: L, name: p}]}
        status: {phase: Odd, observedGeneration: 2, conditions: [
            {type: Ready, status: 'False', reason: Why, lastTransitionTime: '1970-01-01T00:03:00Z', observedGeneration: 1},
            {type: Other, status: Maybe}]}";
    let (labels, annotations) =
        ("orders=[other],carts=[costCenter]".parse().unwrap(), "*=[*]".parse().unwrap());
    assert_eq!(
        standard(
            object,
            &Options { labels, annotations, operator_sdk: true, ..Options::default() }
        ),
        [
            "annotations annotation_a_io_x=p 1",
            "cart_info cart=a namespace=b 1",
            "created 60",
            "deletion_timestamp 120",
            "health health=progressing reason=Deleting 1",
            "info uid=u 1",
            "labels label_cost_center=c 1",
            "metadata_generation 3",
            "owner owner_is_controller=false owner_kind=L owner_name=p 1",
            "owner owner_is_controller=true owner_kind=K owner_name=o 1",
            "status_condition condition=Other status=false 0",
            "status_condition condition=Other status=true 0",
            "status_condition condition=Other status=unknown 1",
            "status_condition condition=Ready status=false 1",
            "status_condition condition=Ready status=true 0",
            "status_condition condition=Ready status=unknown 0",
            "status_condition_last_transition_time condition=Ready 180",
            "status_condition_reason condition=Ready reason=Why 1",
            "status_observed_generation 2",
            "status_phase phase=Odd 1",
        ]
    );
}

#[test]
fn an_absent_field_gives_no_series_and_no_problem() {
    let options = Options { labels: "*=[*]".parse().unwrap(), ..Options::default() };
    assert_eq!(
        standard(
            "{metadata: {name: a, namespace: b}, status: {conditions: [{}, 1]}}",
            &options
        ),
        ["health health=unknown 1", "info 1"]
    );
}

#[test]
fn the_observed_generation_falls_back_to_the_ready_condition() {
    let conditions =
        "[{type: A, observedGeneration: 1}, {type: Ready, observedGeneration: 7}]";
    let object = format!(
        "{{metadata: {{name: a, namespace: b}}, status: {{conditions: {conditions}}}}}"
    );
    assert!(
        standard(&object, &Options::default())
            .contains(&"status_observed_generation 7".into())
    );
}

#[test]
fn a_malformed_allowlist_is_refused() {
    for text in
        ["carts", "carts=team", "carts=[a", "=[a]", "carts=[a]orders=[b]", "a,b=[c]"]
    {
        assert!(text.parse::<Allowlist>().is_err(), "{text}");
    }
}
