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
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::commands;
use crate::commands::health::{self, Output};
use crate::config::{Config, Kinds, Namespace, Preset, Sources};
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

/// Print the problems in the cluster or in files, or wait until there are none
#[derive(Parser)]
#[command(
    name = "kubectl health",
    version,
    args_override_self = true,
    max_term_width = 110
)]
pub struct HealthFlags {
    /// TYPE[,TYPE] [NAME ...] or TYPE/NAME ..., as in kubectl; or files and folders with objects, or
    /// `-` for standard input [default: every custom kind of the cluster]
    #[arg(value_name = "TYPE|FILE")]
    pub arguments: Vec<PathBuf>,
    /// Ask the cluster about the objects that this file or folder names; `-` for standard input
    #[arg(short, long, value_name = "PATH")]
    pub filename: Vec<PathBuf>,
    /// With -f, read subfolders too
    #[arg(short = 'R', long, requires = "filename")]
    pub recursive: bool,
    /// Look in all namespaces, and not in the context's where that is forbidden
    #[arg(short = 'A', long)]
    pub all_namespaces: bool,
    /// Watch until everything is healthy at its current generation
    #[arg(long)]
    pub wait: bool,
    /// How long to wait at most
    #[arg(long, value_name = "DURATION", default_value = "5m", value_parser = values::duration, requires = "wait")]
    pub timeout: Duration,
    /// Give up once an object has been degraded for this long
    #[arg(long, value_name = "DURATION", default_value = "2m", value_parser = values::duration, requires = "wait")]
    pub grace: Duration,
    /// Also list every object with its verdict
    #[arg(long)]
    pub all: bool,
    /// Show the whole tree of each problem's effects
    #[arg(long, visible_alias = "tree")]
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

impl HealthFlags {
    pub fn request(mut self) -> Result<health::Request, commands::Error> {
        let sources = self.config.sources()?;
        let config = Sources { has_sets: true, ..sources.clone() }.load()?;
        // A config gives rules, and does not narrow the question.
        let of_flags =
            Sources { paths: Vec::new(), inline: Vec::new(), ..sources.clone() };
        let chosen = (!of_flags.is_empty()).then(|| of_flags.load()).transpose()?;
        if self.all_namespaces {
            self.watch.namespaces = vec![String::new()];
        }
        let Self { all, effects, explain, output, timeout, grace, .. } = self;
        Ok(health::Request {
            question: health::Question::new(
                &self.arguments,
                &self.filename,
                self.recursive,
            )?,
            chosen,
            sources,
            config,
            plan: self.watch.plan(&Config::default())?,
            may_narrow: self.watch.namespaces.is_empty(),
            settings: self.watch.settings(self.metrics.options()?, None)?,
            credentials: self.cluster.credentials(),
            view: health::View { all, effects, explain, output },
            wait: self.wait.then_some(health::Wait { timeout, grace }),
        })
    }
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
