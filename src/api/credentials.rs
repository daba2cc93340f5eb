//! Finds the cluster and our credentials for it.
//!
//! A broken kubeconfig is an error, never a reason to try another cluster.

use std::env;
use std::path::PathBuf;

use http::Uri;
use kube::config::{Config, InClusterError, KubeConfigOptions, Kubeconfig, KubeconfigError};

/// What the command line says about the cluster.
#[derive(Clone, Debug, Default)]
pub struct Credentials {
    pub kubeconfig: Option<PathBuf>,
    pub context: Option<String>,
    pub url: Option<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum CredentialsError {
    #[error("--apiserver {0:?}: write a URL such as https://host:6443")]
    Url(String),
    #[error("cannot use the pod's credentials: {0}; mount the ServiceAccount's token, or pass --kubeconfig")]
    Pod(#[from] InClusterError),
    /// Only the first line of the cause: a parse error goes on to quote the file, which holds secrets.
    #[error("cannot use the kubeconfig: {0}; see --kubeconfig and --context")]
    Kubeconfig(String),
    #[error("cannot use the cluster's credentials: {0}")]
    Unusable(#[from] kube::Error),
    #[error("cannot use the kubeconfig's `tls-server-name` {0:?}; write a host name or an address")]
    ServerName(String),
    #[error("cannot use the proxy: its URL must start with http://, https:// or socks5://")]
    Proxy,
}

impl From<KubeconfigError> for CredentialsError {
    fn from(error: KubeconfigError) -> Self {
        Self::Kubeconfig(error.to_string().lines().next().unwrap_or_default().into())
    }
}

/// The credentials that were found.
pub(super) struct Found {
    pub config: Config,
    /// Set if they are a pod's own.
    pub pod_namespace: Option<String>,
}

impl Credentials {
    pub(super) async fn find(&self) -> Result<Found, CredentialsError> {
        let url = self.url.as_deref().map(parse_url).transpose()?;
        let names_kubeconfig = self.kubeconfig.is_some() || self.context.is_some() || is_set("KUBECONFIG");

        let mut pod_namespace = None;
        let mut config = match &url {
            Some(url) if !names_kubeconfig => Config::new(url.clone()),
            None if !names_kubeconfig && is_set("KUBERNETES_SERVICE_HOST") => {
                let config = Config::incluster()?;
                pod_namespace = Some(config.default_namespace.trim().to_string());
                config
            }
            _ => self.read_kubeconfig().await?,
        };
        if let Some(url) = url {
            config.cluster_url = url;
        }
        Ok(Found { config, pod_namespace })
    }

    async fn read_kubeconfig(&self) -> Result<Config, KubeconfigError> {
        let kubeconfig = match &self.kubeconfig {
            Some(file) => Kubeconfig::read_from(file)?,
            None => Kubeconfig::read()?,
        };
        let options = KubeConfigOptions { context: self.context.clone(), ..Default::default() };
        Config::from_custom_kubeconfig(kubeconfig, &options).await
    }
}

fn parse_url(text: &str) -> Result<Uri, CredentialsError> {
    let url = text.parse::<Uri>().ok().filter(|url| url.scheme().is_some());
    url.ok_or_else(|| CredentialsError::Url(text.into()))
}

fn is_set(variable: &str) -> bool {
    env::var_os(variable).is_some_and(|value| !value.is_empty())
}
