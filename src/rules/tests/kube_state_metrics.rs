use super::*;

/// Each case is a metric's block, an object, and the samples of `m`, all in YAML's flow
/// style.
fn check(kind: &str, cases: &[(&str, &str, &[&str])]) {
    for (block, object, expected) in cases {
        let metrics = format!(
            "metrics: [{{name: m, each: {{type: {kind}, {kind}: {{{block}}}}}}}]"
        );
        let (samples, _) = evaluate(
            &compile(&metrics, &Options::default()),
            &json(&format!("{{{object}}}")),
        );
        assert_eq!(
            samples.iter().map(|sample| &sample[2..]).collect::<Vec<_>>(),
            *expected,
            "{block} on {object}"
        );
    }
}

#[test]
fn each_segment_reads_maps_and_lists_in_its_own_way() {
    let list = "a: [3, {k: x, v: 1}, {k: 2, v: 2}, {k: true, v: 3}, {k: Unknown, v: 4}, {k: 'a=b', v: 5}, {k: x, v: 6}]";
    #[rustfmt::skip]
    check("gauge", &[
        ("path: [a, b]", "a: {b: 1}", &["1"]),
        ("path: [a, b, c]", "a: null", &[]),
        ("path: [a, b]", "a: 1", &[]),
        ("path: [a, b]", "a: [{b: 1}]", &[]),
        ("path: [a.b]", "a: {b: 1}, a.b: 2", &["2"]),
        ("path: [a, 0]", list, &["3"]),
        ("path: [a, +1, v]", list, &["1"]),
        ("path: [a, -1, v]", list, &["6"]),
        ("path: [a, 7]", list, &[]),
        ("path: [a, -8]", list, &[]),
        ("path: [a, 0]", "a: {'0': 9}", &["9"]),
        ("path: [a, '[k=x]', v]", list, &["1"]),
        ("path: [a, '[k=2000m]', v]", list, &["2"]),
        ("path: [a, '[k=T]', v]", list, &["3"]),
        ("path: [a, '[k=False]', v]", list, &["4"]),
        ("path: [a, '[k=0]', v]", list, &["4"]),
        ("path: [a, '[k=a=b]', v]", list, &["5"]),
        ("path: [a, '[k=none]', v]", list, &[]),
        ("path: [a, '[k=x]', v]", "a: {k: x, v: 1, '[k=x]': {v: 2}}", &[]),
        ("path: [a, k=7]", "a: {k: '7', k=7: 8}", &["7"]),
        ("path: [a, k=7]", "a: {k: 7, k=7: 8}", &["8"]),
        ("path: [a, k=7]", "a: [{k: '7'}]", &[]),
        ("path: [a, k=7=]", "a: {k: '7=', k=7=: 8}", &["8"]),
    ]);
}

