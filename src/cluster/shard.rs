//! Which objects are ours, by the same hash as kube-state-metrics, so that a mixed fleet
//! agrees.

use std::sync::Arc;

use serde_json::Value;
use tokio::sync::watch;

use super::{Facts, INTERVAL};
use crate::api::{self, Client};
use crate::reflector::ListWatch;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    pub index: u32,
    pub total: u32,
}

#[derive(Clone, Debug)]
pub enum Sharding {
    Fixed(Shard),
    /// The pod's ordinal, of its StatefulSet's replicas.
    Pod {
        name: String,
        namespace: String,
    },
}

#[derive(Debug, thiserror::Error)]
enum Error {
    #[error(
        "{0:?} is not a StatefulSet's pod; use --shard and --total-shards instead of --pod"
    )]
    NoStatefulSet(String),
    #[error("cannot get {plural} {name:?} in namespace {namespace:?}: {why}")]
    Get { plural: &'static str, name: String, namespace: String, why: Box<api::Error> },
}

impl Shard {
    pub fn owns(self, uid: &str) -> bool {
        let bucket = if self.total == 1 { 0 } else { jump(fnv1a(uid), self.total) };
        bucket == i64::from(self.index)
    }
}

fn fnv1a(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

/// Lamping and Veach's jump consistent hash (arXiv 1406.2294).
fn jump(mut key: u64, buckets: u32) -> i64 {
    let (mut bucket, mut next) = (-1, 0);
    while next < i64::from(buckets) {
        bucket = next;
        key = key.wrapping_mul(2_862_933_555_777_941_757).wrapping_add(1);
        next = ((bucket + 1) as f64 * ((1_u64 << 31) as f64 / ((key >> 33) + 1) as f64))
            as i64;
    }
    bucket
}

/// Sends the shard once it is known, and again when it changes. Until then nothing is
/// served.
pub async fn follow(api: Arc<ListWatch>, sharding: Sharding, to: watch::Sender<Facts>) {
    let send = |shard: Shard| {
        api.status.notes().shard = Some((shard.index, shard.total));
        to.send_if_modified(|facts| facts.shard.replace(shard) != Some(shard))
    };
    let (pod, namespace) = match &sharding {
        Sharding::Fixed(shard) => {
            send(*shard);
            return;
        }
        Sharding::Pod { name, namespace } => (name, namespace),
    };
    let (mut owner, mut logged) = (None, None);
    loop {
        match ask(&api.client, pod, namespace, &mut owner).await {
            Ok(shard) if send(shard) => {
                tracing::info!("serving shard {} of {}", shard.index, shard.total)
            }
            Ok(_) => logged = None,
            Err(why) => {
                let message = format!("cannot tell this pod's shard: {why}");
                if logged.replace(message.clone()).as_ref() != Some(&message) {
                    tracing::warn!("{message}");
                }
                api.status.notes().obstacle = Some(message);
            }
        }
        tokio::time::sleep(INTERVAL).await;
    }
}

/// A pod whose ordinal is past the replica count is about to go, and owns nothing.
async fn ask(
    client: &Client,
    pod: &str,
    namespace: &str,
    owner: &mut Option<String>,
) -> Result<Shard, Error> {
    if owner.is_none() {
        let pod = get(client, "/api/v1", namespace, "pods", pod).await?;
        let mut owners =
            pod["metadata"]["ownerReferences"].as_array().into_iter().flatten();
        *owner = owners
            .find(|owner| owner["kind"] == "StatefulSet")
            .and_then(|set| Some(set["name"].as_str()?.into()));
    }
    let ordinal =
        pod.rsplit_once('-').and_then(|(_, ordinal)| ordinal.parse::<u32>().ok());
    let (Some(owner), Some(ordinal)) = (owner, ordinal) else {
        return Err(Error::NoStatefulSet(pod.into()));
    };
    let spec =
        &get(client, "/apis/apps/v1", namespace, "statefulsets", owner).await?["spec"];
    let number =
        |value: &Value| value.as_u64().and_then(|number| u32::try_from(number).ok());
    let index = ordinal
        .checked_sub(number(&spec["ordinals"]["start"]).unwrap_or(0))
        .unwrap_or(u32::MAX);
    Ok(Shard { index, total: number(&spec["replicas"]).unwrap_or(1) })
}

async fn get(
    client: &Client,
    root: &str,
    namespace: &str,
    plural: &'static str,
    name: &str,
) -> Result<Value, Error> {
    let read =
        client.read(&format!("{root}/namespaces/{namespace}/{plural}/{name}")).await;
    read.map_err(|why| Error::Get {
        plural,
        name: name.into(),
        namespace: namespace.into(),
        why: why.into(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn objects_fall_where_kube_state_metrics_puts_them() {
        for (uid, hash, owner) in [
            ("51f2300e-49ae-4456-90dd-2856eb0c9a8b", 0x48cca537c35e7f47, 1),
            ("6b350cb7-c51d-45eb-ad07-a6104a722b85", 0xf72d8d1c1ec4a6f7, 0),
            ("253d02db-4038-4742-b1f6-b61de006bec1", 0xb512413b97f021a1, 1),
        ] {
            assert_eq!(fnv1a(uid), hash);
            let owners: Vec<u32> =
                (0..4).filter(|&index| Shard { index, total: 3 }.owns(uid)).collect();
            assert_eq!(owners, [owner]);
        }
    }
}
