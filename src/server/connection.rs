//! One connection, from accept to close. Deadlines are here, so they cover the handshake
//! and the last byte.

use std::convert::Infallible;
use std::io;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::sync::watch;

use super::peers::{Peer, Phase};
use super::routes::Port;
use super::state::Server;

/// The most that a request's head may take, and about the most that waits in the write
/// buffer.
const BUFFER: usize = 32 << 10;

trait Stream: AsyncRead + AsyncWrite + Send + Unpin {}

impl<T: AsyncRead + AsyncWrite + Send + Unpin> Stream for T {}

pub async fn serve(
    stream: TcpStream,
    peer: Arc<Peer>,
    port: Port,
    server: Arc<Server>,
    mut stop: watch::Receiver<()>,
) {
    let _ = stream.set_nodelay(true);
    // Socket buffers count toward the pod's memory limit. Without this a stalled client
    // holds megabytes.
    #[cfg(target_os = "linux")]
    let _ = socket2::SockRef::from(&stream).set_tcp_notsent_lowat(128 << 10);

    // Both are settled once, so that a connection in the clear stays unguarded.
    let tls = server.tls();
    let is_guarded = server.is_guarded();
    let service = service_fn(|request: http::Request<_>| async {
        peer.enter(Phase::Handling);
        let request = request.map(drop);
        let response = if is_guarded {
            server.respond(port, request, &peer).await
        } else {
            server.respond_unguarded(port, request, &peer).await
        };
        Ok::<_, Infallible>(response)
    });
    let converse = async {
        let stream: Box<dyn Stream> = match tls {
            None => Box::new(stream),
            Some(tls) => match tls.acceptor().accept(stream).await {
                Ok(stream) => Box::new(stream),
                Err(error) => return tracing::debug!("a TLS handshake failed: {error}"),
            },
        };
        let io = TokioIo::new(Tracked { stream, peer: peer.clone() });
        let mut connection = pin!(
            http1::Builder::new().max_buf_size(BUFFER).serve_connection(io, service)
        );
        tokio::select! {
            _ = &mut connection => return,
            _ = stop.changed() => connection.as_mut().graceful_shutdown(),
        }
        let _ = connection.await;
    };
    tokio::select! {
        () = converse => {}
        phase = peer.expired(server.settings.timeouts) => if phase != Phase::Idle {
            server.telemetry.dropped_connections.inc();
        },
    }
}

/// Tells the peer of the stream's progress.
struct Tracked {
    stream: Box<dyn Stream>,
    peer: Arc<Peer>,
}

impl AsyncRead for Tracked {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        let read = ready!(Pin::new(&mut self.stream).poll_read(cx, buffer));
        self.peer.received();
        Poll::Ready(read)
    }
}

impl AsyncWrite for Tracked {
    fn poll_write(
        self: Pin<&mut Self>,
        cx: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(cx, &[io::IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        parts: &[io::IoSlice],
    ) -> Poll<io::Result<usize>> {
        let written = ready!(Pin::new(&mut self.stream).poll_write_vectored(cx, parts));
        self.peer.sent();
        Poll::Ready(written)
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        let flushed = ready!(Pin::new(&mut self.stream).poll_flush(cx));
        self.peer.flushed();
        Poll::Ready(flushed)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}
