//! What is in the cell under the pointer.

use hexgis_core::Point;
use serde_json::{Value, json};

use crate::{sketch::outline, state::Words, view::View};

pub(super) fn describe(view: &View, at: Point) -> Value {
    let (map, Ok(cell)) = (view.map(), view.cell_at(at)) else { return Value::Null };
    let terrain = [map.base(cell)].into_iter().chain(map.features(cell));
    let terrain: Vec<_> = terrain.map(|terrain| map.legend.describe(terrain)).collect();
    json!({
        "label": map.label(cell),
        "at": view.grid().centre(cell),
        "outline": outline(view.grid(), [cell]),
        "terrain": terrain,
        "elevation": map.elevation(cell),
        "hidden": map.is_hidden(cell),
        "words": Words::read(map, cell.into()),
    })
}
