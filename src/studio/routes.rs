//! Every route. No GET changes anything.

use std::sync::Arc;

use axum::routing::{get, post};
use axum::{Router, middleware};

use super::context::Context;
use super::refusal::Refusal;
use super::{drawings, game, guard, page, plots, uploads};

pub(super) fn router(context: &Arc<Context>) -> Router {
    Router::new()
        .route("/", get(page::index))
        .route("/api/status", get(plots::status))
        .route("/api/events", get(plots::events))
        .route("/api/catalog", get(drawings::catalog))
        .route("/api/drawings", post(uploads::upload))
        .route("/api/drawings/{id}/picture", get(drawings::photograph))
        .route("/api/layers", post(drawings::layers))
        .route("/api/previews", post(drawings::preview))
        .route("/api/downloads", post(drawings::download))
        .route("/api/recent", get(drawings::recent).post(drawings::keep))
        .route("/api/recent/{id}/picture", get(drawings::thumbnail))
        .route("/api/recent/{id}/{change}", post(drawings::change_recent))
        .route("/api/plots", post(plots::start))
        .route("/api/plotter/picture", get(plots::picture))
        .route("/api/plotter/stop", post(plots::stop))
        .route("/api/plotter/pause", post(plots::pause))
        .route("/api/plotter/{order}", post(plots::order))
        .route("/api/patterns/ask", post(game::ask))
        .route("/api/patterns/hand-in", post(game::hand_in))
        .route("/api/patterns/challenge", post(game::challenge))
        .method_not_allowed_fallback(async || Refusal::wrong_method())
        .fallback(page::asset)
        .layer(middleware::from_fn_with_state(context.clone(), guard::guard))
        .with_state(context.clone())
}
