//! The routes that move nothing: uploads, previews, downloads and recent drawings.

use std::convert::Infallible;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use axum::body::{Body, to_bytes};
use axum::extract::Path;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_LENGTH, CONTENT_TYPE};
use axum::http::{HeaderMap, Uri};
use axum::response::{IntoResponse, Response};
use futures_util::stream;
use penwalk::pipeline::{Details, Format, Input, Pipeline, Plan, RuleFile, Stage, Update};
use penwalk::{Cancel, Error, ErrorKind};
use penwalk_core::sheet::font::Font;
use penwalk_engine::settings::quoted;
use serde::Deserialize;
use serde_json::{Value, json};

use super::admit::{Admitted, Settings};
use super::context::State;
use super::plans;
use super::refusal::{Json, Refusal, Result, described, phrases, query};
use super::workers::{CancelOnDrop, on_a_thread};

const MAX_UPLOAD_BYTES: usize = 64 << 20;
const LONGEST_UPLOAD: Duration = Duration::from_secs(600);
const PROGRESS_PERIOD: Duration = Duration::from_millis(150);

pub(super) async fn catalog(context: State) -> Result {
    on_a_thread(move || {
        let device = |name: String| {
            let profile = context.store.profile(&name).ok()?;
            Some(json!({ "name": name, "description": profile.description(), "has_z": profile.steers_z() }))
        };
        let port = |(path, description)| json!({ "path": path, "description": description });
        let rules = |it: RuleFile| json!({ "name": it.name, "description": it.description().ok() });
        Ok(Json(json!({
            "devices": Value::from_iter(context.allowed.devices().into_iter().filter_map(device)),
            "ports": Value::from_iter(context.allowed.ports().into_iter().map(port)),
            "rules": Value::from_iter(RuleFile::built_in().map(rules)),
            "fonts": Value::from_iter(Font::names()),
            "max_upload_bytes": MAX_UPLOAD_BYTES,
        })))
    })
    .await
}

#[derive(Deserialize)]
struct Upload {
    name: Option<String>,
}

pub(super) async fn upload(context: State, uri: Uri, headers: HeaderMap, body: Body) -> Result {
    let name = query::<Upload>(&uri)?.name.unwrap_or_default();
    let too_large = || {
        let cause =
            format!("the upload is larger than {} MB, or broke off", MAX_UPLOAD_BYTES >> 20);
        Refusal::from(Error::new(ErrorKind::TooLarge, cause).with_remedy("send a smaller file"))
    };
    let announced = headers.get(CONTENT_LENGTH).and_then(|it| it.to_str().ok()?.parse().ok());
    if announced > Some(MAX_UPLOAD_BYTES) {
        return Err(too_large());
    }
    let turn = context.workers.turn_to_upload()?;
    let reading = tokio::time::timeout(LONGEST_UPLOAD, to_bytes(body, MAX_UPLOAD_BYTES));
    let bytes = reading.await.ok().and_then(|read| read.ok()).ok_or_else(too_large)?;
    if bytes.is_empty() {
        return Err(Error::new(ErrorKind::NothingToDraw, "the file is empty").into());
    }
    let kind = if Input::is_picture(&bytes) { "photo" } else { "file" };
    let id = on_a_thread(move || Ok((context.recent.keep_file(&name, &bytes)?, turn).0)).await?;
    Ok(Json(json!({ "id": id, "kind": kind })))
}

pub(super) async fn layers(context: State, Json(settings): Json<Settings>) -> Result {
    let studio = context.0.clone();
    let list = move |cancel: &Cancel| {
        let pipeline = Pipeline::new(&studio.store, studio.admit(settings)?.request)?;
        Ok(Json(json!({ "layers": pipeline.layers(cancel, |_| {})? })))
    };
    context.workers.run(list).await
}

