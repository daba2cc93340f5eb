//! The flags that say which cluster is watched, where in it, and how.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::Error;
use super::values::{self, Switch};
use crate::api::Credentials;
use crate::cluster::{Shard, Sharding};
use crate::config::{Config, Scope, Selector};
use crate::pipeline::{Plan, Settings};
use crate::reflector::Strategy;
use crate::register::OwnNamespace;
use crate::rules::Options;

#[derive(Args, Clone)]
#[command(next_help_heading = "What to watch")]
pub struct WatchFlags {
    /// Namespaces to watch; "" for the whole cluster [default: the config's, else
    /// $WATCH_NAMESPACE, else all]
    #[arg(short, long, alias = "namespace", value_name = "NAME,...")]
    pub(super) namespaces: Vec<String>,
    /// Namespaces to leave out
    #[arg(long, value_name = "NAME,...")]
    namespaces_denylist: Vec<String>,
    /// Watch only the namespaces with these labels, as they come and go
    #[arg(long, value_name = "LABELS", value_parser = Selector::labels)]
    namespace_selector: Option<Selector>,
    /// Watch only the objects with these labels
    #[arg(short, long, alias = "selector", value_name = "LABELS", value_parser = Selector::labels)]
    label_selector: Option<Selector>,
    /// Watch only the objects with these fields
    #[arg(long, value_name = "FIELDS", value_parser = Selector::fields)]
    field_selector: Option<Selector>,
    /// The shard to serve, from 0
    #[arg(long, value_name = "N", default_value = "0")]
    shard: u32,
    /// The number of shards
    #[arg(long, value_name = "N", default_value = "1")]
    total_shards: NonZeroU32,
    /// Take the shard from this pod's ordinal and its StatefulSet's replicas
    #[arg(long, value_name = "NAME")]
    pod: Option<String>,
    /// The namespace of --pod
    #[arg(long, value_name = "NAME")]
    pod_namespace: Option<String>,
    /// The most series to serve for one kind
    #[arg(long, value_name = "N")]
    max_series: Option<NonZeroUsize>,
    /// The memory to stay within, by giving up detail of the largest kinds; 0 for none
    /// [default: nine tenths of the container's limit]
    #[arg(long, value_name = "SIZE", value_parser = values::memory)]
    memory_budget: Option<usize>,
    /// Leave out an object that the API server sends as more than this
    #[arg(long, value_name = "SIZE", default_value = "16Mi", value_parser = values::bytes)]
    max_event_bytes: usize,
    /// How objects are listed
    #[arg(long, value_name = "HOW", default_value = "cache")]
    list_strategy: Strategy,
    /// The objects in a page of a list
    #[arg(long, value_name = "N", default_value = "500")]
    list_page_size: NonZeroU32,
    /// The same as --list-strategy cache
    #[arg(long, switch = ())]
    use_apiserver_cache: bool,
    /// How long the API server may stay silent; if given, watches are renewed a little sooner
    /// [default: 90s, and over HTTP/2 watches last about 12m]
    #[arg(long, value_name = "DURATION", value_parser = values::duration)]
    api_timeout: Option<Duration>,
}

impl WatchFlags {
    /// What a config comes to in the namespaces that are watched.
    pub fn plan(&self, config: &Config) -> Result<Plan, Error> {
        let read =
            |from, list: &str| list.parse().map_err(|why| Error::Namespaces(from, why));
        let scope = match (&config.namespaces, std::env::var_os("WATCH_NAMESPACE")) {
            _ if self.namespaces.iter().any(|list| !list.is_empty()) => {
                read("--namespaces", &self.namespaces.join(","))?
            }
            _ if !self.namespaces.is_empty() => Scope::All,
            (Some(scope), _) => scope.clone(),
            (None, Some(list)) => read("WATCH_NAMESPACE", &list.to_string_lossy())?,
            (None, None) => Scope::All,
        };
        let denied = |name: &str| {
            values::items(&self.namespaces_denylist).any(|denied| denied == name)
        };
        if matches!(&scope, Scope::Only(names) if names.iter().all(|name| denied(name.as_str())))
        {
            return Err(Error::AllDenied(scope));
        }
        Ok(Plan {
            resources: config.resources.clone(),
            helps: config.helps.clone(),
            ignore: config.ignore.clone(),
            scope,
        })
    }

