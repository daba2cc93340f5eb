//! Finds credentials, and which pod this is. A broken kubeconfig is an error, never a reason to try another cluster.

use std::env;

use kube::config::{Config, KubeConfigOptions, Kubeconfig};

use crate::cli::ClusterFlags;
use crate::register::{OwnNamespace, Pod};

pub struct Cluster {
    pub client: kube::Client,
    pub own_namespace: Option<OwnNamespace>,
    pub pod: Option<Pod>,
}

pub async fn connect(flags: &ClusterFlags) -> Result<Cluster, String> {
    let is_set = |name: &str| env::var_os(name).is_some_and(|value| !value.is_empty());
    let file = flags.kubeconfig.as_ref().filter(|path| !path.as_os_str().is_empty());
    let names_kubeconfig = file.is_some() || is_set("KUBECONFIG") || flags.context.is_some();
    let url = flags.apiserver.as_deref().filter(|url| !url.is_empty()).map(|url| {
        let uri = url.parse::<http::Uri>().ok().filter(|uri| uri.scheme().is_some());
        uri.ok_or_else(|| format!("--apiserver {url:?}: write a URL such as https://host:6443"))
    });
    let url = url.transpose()?;

    let mut in_namespace = None;
    let mut config = match &url {
        Some(url) if !names_kubeconfig => Config::new(url.clone()),
        None if !names_kubeconfig && is_set("KUBERNETES_SERVICE_HOST") => {
            let advice = "mount the ServiceAccount's token, or pass --kubeconfig";
            let config = Config::incluster()
                .map_err(|why| format!("cannot use the pod's credentials: {why}; {advice}"))?;
            in_namespace = Some(config.default_namespace.trim().to_string());
            config
        }
        _ => {
            let options = KubeConfigOptions { context: flags.context.clone(), ..Default::default() };
            let kubeconfig = file.map_or_else(Kubeconfig::read, Kubeconfig::read_from);
            let config = async { Config::from_custom_kubeconfig(kubeconfig?, &options).await };
            config.await.map_err(|why| {
                // A parse error goes on to quote the file, which holds credentials.
                let why = why.to_string().lines().next().unwrap_or_default().to_string();
                format!("cannot use the kubeconfig: {why}; see --kubeconfig and --context")
            })?
        }
    };
    config.cluster_url = url.unwrap_or(config.cluster_url);
    // Each caller retries by itself, and reports what it is waiting for meanwhile.
    config.default_retry = false;
    let agent = concat!("cr-state-metrics/", env!("CARGO_PKG_VERSION"));
    config.headers.push((http::header::USER_AGENT, http::HeaderValue::from_static(agent)));
    let client = kube::Client::try_from(config)
        .map_err(|why| format!("cannot use the cluster's credentials: {why}"))?;
    // A host name says which pod this is only where the pod's own credentials say that it is one.
    let variable = |name: &str| env::var(name).ok().filter(|value| !value.is_empty());
    let host =
        in_namespace.as_ref().map(|_| rustix::system::uname().nodename().to_string_lossy().into_owned());
    let own_namespace = variable("POD_NAMESPACE").or(in_namespace).map(OwnNamespace);
    let pod = variable("POD_NAME")
        .or(host)
        .zip(own_namespace.clone())
        .map(|(name, namespace)| Pod { name, namespace });
    Ok(Cluster { client, own_namespace, pod })
}
