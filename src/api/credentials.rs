//! Finds the cluster and our credentials for it.
//!
//! A broken kubeconfig is an error, never a reason to try another cluster.

use std::env;
use std::path::PathBuf;

use http::Uri;
use kube::config::Config;

use super::error::CredentialsError;
use super::{kubeconfig, proxy};

/// What the command line says about the cluster.
#[derive(Clone, Debug, Default)]
pub struct Credentials {
    pub kubeconfig: Option<PathBuf>,
    pub context: Option<String>,
    pub url: Option<String>,
}

/// The credentials that were found.
pub(super) struct Found {
    pub config: Config,
    /// Set if they are a pod's own.
    pub pod_namespace: Option<String>,
}

impl Credentials {
    /// A pod's own credentials, and `--apiserver` alone, use no proxy.
    pub(super) fn find(&self) -> Result<Found, CredentialsError> {
        let url = self.url.as_deref().map(parse_url).transpose()?;
        let names_kubeconfig =
            self.kubeconfig.is_some() || self.context.is_some() || is_set("KUBECONFIG");

        if !names_kubeconfig {
            if let Some(url) = url {
                return Ok(Found { config: Config::new(url), pod_namespace: None });
            }
            if is_set("KUBERNETES_SERVICE_HOST") {
                let config = Config::incluster()?;
                let pod_namespace = Some(config.default_namespace.trim().to_string());
                return Ok(Found { config, pod_namespace });
            }
        }
        let mut config =
            kubeconfig::read(self.kubeconfig.as_deref(), self.context.as_deref())?;
        if let Some(url) = url {
            config.cluster_url = url;
        }
        if config.proxy_url.is_none() {
            config.proxy_url = proxy::from_environment(&config.cluster_url)?;
        }
        Ok(Found { config, pod_namespace: None })
    }
}

fn parse_url(text: &str) -> Result<Uri, CredentialsError> {
    let url = text.parse::<Uri>().ok().filter(|url| url.scheme().is_some());
    url.ok_or(CredentialsError::Url)
}

fn is_set(variable: &str) -> bool {
    env::var_os(variable).is_some_and(|value| !value.is_empty())
}
