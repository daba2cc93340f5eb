//! Reads kubeconfig files as kubectl does.
//!
//! kube's own loader is not used for the last step, since it refuses values of
//! `HTTPS_PROXY` and `NO_PROXY` that kubectl accepts.

use std::env;
use std::path::{Path, PathBuf};

use kube::config::{
    AuthInfo, Cluster, Config, ExecAuthCluster, Kubeconfig, KubeconfigError,
};
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;

use super::error::CredentialsError;
use super::proxy;

/// The cluster and the user of a context. Without `file`, `$KUBECONFIG` or
/// `~/.kube/config` is read.
pub fn read(
    file: Option<&Path>,
    context: Option<&str>,
) -> Result<Config, CredentialsError> {
    let kubeconfig = match file {
        Some(file) => Kubeconfig::read_from(file)?,
        None => merge_listed_files()?,
    };
    let (cluster, mut user, namespace) = choose(kubeconfig, context)?;
    let server = cluster.server.as_deref().ok_or(KubeconfigError::MissingClusterUrl)?;
    let mut config =
        Config::new(server.parse().map_err(KubeconfigError::ParseClusterUrl)?);

    // This also loads the CA, from wherever the kubeconfig has it.
    let loaded = ExecAuthCluster::try_from(&cluster)?;
    config.root_cert =
        loaded.certificate_authority_data.as_deref().map(certificates).transpose()?;
    if let Some(plugin) = user.exec.as_mut().filter(|plugin| plugin.provide_cluster_info)
    {
        plugin.cluster = Some(loaded);
    }
    config.auth_info = user;
    config.default_namespace =
        namespace.filter(|name| !name.is_empty()).unwrap_or(config.default_namespace);
    config.accept_invalid_certs = cluster.insecure_skip_tls_verify.unwrap_or(false);
    config.disable_compression = cluster.disable_compression.unwrap_or(false);
    config.tls_server_name = cluster.tls_server_name;
    let proxy_url = cluster.proxy_url.filter(|url| !url.is_empty());
    config.proxy_url = proxy_url.as_deref().map(proxy::parse).transpose()?;
    Ok(config)
}

/// Files that do not exist are passed over, unless none does.
fn merge_listed_files() -> Result<Kubeconfig, KubeconfigError> {
    let listed = env::var_os("KUBECONFIG").unwrap_or_default();
    let files: Vec<PathBuf> =
        env::split_paths(&listed).filter(|file| file.exists()).collect();
    if files.is_empty() {
        return Kubeconfig::read();
    }
    let mut merged = Kubeconfig::default();
    for file in files {
        merged = merged.merge(Kubeconfig::read_from(file)?)?;
    }
    Ok(merged)
}

/// A context's cluster, user and namespace. It may name no user, or one that is not there. Then it has no credentials.
fn choose(
    kubeconfig: Kubeconfig,
    name: Option<&str>,
) -> Result<(Cluster, AuthInfo, Option<String>), KubeconfigError> {
    let name = name.or(kubeconfig.current_context.as_deref());
    let name = name.ok_or(KubeconfigError::CurrentContextNotSet)?;
    let context = kubeconfig.contexts.into_iter().find(|named| named.name == name);
    let context = context.and_then(|named| named.context);
    let context = context.ok_or_else(|| KubeconfigError::LoadContext(name.into()))?;

    let cluster =
        kubeconfig.clusters.into_iter().find(|named| named.name == context.cluster);
    let cluster = cluster.and_then(|named| named.cluster);
    let cluster =
        cluster.ok_or(KubeconfigError::LoadClusterOfContext(context.cluster))?;

    let user = kubeconfig
        .auth_infos
        .into_iter()
        .find(|named| context.user.as_ref() == Some(&named.name));
    Ok((
        cluster,
        user.and_then(|named| named.auth_info).unwrap_or_default(),
        context.namespace,
    ))
}

fn certificates(pem: &[u8]) -> Result<Vec<Vec<u8>>, CredentialsError> {
    let parsed: Result<Vec<Vec<u8>>, _> = CertificateDer::pem_slice_iter(pem)
        .map(|certificate| certificate.map(|der| der.to_vec()))
        .collect();
    parsed.map_err(|_| {
        CredentialsError::Kubeconfig("its certificate authority is not PEM".into())
    })
}