#[test]
fn a_gauge_reads_scalars_lists_and_maps() {
    #[rustfmt::skip]
    check("gauge", &[
        ("path: [a]", "a: true", &["1"]),
        ("path: [a]", "a: -1.5", &["-1.5"]),
        ("path: [a]", "b: 1", &[]),
        ("path: [a], nilIsZero: true, labelsFromPath: {l: [b]}", "b: 1", &["0"]),
        ("path: [a], nilIsZero: true", "a: text", &[]),
        ("path: [a], valueFrom: [v]", "a: 1", &[]),
        ("path: [a], valueFrom: [v], nilIsZero: true", "a: 1", &["0"]),
        ("path: [a], labelsFromPath: {l: []}", "a: 1Ki", &["l=1Ki 1024"]),
        ("path: [a], nilIsZero: true", "a: []", &[]),
        ("path: [a], valueFrom: [v], labelFromKey: k, labelsFromPath: {l: [l]}", "a: [{v: 1, l: p}, {v: bad}, {l: q}, {v: 2}]", &["2", "l=p 1"]),
        ("path: [a], labelFromKey: k", "a: {p: 1, q: bad, '': 3}", &["3", "k=p 1"]),
        ("path: [a], labelFromKey: k, valueFrom: [v]", "a: {p: {v: 1}, q: {w: 2}}", &["k=p 1"]),
        ("path: [a], valueFrom: [v], labelsFromPath: {l: [l]}", "a: {v: 5, l: p}", &["l=p 5"]),
        ("path: [a], valueFrom: [v], labelFromKey: k", "a: {v: 5, child: {v: 6}}", &["k=child 6", "k=v 5"]),
        ("path: [a, '[t=R]'], valueFrom: [s], labelsFromPath: {t: [t]}", "a: [{t: R, s: 'True'}]", &["t=R 1"]),
        ("path: [a], valueFrom: [v], nilIsZero: true", "a: {b: 1, v: 5, z: 1}", &["5"]),
        ("path: [a], valueFrom: [o, r]", "a: {o: {r: 1}}", &[]),
        ("valueFrom: [a, o, r]", "a: {o: {r: 1}}", &[]),
        ("valueFrom: [o, r]", "a: {o: {r: 1}}", &["1"]),
        ("path: [a], valueFrom: ['v,w']", "a: {'v,w': 1}", &[]),
        ("path: [a], valueFrom: [v], labelFromKey: k, labelsFromPath: {k: [l]}", "a: {p: {v: 1, l: inner}}", &["k=inner 1"]),
        ("path: [a], valueFrom: [v], labelsFromPath: {l: [l]}", "a: {p: {v: 1, l: inner}, l: outer}", &["l=outer 1"]),
        ("path: [a], valueFrom: [v]", "a: [{v: 2}, {v: 1}]", &["2"]),
        ("path: [a], valueFrom: [v], labelsFromPath: {l: [l]}", "a: [{v: 2, l: ''}, {v: 1}]", &["l= 2"]),
    ]);
}

#[test]
fn an_info_needs_a_label_of_its_own() {
    #[rustfmt::skip]
    check("info", &[
        ("path: [a]", "a: 1", &[]),
        ("path: [a], labelsFromPath: {l: []}", "b: 1", &[]),
        ("path: [a], labelsFromPath: {l: []}", "a: p", &["l=p 1"]),
        ("path: [a], labelFromKey: k, labelsFromPath: {l: []}", "a: [p, null, q]", &["l=p 1", "l=q 1"]),
        ("path: [a], labelFromKey: k", "a: {p: 1, q: null, '': 1}", &["k=p 1", "k=q 1"]),
        ("path: [a], labelsFromPath: {l: [l]}", "a: {l: outer, child: {l: inner}}", &["l=inner 1", "l=outer 1"]),
        ("path: [a], labelFromKey: k, labelsFromPath: {l: []}", "a: {p: 1}", &["k=p l=1 1", "l=map[p:1] 1"]),
        ("labelsFromPath: {l: [a, b]}", "a: {b: p}", &["l=p 1"]),
    ]);
}

#[test]
fn a_state_set_compares_strings_exactly() {
    #[rustfmt::skip]
    check("stateSet", &[
        ("path: [a], labelName: s, list: [True, 0]", "a: 'True'", &["s=0 0", "s=True 1"]),
        ("path: [a], labelName: s, list: [True, 0]", "a: 'true'", &["s=0 0", "s=True 0"]),
        ("path: [a], labelName: s, list: [True]", "a: true", &[]),
        ("path: [a], labelName: s, list: [p]", "b: p", &[]),
        ("path: [a], labelName: s, list: [p, p, null]", "a: p", &["s=p 1"]),
        ("path: [a], labelName: s, list: [p], valueFrom: [v]", "a: {v: p, child: {v: q}}", &["s=p 1"]),
        ("path: [a], labelName: s, list: [p], valueFrom: [v], labelsFromPath: {l: [l]}", "a: [{v: p, l: 1}, {v: 2}, {v: q, l: 3}]", &["l=1 s=p 1", "l=3 s=p 0"]),
        ("path: [a], labelName: s, list: [p], valueFrom: [v], labelsFromPath: {s: [l]}", "a: {v: p, l: own}", &["s=own 1"]),
    ]);
}