    /// OLM's word for what is watched.
    pub fn mode(&self, plan: &Plan, own: Option<&OwnNamespace>) -> &'static str {
        match &plan.scope {
            _ if self.namespace_selector().is_some() => "MultiNamespace",
            Scope::All => "AllNamespaces",
            Scope::Only(names) if names.len() > 1 => "MultiNamespace",
            scope if own.is_some_and(|own| scope.contains(&own.0)) => "OwnNamespace",
            Scope::Only(_) => "SingleNamespace",
        }
    }

    fn namespace_selector(&self) -> Option<Selector> {
        self.namespace_selector
            .clone()
            .filter(|selector| *selector != Selector::default())
    }

    /// `memory_limit` is the container's, if it has one.
    pub fn settings(
        &self,
        rules: Options,
        memory_limit: Option<usize>,
    ) -> Result<Settings, Error> {
        let timeout = self.api_timeout.unwrap_or(Duration::from_secs(90));
        if timeout < Duration::from_secs(2) {
            return Err(Error::ApiTimeout);
        }
        let denied = Scope::names(&self.namespaces_denylist.join(","));
        Ok(Settings {
            rules,
            label_selector: self.label_selector.clone().unwrap_or_default(),
            field_selector: self.field_selector.clone().unwrap_or_default(),
            denied_namespaces: denied
                .map_err(|why| Error::Namespaces("--namespaces-denylist", why))?,
            namespace_selector: self.namespace_selector(),
            sharding: self.sharding()?,
            strategy: if self.use_apiserver_cache {
                Strategy::Cache
            } else {
                self.list_strategy
            },
            page_size: self.list_page_size.get(),
            timeout,
            trusts_pings: self.api_timeout.is_none(),
            max_event_bytes: self.max_event_bytes,
            max_series: self.max_series.map(NonZeroUsize::get),
            memory_budget: self.memory_budget(memory_limit),
            metric_sets: None,
        })
    }

    /// `limit` is the container's, if it has one.
    pub fn memory_budget(&self, limit: Option<usize>) -> Option<usize> {
        self.memory_budget
            .or(limit.map(|limit| limit / 10 * 9))
            .filter(|bytes| *bytes > 0)
    }

    fn sharding(&self) -> Result<Sharding, Error> {
        let (index, total) = (self.shard, self.total_shards.get());
        match (values::given(&self.pod), values::given(&self.pod_namespace)) {
            (Some(name), Some(namespace)) => Ok(Sharding::Pod { name, namespace }),
            (None, None) if index < total => Ok(Sharding::Fixed(Shard { index, total })),
            (None, None) => Err(Error::Shard { index, total }),
            _ => Err(Error::HalfNamedPod),
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "The cluster")]
pub struct ClusterFlags {
    /// A kubeconfig file [default: $KUBECONFIG, else the pod's credentials, else
    /// ~/.kube/config]
    #[arg(long, value_name = "FILE")]
    kubeconfig: Option<String>,
    /// The kubeconfig's context to use
    #[arg(long, value_name = "NAME")]
    pub context: Option<String>,
    /// The API server's URL. Without a kubeconfig, no credentials are sent to it
    #[arg(long, value_name = "URL")]
    pub apiserver: Option<String>,
}

impl ClusterFlags {
    /// Which API server to ask, and as whom.
    pub fn credentials(&self) -> Credentials {
        Credentials {
            kubeconfig: values::given(&self.kubeconfig).map(PathBuf::from),
            context: self.context.clone(),
            url: values::given(&self.apiserver),
        }
    }
}
