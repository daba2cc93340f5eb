//! HTTP on two ports: the custom resources' metrics, and our own.

mod auth;
mod connection;
mod html;
mod listen;
mod negotiate;
mod page;
mod peers;
mod reply;
mod routes;
mod state;
mod summary;
mod tls;
mod verdicts;

use std::sync::Arc;
use std::time::Duration;

use tokio::net::TcpListener;
use tokio::sync::watch;
use tokio::task::JoinSet;

pub use auth::Auth;
pub use listen::bind;
pub use peers::{Timeouts, max_connections};
pub use routes::Port;
pub use state::{Server, Settings};
pub use tls::{Tls, TlsError};

use peers::Peers;

/// How long responses under way may take to finish at shutdown.
const DRAIN: Duration = Duration::from_secs(10);

/// Serves one port until `stop` changes, then lets responses finish.
pub async fn serve(
    listener: TcpListener,
    port: Port,
    server: Arc<Server>,
    mut stop: watch::Receiver<()>,
) {
    let peers = Peers::new(server.settings.max_connections);
    let mut connections = JoinSet::new();
    let pass_on = stop.clone();
    loop {
        tokio::select! {
            _ = stop.changed() => break,
            Some(_) = connections.join_next() => {}
            // A connection that was told to close must have given its file back before
            // the next comes.
            accepted = listener.accept(), if connections.len() <= server.settings.max_connections => match accepted {
                Ok((stream, from)) => {
                    let peer = peers.admit(from);
                    connections.spawn(connection::serve(stream, peer, port, server.clone(), pass_on.clone()));
                    // A request that is already here gets read before a flood of others
                    // can displace it.
                    tokio::task::yield_now().await;
                }
                Err(error) => {
                    tracing::warn!("cannot accept a connection: {error}");
                    tokio::time::sleep(Duration::from_millis(500)).await;
                }
            },
        }
    }
    drop(listener);
    let _ = tokio::time::timeout(DRAIN, async {
        while connections.join_next().await.is_some() {}
    })
    .await;
}
