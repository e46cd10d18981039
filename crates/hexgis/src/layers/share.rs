/// The rows of a table that fall to one of several threads, when blocks of them are dealt out in turn.
#[derive(Clone, Copy)]
pub(crate) struct Share {
    turn: usize,
    threads: usize,
}

impl Share {
    pub(crate) const BLOCK_ROWS: usize = 8192;
    pub(crate) const WHOLE: Self = Self { turn: 0, threads: 1 };

    pub(crate) fn all(threads: usize) -> impl Iterator<Item = Self> {
        (0..threads).map(move |turn| Self { turn, threads })
    }

    /// Those of the items, one for each row, that are this thread's.
    #[inline]
    pub(super) fn of<T>(self, items: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
        let mut is_own = false;
        items.enumerate().filter_map(move |(row, item)| {
            if row % Self::BLOCK_ROWS == 0 {
                is_own = row / Self::BLOCK_ROWS % self.threads == self.turn;
            }
            is_own.then_some(item)
        })
    }
}
