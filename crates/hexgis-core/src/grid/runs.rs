use super::Cell;

/// Consecutive cells with the same `x`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub(crate) x: i32,
    pub(crate) first: i32,
    pub(crate) last: i32,
}

impl Run {
    /// The fewest runs that hold some cells, sorted.
    pub(crate) fn covering(cells: impl IntoIterator<Item = impl Into<Cell>>) -> Vec<Self> {
        let mut singles = cells.into_iter().map(Into::into).map(|Cell { x, y }| Self { x, first: y, last: y });
        let Some(mut run) = singles.next() else { return Vec::new() };
        let mut runs = Vec::with_capacity(64);
        for next in singles {
            if next.x == run.x && i64::from(next.first) == i64::from(run.last) + 1 {
                run.last = next.last;
            } else {
                runs.push(std::mem::replace(&mut run, next));
            }
        }
        runs.push(run);
        runs.sort_unstable_by_key(|run| (run.x, run.first));
        runs.dedup_by(|next, run| {
            let joins = next.x == run.x && next.first <= run.last.saturating_add(1);
            if joins {
                run.last = run.last.max(next.last);
            }
            joins
        });
        runs
    }

    #[inline]
    pub(crate) fn holds(self, cell: Cell) -> bool {
        self.x == cell.x && self.first <= cell.y && cell.y <= self.last
    }

    #[inline]
    pub(crate) fn len(self) -> usize {
        self.last.abs_diff(self.first) as usize + 1
    }
}
