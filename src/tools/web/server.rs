//! HTTP. A call is answered with lines of JSON as they come, and hanging up stops its work.

use std::convert::Infallible;
use std::net::{Ipv4Addr, TcpListener};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use http_body_util::{BodyExt, Either, Full, LengthLimitError, Limited};
use hyper::body::{Body, Bytes, Frame, Incoming};
use hyper::header::{self, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use serde_json::{Value, json};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

use super::assets;
use super::calls::{self, Call};
use super::guard::Guard;
use super::hall::{Hall, Launch};
use crate::engine::{Control, SEARCH_STACK_BYTES};
use crate::tools::jobs::{Failure, Outcome};

const MOST_HEADER_BYTES: usize = 64 << 10;
const PATIENCE: Duration = Duration::from_secs(30);
const SWEEP_INTERVAL: Duration = Duration::from_secs(60);
const TAB_HEADER: &str = "outflank-tab";
const JSON_LINES: &str = "application/jsonl";
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

type Reply = Response<Either<Full<Bytes>, Messages>>;
type Refusal = (StatusCode, String);

pub(crate) struct Server {
    listener: TcpListener,
    guard: Arc<Guard>,
    hall: Arc<Hall>,
}

impl Server {
    /// Port 0 stands for any that is free.
    pub(crate) fn bind(port: u16, launch: Launch) -> Outcome<Server> {
        let hall = Arc::new(Hall::open(launch)?);
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .map_err(|error| Failure::refused(format!("cannot listen on port {port}: {error}")))?;
        let guard = Guard::new(listener.local_addr()?.port()).map_err(Failure::refused)?;
        Ok(Server { listener, guard: Arc::new(guard), hall })
    }

    pub(crate) fn address(&self) -> String {
        self.guard.address()
    }

    /// Serves until the process is ended.
    pub(crate) fn run(self) -> Outcome {
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        runtime.enable_all().thread_stack_size(SEARCH_STACK_BYTES).build()?.block_on(self.accept())
    }

    async fn accept(self) -> Outcome {
        self.listener.set_nonblocking(true)?;
        let listener = tokio::net::TcpListener::from_std(self.listener)?;
        let hall = Arc::clone(&self.hall);
        tokio::spawn(async move {
            loop {
                tokio::time::sleep(SWEEP_INTERVAL).await;
                hall.tabs.sweep();
            }
        });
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
            let (guard, hall) = (Arc::clone(&self.guard), Arc::clone(&self.hall));
            let service = service_fn(move |it| respond(Arc::clone(&guard), Arc::clone(&hall), it));
            tokio::spawn(http.serve_connection(TokioIo::new(stream), service));
        }
    }
}

async fn respond(
    guard: Arc<Guard>,
    hall: Arc<Hall>,
    request: Request<Incoming>,
) -> Result<Reply, Infallible> {
    Ok(route(&guard, hall, request).await.unwrap_or_else(|(status, cause)| {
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

async fn route(
    guard: &Guard,
    hall: Arc<Hall>,
    request: Request<Incoming>,
) -> Result<Reply, Refusal> {
    let (head, body) = request.into_parts();
    let admitted = guard.admit(&head.headers, head.uri.path());
    let path = admitted.map_err(|cause| (StatusCode::FORBIDDEN, cause.into()))?;
    let unknown = || (StatusCode::NOT_FOUND, "there is no such page or call".into());
    let name = match (&head.method, path.strip_prefix("api/")) {
        (&Method::POST, Some(name)) => name,
        (&Method::GET, None) => {
            let (kind, text) = assets::find(path).ok_or_else(unknown)?;
            return Ok(reply(kind, Either::Left(text.into())));
        }
        _ => return Err((StatusCode::METHOD_NOT_ALLOWED, "GET a page, or POST a call".into())),
    };
    let (handler, most_bytes) = calls::find(name).ok_or_else(unknown)?;
    let tab = head.headers.get(TAB_HEADER).and_then(|id| id.to_str().ok()?.parse().ok());
    let tab = tab.ok_or((StatusCode::BAD_REQUEST, "a call needs its tab's number".into()))?;
    let body = read_body(body, most_bytes).await?;
    let busy = || (StatusCode::TOO_MANY_REQUESTS, "too many tabs are at work".into());
    let tab = hall.tabs.get(tab).ok_or_else(busy)?;

    let (sender, receiver) = unbounded_channel();
    let mut messages = Messages { first: None, receiver, control: Arc::new(Control::new()) };
    let control = Arc::clone(&messages.control);
    tokio::task::spawn_blocking(move || {
        // Nobody listens once the page has hung up.
        let send = &|message| drop(sender.send(Ok(message)));
        let answer =
            handler(&Call { hall: &hall, tab: &tab, body: &body, control: &control, send });
        drop(sender.send(answer.map_err(|cause| cause.to_string())));
    });
    let first = messages.receiver.recv().await;
    let first = first.ok_or((StatusCode::INTERNAL_SERVER_ERROR, "the call failed".into()))?;
    messages.first = Some(first.map_err(|cause| (StatusCode::BAD_REQUEST, cause))?);
    Ok(reply(JSON_LINES, Either::Right(messages)))
}

async fn read_body(body: Incoming, most_bytes: usize) -> Result<Bytes, Refusal> {
    let limit = format!("the request is larger than {} MiB", most_bytes >> 20);
    if body.size_hint().lower() > most_bytes as u64 {
        return Err((StatusCode::PAYLOAD_TOO_LARGE, limit));
    }
    match tokio::time::timeout(PATIENCE, Limited::new(body, most_bytes).collect()).await {
        Ok(Ok(whole)) => Ok(whole.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => {
            Err((StatusCode::PAYLOAD_TOO_LARGE, limit))
        }
        Ok(Err(error)) => Err((StatusCode::BAD_REQUEST, error.to_string())),
        Err(_) => Err((StatusCode::REQUEST_TIMEOUT, "the request was never finished".into())),
    }
}

/// What a call sends. It is dropped when the connection closes, and that stops the call.
struct Messages {
    first: Option<Value>,
    receiver: UnboundedReceiver<Result<Value, String>>,
    control: Arc<Control>,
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
        let message = next.map(|next| next.unwrap_or_else(|cause| json!({ "error": cause })));
        Poll::Ready(message.map(|message| Ok(Frame::data(format!("{message}\n").into()))))
    }
}

impl Drop for Messages {
    fn drop(&mut self) {
        self.control.stop();
    }
}
