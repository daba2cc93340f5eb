//! `health` as people type it: about types, names, manifests and dumps, and as kubectl's plugin.

use std::path::Path;
use std::process::Command;

use crate::generators::account;
use crate::prelude::*;
use crate::support::Ran;
use crate::support::exporter::{BINARY, binary};
use crate::support::kind::CRDS;

pub fn ready(status: &str, spec: Value) -> Value {
    json!({"spec": spec, "status": {"conditions": [{"type": "Ready", "status": status, "reason": "Why", "message": "a b ".repeat(60)}]}})
}

fn ask(kubeconfig: &Path, line: &str, input: &str) -> Ran {
    run(
        binary()
            .arg("health")
            .args(line.split_whitespace())
            .env("KUBECONFIG", kubeconfig),
        input,
    )
}

#[test]
fn types_and_names_are_read_as_kubectl_reads_them() {
    let plane = shared();
    let ([ns, other], admin) =
        (plane.namespaces(["asked", "asked-other"]), &plane.dir.join("kubeconfig"));
    let (ovens, trays) = (Kind::named(plane, ns, "Oven"), Kind::new(plane, ns, "Tray"));
    let mut definition = ovens.definition();
    definition["spec"]["names"] = json!({"kind": "Oven", "plural": "ovens", "shortNames": ["ov"], "categories": ["kitchen"]});
    plane.post(CRDS, &definition);
    ovens.await_discovery();
    let mut hot = ready("False", json!({}));
    hot["metadata"]["labels"] = json!({"heat": "high"});
    for (kind, namespace, name, fields) in [
        (&ovens, ns, "hot", hot),
        (&ovens, other, "far", ready("True", json!({}))),
        (&trays, ns, "flat", ready("True", json!({}))),
    ] {
        kind.create(namespace, name, fields);
        kind.await_cache(namespace, name);
    }
    let manifest =
        "{apiVersion: asked.example.com/v1, kind: Tray, metadata: {name: flat}}";
    let config = plane.file("spec: {namespaces: [default], resources: [{gvk: asked.example.com/Tray, health: {degraded: 'true'}}]}");
    for (line, code, names) in [
        ("ovens -A", 1, "hot far"),
        ("ov -n asked-other", 0, "far"),
        ("--namespace=asked Oven,trays", 1, "hot flat"),
        ("kitchen -l heat=high", 1, "hot"),
        ("ovens.asked.example.com far hot", 1, "hot far"),
        ("oven/far tray/flat", 0, "far flat"),
        ("-f - -n asked", 0, "flat"),
        ("-f -", 2, ""),
        ("oven/absent", 2, ""),
        (&format!("ov,tray -c {}", config.display()), 1, "hot flat far"),
    ] {
        let ran = ask(admin, &format!("{line} --all -o name"), manifest);
        let found = Vec::from_iter(
            ran.out.lines().map(|line| line.split_once(".asked.example.com/").unwrap().1),
        );
        assert_eq!((ran.code, &*found.join(" ")), (code, names), "{line}: {}", ran.err);
    }
    assert!(ask(admin, "ovns", "").err.contains("did you mean ovens?"));
    assert!(ask(admin, "oven/absent", "").out.starts_with("Cannot tell"));
    assert_eq!(
        yaml(&ask(admin, "ov -o yaml", "").out),
        yaml(&ask(admin, "ov -o json", "").out)
    );
    assert!(ask(admin, "ov -o wide", "").out.contains("a b ".repeat(60).trim()));

    let narrow = format!("stty rows 40 cols 50; {BINARY} health ov --all");
    let shown = run(
        Command::new("script")
            .args(["-qec", &narrow, "/dev/null"])
            .env("KUBECONFIG", admin)
            .env("NO_COLOR", "1"),
        "",
    )
    .out;
    let lines = Vec::from_iter(shown.rsplit("\u{1b}[K").next().unwrap().lines());
    assert!(
        lines.len() > 6 && lines.iter().all(|line| line.trim_end().len() <= 50),
        "{shown}"
    );

    let plugins = tempfile::tempdir().unwrap();
    for name in ["kubectl-health", "kubectl_complete-health"] {
        std::os::unix::fs::symlink(BINARY, plugins.path().join(name)).unwrap();
    }
    let path = format!("{}:{}", plugins.path().display(), std::env::var("PATH").unwrap());
    let kubectl = |line: &str| {
        run(
            Command::new("kubectl")
                .args(line.split(' '))
                .env("PATH", &path)
                .env("KUBECONFIG", admin)
                .env("KUBECACHEDIR", plugins.path()),
            "",
        )
        .out
    };
    assert_eq!(kubectl("health oven hot -o name"), "oven.asked.example.com/hot\n");
    assert!(kubectl("health --help").contains("Usage: kubectl health"));
    for (typed, completed) in [
        ("ovens.ask", "ovens.asked.example.com"),
        ("--gra", "--grace"),
        ("-o wi", "wide"),
    ] {
        assert_eq!(
            kubectl(&format!("__complete health {typed}")),
            format!("{completed}\n:4\n")
        );
    }
}

