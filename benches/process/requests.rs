//! What each exporter asks of a real API server: at the start, when idle, and after the
//! server's restart.
//!
//! Each has an account with a FlowSchema of its own, for which the server counts the requests,
//! and a relay that counts the bytes.

use std::path::Path;
use std::thread::sleep;
use std::time::Duration;

use serde_json::json;

use crate::subject::Subject;
use crate::support::exporter::BINARY;
use crate::support::plane::Plane;
use crate::support::relay::Relay;
use crate::support::{eventually, text};
use crate::table;

/// Each of them has renewed every watch by then.
const IDLE: Duration = Duration::from_secs(15 * 60);
/// Longer than the backoff of either.
const RECOVERY: Duration = Duration::from_secs(90);

struct Client {
    name: &'static str,
    relay: Relay,
    _subject: Subject,
}

impl Client {
    fn start(
        plane: &Plane,
        name: &'static str,
        binary: &Path,
        config: &Path,
        watches: usize,
    ) -> Self {
        let token = plane.token_of("default", name);
        let account = json!({"namespace": "default", "name": name});
        let subject =
            json!({"kind": "ServiceAccount", "namespace": "default", "name": name});
        let role = json!({"kind": "ClusterRole", "name": "cluster-admin"});
        plane.post(
            "/apis/rbac.authorization.k8s.io/v1/clusterrolebindings",
            &json!({"metadata": {"name": name}, "roleRef": role, "subjects": [subject]}),
        );
        let rule = json!({
            "subjects": [{"kind": "ServiceAccount", "serviceAccount": account}],
            "resourceRules": [{"verbs": ["*"], "apiGroups": ["*"], "resources": ["*"], "namespaces": ["*"], "clusterScope": true}],
            "nonResourceRules": [{"verbs": ["*"], "nonResourceURLs": ["*"]}],
        });
        // Only the schema `exempt` may have a lower number, and `probes` sorts after this name.
        let spec = json!({"matchingPrecedence": 2, "priorityLevelConfiguration": {"name": "workload-low"}, "rules": [rule]});
        let schemas = "/apis/flowcontrol.apiserver.k8s.io/v1/flowschemas";
        plane.post(schemas, &json!({"metadata": {"name": name}, "spec": spec}));
        eventually(|| {
            let schema = plane.get(&format!("{schemas}/{name}"))?;
            schema["status"].get("conditions").cloned().ok_or("it is not in use".into())
        });
        let relay = Relay::start(plane);
        let as_admin = std::fs::read_to_string(&relay.kubeconfig).unwrap();
        let kubeconfig = plane.file(&as_admin.replace(&plane.token, &token));
        let _subject = Subject::start(&kubeconfig, binary, config, &[], watches);
        Self { name, relay, _subject }
    }

    /// The requests since the server's start, and the kilobytes since the last call.
    fn cost(&self, plane: &Plane) -> [f64; 2] {
        let (metrics, own) =
            (plane.get("/metrics").unwrap(), format!("flow_schema=\"{}\"", self.name));
        let counts = text(&metrics).lines().filter(|line| {
            line.starts_with("apiserver_flowcontrol_dispatched_requests_total")
                && line.contains(&own)
        });
        let requests =
            counts.map(|line| line.rsplit(' ').next().unwrap().parse::<f64>().unwrap());
        [requests.sum(), self.relay.take_bytes() as f64 / 1e3]
    }
}

pub fn run(plane: &Plane, config: &Path, watches: usize, peer: Option<&Path>) {
    let binaries = [("bench-ours", Some(BINARY.as_ref())), ("bench-peer", peer)];
    let (starts, clients): (Vec<_>, Vec<_>) = binaries
        .into_iter()
        .filter_map(|(name, binary)| {
            Some(Client::start(plane, name, binary?, config, watches))
        })
        .map(|client| (client.cost(plane), client))
        .unzip();
    let costs = || Vec::from_iter(clients.iter().map(|client| client.cost(plane)));
    let before = costs();
    sleep(IDLE);
    let mut idle = costs();
    idle.iter_mut().zip(before).for_each(|(now, before)| now[0] -= before[0]);
    plane.order("stop-api");
    plane.order("start-api");
    sleep(RECOVERY);
    let restart = costs();

    table("Asked of the API server | Requests | kB | The peer's requests | Its kB");
    for (when, costs) in [
        ("At the start", starts),
        ("In 15 idle minutes", idle),
        ("In 90 s after its restart", restart),
    ] {
        let cells = costs.concat().into_iter().map(|cost| format!(" {cost:.0} |"));
        println!("| {when} |{}", String::from_iter(cells));
    }
}
