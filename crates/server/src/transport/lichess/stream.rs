//! Answers that stay open: a line of JSON for each piece of news, and an empty one to show life.

use std::convert::Infallible;
use std::time::Duration;

use axum::body::Body;
use axum::http::{HeaderName, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use tokio::time::{Instant, sleep_until};

use crate::node::connections::Pass;
use crate::problem::Result;

const KEEP_ALIVE: Duration = Duration::from_secs(5);

#[derive(Default)]
pub(super) struct Lines {
    text: String,
    is_last: bool,
}

pub(super) fn line(answer: &impl Serialize) -> String {
    serde_json::to_string(answer).expect("answers have only text for keys") + "\n"
}

impl Lines {
    pub fn push(&mut self, answer: &impl Serialize) {
        self.text += &line(answer);
    }

    /// Closes the stream after these lines.
    pub fn finish(&mut self) {
        self.is_last = true;
    }
}

impl IntoResponse for Lines {
    fn into_response(self) -> Response {
        ndjson(self.text.into())
    }
}

/// Where a stream's news comes from. It is dropped when the client leaves.
pub(super) trait Feed: Send + 'static {
    /// Waits until there may be news. Must be safe to cancel.
    fn changed(&mut self) -> impl Future<Output = ()> + Send;

    /// Adds what the client does not know yet. After a failure, it is called again later.
    fn read(&mut self, lines: &mut Lines) -> impl Future<Output = Result<()>> + Send;
}

struct Open<F> {
    feed: F,
    pass: Pass,
    /// When something must next be sent. The first line tells a client that it will miss nothing.
    due: Instant,
}

impl<F: Feed> Open<F> {
    async fn next(&mut self) -> Option<Lines> {
        let mut lines = Lines::default();
        while lines.text.is_empty() && !lines.is_last {
            tokio::select! {
                biased;
                () = self.pass.ended() => return None,
                () = self.feed.changed() => {}
                () = sleep_until(self.due) => {}
            }
            if let Err(problem) = self.feed.read(&mut lines).await {
                tracing::debug!(
                    problem = problem.error,
                    "a stream could not be brought up to date"
                );
            }
            if lines.text.is_empty() && self.due <= Instant::now() {
                lines.text.push('\n');
            }
        }
        self.due = Instant::now() + KEEP_ALIVE;
        Some(lines)
    }
}

pub(super) fn respond(feed: impl Feed, pass: Pass) -> Response {
    let open = Box::new(Open { feed, pass, due: Instant::now() });
    let chunks = futures_util::stream::unfold(Some(open), |open| async move {
        let mut open = open?;
        let Lines { text, is_last } = open.next().await?;
        Some((Ok::<_, Infallible>(text), (!is_last).then_some(open)))
    });
    ndjson(Body::from_stream(chunks))
}

pub(super) fn ndjson(body: Body) -> Response {
    // nginx would otherwise hold the lines back.
    let unbuffered = (HeaderName::from_static("x-accel-buffering"), "no");
    ([(header::CONTENT_TYPE, "application/x-ndjson"), unbuffered], body).into_response()
}
