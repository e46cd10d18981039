//! The page, which is built into the program.

use std::sync::LazyLock;

use axum::{
    http::{StatusCode, header},
    response::{Html, IntoResponse, Response},
};

use crate::secrets::fingerprint;

macro_rules! embed {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../../page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = embed![
    "icon.svg",
    "icons.svg",
    "layout.css",
    "controls.css",
    "main.js",
    "connection.js",
    "table.js",
    "hand.js",
    "input/keys.js",
    "input/pointer.js",
    "stage/board.js",
    "stage/camera.js",
    "stage/inks.js",
    "stage/stage.js",
    "stage/tiles.js",
    "stage/tokens.js",
    "tools/brush.js",
    "tools/fit.js",
    "tools/move.js",
    "tools/notes.js",
    "tools/ruler.js",
    "tools/sight.js",
    "tools/template.js",
    "tools/token.js",
    "tools/toolbar.js",
    "ui/dom.js",
    "ui/findings.js",
    "ui/menus.js",
    "ui/notices.js",
    "ui/token-form.js",
];

const INDEX: &str = include_str!("../../page/index.html");

/// Tells this program's page from any other's. A page that is left open through an update then asks to be reloaded,
/// which is what lets the routes and messages change.
pub(super) static EDITION: LazyLock<String> = LazyLock::new(|| {
    let parts = FILES.iter().map(|(_, content)| *content).chain([INDEX, env!("CARGO_PKG_VERSION")]);
    fingerprint(&parts.map(str::as_bytes).collect::<Vec<_>>())[..16].into()
});

pub(super) fn index() -> Response {
    Html(INDEX.replace("EDITION", &EDITION)).into_response()
}

pub(super) fn file(name: &str) -> Response {
    let Some((_, content)) = FILES.iter().find(|(known, _)| *known == name) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let kind = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    ([(header::CONTENT_TYPE, kind)], *content).into_response()
}
