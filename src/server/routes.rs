//! What each path answers.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use http::{HeaderMap, Method, Request, Response, StatusCode, header};

use super::auth::Access;
use super::peers::{Peer, Phase};
use super::reply::{Outgoing, Reply};
use super::state::Server;
use super::summary::Summary;
use super::verdicts::Verdicts;
use super::{negotiate, page};
use crate::registry::{Body, Encoding, Scraper};
use crate::series::Format;
use crate::turns;

/// Prometheus and its kin send this header; a person with curl does not.
const SCRAPE_TIMEOUT: &str = "x-prometheus-scrape-timeout-seconds";

const WAKING: Duration = Duration::from_millis(100);

/// The longest that a response waits for events that have arrived. A watch that has been
/// behind for longer is not waited for, and says so if it lasts.
const ARRIVALS: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Port {
    Metrics,
    Telemetry,
}

#[derive(Clone, Copy)]
enum Route {
    Metrics,
    OwnMetrics,
    Page,
    Json,
    Live,
    Ready,
}

impl Route {
    fn of(port: Port, path: &str) -> Option<Self> {
        match (port, path) {
            (Port::Metrics, "/metrics") => Some(Self::Metrics),
            (Port::Telemetry, "/metrics") => Some(Self::OwnMetrics),
            (Port::Metrics, "/") => Some(Self::Page),
            (Port::Metrics, "/status.json") => Some(Self::Json),
            (_, "/healthz" | "/livez") => Some(Self::Live),
            (_, "/readyz") => Some(Self::Ready),
            _ => None,
        }
    }
}

impl Server {
    pub(super) async fn respond(
        &self,
        port: Port,
        request: Request<()>,
        peer: &Arc<Peer>,
    ) -> Response<Outgoing> {
        let route = Route::of(port, request.uri().path());
        if request.headers().contains_key(SCRAPE_TIMEOUT)
            && request.uri().path() == "/metrics"
        {
            self.status.note_scrape();
        }
        let access = match self.auth() {
            Some(auth) if !matches!(route, Some(Route::Live | Route::Ready)) => {
                auth.check(request.headers()).await
            }
            _ => Access::Allowed,
        };
        let reply = match (access, route) {
            (Access::Unauthenticated, _) => {
                Reply::text(StatusCode::UNAUTHORIZED, "send a valid bearer token")
                    .header(header::WWW_AUTHENTICATE, "Bearer")
            }
            (Access::Forbidden, _) => Reply::text(
                StatusCode::FORBIDDEN,
                "this account may not get the URL /metrics",
            ),
            (Access::Unknown, _) => Reply::text(
                StatusCode::SERVICE_UNAVAILABLE,
                "the token cannot be checked now",
            ),
            (Access::Rationed, _) => {
                Reply::text(StatusCode::TOO_MANY_REQUESTS, "too many new tokens")
                    .header(header::RETRY_AFTER, "1")
            }
            (Access::Allowed, None) => {
                Reply::text(StatusCode::NOT_FOUND, "not found; try /metrics")
            }
            _ if ![Method::GET, Method::HEAD].contains(request.method()) => {
                Reply::text(StatusCode::METHOD_NOT_ALLOWED, "use GET or HEAD")
                    .header(header::ALLOW, "GET, HEAD")
            }
            (Access::Allowed, Some(route)) => {
                self.serve(route, request.headers(), peer).await
            }
        };
        reply.to(peer)
    }

    /// Answers on a connection that came before TLS or the check of tokens was ready. It
    /// gets the probes and the reason, and nothing that those would guard. Then it is
    /// closed.
    pub(super) async fn respond_unguarded(
        &self,
        port: Port,
        request: Request<()>,
        peer: &Arc<Peer>,
    ) -> Response<Outgoing> {
        let reply = match Route::of(port, request.uri().path()) {
            Some(route @ (Route::Live | Route::Ready)) => {
                self.serve(route, request.headers(), peer).await
            }
            // Until the guards are ready nothing is watched, so these tell of nothing but
            // the reason.
            Some(route @ (Route::Page | Route::Json)) if !self.is_guarded() => {
                self.serve(route, request.headers(), peer).await
            }
            _ => {
                let obstacle =
                    self.status.notes().obstacle.clone().filter(|_| !self.is_guarded());
                let why = obstacle.unwrap_or_else(|| "connect again".into());
                Reply::text(StatusCode::SERVICE_UNAVAILABLE, &why)
                    .header(header::RETRY_AFTER, "1")
            }
        };
        reply.header(header::CONNECTION, "close").to(peer)
    }