#[test]
fn labels_are_named_and_written_as_kube_state_metrics_does() {
    #[rustfmt::skip]
    check("info", &[
        ("labelsFromPath: {l: [a]}", "a: [1, a, null, true, 1.0, 12345678]", &["l=[1 a <nil> true 1 12345678] 1"]),
        ("labelsFromPath: {l: [a]}", "a: [123456.5, 1234567.5, 0.00001, 9223372036854775808]", &["l=[123456.5 1.2345675e+06 1e-05 9.223372036854776e+18] 1"]),
        ("labelsFromPath: {l: [a]}", "a: {z: 1, b: {b: c}}", &["l=map[b:map[b:c] z:1] 1"]),
        ("labelsFromPath: {l: [a], m: [b]}", "a: ''", &["l= 1"]),
        ("labelsFromPath: {'*': [a]}", "a: {camelCase.io/x: 1, k: null}", &["camelCase_io_x=1 k=<nil> 1"]),
        ("labelsFromPath: {'*': [a]}", "a: [1]", &[]),
        ("labelsFromPath: {'p_*': [a], '*ignored': [b]}", "a: {k: 1}, b: {k: 2}", &["k=2 p_k=1 1"]),
        ("labelsFromPath: {'*': [a], '**': [b], '*z': [c]}", "a: {k: 1}, b: {k: 2}, c: {k: 3}", &["_k=2 k=3 1"]),
        ("labelsFromPath: {'*': [a], k: [b], j: [none]}", "a: {k: 1, j: 1}, b: 2", &["j=1 k=2 1"]),
        ("labelsFromPath: {'*': [a]}", "a: {1x: p, __name__: q, a_b: second, a.b: first}", &["_1x=p _name__=q a_b=first 1"]),
        ("labelsFromPath: {a_b: [p], a.b: [q]}", "p: second, q: first", &["a_b=first 1"]),
    ]);
}

#[test]
fn each_layer_of_labels_overrides_the_one_before() {
    let resource = "
        commonLabels: {a: 1, b: 1, c: 1, f: 1, customresource_kind: 1, null_value: null},
        labelsFromPath: {c: [four], d: [four], e: [four], f: [four], g: [four]},
        metrics: [{name: m, commonLabels: {b: 3, c: 3, customresource_group: 3}, labelsFromPath: {f: [none]},
            each: {type: Gauge, gauge: {path: [v], labelFromKey: d, labelsFromPath: {'*': [own]}, valueFrom: [value]}}}]";
    let object = json("{four: 4, v: {'5': {value: 1, own: {e: 6}}}}");
    let (samples, _) = evaluate(&compile(resource, &Options::default()), &object);
    assert_eq!(
        samples,
        ["m a=1 b=3 c=4 customresource_group=3 d=5 e=6 f=1 g=4 null_value= 1"]
    );
}

#[test]
fn metrics_with_one_name_are_one_family() {
    let metric = |unit, path| {
        format!(
            "{{name: m, commonLabels: {{unit: {unit}}}, each: {{type: Gauge, gauge: {{path: [{path}]}}}}}}"
        )
    };
    let resource = format!(
        "metrics: [{}, {}, {}]",
        metric("core", "a"),
        metric("byte", "b"),
        metric("core", "b")
    );
    let (samples, problems) =
        evaluate(&compile(&resource, &Options::default()), &json("{a: 1, b: 2}"));
    assert_eq!(samples, ["m unit=byte 2", "m unit=core 1"]);
    assert_eq!(
        problems,
        [Omission::Repeats { family: "kube_customresource_m", count: 1 }.to_string()]
    );
}

#[test]
fn a_value_that_cannot_be_used_is_reported_and_an_absent_one_is_not() {
    let resource = "metrics: [{name: g, each: {type: Gauge, gauge: {path: [a]}}},
        {name: s, each: {type: StateSet, stateSet: {path: [b], labelName: s, list: [p]}}}]";
    let rules = compile(resource, &Options::default());
    assert_eq!(evaluate(&rules, "{}"), (vec![], vec![]));
    assert_eq!(
        evaluate(&rules, &json("{a: secret, b: true}")).1,
        [
            "kube_customresource_g has no sample: found a string under [a] that is not a number, quantity, time or boolean",
            "kube_customresource_s has no sample: found a boolean under [b] that is not a string",
        ]
    );
}
