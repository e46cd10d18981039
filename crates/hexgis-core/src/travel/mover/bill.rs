//! The sum that one step costs. A search keeps only the total; an itinerary keeps each item.

use crate::{
    Map, Terrain,
    travel::fraction::{NEVER, Ticks},
};

#[derive(Clone, Copy, Debug)]
pub(super) enum Cause {
    Enter(Terrain),
    Cross(Terrain),
    Up(Terrain),
    Down(Terrain),
    Along(Terrain),
    Levels(i64),
    OffRoad,
    EnterZone,
    LeaveZone,
    BetweenZones,
    Foe,
}

impl Cause {
    pub(super) fn describe(self, map: &Map) -> String {
        let of = |way: &str, terrain| format!("{way}{}", map.legend.describe(terrain));
        match self {
            Self::Enter(terrain) => of("", terrain),
            Self::Cross(terrain) => of("across ", terrain),
            Self::Up(terrain) => of("up ", terrain),
            Self::Down(terrain) => of("down ", terrain),
            Self::Along(terrain) => of("along ", terrain),
            Self::Levels(rise) => {
                let (way, plural) = (if rise > 0 { "up" } else { "down" }, if rise.abs() == 1 { "" } else { "s" });
                format!("{way} {} level{plural}", rise.abs())
            }
            Self::OffRoad => "off the road".into(),
            Self::EnterZone => "into a zone of control".into(),
            Self::LeaveZone => "out of a zone of control".into(),
            Self::BetweenZones => "from one zone of control to another".into(),
            Self::Foe => "into a foe's hex".into(),
        }
    }
}

pub(super) type Item = (Cause, Ticks);

pub(super) trait Ledger: Default {
    fn note(&mut self, item: Item);
}

impl Ledger for () {
    #[inline]
    fn note(&mut self, _: Item) {}
}

impl Ledger for Vec<Item> {
    fn note(&mut self, item: Item) {
        self.push(item);
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Bill<L = ()> {
    pub(super) ticks: Ticks,
    /// Whether the move must end after the step.
    pub(super) stop: bool,
    pub(super) items: L,
}

impl<L: Ledger> Bill<L> {
    #[inline]
    pub(super) fn add(&mut self, cause: Cause, ticks: Ticks) {
        self.ticks = self.ticks.saturating_add(ticks);
        self.items.note((cause, ticks));
    }

    #[inline]
    pub(super) fn add_unless_free(&mut self, cause: Cause, ticks: Ticks) {
        if ticks > 0 {
            self.add(cause, ticks);
        }
    }

    #[inline]
    pub(super) const fn is_barred(&self) -> bool {
        self.ticks == NEVER
    }
}
