//! The flags of the two ports.

use std::path::Path;
use std::time::Duration;

use clap::Args;

use super::values::{self, Switch};
use crate::server::{self, Settings, Timeouts};

#[derive(Args)]
#[command(next_help_heading = "Serving")]
pub struct ServingFlags {
    /// The address for the custom resources' metrics; :: is every address, IPv4 too
    #[arg(long, value_name = "ADDRESS", default_value = "::")]
    pub host: String,
    /// Its port
    #[arg(long, default_value = "8686")]
    pub port: u16,
    /// The address for the exporter's own metrics
    #[arg(long, value_name = "ADDRESS", default_value = "::")]
    pub telemetry_host: String,
    /// Its port
    #[arg(long, value_name = "PORT", default_value = "8687")]
    pub telemetry_port: u16,
    /// Serve both ports over TLS, as a Prometheus web-config file says
    #[arg(long, value_name = "FILE")]
    tls_config: Option<String>,
    /// Ask for a token that may get /metrics, on all but the probes
    #[arg(long, switch = ())]
    pub auth_filter: bool,
    /// The time to send a request's head; 0, here and below, is no limit
    #[arg(long, value_name = "DURATION", default_value = "5s", value_parser = values::duration)]
    server_read_header_timeout: Duration,
    /// The time to send a whole request
    #[arg(long, value_name = "DURATION", default_value = "60s", value_parser = values::duration)]
    server_read_timeout: Duration,
    /// The time to read a response
    #[arg(long, value_name = "DURATION", default_value = "60s", value_parser = values::duration)]
    server_write_timeout: Duration,
    /// The time between two requests on a connection
    #[arg(long, value_name = "DURATION", default_value = "5m", value_parser = values::duration)]
    server_idle_timeout: Duration,
}

impl ServingFlags {
    pub fn tls_file(&self) -> Option<&Path> {
        self.tls_config.as_deref().filter(|file| !file.is_empty()).map(Path::new)
    }

    /// `open_files` is how many the process may have.
    pub fn settings(&self, open_files: u64) -> Settings {
        // No request's body is read, so its head is the whole of it.
        let reads = [self.server_read_header_timeout, self.server_read_timeout];
        let read_header = reads.into_iter().filter(|limit| !limit.is_zero()).min();
        Settings {
            timeouts: Timeouts {
                read_header: read_header.unwrap_or_default(),
                write: self.server_write_timeout,
                idle: self.server_idle_timeout,
            },
            max_connections: server::max_connections(open_files),
            needs_tls: self.tls_file().is_some(),
            needs_auth: self.auth_filter,
        }
    }
}
