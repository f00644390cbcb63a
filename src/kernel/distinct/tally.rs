//! For each distinct value, its number of rows and the best of them.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::dictionary::{Dictionary, Hash, Id};
use crate::extreme::Extreme;
use crate::queue::Queue;
use crate::{Host, Mode};

/// Rows are put in classes by a comparison. Each class has an [`Extreme`], as equal values can
/// differ (`1.0`, `1.00`), and the one that stands for the class changes as rows leave.
#[derive(Clone, Serialize, Deserialize)]
#[serde(bound(serialize = "T: Serialize", deserialize = "T: Deserialize<'de>"))]
pub struct Tally<T, H: Host> {
    classes: Dictionary<Extreme<T, H>, H>,
    /// In a sliding frame, the class of each row.
    arrivals: Queue<Id, H>,
}

impl<T, H: Host> Default for Tally<T, H> {
    fn default() -> Self {
        Self { classes: Dictionary::new(), arrivals: Queue::default() }
    }
}

impl<T, H: Host> Tally<T, H> {
    /// The number of classes.
    pub fn count(&self) -> usize {
        self.classes.len()
    }

    /// A class's best row, and its number of rows.
    #[inline]
    pub fn get(&self, id: Id) -> (&T, u64) {
        (best(&self.classes[id]), self.classes[id].rows())
    }

    /// As [`get`](Self::get), for every class. Without removals, they come in order of arrival.
    pub fn iter(&self) -> impl Iterator<Item = (&T, u64)> {
        self.classes.iter().map(|(_, class)| (best(class), class.rows()))
    }

    /// The best row of a probe's class, in a tally that was built by `add`.
    pub fn find(&self, hash: Option<Hash>, probe: impl Fn(&T) -> Ordering) -> Option<&T> {
        Some(self.get(self.classes.find(hash, |class| probe(best(class))).ok()?).0)
    }

    /// Adds a row, and returns its class. `probe` compares its value with a held row's;
    /// `versus` and `keep` are as for [`Extreme::add`].
    #[inline]
    pub fn add(
        &mut self,
        mode: Mode,
        hash: Option<Hash>,
        probe: impl Fn(&T) -> Ordering,
        versus: impl Fn(&T) -> Ordering,
        keep: impl FnOnce() -> T,
    ) -> Id {
        let id = self.classes.entry(hash, |class| probe(best(class)), Extreme::default);
        self.classes[id].add(mode, versus, keep);
        if mode == Mode::Sliding {
            self.arrivals.push_back(id);
        }
        id
    }

    /// `compare` orders two rows' values, and `versus` is as for [`Extreme::merge`].
    pub fn merge(
        &mut self,
        later: &Self,
        compare: impl Fn(&T, &T) -> Ordering,
        versus: impl Fn(&T, &T) -> Ordering,
    ) where
        T: Clone,
    {
        for (hash, rows) in later.classes.iter() {
            let probe = |class: &_| compare(best(rows), best(class));
            let id = self.classes.entry(*hash, probe, Extreme::default);
            self.classes[id].merge(rows, &versus);
        }
    }

    /// Removes the oldest row. Returns its class, and the rows left there.
    #[inline]
    pub fn remove_oldest(&mut self, compare: impl Fn(&T, &T) -> Ordering) -> Option<(Id, u64)> {
        let id = self.arrivals.pop_front()?;
        let left = self.classes[id].rows() - 1;
        match left {
            0 => self.classes.remove(id, |left, right| compare(best(left), best(right))),
            _ => self.classes[id].remove(),
        }
        Some((id, left))
    }
}

#[inline]
fn best<T, H: Host>(class: &Extreme<T, H>) -> &T {
    class.best().expect("a class has a row")
}