#[test]
fn one_object_shows_the_way_to_its_cause_and_a_tenant_gets_an_answer() {
    let plane = shared();
    let [ns, other] = plane.namespaces(["why", "why-other"]);
    let roots = Kind { namespaced: false, ..Kind::named(plane, ns, "Root") }.install();
    let (stems, leaves, _unconcerned) = (
        Kind::new(plane, ns, "Stem"),
        Kind::new(plane, ns, "Petal"),
        Kind::new(plane, ns, "Stone"),
    );
    roots.create("", "root", ready("False", json!({})));
    stems.create(
        other,
        "stem",
        ready("False", json!({"rootRef": {"kind": "Root", "name": "root"}})),
    );
    stems.create(
        other,
        "aside",
        ready("False", json!({"rootRef": {"kind": "Root", "name": "root"}})),
    );
    leaves.create(
        ns,
        "petal",
        ready(
            "False",
            json!({"stemRef": {"kind": "Stem", "name": "stem", "namespace": other}}),
        ),
    );
    leaves.create(
        ns,
        "lost",
        ready("Unknown", json!({"stemRef": {"kind": "Stem", "name": "gone"}})),
    );

    let proxy = Proxy::start(plane);
    let ran = ask(&proxy.kubeconfig, "petal/petal", "");
    let chain =
        ["  affects Stem why-other/stem (Why)", "    affects Petal why/petal (Why)"];
    assert_eq!(Vec::from_iter(ran.out.lines().skip(3).take(2)), chain, "{}", ran.out);
    assert!(
        ran.code == 1
            && ran.out.lines().nth(1).unwrap().starts_with("NotReady  Root root  3"),
        "{}",
        ran.out
    );
    assert_eq!(
        ["/why.example.com/", "fieldSelector=metadata.name"]
            .map(|part| proxy.requests(part).len()),
        [3, 3]
    );
    assert!(
        ask(&proxy.kubeconfig, "petal lost", "").out.contains("Missing  Stem why/gone")
    );

    let tenant =
        account(plane, ns, &[&leaves.gvk(), "--namespaces=why", "--no-register"]);
    let mut config = yaml(&std::fs::read_to_string(tenant).unwrap());
    config["contexts"][0]["context"]["namespace"] = ns.into();
    let tenant = &plane.file(&config.to_string());
    assert_eq!(
        ask(tenant, "petal/petal -n why", "").err,
        "you may not read Stem why-other/stem, which may be the cause\n"
    );
    ["petal", "lost"]
        .into_iter()
        .for_each(|name| leaves.patch(ns, name, ready("True", json!({}))));
    let ran = eventually(|| {
        Some(ask(tenant, "", ""))
            .filter(|ran| ran.out.contains("2 healthy"))
            .ok_or("not yet".to_string())
    });
    assert_eq!((ran.code, ran.err.lines().count()), (0, 2), "{}", ran.err);
    assert!(
        ran.err.contains("only in the namespace why")
            && ran.out.trim_end().ends_with("of the kinds forbidden"),
        "{}",
        ran.out
    );
    assert_eq!(["-A", "stems"].map(|line| ask(tenant, line, "").code), [2, 2]);
}

#[test]
fn a_dump_is_read_as_people_have_it() {
    let (dump, nowhere) = (tempfile::tempdir().unwrap(), Path::new("/nonexistent"));
    let list = r#"{"apiVersion": "a.io/v1", "kind": "CartList", "items": [{"metadata": {"name": "cart"}, "status": {"phase": "Failed"}}]}"#;
    let write = |name: &str, content: &[u8]| {
        let path = dump.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        path.display().to_string()
    };
    write("a/b/carts.json", list.as_bytes());
    write("backup/v1-preferredversion/cart.json", list.as_bytes());
    write(
        "a/kustomization.yaml",
        b"apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization",
    );
    write("a/values.yaml", b"a: [");
    let archive = write("a/logs.gz", b"\x1f\x8b\x08");
    let logs = "==== START logs for container a of pod b/c ====\n{ not: JSON\n==== END logs for container a of pod b/c ====";
    let printed = write("dump.txt", format!("{list}\n{logs}\n{list}\n").as_bytes());
    std::os::unix::fs::symlink(dump.path(), dump.path().join("circle")).unwrap();

    let folder = dump.path().to_str().unwrap();
    for (path, said) in
        [(folder, "files that hold no objects were passed over: 4\n"), (&printed, "")]
    {
        let ran = ask(nowhere, path, "");
        assert_eq!((ran.code, &*ran.err), (1, said));
        assert!(ran.out.contains("1 problem among 1 object"), "{}", ran.out);
    }
    assert!(
        ask(nowhere, folder, "")
            .out
            .ends_with(&format!("read from the folder {folder}\n"))
    );
    assert!(ask(nowhere, &archive, "").err.contains("unpack it"));
    let slip = write("slip.yaml", b"{apiVersion: v1, kind: Pod, metadata: {name: a}}\n---\n{apiVersion: v1, metadata: {name: b}}");
    assert!(ask(nowhere, folder, "").err.contains(&format!("{slip}: object 2")));
    write("cut.json", &list.as_bytes()[..60]);
    let ran = ask(nowhere, folder, "");
    assert!(
        ran.code == 2 && ran.err.contains("cut.json") && ran.out.contains("Cart cart"),
        "{}",
        ran.err
    );
}
