//! What `health` costs, beside `kubectl get`.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::mock::Mock;
use crate::objects::Objects;
use crate::support::exporter::BINARY;
use crate::{median, table};

/// The median of its milliseconds. kubectl has its cache of discovery by then.
fn time(kubeconfig: &Path, program: &str, arguments: &[&str]) -> f64 {
    let cache = tempfile::tempdir().unwrap();
    median(5, || {
        let (mut command, start) = (Command::new(program), Instant::now());
        command
            .args(arguments)
            .env("KUBECONFIG", kubeconfig)
            .env("KUBECACHEDIR", cache.path());
        assert!(command.stdout(Stdio::null()).status().unwrap().code() < Some(2));
        start.elapsed().as_secs_f64() * 1e3
    })
}

/// Each question is a title, and the arguments that both commands take.
pub fn beside_kubectl(kubeconfig: &Path, questions: &[(&str, &[&str])]) {
    table("Question | health, ms | kubectl get, ms");
    for (title, arguments) in questions {
        let [ours, theirs] =
            [(BINARY, "health"), ("kubectl", "get")].map(|(program, verb)| {
                time(kubeconfig, program, &[&[verb], *arguments].concat())
            });
        println!("| {title} | {ours:.0} | {theirs:.0} |");
    }
}

pub fn memory() {
    let mock = Mock::of(Objects::databases(), 1, 100_000);
    let mut command = Command::new(BINARY);
    let mut child = command
        .arg("health")
        .env("KUBECONFIG", &mock.kubeconfig)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    // It has done its work by its first byte, and has more to print than a pipe holds.
    std::io::Read::read_exact(child.stdout.as_mut().unwrap(), &mut [0]).unwrap();
    let peak = crate::support::exporter::memory(child.id(), "VmHWM");
    child.wait_with_output().unwrap();
    println!(
        "\n`health` on 100,000 objects of which 1% are in trouble peaks at {peak:.1} MiB."
    );
}
