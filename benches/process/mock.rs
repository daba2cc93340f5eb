//! An API server that only lists and watches, for more kinds than a real one can take on
//! a small machine. It speaks HTTP/2 and HTTP/1.1 over TLS on loopback.

use std::convert::Infallible;
use std::path::PathBuf;
use std::pin::Pin;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll};

use bytes::Bytes;
use http::{Request, Response};
use hyper::body::Frame;
use hyper::server::conn::{http1, http2};
use hyper_util::rt::{TokioExecutor, TokioIo};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use serde_json::{Value, json};
use tokio::sync::{mpsc, oneshot};

use crate::objects::{Objects, group};
use crate::support::pki;

struct State {
    kinds: usize,
    objects: usize,
    content: Objects,
    connections: AtomicUsize,
    /// The open watches, each with its kind.
    watches: Mutex<Vec<(usize, mpsc::UnboundedSender<Bytes>)>>,
}

pub struct Mock {
    pub kubeconfig: PathBuf,
    pub dir: tempfile::TempDir,
    state: Arc<State>,
    _stop: oneshot::Sender<()>,
}

impl Mock {
    /// With this many small objects of each kind, in any namespace that is asked for.
    pub fn start(kinds: usize, objects: usize) -> Self {
        Self::of(Objects::small(), kinds, objects)
    }

    pub fn of(content: Objects, kinds: usize, objects: usize) -> Self {
        let dir = tempfile::tempdir().unwrap();
        pki::authority(dir.path(), "ca");
        pki::issue(dir.path(), "ca", "tls", "IP:127.0.0.1");
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let server = format!("https://{}", listener.local_addr().unwrap());
        let config = json!({
            "clusters": [{"name": "c", "cluster": {"server": server, "certificate-authority": dir.path().join("ca.crt")}}],
            "contexts": [{"name": "x", "context": {"cluster": "c"}}], "current-context": "x",
        });
        let kubeconfig = dir.path().join("kubeconfig");
        std::fs::write(&kubeconfig, config.to_string()).unwrap();

        let state = Arc::new(State {
            kinds,
            objects,
            content,
            connections: 0.into(),
            watches: Mutex::default(),
        });
        let (stop, stopped) = oneshot::channel();
        let serving = serve(listener, acceptor(dir.path()), state.clone());
        std::thread::spawn(|| {
            let runtime = tokio::runtime::Builder::new_current_thread()
                .enable_all()
                .build()
                .unwrap();
            runtime.spawn(serving);
            let _ = runtime.block_on(stopped);
        });
        Self { kubeconfig, dir, state, _stop: stop }
    }

    /// The number of kinds, and of objects in each.
    pub fn size(&self) -> (usize, usize) {
        (self.state.kinds, self.state.objects)
    }

    /// How many have been opened.
    pub fn connections(&self) -> usize {
        self.state.connections.load(Ordering::SeqCst)
    }

    /// Sends a new generation of an object to the watches of its kind.
    pub fn change(&self, kind: usize, number: usize, generation: usize) {
        let mut event = String::from(r#"{"type":"MODIFIED","object":"#);
        self.state.content.write(&mut event, kind, None, number, generation);
        let event = Bytes::from(event + "}\n");
        for (_, watch) in
            self.state.watches.lock().unwrap().iter().filter(|(own, _)| *own == kind)
        {
            let _ = watch.send(event.clone());
        }
    }
}

fn acceptor(dir: &std::path::Path) -> tokio_rustls::TlsAcceptor {
    let certificate = CertificateDer::from_pem_file(dir.join("tls.crt")).unwrap();
    let key = PrivateKeyDer::from_pem_file(dir.join("tls.key")).unwrap();
    #[expect(
        deprecated,
        reason = "the binary uses ring, and the benchmark shares its dependencies"
    )]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let builder = rustls::ServerConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .unwrap();
    let mut config =
        builder.with_no_client_auth().with_single_cert(vec![certificate], key).unwrap();
    config.alpn_protocols = vec![b"h2".into(), b"http/1.1".into()];
    Arc::new(config).into()
}

