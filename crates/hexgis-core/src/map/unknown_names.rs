//! How terrain lies when neither the legend nor its name says.

use super::{Lie, Map, Style, TerrainId};

impl Map {
    /// Settles how each unknown terrain lies by where it is used: along sides if it is on sides alone, and across
    /// them if it is also in their cells.
    #[doc(hidden)]
    pub fn guess_lies(&mut self) {
        for (id, lie) in lies_of_unknown_names(self) {
            self.legend.guess_style(id, Style { lie, ..self.legend.style(id) });
        }
    }
}

/// An unknown name on sides alone runs along them; one on a side and in its cell runs across.
pub(crate) fn lies_of_unknown_names(map: &Map) -> Vec<(TerrainId, Lie)> {
    let legend = &map.legend;
    let mut lies = vec![None; legend.ids().len()];
    if legend.ids().all(|id| legend.is_known(id)) {
        return Vec::new();
    }
    for (place, stack) in map.places_in(1).chain(map.places_in(2)) {
        for id in stack.iter().map(|terrain| terrain.id).filter(|&id| !legend.is_known(id)) {
            let across =
                lies[id.index()] == Some(Lie::Across) || place.cells().into_iter().any(|cell| map.has(cell, id));
            lies[id.index()] = Some(if across { Lie::Across } else { Lie::Along });
        }
    }
    legend.ids().zip(lies).filter_map(|(id, lie)| Some((id, lie?))).collect()
}
