//! Asks the API server which of the kinds that patterns match the account cannot watch
//! yet.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::rights::{Account, WATCH};
use crate::api::{Client, Error};
use crate::kind::{Kind, Within};

/// A line that names them, unless there are none or we may not ask.
pub async fn missing(
    client: &Client,
    account: Account<'_>,
    watches: &BTreeSet<(Kind, Within)>,
) -> Option<String> {
    let mut missing = BTreeSet::new();
    for (kind, within) in watches {
        for verb in WATCH {
            if !missing.contains(&kind.resource())
                && !is_allowed(client, account, verb, kind, within).await.ok()?
            {
                missing.insert(kind.resource());
            }
        }
    }
    let names: Vec<String> = missing.into_iter().collect();
    (!names.is_empty()).then(|| {
        format!("Missing until this is applied: list and watch on {}", names.join(", "))
    })
}

async fn is_allowed(
    client: &Client,
    account: Account<'_>,
    verb: &str,
    kind: &Kind,
    within: &Within,
) -> Result<bool, Error> {
    let Account { namespace, name } = account;
    let review = json!({"spec": {
        "user": format!("system:serviceaccount:{namespace}:{name}"),
        "groups": ["system:authenticated", "system:serviceaccounts", format!("system:serviceaccounts:{namespace}")],
        "resourceAttributes": {
            "verb": verb, "group": kind.gvk.group, "resource": kind.plural, "namespace": within.namespace(),
        },
    }});
    let reviews =
        kube::core::Request::new("/apis/authorization.k8s.io/v1/subjectaccessreviews");
    let answer: Value = client
        .call(reviews.create(&Default::default(), review.to_string().into_bytes()))
        .await?;
    Ok(answer["status"]["allowed"] == true)
}
