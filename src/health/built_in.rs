//! The rules for widely used kinds that the conventions get wrong. They are data, in the
//! format that users write, with a file for each API domain. A file is parsed only once a
//! kind of its domain is judged.

use std::sync::OnceLock;

use crate::config::{Config, Invalid, Known, Resource, Sources};
use crate::kind::Kind;

macro_rules! files {
    ($($domain:literal),* $(,)?) => {
        [$(($domain, include_str!(concat!("built_in/", $domain, ".yaml")))),*]
    };
}

/// Each domain, and the rules for the groups in it.
pub(super) const FILES: &[(&str, &str)] = &files![
    "apps",
    "argoproj.io",
    "atlasgo.io",
    "batch",
    "ceph.rook.io",
    "cert-manager.io",
    "cilium.io",
    "cluster.x-k8s.io",
    "cnpg.io",
    "cnrm.cloud.google.com",
    "core",
    "crossplane.io",
    "crunchydata.com",
    "external-secrets.io",
    "flagger.app",
    "fluxcd.controlplane.io",
    "fluxcd.io",
    "gatekeeper.sh",
    "gateway.networking.k8s.io",
    "grafana.integreatly.org",
    "istio.io",
    "k8s.elastic.co",
    "k8s.mariadb.com",
    "karpenter.k8s.aws",
    "karpenter.sh",
    "keda.sh",
    "knative.dev",
    "kubevirt.io",
    "kueue.x-k8s.io",
    "longhorn.io",
    "minio.min.io",
    "monitoring.coreos.com",
    "openshift.io",
    "operators.coreos.com",
    "percona.com",
    "projectcontour.io",
    "rabbitmq.com",
    "services.k8s.aws",
    "snapshot.storage.k8s.io",
    "strimzi.io",
    "tekton.dev",
    "upbound.io",
    "velero.io",
];

static PARSED: [OnceLock<Config>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];

pub(super) fn parse(text: &str) -> Result<Config, Invalid> {
    Sources { inline: vec![text.into()], limit: 1 << 20, ..Sources::default() }.load()
}

/// The entries for a kind, in the order in which their rules are tried.
pub fn entries_for(kind: &Kind) -> impl Iterator<Item = &'static Resource> {
    let is_in = |domain: &str| {
        let group = if kind.gvk.group.is_empty() { "core" } else { &kind.gvk.group };
        group
            .strip_suffix(domain)
            .is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
    };
    let files = FILES.iter().zip(&PARSED).filter(move |((domain, _), _)| is_in(domain));
    // A test holds every file to be valid.
    let configs = files.map(|((_, text), parsed)| {
        parsed.get_or_init(|| parse(text).unwrap_or_default())
    });
    let known = Known { kind: kind.clone(), aliases: Vec::new(), categories: Vec::new() };
    let entries = configs.flat_map(|config| &config.resources).map(|entry| &**entry);
    entries.filter(move |entry| entry.kinds.matches(&known) && !entry.excludes(&known))
}
