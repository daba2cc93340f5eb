//! The client of the API server: credentials, connections, one error type, and backoff.
//!
//! Every request has a deadline. None is repeated here, but for one that met a connection
//! which the server had retired: each caller retries by itself, and reports what it waits
//! for meanwhile.

mod backoff;
mod client;
mod credentials;
mod dial;
mod error;
mod identity;
mod kubeconfig;
mod nap;
mod pool;
mod proxy;
mod renewal;
mod session;
mod token;

pub use backoff::{Backoff, jittered};
pub use client::Client;
pub use credentials::Credentials;
pub use error::{CredentialsError, Error};
pub use nap::Alarm;
pub use session::Body;
