//! The command line. Flags are checked here, and handed on as each module's own settings.

mod error;
mod legacy;
mod metrics;
mod registering;
mod serving;
mod sets;
mod values;
mod watching;

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::commands::{self, health::Output};
use crate::config::{Kinds, Namespace, Preset, Sources};
use crate::pipeline::Settings;
pub use error::Error;
pub use metrics::{ConfigFlags, MetricFlags};
pub use serving::ServingFlags;
use values::Switch;
pub use watching::{ClusterFlags, WatchFlags};

/// Serves Prometheus metrics for Kubernetes custom resources.
#[derive(Parser)]
#[command(
    name = "cr-state-metrics",
    version,
    args_conflicts_with_subcommands = true,
    args_override_self = true
)]
#[command(
    max_term_width = 110,
    after_help = "Examples:\n  cr-state-metrics health\n  cr-state-metrics --gvk '*'\n  cr-state-metrics --gvk carts.shop.example.com"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub serve: Serve,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print the problems in the cluster or in files. Exits 1 if anything is degraded or
    /// missing, and 2 if it cannot tell
    Health(Box<HealthFlags>),
    /// Check a config. Exits 0 when it is clean, 1 on warnings and 2 on errors
    Validate {
        /// The same as --config
        #[arg(value_name = "PATH")]
        paths: Vec<PathBuf>,
        /// Exit 0 on warnings too, as the server would start with them
        #[arg(long)]
        allow_warnings: bool,
        #[command(flatten)]
        config: ConfigFlags,
    },
    /// Print what would be served for the objects in some files
    Render {
        /// YAML or JSON files with objects or lists of them; `-`, or none, for standard
        /// input
        #[arg(value_name = "FILE")]
        files: Vec<PathBuf>,
        /// Tell, on standard error, why a metric gave no sample for an object
        #[arg(long)]
        explain: bool,
        /// Print only how the samples differ from those in this file, and exit 1 if they
        /// do
        #[arg(long, value_name = "FILE")]
        expect: Option<PathBuf>,
        #[command(flatten)]
        config: ConfigFlags,
        #[command(flatten)]
        metrics: Box<MetricFlags>,
        #[command(flatten)]
        cluster: ClusterFlags,
    },
    /// Print the least Roles and bindings that the exporter needs with the same flags
    Rbac {
        /// The account that the exporter runs as
        #[arg(long, value_name = "NAMESPACE/NAME", value_parser = values::account)]
        service_account: (Namespace, String),
        #[command(flatten)]
        serve: Box<Serve>,
    },
    /// Print a config to start from, for some CRDs
    Generate {
        /// YAML or JSON files with CRDs; `-`, or none, for standard input
        #[arg(value_name = "FILE", conflicts_with_all = ["gvk", "category"])]
        files: Vec<PathBuf>,
        /// Read the CRDs of these kinds from the cluster instead
        #[arg(long, value_name = "GVK,...", value_delimiter = ',')]
        gvk: Vec<Kinds>,
        /// The same for the custom kinds of a category
        #[arg(long, value_name = "NAME,...", value_delimiter = ',', value_parser = Kinds::category)]
        category: Vec<Kinds>,
        /// Kinds to take away from patterns, categories and files
        #[arg(long, value_name = "GVK,...", value_delimiter = ',')]
        exclude_gvk: Vec<Kinds>,
        #[command(flatten)]
        cluster: ClusterFlags,
    },
    /// List the built-in configs, or print one to copy and change
    Presets {
        /// The one to print
        name: Option<Preset>,
    },
    /// Print the CustomResourceDefinitions of MetricSet and ClusterMetricSet
    Crds,
    /// Exit 0 if the exporter in this container answers, whatever its port and with or
    /// without TLS
    Probe {
        /// The exporter's process, where several run in one container
        #[arg(long)]
        pid: Option<u32>,
    },
    /// Print a completion script
    Completions {
        /// The shell that it is for
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct HealthFlags {
    /// YAML or JSON files with objects, or `-` for standard input [default: the
    /// cluster's, as with --gvk '*']
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Also list every object with its verdict
    #[arg(long)]
    pub all: bool,
    /// Name each object that a problem affects, however many there are
    #[arg(long)]
    pub effects: bool,
    /// Tell which rule decided
    #[arg(long)]
    pub explain: bool,
    /// How the objects are printed
    #[arg(short, long, value_name = "FORMAT", default_value = "table")]
    pub output: Output,
    #[command(flatten)]
    pub config: ConfigFlags,
    #[command(flatten)]
    pub watch: WatchFlags,
    #[command(flatten)]
    pub metrics: MetricFlags,
    #[command(flatten)]
    pub cluster: ClusterFlags,
}

/// The flags of the exporter itself.
#[derive(Args)]
pub struct Serve {
    /// Do not exit on a bad config, kubeconfig or TLS file; answer 503, and start once it
    /// is mended
    #[arg(long, switch = (), env = "CR_STATE_METRICS_STAY_UP", hide_env_values = true)]
    pub stay_up: bool,
    #[command(flatten)]
    pub config: ConfigFlags,
    #[command(flatten)]
    pub watch: WatchFlags,
    #[command(flatten)]
    pub metrics: MetricFlags,
    #[command(flatten)]
    pub cluster: ClusterFlags,
    #[command(flatten)]
    sets: sets::SetFlags,
    #[command(flatten)]
    pub serving: ServingFlags,
    #[command(flatten)]
    pub register: registering::RegisterFlags,
    #[command(flatten)]
    pub log: LogFlags,
    #[command(flatten)]
    pub legacy: legacy::LegacyFlags,
}

impl Serve {
    /// Where the config comes from.
    pub fn sources(&self) -> Result<Sources, Error> {
        let has_sets = self.sets.settings()?.is_some();
        Ok(Sources { has_sets, ..self.config.sources()? })
    }

    /// `memory_limit` is the container's, if it has one.
    pub fn watching(
        &self,
        memory_limit: Option<usize>,
    ) -> Result<Settings, commands::Error> {
        let settings = self.watch.settings(self.metrics.options()?, memory_limit)?;
        Ok(Settings { metric_sets: self.sets.settings()?, ..settings })
    }
}

#[derive(Args)]
#[command(next_help_heading = "Logs")]
pub struct LogFlags {
    /// error, warn, info, debug or trace
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    pub log_level: tracing::Level,
    /// How log lines are written to standard error
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    pub log_format: LogFormat,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}
