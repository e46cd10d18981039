//! Small plugins in WebAssembly text.

use std::path::{Path, PathBuf};

use hexgis_core::{
    Cell, Grid, Problem,
    rules::{Move, Rules, Scene},
};
use hexgis_host::{Host, Plugin};

pub(crate) const VERSION: &str = r#"(func (export "hexgis_rule_version") (result i32) i32.const 0x10000)"#;
pub(crate) const MANIFEST: &str = r#"
    (memory (export "memory") 1)
    (data (i32.const 16) "title = 'Trial'\nextends = 'pf2e'\00")
    (func (export "hexgis_rule_manifest") (result i32) i32.const 16)"#;

pub(crate) fn in_checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

pub(crate) fn wasm(parts: &[&str]) -> Vec<u8> {
    wat::parse_str(format!("(module {})", parts.concat())).unwrap()
}

pub(crate) fn load_bytes(bytes: &[u8], warnings: &mut Vec<Problem>) -> Result<Plugin, Problem> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("trial.wasm");
    std::fs::write(&path, bytes).unwrap();
    Host::new().load_file(&path, warnings)
}

/// A plugin on Pathfinder 2e with these functions.
pub(crate) fn plugin(functions: &[&str]) -> Plugin {
    load_bytes(&wasm(&[VERSION, MANIFEST, &functions.concat()]), &mut Vec::new()).unwrap()
}

fn function(name: &str, parameters: &str, body: &str) -> String {
    let parameters: String = parameters.split(' ').map(|name| format!("(param ${name} i32)")).collect();
    format!(r#"(func ${name} (export "hexgis_rule_{name}") {parameters} (result i32) {body} i32.const 0)"#)
}

pub(crate) fn snap(body: &str) -> String {
    function("snap", "state context request point answer", body)
}

pub(crate) fn step_cost(body: &str) -> String {
    function("step_cost", "state context step answer", body)
}

pub(crate) fn measure(body: &str) -> String {
    function("measure", "state context mover waypoints waypoint_count steps step_count legs", body)
}

pub(crate) fn area(body: &str) -> String {
    function("area", "state context area cells capacity count", body)
}

pub(crate) fn open(body: &str) -> String {
    function("open", "context rules length walls wall_count ground ground_count tokens token_count state", body)
}

pub(crate) fn squares() -> Scene {
    Scene::new(Grid::Square)
}

pub(crate) fn path(cells: &[[i32; 2]]) -> Move {
    Move::through_cells(Grid::Square, cells.iter().map(|&cell| Cell::from(cell)))
}

/// The cost of a ruler from 0,0.
pub(crate) fn cost_to(rules: &dyn Rules, to: [i32; 2]) -> Result<f64, Problem> {
    Ok(rules.measure(&squares(), &path(&[[0, 0], to]))?.total.cost)
}

#[track_caller]
pub(crate) fn assert_says<T: std::fmt::Debug>(outcome: Result<T, Problem>, words: &str) {
    let message = outcome.unwrap_err().to_string();
    assert!(message.contains(words), "no `{words}` in: {message}");
}