    async fn serve(&self, route: Route, headers: &HeaderMap, peer: &Peer) -> Reply {
        match route {
            Route::Metrics => self.metrics(headers, peer).await,
            Route::OwnMetrics => self.own_metrics(headers, peer).await,
            Route::Page | Route::Json => {
                self.take_in_arrivals().await;
                let inventory = self.registry.inventory().await;
                let verdicts = Verdicts::of(&self.problems.graph(), &inventory);
                let summary = Summary::new(&self.status, &inventory, verdicts);
                let (content_type, text) = match route {
                    Route::Page => ("text/html; charset=utf-8", page::html(&summary)),
                    _ => ("application/json", summary.json()),
                };
                built(content_type, text, headers, peer)
                    .header(header::CONTENT_SECURITY_POLICY, page::POLICY)
            }
            Route::Ready if self.status.gate().is_err() => {
                Reply::text(StatusCode::SERVICE_UNAVAILABLE, "not ready")
            }
            // Liveness never depends on the API server: a restart would not bring it
            // back.
            Route::Ready | Route::Live => Reply::text(StatusCode::OK, "ok"),
        }
    }

    async fn metrics(&self, headers: &HeaderMap, peer: &Peer) -> Reply {
        let start = Instant::now();
        if let Err(why) = self.status.gate() {
            return Reply::text(StatusCode::SERVICE_UNAVAILABLE, &why.to_string())
                .header(header::RETRY_AFTER, "1");
        }
        let (format, encoding) =
            (negotiate::format(headers), negotiate::encoding(headers));
        let body = self.exposition(format, encoding, scraper(headers, peer)).await;
        peer.enter(Phase::Streaming);
        Reply::new(format.content_type(), body, encoding)
            .header(header::VARY, "Accept, Accept-Encoding")
            .timed(&self.telemetry, start)
            .in_turn(&self.responses)
    }

    async fn exposition(
        &self,
        format: Format,
        encoding: Encoding,
        scraper: Option<Scraper>,
    ) -> Body {
        // After the process was stopped, the watches need a moment to see whether they
        // are behind.
        if self.status.awake.recent_gap().is_some() {
            tokio::time::sleep(WAKING).await;
        }
        self.take_in_arrivals().await;
        let (snapshot, late) = self.registry.fresh().await;
        self.telemetry.late_scrapes.inc_by(late.into());
        self.registry.scrapers.note(scraper, snapshot.writes);
        // Nothing runs between taking the snapshot and reading the watches' states, so
        // the two agree.
        snapshot.body(
            format,
            encoding,
            Some(self.endings.get(&self.status, format, late, &snapshot.shortfall)),
        )
    }

    /// Lets the watches apply what has arrived, also while the sockets napped, so that a
    /// response has it.
    async fn take_in_arrivals(&self) {
        let Some(alarm) = self.alarm.get() else { return };
        alarm.ring();
        let applied = async {
            alarm.all_awake().await;
            turns::let_input_in().await;
            self.status.watches.await_those_just_behind(ARRIVALS).await;
        };
        let _ = tokio::time::timeout(ARRIVALS, applied).await;
    }

    async fn own_metrics(&self, headers: &HeaderMap, peer: &Peer) -> Reply {
        let format = negotiate::format(headers);
        let inventory = self.registry.inventory().await;
        let text = self.telemetry.encode(
            &self.status,
            &inventory,
            format == Format::OpenMetrics,
        );
        built(format.content_type(), text, headers, peer)
    }
}

/// Tells one Prometheus from another.
fn scraper(headers: &HeaderMap, peer: &Peer) -> Option<Scraper> {
    let timeout = headers.get(SCRAPE_TIMEOUT)?;
    let identity = (peer.address.ip(), headers.get(header::USER_AGENT), timeout);
    let has_come_back = peer.has_scraped.swap(true, Ordering::Relaxed);
    Some(Scraper {
        client: BuildHasherDefault::<DefaultHasher>::default().hash_one(identity),
        connection: has_come_back.then_some(peer.address.port()),
    })
}

/// A reply whose text is built whole. It counts toward the cap on responses, since it is
/// held until it is read.
fn built(
    content_type: &'static str,
    text: String,
    headers: &HeaderMap,
    peer: &Peer,
) -> Reply {
    let encoding = negotiate::encoding(headers);
    peer.enter(Phase::Streaming);
    Reply::new(content_type, Body::text(text, encoding), encoding)
        .header(header::VARY, "Accept, Accept-Encoding")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kind::{Gvk, Within};
    use crate::status::{Report, State};

    #[tokio::test(start_paused = true)]
    async fn a_response_that_could_not_wait_says_so_and_the_next_does_not() {
        let server = Server::new(crate::server::Settings::default());
        let watch = server
            .status
            .watches
            .add(Report::new(Gvk::new("g", "v1", "K"), Within::Cluster));
        watch.update(|report| report.state = State::Live);
        for (held, ending) in
            [(false, "\"live\"} 1\n"), (true, "\"late\"} 0\n"), (false, "\"live\"} 1\n")]
        {
            let _turn = held.then_some(server.registry.write().await);
            let body = server.exposition(Format::Text, Encoding::Identity, None).await;
            assert!(
                body.flat_map(Result::unwrap)
                    .collect::<Vec<u8>>()
                    .ends_with(ending.as_bytes()),
                "{ending}"
            );
        }
        assert_eq!(server.telemetry.late_scrapes.get(), 1);
    }
}
