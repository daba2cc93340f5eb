//! `health --wait`.

use std::io::{BufRead, BufReader, Lines};
use std::process::{ChildStdout, Stdio};

use crate::asking::ready;
use crate::prelude::*;
use crate::support::Process;
use crate::support::exporter::binary;
use crate::support::kind::CRDS;

struct Gate(Process, Lines<BufReader<ChildStdout>>);

impl Gate {
    fn start(plane: &Plane, line: &str) -> Self {
        let mut command = binary();
        command
            .args(["health", "--wait", "--timeout=100s"])
            .args(line.split(' '))
            .env("KUBECONFIG", plane.dir.join("kubeconfig"));
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        Self(Process(child), lines)
    }

    /// It fails if the gate ends first.
    #[track_caller]
    fn says(&mut self, text: &str) {
        assert!(
            self.1.any(|line| line.unwrap().contains(text)),
            "it ended without saying {text:?}"
        );
    }

    #[track_caller]
    fn ends(mut self, text: &str) -> i32 {
        self.says(text);
        self.0.0.wait().unwrap().code().unwrap()
    }
}

#[test]
fn it_passes_only_once_all_exists_and_is_healthy_at_its_generation_and_outlives_a_restart()
 {
    let (plane, ns) = (&Plane::start(&[]), "default");
    let (carts, notes) =
        (Kind::named(plane, "gate", "Cart"), Kind::new(plane, "gate", "Note"));
    let manifest = [
        "gate.example.com/v1, kind: Cart",
        "gate.example.com/v1, kind: Note",
        "v1, kind: ConfigMap",
    ];
    let manifest = plane.file(
        &manifest
            .map(|kind| format!("{{apiVersion: {kind}, metadata: {{name: a}}}}"))
            .join("\n---\n"),
    );
    let mut gate = Gate::start(plane, &format!("-f {}", manifest.display()));
    gate.says("is not served yet");
    let mut definition = carts.definition();
    definition["spec"]["versions"][0]["subresources"] = json!({"status": {}});
    let status = json!({"type": "object", "x-kubernetes-preserve-unknown-fields": true, "default": {"size": 0}});
    definition["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"] =
        json!({"status": status});
    plane.post(CRDS, &definition);
    gate.says("Cart default/a does not exist yet");

    notes.create(ns, "a", json!({}));
    plane.post(
        "/api/v1/namespaces/default/configmaps",
        &json!({"metadata": {"name": "a"}}),
    );
    carts.create(ns, "a", json!({"spec": {"size": 1}}));
    gate.says("Cart default/a has no status yet");
    let report = |generation: u8| {
        let status = json!({"status": {"observedGeneration": generation, "conditions": [{"type": "Ready", "status": "True"}]}});
        eventually(|| plane.get(&carts.collection(ns)));
        carts.patch(ns, "a/status", status);
    };
    carts.patch(ns, "a", json!({"spec": {"size": 2}}));
    report(1);
    gate.says("Cart default/a is progressing (NotObserved)");

    plane.order("stop-api");
    gate.says("is stale");
    plane.order("start-api");
    report(2);
    assert_eq!(gate.ends("Ready. No problem among 3 objects"), 0);
}

#[test]
fn it_fails_with_the_causes_and_never_passes_on_nothing() {
    let (plane, ns) = (shared(), "gate-fails");
    plane.namespaces([ns]);
    let (cakes, eggs) = (Kind::new(plane, ns, "Cake"), Kind::new(plane, ns, "Egg"));
    let mut gate = Gate::start(plane, "cakes --timeout=1s");
    gate.says("What is selected does not exist yet");
    assert_eq!(gate.ends("Not ready. Nothing to judge"), 1);

    eggs.create(ns, "egg", ready("False", json!({})));
    cakes.create(
        ns,
        "cake",
        ready("False", json!({"eggRef": {"kind": "Egg", "name": "egg"}})),
    );
    let mut gate = Gate::start(plane, "cake/cake --grace=1s");
    gate.says("has stayed degraded");
    assert_eq!(gate.ends("NotReady  Egg gate-fails/egg"), 1);

    // A status that names no generation, and a kind whose other objects have one.
    let written = |manager: &str, fields: Value| {
        plane.patch(
            &format!("{}/cake?fieldManager={manager}", cakes.collection(ns)),
            &fields,
        )
    };
    written("controller", json!({"status": ready("True", json!({}))["status"]}));
    written("deployer", json!({"spec": {"size": 2}}));
    cakes.create(ns, "new", json!({}));
    let mut gate = Gate::start(plane, "cakes");
    gate.says("cake has a status from before its last change");
    gate.says("new has no status yet");
    cakes.delete(ns, "new");
    written("controller", json!({"status": {"baked": true}}));
    assert_eq!(gate.ends("Ready."), 0);

    let namesake = Kind::new(plane, "gate-namesake", "Cake");
    let named = |kind: &Kind| {
        format!(
            "---\n{{apiVersion: {}/v1, kind: Cake, metadata: {{name: cake}}}}\n",
            kind.group
        )
    };
    let manifest = plane.file(&(named(&cakes) + &named(&namesake)));
    Gate::start(plane, &format!("-f {} -n {ns}", manifest.display()))
        .says("Cake gate-fails/cake does not exist yet");
}
