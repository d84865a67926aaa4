//! JSON in and out, and errors as HTTP tells them.

use std::time::Duration;

use axum::body::{Body, to_bytes};
use axum::extract::{FromRequest, Query, Request};
use axum::http::header::CONTENT_TYPE;
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use penwalk::{Error, ErrorKind, Message, Phrase, Problem};
use penwalk_core::problem::in_plain_words;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

const MAX_JSON_BYTES: usize = 64 << 10;
/// How long a body may keep the server waiting for more of it.
pub(super) const LONGEST_STALL: Duration = Duration::from_secs(10);

pub(super) type Result<T = Json<Value>> = std::result::Result<T, Refusal>;

/// Why a request is not carried out.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Refusal {
    status: u16,
    pub(super) body: Value,
}

impl Refusal {
    /// For a `kind` that only a server has.
    pub(super) fn new(status: StatusCode, kind: &str, cause: &str, remedy: &str) -> Self {
        let Self { mut body, .. } = Error::new(ErrorKind::Usage, cause).with_remedy(remedy).into();
        body["error_kind"] = kind.into();
        Self { status: status.into(), body }
    }

    pub(super) fn usage(cause: impl Into<Message>) -> Self {
        Error::new(ErrorKind::Usage, cause).into()
    }

    pub(super) fn busy(cause: &str, remedy: &str) -> Self {
        Self::new(StatusCode::CONFLICT, "busy", cause, remedy)
    }

    pub(super) fn not_found(cause: &str, remedy: &str) -> Self {
        Self::new(StatusCode::NOT_FOUND, "not_found", cause, remedy)
    }

    pub(super) fn no_route() -> Self {
        Self::not_found("there is nothing at this address", "the manual lists the routes")
    }

    pub(super) fn wrong_method() -> Self {
        let remedy = "use GET to look, and POST to act";
        Self::new(
            StatusCode::METHOD_NOT_ALLOWED,
            "usage",
            "this route takes another method",
            remedy,
        )
    }

    pub(super) fn broken() -> Self {
        let remedy = "try again, and report it if it happens again";
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "internal", "the work broke off", remedy)
    }

    pub(super) fn stalled() -> Self {
        let (cause, remedy) = ("the request has stalled", "check the network, and try again");
        Self::new(StatusCode::REQUEST_TIMEOUT, "timed_out", cause, remedy)
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        use ErrorKind::*;
        let status = match error.kind() {
            Usage => StatusCode::BAD_REQUEST,
            TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Interrupted | NeedsAnswer | NoPlot | NotReady => StatusCode::CONFLICT,
            Port | Disconnected | NoAnswer | WrongDevice | Refused | Halted => {
                StatusCode::BAD_GATEWAY
            }
            Unreadable | Unwritable | BadDefaults | BadJournal => StatusCode::INTERNAL_SERVER_ERROR,
            _ => StatusCode::UNPROCESSABLE_ENTITY,
        };
        let body = json!({
            "error": error.to_string(),
            "error_kind": error.kind(),
            "cause": phrases(error.cause()),
            "remedy": error.remedy().map(phrases).unwrap_or_default(),
        });
        Self { status: status.into(), body }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (StatusCode::from_u16(self.status).unwrap_or_default(), Json(self.body)).into_response()
    }
}

/// An error or a warning in parts, for the page to put in its own words.
pub(super) fn described<Kind: Copy + Serialize>(problem: &Problem<Kind>) -> Value {
    json!({
        "kind": problem.kind(),
        "text": problem.to_string(),
        "cause": phrases(problem.cause()),
        "remedy": problem.remedy().map(phrases).unwrap_or_default(),
    })
}

pub(super) fn phrases(message: &Message) -> Vec<Value> {
    let part = |phrase: &Phrase| match phrase {
        Phrase::Setting { name, value } => json!({ "setting": name, "value": value }),
        Phrase::Task(name) => json!({ "task": name }),
        other => json!({ "text": other.to_string() }),
    };
    message.phrases().iter().map(part).collect()
}

/// A body of JSON, whatever type it claims to be. No body counts as an empty object.
pub(super) struct Json<T>(pub(super) T);

impl<T: DeserializeOwned, S: Sync> FromRequest<S> for Json<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        let reading = to_bytes(request.into_body(), MAX_JSON_BYTES);
        let read = tokio::time::timeout(LONGEST_STALL, reading).await;
        let bytes = read.map_err(|_| Refusal::stalled())?.map_err(|_| {
            let cause =
                format!("the settings are cut short, or longer than {} kB", MAX_JSON_BYTES >> 10);
            Error::new(ErrorKind::TooLarge, cause).with_remedy("upload a drawing, and give its id")
        })?;
        let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).trim_ascii();
        serde_json::from_slice(if text.is_empty() { b"{}" } else { text })
            .map(Self)
            .map_err(unreadable)
    }
}

impl IntoResponse for Json<Value> {
    fn into_response(self) -> Response {
        json_text(self.0.to_string())
    }
}

pub(super) fn json_text(text: impl Into<Body>) -> Response {
    ([(CONTENT_TYPE, "application/json")], text.into()).into_response()
}

pub(super) fn parsed<T: DeserializeOwned>(value: Value) -> Result<T> {
    serde_json::from_value(value).map_err(unreadable)
}

pub(super) fn query<T: DeserializeOwned>(uri: &Uri) -> Result<T> {
    Query::try_from_uri(uri).map(|query| query.0).map_err(|error| Refusal::usage(error.body_text()))
}

fn unreadable(error: serde_json::Error) -> Refusal {
    Refusal::usage(format!("cannot use the settings: {}", in_plain_words(&error.to_string())))
}
