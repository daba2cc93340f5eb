//! An HTTP `CONNECT` proxy on loopback, before the real API server. TLS and HTTP/2 pass
//! through it, so it can count connections, and let them die without a word.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use super::plane::Plane;

#[derive(Default)]
struct Shared {
    heads: Mutex<Vec<String>>,
    /// Connections with a lower number pass nothing on.
    dead_below: AtomicUsize,
    bytes: AtomicUsize,
    clients: Mutex<Vec<TcpStream>>,
}

pub struct Relay {
    /// The admin's, through this proxy as the user `a` with the password `b`.
    pub kubeconfig: PathBuf,
    pub address: String,
    shared: Arc<Shared>,
}

impl Relay {
    pub fn start(plane: &Plane) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let direct = std::fs::read_to_string(plane.dir.join("kubeconfig")).unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let proxy = format!("      proxy-url: http://a:b@{address}\n      server:");
        let (shared, server) =
            (Arc::new(Shared::default()), plane.server.replace("https://", ""));
        let state = shared.clone();
        std::thread::spawn(move || {
            for (number, client) in listener.incoming().flatten().enumerate() {
                let (state, server) = (state.clone(), server.clone());
                std::thread::spawn(move || state.serve(number, client, &server));
            }
        });
        Self {
            kubeconfig: plane.file(&direct.replace("      server:", &proxy)),
            address,
            shared,
        }
    }

    /// The head of the request for each tunnel so far.
    pub fn tunnels(&self) -> Vec<String> {
        self.shared.heads.lock().unwrap().clone()
    }

    /// How many bytes have passed, either way, since the last call.
    pub fn take_bytes(&self) -> usize {
        self.shared.bytes.swap(0, Ordering::SeqCst)
    }

    /// Closes the connections so far.
    pub fn cut(&self) {
        for client in self.shared.clients.lock().unwrap().drain(..) {
            let _ = client.shutdown(Shutdown::Both);
        }
    }

    /// The connections so far stay open, and pass nothing on any more.
    pub fn go_silent(&self) {
        self.shared.dead_below.store(self.tunnels().len(), Ordering::SeqCst);
    }
}

impl Shared {
    fn serve(
        &self,
        number: usize,
        mut client: TcpStream,
        server: &str,
    ) -> io::Result<()> {
        let head = BufReader::new(&client)
            .lines()
            .map_while(Result::ok)
            .take_while(|line| !line.is_empty());
        self.heads.lock().unwrap().push(head.collect::<Vec<_>>().join("\n"));
        let server = TcpStream::connect(server)?;
        client.write_all(b"HTTP/1.1 200 OK\r\n\r\n")?;
        self.clients.lock().unwrap().push(client.try_clone()?);
        let pass_on = |mut from: &TcpStream, mut to: &TcpStream| -> io::Result<()> {
            let mut chunk = [0; 16 << 10];
            loop {
                let length = from.read(&mut chunk)?;
                self.bytes.fetch_add(length, Ordering::SeqCst);
                match (number < self.dead_below.load(Ordering::SeqCst), length) {
                    (true, 0) => return Ok(()),
                    (true, _) => {}
                    (false, 0) => return to.shutdown(Shutdown::Write),
                    (false, _) => to.write_all(&chunk[..length])?,
                }
            }
        };
        std::thread::scope(|scope| {
            scope.spawn(|| pass_on(&server, &client));
            pass_on(&client, &server)
        })
    }
}