/// Answers with a line of JSON for each step of progress, and then one for the preview or an error.
pub(super) async fn preview(context: State, Json(settings): Json<Settings>) -> Result<Response> {
    let (turn, studio) = (context.workers.turn().await?, context.0.clone());
    let admitted = on_a_thread(move || studio.admit(settings)).await?;
    let (cancel, progress) = (Cancel::default(), Arc::new(Mutex::new(None::<(Stage, f64)>)));
    let (cancels, heard) = (CancelOnDrop(cancel.clone()), progress.clone());
    let work = Box::pin(on_a_thread(move || {
        let plan = context.plan(&admitted, &cancel, &|update| {
            if let Update::Progress(stage, done) = update {
                *heard.lock().unwrap_or_else(PoisonError::into_inner) = Some((stage, done));
            }
        })?;
        Ok((describe(&plan, &admitted).to_string(), turn).0)
    }));
    let lines = stream::unfold(Some((work, progress, cancels)), async |state| {
        let (mut work, progress, cancels) = state?;
        let (line, state) = match tokio::time::timeout(PROGRESS_PERIOD, &mut work).await {
            Ok(ended) => (ended.unwrap_or_else(|refusal| refusal.to_json().to_string()), None),
            Err(_) => {
                let (stage, done) = progress.lock().unwrap_or_else(PoisonError::into_inner).unzip();
                (
                    json!({ "stage": stage, "done": done }).to_string(),
                    Some((work, progress, cancels)),
                )
            }
        };
        Some((Ok::<_, Infallible>(line + "\n"), state))
    });
    Ok(([(CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)).into_response())
}

/// `Preview` in `page/script/api.js` is the type of this object.
fn describe(plan: &Plan, admitted: &Admitted) -> Value {
    let (walks, trace) = match plan.details() {
        Details::Walked(walk, _) => (json!([walk]), json!(walk.trace)),
        Details::ContactSheet(walks, _) => (json!(walks), json!([])),
        _ => (json!([]), json!([])),
    };
    let tips = plan.summary().tips.iter();
    let tips = tips.map(
        |tip| json!({ "setting": phrases(&tip.setting), "seconds": tip.seconds, "by": tip.by }),
    );
    let unwritable = |format| {
        Some(json!({ "format": format, "problem": described(&plan.stand_in(format).err()?) }))
    };
    json!({
        "title": plan.title(),
        "summary": plan.summary(),
        "plot": plan.playback(),
        "refusal": plan.refusal().map(described),
        "warnings": Value::from_iter(plan.warnings().iter().map(described)),
        "tips": Value::from_iter(tips),
        "request": plans::settings(plan.request(), admitted),
        "command": command(plan),
        "unwritable": Value::from_iter([Format::Hpgl, Format::Gcode].into_iter().filter_map(unwritable)),
        "walks": walks,
        "trace": trace,
    })
}

fn command(plan: &Plan) -> Option<String> {
    let mut request = plan.request().clone();
    request.device.port = None;
    let name = if request.source.is_handout() { "sheets.pdf" } else { "result.svg" };
    request.outputs.output.push(name.into());
    Some(Vec::from_iter(request.command()?.iter().map(|word| quoted(word))).join(" "))
}

#[derive(Deserialize)]
struct Download {
    format: String,
    /// Counted from 1, for a format that holds only one.
    sheet: Option<usize>,
}

pub(super) async fn download(
    context: State,
    uri: Uri,
    Json(settings): Json<Settings>,
) -> Result<Response> {
    let Download { format, sheet } = query(&uri)?;
    let (format, studio) = (format.parse::<Format>().map_err(Refusal::usage)?, context.0.clone());
    let write = move |cancel: &Cancel| {
        let plan = studio.plan(&studio.admit(settings)?, cancel, &|_| {})?;
        Ok(match sheet {
            Some(number) => plan.sheet_to_bytes(number, format)?,
            None => plan.to_bytes(format)?,
        })
    };
    let headers = [(CONTENT_TYPE, "application/octet-stream"), (CONTENT_DISPOSITION, "attachment")];
    Ok((headers, context.workers.run(write).await?).into_response())
}

pub(super) async fn recent(context: State) -> Result {
    on_a_thread(move || Ok(Json(json!({ "recent": context.recent.drawings()? })))).await
}

pub(super) async fn line_up(context: State, Json(settings): Json<Settings>) -> Result {
    let studio = context.0.clone();
    let keep = move |cancel: &Cancel| {
        let admitted = studio.admit(settings)?;
        let plan = studio.plan(&admitted, cancel, &|_| {})?;
        Ok(Json(json!({ "id": studio.remember(admitted, &plan, true)? })))
    };
    context.workers.run(keep).await
}

pub(super) async fn change_recent(
    context: State,
    Path((id, change)): Path<(String, String)>,
) -> Result {
    on_a_thread(move || {
        match change.as_str() {
            "line-up" => context.recent.line_up(&id, true)?,
            "leave-line" => context.recent.line_up(&id, false)?,
            "forget" => context.recent.forget(&id)?,
            _ => return Err(Refusal::no_route()),
        }
        context.plotter.announce_recent();
        Ok(Json(json!({})))
    })
    .await
}

pub(super) async fn thumbnail(context: State, Path(id): Path<String>) -> Result<Response> {
    let picture =
        on_a_thread(move || context.recent.thumbnail(&id)?.ok_or_else(Refusal::no_route)).await?;
    Ok(([(CONTENT_TYPE, "image/png")], picture).into_response())
}
