//! The routes that watch and work the plotter.

use std::convert::Infallible;
use std::time::Duration;

use axum::extract::Path;
use axum::response::sse::{Event, Sse};
use axum::response::{IntoResponse, Response};
use futures_util::stream;
use penwalk::Cancel;
use penwalk::pipeline::Update;
use penwalk::session::{Adjustment, Asking, Command, PenPosition};
use serde::Deserialize;
use serde_json::Value;

use super::admit::Settings;
use super::context::{Context, State};
use super::plotter::{ByHand, Order, Ready};
use super::refusal::{Json, Refusal, Result, json_text, parsed};
use super::workers::on_a_thread;

/// The state is sent again after this long, so that both ends notice a dead connection.
const HEARTBEAT: Duration = Duration::from_secs(15);

pub(super) async fn status(context: State) -> Result<Response> {
    obey(&context, Order::Look).await
}

/// Each event is the whole state. A slow client misses some, and nothing waits for it.
pub(super) async fn events(context: State) -> Result<Response> {
    context.plotter.order(Order::Look).await?;
    let mut news = context.plotter.subscribe();
    news.mark_changed();
    let events = stream::unfold(news, async |mut news| {
        tokio::time::timeout(HEARTBEAT, news.changed()).await.unwrap_or(Ok(())).ok()?;
        let event = Event::default().data(&news.borrow_and_update().json);
        Some((Ok::<_, Infallible>(event), news))
    });
    // nginx would otherwise hold events back.
    Ok(([("x-accel-buffering", "no")], Sse::new(events)).into_response())
}

pub(super) async fn picture(context: State) -> Result<Response> {
    let picture = context.plotter.subscribe().borrow().picture.clone();
    let picture = picture.ok_or_else(|| Refusal::not_found("there is no plot", "start one"))?;
    on_a_thread(move || Ok(json_text(picture.json().to_owned()))).await
}

/// Answers once the plot has been checked and handed to the machine.
pub(super) async fn start(context: State, Json(mut settings): Json<Settings>) -> Result<Response> {
    let asking = asking(parsed(settings.remove("confirm").unwrap_or_default())?);
    // As a task of its own it goes on if the caller hangs up.
    let task = tokio::spawn(async move {
        let cancel = Cancel::default();
        context.plotter.order(Order::Reserve(cancel.clone())).await?;
        let studio = context.0.clone();
        let ready = on_a_thread(move || prepare(&studio, settings, asking, &cancel)).await;
        obey(&context, Order::Begin(ready.map(Box::new))).await
    });
    task.await.map_err(|_| Refusal::broken())?
}

fn prepare(
    context: &Context,
    settings: Settings,
    asking: Asking,
    cancel: &Cancel,
) -> Result<Ready> {
    if !settings.contains_key("drawing") && !settings.contains_key("source") {
        return Err(Refusal::usage("say what to plot, with `drawing` or `source`"));
    }
    let mut admitted = context.admit(settings)?;
    context.allowed.check_device(&admitted.choice.device)?;
    let is_frame = admitted.request.plotting.frame;
    admitted.request.device.port = Some(admitted.choice.port.clone());
    let plan = context.plan(&admitted, cancel, &|update| {
        if let Update::Progress(stage, done) = update {
            context.plotter.tell_progress(stage, done);
        }
    })?;
    let ready = Ready {
        plot: plan.plot()?,
        device: admitted.request.device.clone(),
        asking,
        is_frame,
        warnings: plan.warnings().to_vec(),
    };
    // A plot matters more than its place in the list, so a failure here does not hold it up.
    if !is_frame && !cancel.is_canceled() {
        context.remember(admitted, &plan, false).ok();
    }
    Ok(ready)
}

/// The page has the paper and the pens confirmed. A script has seen to them.
fn asking(confirm: Option<bool>) -> Asking {
    if confirm == Some(true) { Asking::Always } else { Asking::WhenNeeded }
}

/// What an order may come with.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Particulars {
    question: Option<u64>,
    confirm: Option<bool>,
    device: Option<String>,
    port: Option<String>,
    right_mm: f64,
    back_mm: f64,
    up_mm: f64,
    position: Option<PenPosition>,
    pen_up: Option<f64>,
    pen_down: Option<f64>,
    change: Option<Adjustment>,
}

pub(super) async fn order(
    context: State,
    Path(name): Path<String>,
    Json(body): Json<Value>,
) -> Result<Response> {
    // Nothing in its body may keep a stop from being heard.
    let with: Particulars = if name == "stop" { Particulars::default() } else { parsed(body)? };
    let by_hand = |command| {
        let Particulars { confirm, pen_up, pen_down, .. } = with;
        Order::Move(ByHand { command, asking: asking(confirm), pen_up, pen_down })
    };
    let order = match name.as_str() {
        "pause" => Order::Pause,
        "continue" => Order::Continue { question: with.question },
        "stop" => Order::Stop,
        "resume" => Order::Resume(asking(with.confirm)),
        "discard" => Order::Discard,
        "release" => Order::Release,
        "choose" => {
            with.device.iter().try_for_each(|name| context.allowed.check_device(name))?;
            with.port.iter().try_for_each(|path| context.allowed.check_port(path))?;
            Order::Choose { device: with.device, port: with.port }
        }
        "jog" => by_hand(Command::Jog { right_mm: with.right_mm, back_mm: with.back_mm }),
        "pen" => {
            let position =
                with.position.ok_or_else(|| Refusal::usage("give `position`: up or down"))?;
            by_hand(Command::Pen(position))
        }
        "adjust" => {
            let change =
                with.change.ok_or_else(|| Refusal::usage("give `change`, such as \"faster\""))?;
            by_hand(Command::Adjust(change))
        }
        "rise" => by_hand(Command::Rise { up_mm: with.up_mm }),
        "paper" => by_hand(Command::SetPaper),
        "origin" => by_hand(Command::SetOrigin),
        "motors-off" => by_hand(Command::FreeMotors),
        _ => return Err(Refusal::no_route()),
    };
    obey(&context, order).await
}

/// Answers with the state that follows.
async fn obey(context: &Context, order: Order) -> Result<Response> {
    context.plotter.order(order).await?;
    Ok(json_text(context.plotter.subscribe().borrow().json.clone()))
}