async fn serve(
    listener: std::net::TcpListener,
    acceptor: tokio_rustls::TlsAcceptor,
    state: Arc<State>,
) {
    listener.set_nonblocking(true).unwrap();
    let listener = tokio::net::TcpListener::from_std(listener).unwrap();
    while let Ok((socket, _)) = listener.accept().await {
        state.connections.fetch_add(1, Ordering::SeqCst);
        socket.set_nodelay(true).unwrap();
        let (acceptor, state) = (acceptor.clone(), state.clone());
        tokio::spawn(async move {
            let Ok(socket) = acceptor.accept(socket).await else { return };
            let service = hyper::service::service_fn(move |request| {
                std::future::ready(Ok::<_, Infallible>(state.answer(&request)))
            });
            let _ = match socket.get_ref().1.alpn_protocol() {
                Some(b"h2") => {
                    http2::Builder::new(TokioExecutor::new())
                        .serve_connection(TokioIo::new(socket), service)
                        .await
                }
                _ => {
                    http1::Builder::new()
                        .serve_connection(TokioIo::new(socket), service)
                        .await
                }
            };
        });
    }
}

impl State {
    fn answer<B>(self: &Arc<Self>, request: &Request<B>) -> Response<Stream> {
        let (sender, receiver) = mpsc::unbounded_channel();
        let response = Response::builder().header("etag", "\"1\"");
        let path: Vec<&str> = request.uri().path().split('/').skip(1).collect();
        let body = match path[..] {
            ["apis"]
                if request
                    .headers()
                    .get("if-none-match")
                    .is_some_and(|etag| etag == "\"1\"") =>
            {
                return response.status(304).body(Stream::Sent(receiver)).unwrap();
            }
            ["apis"] => self.discovery(),
            ["api"] => json!({"kind": "APIGroupDiscoveryList"}),
            ["apis", _, _, ref within @ .., plural] => {
                let kind: usize =
                    plural.trim_matches(char::is_alphabetic).parse().unwrap();
                if request.uri().query().unwrap_or_default().contains("watch=true") {
                    self.watches.lock().unwrap().push((kind, sender));
                    return response.body(Stream::Sent(receiver)).unwrap();
                }
                let list =
                    self.clone().list(kind, within.last().map(|name| name.to_string()));
                return response.body(Stream::Made(Box::new(list))).unwrap();
            }
            _ => json!({}),
        };
        sender.send(body.to_string().into()).unwrap();
        response.body(Stream::Sent(receiver)).unwrap()
    }

    /// It is made as it is sent, so its size does not matter.
    fn list(
        self: Arc<Self>,
        kind: usize,
        namespace: Option<String>,
    ) -> impl Iterator<Item = String> {
        const AT_A_TIME: usize = 32;
        let items = (0..self.objects).step_by(AT_A_TIME).map(move |first| {
            let mut text = String::new();
            for number in first..self.objects.min(first + AT_A_TIME) {
                text += if number > 0 { "," } else { "" };
                self.content.write(&mut text, kind, namespace.as_deref(), number, 1);
            }
            text
        });
        [r#"{"metadata":{"resourceVersion":"1"},"items":["#.into()]
            .into_iter()
            .chain(items)
            .chain(["]}".into()])
    }

    fn discovery(&self) -> Value {
        let resource = |kind: &usize| {
            let names = json!({"kind": format!("Kind{kind}")});
            json!({"resource": format!("kind{kind}s"), "responseKind": names, "scope": "Namespaced", "verbs": ["list", "watch"]})
        };
        let kinds: Vec<usize> = (0..self.kinds).collect();
        let groups = kinds.chunks(10).map(|kinds| {
            let version =
                json!({"version": "v1", "resources": kinds.iter().map(resource).collect::<Value>()});
            json!({"metadata": {"name": group(kinds[0])}, "versions": [version]})
        });
        json!({"kind": "APIGroupDiscoveryList", "items": groups.collect::<Value>()})
    }
}

enum Stream {
    /// It lasts as long as its sender.
    Sent(mpsc::UnboundedReceiver<Bytes>),
    Made(Box<dyn Iterator<Item = String> + Send>),
}

impl hyper::body::Body for Stream {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        let next = match &mut *self {
            Self::Sent(receiver) => receiver.poll_recv(context),
            Self::Made(pieces) => Poll::Ready(pieces.next().map(Bytes::from)),
        };
        next.map(|bytes| bytes.map(|bytes| Ok(Frame::data(bytes))))
    }
}
