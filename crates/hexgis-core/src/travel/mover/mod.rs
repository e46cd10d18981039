//! One unit on one map.

mod bill;
mod clock;
mod reach;
mod route;
mod ruler;
mod step;
mod tariff;

use std::collections::BTreeSet;

use bill::Bill;
use clock::{Clock, Time};
pub use reach::Arrival;
pub use route::{Charge, NoRoute, Prefer, Route, RouteStep, Turn};
pub use ruler::ChartRules;
use tariff::Tariff;

use super::{
    Chart, Choice, Fraction, Measure,
    chart::settings::Movement,
    fraction::{NEVER, Ticks},
    on_map,
};
use crate::{
    Cell, Map, Metric, Moves, Problem,
    search::{Search, Step},
};

/// One unit on one map, which can be asked for routes and ranges.
///
/// Making one takes time for each distinct list of terrain, not for each hex, so make another after any edit.
#[derive(Clone, Debug)]
pub struct Mover<'a> {
    map: &'a Map,
    metric: Metric,
    measure: Measure,
    movement: Movement,
    tariff: Tariff,
    clock: Option<Clock>,
    zones_stop: bool,
    foes: BTreeSet<Cell>,
    zone: BTreeSet<Cell>,
}

impl<'a> Mover<'a> {
    /// The unit that `choice` names. [`Chart::warnings`] tells of terrain that the chart leaves out.
    ///
    /// # Errors
    /// The choice names something that the chart does not have, a chart of speeds has no spacing to
    /// work from, or the fractions are too fine to add up exactly.
    pub fn new(map: &'a Map, chart: &Chart, choice: &Choice) -> Result<Self, Problem> {
        let settings = chart.settings(choice)?;
        let tariff = Tariff::new(map, chart, &settings)?;
        let movement = settings.movement;
        let Movement { minimum_move, carry_over, .. } = movement;
        Ok(Self {
            map,
            metric: map.grid().metric(if movement.diagonal.is_some() { Moves::Eight } else { Moves::Four }),
            measure: chart.measure(),
            clock: movement.allowance.map(|_| Clock { allowance: tariff.all, minimum_move, carry_over }),
            zones_stop: settings.zones.stop,
            foes: BTreeSet::new(),
            zone: BTreeSet::new(),
            movement,
            tariff,
        })
    }

    /// Puts foes on the map. Their hexes cannot be entered, and those round them are zones of control,
    /// except where one of the `friends` stands.
    ///
    /// # Errors
    /// One of the cells is off the map.
    pub fn with_forces(mut self, foes: &[Cell], friends: &[Cell]) -> Result<Self, Problem> {
        on_map(self.map, foes).and(on_map(self.map, friends))?;
        let sides = self.map.grid().steps().len();
        let strides = foes.iter().flat_map(|&foe| (0..sides).map(move |side| (foe, side)));
        let reached = strides.filter_map(|(foe, side)| self.map.stride(foe, side)).filter(|stride| {
            let ground = self.tariff.stacks[stride.entered].cell_rates.iter().map(|&number| &self.tariff.rates[number]);
            !ground.chain(self.side_rates(stride)).any(|rate| rate.blocks_zones)
        });
        self.zone = reached.map(|stride| stride.to).collect();
        friends.iter().for_each(|friend| _ = self.zone.remove(friend));
        self.foes = foes.iter().copied().collect();
        Ok(self)
    }

    /// The map that it moves on.
    pub const fn map(&self) -> &'a Map {
        self.map
    }

    /// What its chart's numbers stand for.
    pub const fn measure(&self) -> Measure {
        self.measure
    }

    /// What it can spend in a turn or a day, if that is given.
    pub const fn allowance(&self) -> Option<Fraction> {
        self.movement.allowance
    }

    /// The hexes that foes hold.
    pub fn foes(&self) -> impl Iterator<Item = Cell> {
        self.foes.iter().copied()
    }

    /// The hexes in their zones of control.
    pub fn zone(&self) -> impl Iterator<Item = Cell> {
        self.zone.difference(&self.foes).copied()
    }

    /// The bill for a step that can be taken, in this turn or another.
    #[inline(always)]
    fn payable(&self, from: Cell, direction: usize) -> Option<Bill> {
        self.quick_bill(from, direction)
            .filter(|bill| !bill.is_barred() && self.clock.is_none_or(|clock| clock.can_pay(bill.ticks)))
    }

    /// The steps that it takes. The second half of the list undoes the first.
    pub(crate) const fn steps(&self) -> &'static [Cell] {
        self.metric.steps()
    }

    #[inline]
    pub(crate) fn can_step(&self, from: Cell, direction: usize) -> bool {
        self.payable(from, direction).is_some()
    }

    /// Whether a cell's own terrain lets the unit in without a road.
    pub(crate) fn can_stand(&self, cell: Cell) -> bool {
        let ticks = self.tariff.paid(self.tariff.stacks[self.map.stack_number(cell)].entry.ticks);
        self.movement.off_road && ticks != NEVER && self.clock.is_none_or(|clock| clock.can_pay(ticks))
    }

    fn search(&self) -> Search<Cell, Ticks> {
        let search = Search::new(self.metric).with_limit(usize::MAX);
        match self.map.wrap() {
            Some(wrap) => search.with_wrap(wrap),
            None => search,
        }
    }

    /// A search by [`timed`](Self::timed) steps, in which state 1 is to have stopped.
    fn timed_search(&self) -> Search<Cell, Time> {
        let stops = self.zones_stop && !self.zone.is_empty() || self.tariff.rates.iter().any(|rate| rate.stop);
        self.search().with_states(1 + u8::from(stops))
    }

    /// The time that a step takes, waiting included, in a search that began at `start`.
    #[inline]
    fn timed(&self, clock: Clock, start: Time, step: Step<Cell, Time>) -> Option<(Time, u8)> {
        let bill = self.payable(step.from, step.direction)?;
        let now = start.saturating_add(step.spent);
        Some((clock.after(now, step.state == 1, bill.ticks)? - now, bill.stop.into()))
    }

    /// Checks that the unit can be on each of these cells before it moves.
    fn check_starts(&self, starts: &[Cell]) -> Result<(), Problem> {
        on_map(self.map, starts)?;
        let Some(&held) = starts.iter().find(|start| self.foes.contains(start)) else { return Ok(()) };
        Err(Problem::new(format!("a move cannot start in `{}`, which a foe holds", self.map.label(held)))
            .with_fix("start elsewhere, or leave that foe out"))
    }

    fn clock(&self) -> Result<Clock, Problem> {
        self.clock.ok_or_else(|| {
            Problem::new(format!("nothing says what can be spent in a {}", self.measure.period()))
                .with_fix("give a budget, or write allowance = 6 in the chart")
        })
    }
}
