//! A wargame map and its terrain chart. They stand apart from the board's grid and ruleset.

use hexgis_core::{
    Cell, Map, Problem, Reading,
    travel::{Chart, Choice},
};

#[derive(Debug, Default)]
pub(crate) struct Campaign {
    pub(crate) reading: Option<Reading>,
    /// The default chart is read only when it is first needed.
    pub(crate) chart: std::cell::OnceCell<Chart>,
    pub(crate) choice: Choice,
    pub(crate) foes: Vec<Cell>,
    pub(crate) friends: Vec<Cell>,
    pub(crate) explanation: Vec<String>,
}

impl Campaign {
    pub(crate) fn map(&self) -> Result<&Map, Problem> {
        let missing = || Problem::new("the board has no map").with_fix("give it one with hexgis_set_map");
        self.reading.as_ref().map(|reading| &reading.map).ok_or_else(missing)
    }

    pub(crate) fn chart(&self) -> &Chart {
        self.chart.get_or_init(Chart::default)
    }
}
