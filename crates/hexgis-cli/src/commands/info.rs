use std::{collections::BTreeMap, process::ExitCode};

use hexgis_core::{Attribute, Cell, Map, Place, Summary, Terrain};
use serde_json::{Value, json};

use super::Outcome;
use crate::{Console, args::MapFile, numbers::length_text};

/// Say what a map holds, or all that it says of one place
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hexgis info realm.hexmap
  hexgis info realm.hexmap 0301-0401")]
pub(crate) struct Args {
    #[command(flatten)]
    map: MapFile,
    /// A hex, hexside or edge to describe
    #[arg(value_name = "LABEL")]
    place: Option<String>,
}

pub(super) fn run(args: &Args, console: &Console) -> Outcome {
    let map = args.map.open(console)?;
    let facts = match &args.place {
        None => of_map(&map),
        Some(label) => match map.place(label)? {
            Place::Cell(_) => of_cell(&map, map.cell(label)?),
            side => of_place(&map, side),
        },
    };
    console.print(&facts, || table(&facts))?;
    Ok(ExitCode::SUCCESS)
}

fn of_map(map: &Map) -> Value {
    let extent = map.extent();
    let summary: Summary = map.summary();
    let head = json!({
        "title": map.about.title,
        "credit": map.about.credit,
        "grid": map.grid(),
        "cols": extent.cols(),
        "rows": extent.rows(),
        "extent": ([extent.min, extent.max].map(|at| map.label(map.sheet().cell(at)))),
        "spacing": map.placement.spacing.map(|spacing| spacing.to_string()),
    });
    joined(head, json!(summary))
}

fn of_place(map: &Map, place: Place) -> Value {
    json!({
        "label": map.label(place),
        "kind": place.kind(),
        "terrain": terrain(map, place, |terrain| !terrain.secret),
        "attributes": attributes(map, place, |attribute| !attribute.secret),
        "secret_terrain": terrain(map, place, |terrain| terrain.secret),
        "secret_attributes": attributes(map, place, |attribute| attribute.secret),
    })
}

fn terrain(map: &Map, place: Place, is_wanted: fn(&&Terrain) -> bool) -> Vec<String> {
    map.terrain(place).iter().filter(is_wanted).map(|&terrain| map.legend.describe(terrain)).collect()
}

fn attributes(map: &Map, place: Place, is_wanted: fn(&&Attribute) -> bool) -> BTreeMap<String, Value> {
    let value = |value: &hexgis_core::Value| match value {
        hexgis_core::Value::Integer(number) => json!(number),
        other => other.as_number().map_or_else(|| json!(other.as_text()), |number| json!(number)),
    };
    let wanted = map.attributes(place).iter().filter(is_wanted);
    wanted.map(|attribute| (attribute.key.to_string(), value(&attribute.value))).collect()
}

fn of_cell(map: &Map, cell: Cell) -> Value {
    let grid = map.grid();
    let sides = |is_wanted| -> BTreeMap<_, _> {
        let all = grid.edges(cell).flat_map(|edge| [edge.hexside().into(), edge.into(), Place::from(edge.reversed())]);
        let listed = all.map(|side| (map.label(side), terrain(map, side, is_wanted)));
        listed.filter(|(_, terrain)| !terrain.is_empty()).collect()
    };
    let mut neighbours: Vec<_> = grid.neighbours(cell).filter(|&other| map.contains(other)).collect();
    neighbours.sort_by_key(|&other| map.sheet().col_row(other));
    let own = json!({
        "base": map.legend.describe(map.base(cell)),
        "elevation": map.elevation(cell),
        "hidden": map.is_hidden(cell),
        "sides": sides(|terrain| !terrain.secret),
        "secret_sides": sides(|terrain| terrain.secret),
        "neighbours": neighbours.into_iter().map(|other| map.label(other)).collect::<Vec<_>>(),
    });
    joined(of_place(map, cell.into()), own)
}

fn joined(mut first: Value, second: Value) -> Value {
    if let (Value::Object(first), Value::Object(second)) = (&mut first, second) {
        first.extend(second);
    }
    first
}

/// A line for each fact that says something.
fn table(facts: &Value) -> String {
    let rows = facts.as_object().into_iter().flatten().map(|(key, value)| match value {
        Value::Array(ends) if key == "extent" || key == "elevation" => {
            (key, format!("{} to {}", plain(&ends[0]), plain(&ends[1])))
        }
        Value::String(length) if key == "spacing" => (key, length.parse().map_or_else(|_| length.clone(), length_text)),
        _ => (key, plain(value)),
    });
    let rows: Vec<_> = rows.filter(|(_, text)| !text.is_empty()).collect();
    let width = rows.iter().map(|(key, _)| key.len()).max().unwrap_or(0);
    rows.iter().map(|(key, text)| format!("{:<width$}  {text}\n", key.replace('_', " "))).collect()
}

fn plain(value: &Value) -> String {
    match value {
        Value::Null | Value::Bool(false) => String::new(),
        Value::Bool(true) => "yes".to_owned(),
        Value::String(text) => text.clone(),
        Value::Number(number) => number.to_string(),
        Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(", "),
        Value::Object(items) => {
            // Texts and lists may have commas of their own.
            let joint = if items.values().all(Value::is_number) { ", " } else { "; " };
            items.iter().map(|(key, item)| format!("{key} {}", plain(item))).collect::<Vec<_>>().join(joint)
        }
    }
}
