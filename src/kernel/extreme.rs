//! The best of a group's or a frame's rows: a monotonic deque.

use std::cmp::Ordering;

use allocator_api2::boxed::Box;
use serde::{Deserialize, Serialize};

use crate::queue::Queue;
use crate::{Host, Mode};

/// Holds the winner and, in a sliding frame, each later row that could win once older ones leave.
#[derive(Clone, Serialize, Deserialize)]
#[serde(bound(serialize = "T: Serialize", deserialize = "T: Deserialize<'de>"))]
pub struct Extreme<T, H: Host> {
    best: Option<Candidate<T>>,
    /// Each is newer and strictly worse than the one before. Boxed, as most states need none.
    heirs: Option<Box<Queue<Candidate<T>, H>, H>>,
    added: u64,
    removed: u64,
}

#[derive(Clone, Serialize, Deserialize)]
struct Candidate<T> {
    item: T,
    /// The newest row that the item stands for.
    row: u64,
}

impl<T, H: Host> Default for Extreme<T, H> {
    fn default() -> Self {
        Self { best: None, heirs: None, added: 0, removed: 0 }
    }
}

impl<T, H: Host> Extreme<T, H> {
    #[inline]
    pub fn best(&self) -> Option<&T> {
        self.best.as_ref().map(|candidate| &candidate.item)
    }

    /// The number of rows, winners or not.
    #[inline]
    pub fn rows(&self) -> u64 {
        self.added - self.removed
    }

    /// Adds a row. `versus` is `Greater` if it beats the given item and `Equal` if the two are
    /// interchangeable. `keep` is called only if the row has to be stored.
    #[inline(always)]
    pub fn add(&mut self, mode: Mode, versus: impl Fn(&T) -> Ordering, keep: impl FnOnce() -> T) {
        let row = self.added;
        self.added += 1;
        if let Some(heirs) = &mut self.heirs {
            while let Some(heir) = heirs.back_mut() {
                match versus(&heir.item) {
                    Ordering::Less => return heirs.push_back(Candidate { item: keep(), row }),
                    Ordering::Equal => return heir.row = row,
                    Ordering::Greater => drop(heirs.pop_back()),
                }
                H::checkpoint();
            }
        }
        match self.best.as_mut().map(|best| (versus(&best.item), best)) {
            None | Some((Ordering::Greater, _)) => {
                self.best = Some(Candidate { item: keep(), row });
            }
            Some((Ordering::Equal, best)) => best.row = row,
            Some((Ordering::Less, _)) if mode == Mode::Sliding => self
                .heirs
                .get_or_insert_with(|| Box::new_in(Queue::default(), H::default()))
                .push_back(Candidate { item: keep(), row }),
            Some((Ordering::Less, _)) => {}
        }
    }

    /// Adds the rows of `later`. `versus` compares its winner with this one's.
    pub fn merge(&mut self, later: &Self, versus: impl Fn(&T, &T) -> Ordering)
    where
        T: Clone,
    {
        if let Some(best) = later.best() {
            self.add(Mode::Group, |held| versus(best, held), || best.clone());
            self.added += later.rows() - 1;
        }
    }

    /// Removes the oldest row.
    #[inline]
    pub fn remove(&mut self) {
        let Some(best) = &self.best else { return };
        if best.row == self.removed {
            self.best = self.heirs.as_mut().and_then(|heirs| heirs.pop_front());
        }
        self.removed += 1;
    }
}
