//! A loopback proxy before the real API server, for the faults that the server cannot be
//! made to cause. It forwards with the admin's token, and records every request.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::PathBuf;
use std::sync::{Arc, Condvar, Mutex};
use std::time::{Duration, Instant};

use serde_json::json;

use super::plane::Plane;

#[derive(Clone, Debug)]
pub enum Fault {
    /// Answers with this status, and `Retry-After` in seconds.
    Status(u16, Option<u32>),
    /// Answers as Priority and Fairness does, with `Retry-After: 1`.
    Busy,
    /// Answers 200 with this body.
    Body(String),
    /// Answers 200, and sends this body after a little more than a second.
    LateBody(String),
    /// Forwards this many bytes of the body, then drops the connection.
    Cut(usize),
    /// Forwards this many bytes of the body, then says nothing more.
    Silence(usize),
    /// Holds the request for as long as the rule gives this.
    Hold,
}

type Rule = Box<dyn FnMut(&str) -> Option<Fault> + Send>;

struct Shared {
    server: String,
    token: String,
    agent: ureq::Agent,
    rule: Mutex<Rule>,
    requests: Mutex<Vec<(Instant, String)>>,
    silent: Mutex<Vec<TcpStream>>,
    /// The last event of any watch, once it has been sent on.
    last_line: (Mutex<String>, Condvar),
}

pub struct Proxy {
    pub url: String,
    pub kubeconfig: PathBuf,
    shared: Arc<Shared>,
}

impl Proxy {
    pub fn start(plane: &Plane) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let (server, token, agent) =
            (plane.server.clone(), plane.token.clone(), plane.agent.clone());
        let shared = Arc::new(Shared {
            server,
            token,
            agent,
            rule: Mutex::new(Box::new(|_| None)),
            requests: Mutex::default(),
            silent: Mutex::default(),
            last_line: Default::default(),
        });
        let state = shared.clone();
        std::thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let state = state.clone();
                std::thread::spawn(move || state.serve(client));
            }
        });
        Self { kubeconfig: plane.kubeconfig(&url, &json!({})), url, shared }
    }

    /// The rule is given each request's path and query.
    pub fn rule(&self, rule: impl FnMut(&str) -> Option<Fault> + Send + 'static) {
        *self.shared.rule.lock().unwrap() = Box::new(rule);
    }

    /// Applies a fault to the next request that contains `part`, and to no other.
    pub fn once(&self, part: &'static str, fault: Fault) {
        let mut fault = Some(fault);
        self.rule(move |uri| fault.take_if(|_| uri.contains(part)));
    }

    pub fn always(&self, part: &'static str, fault: Fault) {
        self.rule(move |uri| uri.contains(part).then(|| fault.clone()));
    }

    pub fn heal(&self) {
        self.rule(|_| None);
    }

    /// How many of the requests that were met with silence are still open.
    pub fn silent(&self) -> usize {
        let is_open = |client: &&TcpStream| {
            client
                .peek(&mut [0])
                .is_err_and(|why| why.kind() == io::ErrorKind::WouldBlock)
        };
        self.shared.silent.lock().unwrap().iter().filter(is_open).count()
    }

    /// Returns as soon as an event that contains `part` has been sent on whole.
    pub fn await_event(&self, part: &str) {
        let (line, changed) = &self.shared.last_line;
        let waited = changed.wait_timeout_while(
            line.lock().unwrap(),
            Duration::from_secs(120),
            |line| !line.contains(part),
        );
        assert!(!waited.unwrap().1.timed_out(), "no event has {part}");
    }

    /// When the requests came whose method, path and query contain `part`.
    pub fn requests(&self, part: &str) -> Vec<Instant> {
        self.shared
            .requests
            .lock()
            .unwrap()
            .iter()
            .filter(|(_, uri)| uri.contains(part))
            .map(|(at, _)| *at)
            .collect()
    }
}

impl Shared {
    fn serve(&self, mut client: TcpStream) -> io::Result<()> {
        client.set_nodelay(true)?;
        let mut reader = BufReader::new(client.try_clone()?);
        let head: Vec<String> = (&mut reader)
            .lines()
            .map_while(Result::ok)
            .take_while(|line| !line.is_empty())
            .collect();
        let Some((method, uri)) =
            head.first().and_then(|line| line.rsplit_once(' ')?.0.split_once(' '))
        else {
            return Ok(());
        };
        let header = |name: &str| {
            head.iter().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
        };
        let mut body =
            vec![0; header("content-length").map_or(0, |length| length.parse().unwrap())];
        reader.read_exact(&mut body)?;
        self.requests.lock().unwrap().push((Instant::now(), format!("{method} {uri}")));

        let fault = super::eventually(|| match self.rule.lock().unwrap()(uri) {
            Some(Fault::Hold) => Err("the request is held".into()),
            other => Ok(other),
        });
        let mut start = |status: u16, extra: &str| {
            write!(
                client,
                "HTTP/1.1 {status} X\r\nconnection: close\r\ntransfer-encoding: chunked\r\n{extra}\r\n"
            )
        };
        let mut source: Box<dyn Read> = match &fault {
            Some(Fault::Status(code, retry)) => {
                let retry = retry.map(|seconds| format!("retry-after: {seconds}\r\n"));
                start(*code, &retry.unwrap_or_default())?;
                let body = json!({"kind": "Status", "code": code, "message": "injected"});
                Box::new(io::Cursor::new(body.to_string()))
            }
            Some(Fault::Busy) => {
                start(429, "retry-after: 1\r\n")?;
                Box::new(io::Cursor::new("Too many requests, please try again later.\n"))
            }
            Some(Fault::LateBody(text)) => {
                start(200, "")?;
                std::thread::sleep(Duration::from_millis(1100));
                Box::new(text.as_bytes())
            }
            Some(Fault::Body(text)) => {
                start(200, "")?;
                Box::new(text.as_bytes())
            }
            _ => {
                let mut request = http::Request::builder()
                    .method(method)
                    .uri(format!("{}{uri}", self.server));
                for name in ["accept", "content-type", "if-none-match"] {
                    request = header(name)
                        .into_iter()
                        .fold(request, |request, value| request.header(name, value));
                }
                let request = request
                    .header("authorization", format!("Bearer {}", self.token))
                    .body(body)
                    .unwrap();
                let (head, body) =
                    self.agent.run(request).map_err(io::Error::other)?.into_parts();
                let etag = head
                    .headers
                    .get("etag")
                    .map(|tag| format!("etag: {}\r\n", tag.to_str().unwrap()));
                start(head.status.as_u16(), &etag.unwrap_or_default())?;
                Box::new(body.into_reader())
            }
        };
        let mut room = if let Some(Fault::Cut(bytes) | Fault::Silence(bytes)) = fault {
            bytes
        } else {
            usize::MAX
        };
        let mut chunk = [0; 8192];
        let mut line = String::new();
        while room > 0 {
            let length = source.read(&mut chunk[..room.min(8192)])?;
            client.write_all(
                &[format!("{length:x}\r\n").as_bytes(), &chunk[..length], b"\r\n"]
                    .concat(),
            )?;
            line += &String::from_utf8_lossy(&chunk[..length]);
            if uri.contains("watch=true") && line.ends_with('\n') {
                *self.last_line.0.lock().unwrap() = std::mem::take(&mut line);
                self.last_line.1.notify_all();
            }
            room = if length == 0 { 0 } else { room - length };
        }
        if let Some(Fault::Silence(_)) = fault {
            client.set_nonblocking(true)?;
            self.silent.lock().unwrap().push(client);
        }
        Ok(())
    }
}
