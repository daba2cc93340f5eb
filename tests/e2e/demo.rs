//! The README's way from the demo to an alert on a CRD of one's own.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::prelude::*;
use crate::support::exporter::{BINARY, fetch};

const OWN: &str = "
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: backups.db.example.com}
spec:
  group: db.example.com
  scope: Namespaced
  names: {kind: Backup, plural: backups}
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}";

const FAILED: &str = "
apiVersion: db.example.com/v1
kind: Backup
metadata: {name: failed}
status: {conditions: [{type: Ready, status: 'False'}]}";

/// Asked to stop rather than killed, so that it stops its servers.
struct Demo(Child);

impl Drop for Demo {
    fn drop(&mut self) {
        let _ = kill_process(Pid::from_child(&self.0), Signal::TERM);
        let _ = self.0.wait();
    }
}

#[test]
fn the_demo_raises_an_alert_for_a_kind_added_to_it_and_leaves_nothing_behind() {
    let mut command = Command::new(root().join("scripts/demo"));
    command.args(["--alerts", "--log-level=error"]);
    let mut demo = Demo(
        command
            .env("CR_STATE_METRICS_BIN", BINARY)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap(),
    );
    let lines =
        BufReader::new(demo.0.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
    let said: Vec<String> =
        lines.take_while(|line| !line.starts_with("Press Ctrl-C")).collect();
    let after = |start: &str| {
        said.iter().find_map(|line| line.trim().strip_prefix(start)).expect(start).trim()
    };

    for problem in ["Unhealthy Database", "Unhealthy Route", "Progressing Export"] {
        let starts =
            |line: &String| line.split_whitespace().take(2).eq(problem.split(' '));
        assert!(said.iter().any(starts), "{said:?}");
    }

    let exports = said
        .iter()
        .filter(|line| line.starts_with("  export "))
        .cloned()
        .collect::<Vec<_>>();
    let terminal = |line: &str, input: &str| {
        run(
            Command::new("bash").arg("-c").arg(format!("{}\n{line}", exports.join("\n"))),
            input,
        )
    };
    terminal("kubectl apply -f -", OWN).ok();
    eventually(|| {
        let ran = terminal("kubectl apply -f -", FAILED);
        if ran.code == 0 { Ok(()) } else { Err(ran.err) }
    });

    let step = "cr-state-metrics render --config <(cr-state-metrics generate --gvk db.example.com/Backup)";
    let rendered = terminal(&format!("kubectl get backups -A -o yaml | {step}"), "").ok();
    assert_eq!(Metrics::parse(&rendered).names(), ["failed"]);

    let (agent, url) = (crate::support::agent(Default::default()), after("Alerts:"));
    eventually(|| {
        let page = fetch(&agent, "GET", url, &[]).unwrap().body;
        let raised = |object: &&str| page.contains(&format!("<td>pending<td>{object}"));
        [
            "Backup<td>default<td>failed",
            "Cart<td>shop-us<td>forgotten",
            "Route<td>shop-us<td>checkout",
        ]
        .iter()
        .all(raised)
        .then_some(())
        .ok_or(page)
    });

    let paths = terminal(r#"printf '%s\n' "$KUBECONFIG" "$KUBECACHEDIR""#, "").ok();
    drop(demo);
    assert_eq!(
        paths.lines().map(|path| std::path::Path::new(path).exists()).collect::<Vec<_>>(),
        [false; 2]
    );
    for url in [url, after("Metrics:")] {
        assert!(fetch(&agent, "GET", url, &[]).is_err(), "{url}");
    }
}
