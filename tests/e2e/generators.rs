//! `rbac`, `generate` and `completions`.

use std::path::PathBuf;

use crate::prelude::*;

/// A kubeconfig for an account that has what `rbac` prints for these flags, and nothing more.
pub fn account(plane: &Plane, namespace: &str, flags: &[&str]) -> PathBuf {
    let name = format!("--service-account={namespace}/exporter");
    let mut command = crate::support::exporter::binary();
    command.args(["rbac", &name]).args(flags).env("KUBECONFIG", plane.dir.join("kubeconfig"));
    plane.apply(&run(&mut command, "").ok());
    plane.kubeconfig_of(namespace, "exporter")
}
