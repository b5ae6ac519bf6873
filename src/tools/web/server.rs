//! HTTP. A request is answered with lines of JSON as they come, and hanging up stops its work.

use std::convert::Infallible;
use std::net::{Ipv4Addr, TcpListener};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, bounded};
use http_body_util::{BodyExt, Either, Full, LengthLimitError, Limited};
use hyper::body::{Body, Bytes, Frame, Incoming};
use hyper::header::{self, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use serde_json::json;
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

use super::assets;
use super::folder::Folder;
use super::guard::Guard;
use crate::engine::{LocalEngine, Stop};
use crate::study::board::{BoardBackend, MOST_UPLOAD_BYTES};
use crate::tools::jobs::{Failure, Outcome};

const MOST_HEADER_BYTES: usize = 64 << 10;
/// The files, and room for what is asked about them.
const MOST_BODY_BYTES: usize = MOST_UPLOAD_BYTES + (1 << 20);
const PATIENCE: Duration = Duration::from_secs(30);
const JSON_LINES: &str = "application/jsonl";
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

type Reply = Response<Either<Full<Bytes>, Messages>>;
type Refusal = (StatusCode, String);

pub(crate) struct Server {
    listener: TcpListener,
    site: Arc<Site>,
}

struct Site {
    guard: Guard,
    backend: BoardBackend,
    folder: Folder,
    visits: Sender<()>,
}

impl Server {
    /// Port 0 stands for any that is free. The channel tells when the page has been asked for.
    pub(crate) fn bind(
        port: u16,
        backend: BoardBackend,
        folder: Folder,
    ) -> Outcome<(Server, Receiver<()>)> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .map_err(|error| Failure::refused(format!("cannot listen on port {port}: {error}")))?;
        let guard = Guard::new(listener.local_addr()?.port()).map_err(Failure::refused)?;
        let (visits, visited) = bounded(1);
        Ok((Server { listener, site: Arc::new(Site { guard, backend, folder, visits }) }, visited))
    }

    pub(crate) fn address(&self) -> String {
        self.site.guard.address()
    }

    /// Serves until the process is ended.
    pub(crate) fn run(self) -> Outcome {
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        let runtime = runtime.enable_all().thread_stack_size(LocalEngine::STACK_BYTES).build()?;
        runtime.block_on(self.accept())
    }

    async fn accept(self) -> Outcome {
        self.listener.set_nonblocking(true)?;
        let listener = tokio::net::TcpListener::from_std(self.listener)?;
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(MOST_HEADER_BYTES);
        loop {
            let Ok((stream, _)) = listener.accept().await else {
                // The process is out of descriptors, until some connection closes.
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            };
            // Otherwise a short line of scores would wait for the last one to be acknowledged.
            drop(stream.set_nodelay(true));
            let site = Arc::clone(&self.site);
            let service = service_fn(move |request| respond(Arc::clone(&site), request));
            tokio::spawn(http.serve_connection(TokioIo::new(stream), service));
        }
    }
}

async fn respond(site: Arc<Site>, request: Request<Incoming>) -> Result<Reply, Infallible> {
    Ok(route(site, request).await.unwrap_or_else(|(status, cause)| {
        let mut reply = reply("text/plain; charset=utf-8", Either::Left(cause.into()));
        *reply.status_mut() = status;
        reply
    }))
}

fn reply(kind: &'static str, body: Either<Full<Bytes>, Messages>) -> Reply {
    let mut reply = Response::new(body);
    for (name, value) in [
        (header::CONTENT_TYPE, kind),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        reply.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    reply
}

async fn route(site: Arc<Site>, request: Request<Incoming>) -> Result<Reply, Refusal> {
    let (head, body) = request.into_parts();
    let admitted = site.guard.admit(&head.headers, head.uri.path());
    let path = admitted.map_err(|cause| (StatusCode::FORBIDDEN, cause.into()))?;
    let name = match (&head.method, path.strip_prefix("api/")) {
        (&Method::POST, Some(name)) => name.to_owned(),
        (&Method::GET, None) => {
            let found = assets::find(path);
            let (kind, text) =
                found.ok_or((StatusCode::NOT_FOUND, "there is no such page".into()))?;
            // Only the first is waited for.
            _ = site.visits.try_send(());
            return Ok(reply(kind, Either::Left(text.into())));
        }
        _ => return Err((StatusCode::METHOD_NOT_ALLOWED, "GET a page, or POST a request".into())),
    };
    let body = read_body(body).await?;

    let (sender, receiver) = unbounded_channel();
    let mut messages = Messages { first: None, receiver, stop: Stop::new() };
    let stop = messages.stop.clone();
    tokio::task::spawn_blocking(move || {
        // Nobody listens once the page has hung up.
        let progress = &mut |json| drop(sender.send(Ok(format!("{{\"progress\":{json}}}"))));
        let answer = match &name[..] {
            "games" => site.folder.answer(&body).map(|answer| answer.to_string()),
            name => site.backend.answer(name, &body, &stop, progress).map_err(|it| it.to_string()),
        };
        drop(sender.send(answer.map(|json| format!("{{\"answer\":{json}}}"))));
    });
    let first = messages.receiver.recv().await;
    let first = first.ok_or((StatusCode::INTERNAL_SERVER_ERROR, "the request failed".into()))?;
    messages.first = Some(first.map_err(|cause| (StatusCode::BAD_REQUEST, cause))?);
    Ok(reply(JSON_LINES, Either::Right(messages)))
}

async fn read_body(body: Incoming) -> Result<Bytes, Refusal> {
    let limit = format!("the request is larger than {} MiB", MOST_BODY_BYTES >> 20);
    if body.size_hint().lower() > MOST_BODY_BYTES as u64 {
        return Err((StatusCode::PAYLOAD_TOO_LARGE, limit));
    }
    match tokio::time::timeout(PATIENCE, Limited::new(body, MOST_BODY_BYTES).collect()).await {
        Ok(Ok(whole)) => Ok(whole.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => {
            Err((StatusCode::PAYLOAD_TOO_LARGE, limit))
        }
        Ok(Err(error)) => Err((StatusCode::BAD_REQUEST, error.to_string())),
        Err(_) => Err((StatusCode::REQUEST_TIMEOUT, "the request was never finished".into())),
    }
}

/// What a request sends. It is dropped when the connection closes, and that stops the work.
struct Messages {
    first: Option<String>,
    receiver: UnboundedReceiver<Result<String, String>>,
    stop: Stop,
}

impl Body for Messages {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        let next = match self.first.take() {
            Some(first) => Some(Ok(first)),
            None => std::task::ready!(self.receiver.poll_recv(context)),
        };
        let line = next.map(|it| it.unwrap_or_else(|cause| json!({ "error": cause }).to_string()));
        Poll::Ready(line.map(|line| Ok(Frame::data((line + "\n").into()))))
    }
}

impl Drop for Messages {
    fn drop(&mut self) {
        self.stop.stop();
    }
}
