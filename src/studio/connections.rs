//! Takes connections, and keeps idle or slow ones from shutting out an order to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::task::JoinHandle;
use tokio_io_timeout::TimeoutStream;

use super::context::Context;
use super::{guard, routes};

/// macOS lets a program have 256 files open, and the plot needs some.
const MOST_CONNECTIONS: usize = 160;
const LONGEST_WAIT_FOR_A_REQUEST: Duration = Duration::from_secs(20);
const LONGEST_WAIT_FOR_A_READER: Duration = Duration::from_secs(60);
const LARGEST_HEAD_BYTES: usize = 64 << 10;
const REST_AFTER_A_FAILURE: Duration = Duration::from_millis(20);

struct Open {
    task: JoinHandle<()>,
    /// The number of its last request that had the token, or 0.
    standing: Arc<AtomicU64>,
}

/// A new connection is always taken. If there are too many, an old one is closed for it.
pub(super) async fn serve(listener: TcpListener, context: Arc<Context>) {
    let router = TowerToHyperService::new(routes::router(&context));
    let (mut open, requests) = (Vec::<Open>::new(), Arc::new(AtomicU64::new(1)));
    loop {
        let accepted = listener.accept().await;
        open.retain(|connection| !connection.task.is_finished());
        if open.len() >= MOST_CONNECTIONS || accepted.is_err() {
            let standing = |&index: &usize| open[index].standing.load(Ordering::Relaxed);
            if let Some(least) = (0..open.len()).min_by_key(standing) {
                open.remove(least).task.abort();
            }
        }
        let Ok((stream, _)) = accepted else {
            tokio::time::sleep(REST_AFTER_A_FAILURE).await;
            continue;
        };
        let standing = Arc::new(AtomicU64::new(0));
        let service = {
            let (router, context) = (router.clone(), context.clone());
            let (standing, requests) = (standing.clone(), requests.clone());
            service_fn(move |request: hyper::Request<_>| {
                if guard::has_token(request.headers(), &context.token) {
                    standing.store(requests.fetch_add(1, Ordering::Relaxed), Ordering::Relaxed);
                }
                router.call(request)
            })
        };
        let mut stream = TimeoutStream::new(stream);
        stream.set_write_timeout(Some(LONGEST_WAIT_FOR_A_READER));
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(LONGEST_WAIT_FOR_A_REQUEST)
            .max_buf_size(LARGEST_HEAD_BYTES)
            .serve_connection(TokioIo::new(Box::pin(stream)), service);
        open.push(Open { task: tokio::spawn(async { drop(connection.await) }), standing });
        // A flood must not push a connection out before its request is read.
        tokio::task::yield_now().await;
    }
}
