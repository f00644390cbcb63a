//! The value at a rank, and the one after it.

use std::cell::RefCell;
use std::cmp::Ordering;

use allocator_api2::vec::Vec;
use serde::{Deserialize, Serialize};

use super::heap::{IndexedHeap, Keeper};
use crate::queue::Queue;
use crate::{Host, Mode};

/// A group selects once, at the end. A window splits its values between two heaps, at the rank that
/// was last asked for, so a rank that moves little costs O(log n) a row.
#[derive(Clone, Serialize, Deserialize)]
#[serde(bound(serialize = "T: Serialize", deserialize = "T: Deserialize<'de>"))]
pub struct Ranks<T, H: Host>(RefCell<Store<T, H>>);

#[derive(Clone, Serialize, Deserialize)]
#[serde(bound(serialize = "T: Serialize", deserialize = "T: Deserialize<'de>"))]
enum Store<T, H: Host> {
    Unsorted(Vec<T, H>),
    Split(Halves<T, H>),
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(bound(serialize = "T: Serialize", deserialize = "T: Deserialize<'de>"))]
struct Halves<T, H: Host> {
    /// Values with their rows' numbers. No value in `lower` is above any in `upper`, and the tops
    /// are the two that meet.
    lower: IndexedHeap<(T, usize), H>,
    upper: IndexedHeap<(T, usize), H>,
    /// For each row, whether it is in `lower`, and where.
    places: Queue<(bool, usize), H>,
}

impl<T, H: Host> Ranks<T, H> {
    pub fn new(mode: Mode) -> Self {
        Self(RefCell::new(match mode {
            Mode::Group => Store::Unsorted(Vec::new_in(H::default())),
            Mode::Growing | Mode::Sliding => Store::Split(Halves {
                lower: IndexedHeap::new(),
                upper: IndexedHeap::new(),
                places: Queue::default(),
            }),
        }))
    }

    pub fn count(&self) -> usize {
        match &*self.0.borrow() {
            Store::Unsorted(values) => values.len(),
            Store::Split(halves) => halves.places.len(),
        }
    }

    /// Visits the values in no particular order.
    pub fn for_each(&self, mut visit: impl FnMut(&T)) {
        let visit = |value: &T| {
            H::checkpoint();
            visit(value);
        };
        match &*self.0.borrow() {
            Store::Unsorted(values) => values.iter().for_each(visit),
            Store::Split(Halves { lower, upper, .. }) => {
                let rows = lower.items().iter().chain(upper.items());
                rows.map(|(value, _)| value).for_each(visit);
            }
        }
    }

    #[inline]
    pub fn add(&mut self, value: T, compare: impl Fn(&T, &T) -> Ordering) {
        match self.0.get_mut() {
            Store::Unsorted(values) => values.push(value),
            Store::Split(halves) => halves.add(value, &compare),
        }
    }

    #[inline]
    pub fn remove_oldest(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        if let Store::Split(halves) = self.0.get_mut() {
            halves.remove_oldest(&compare);
        }
    }

    /// The value at `rank`, counted from 0 and below [`count`](Self::count), and the next if there
    /// is one, else the same again.
    #[inline]
    pub fn at(&self, rank: usize, compare: impl Fn(&T, &T) -> Ordering) -> (T, T)
    where
        T: Clone,
    {
        let pair = |at: &T, next: Option<&T>| (at.clone(), next.unwrap_or(at).clone());
        match &mut *self.0.borrow_mut() {
            Store::Unsorted(values) => {
                let compare = |left: &T, right: &T| {
                    H::checkpoint();
                    compare(left, right)
                };
                let (_, at, above) = values.select_nth_unstable_by(rank, compare);
                pair(at, above.iter().min_by(|left, right| compare(left, right)))
            }
            Store::Split(halves) => {
                halves.split_at(rank + 1, &compare);
                pair(&halves.lower.items()[0].0, halves.upper.items().first().map(|row| &row.0))
            }
        }
    }
}

impl<T, H: Host> Halves<T, H> {
    fn add(&mut self, value: T, compare: &impl Fn(&T, &T) -> Ordering) {
        let row = self.places.numbers().end;
        self.places.push_back((false, 0));
        if self.lower.items().first().is_some_and(|(top, _)| compare(&value, top).is_le()) {
            self.lower.push((value, row), &mut Half::<_, _, true>(&mut self.places, compare));
        } else {
            self.upper.push((value, row), &mut Half::<_, _, false>(&mut self.places, compare));
        }
    }

    fn remove_oldest(&mut self, compare: &impl Fn(&T, &T) -> Ordering) {
        let places = &mut self.places;
        match places.pop_front() {
            Some((true, at)) => {
                drop(self.lower.remove(at, &mut Half::<_, _, true>(places, compare)))
            }
            Some((false, at)) => {
                drop(self.upper.remove(at, &mut Half::<_, _, false>(places, compare)))
            }
            None => {}
        }
    }

    fn split_at(&mut self, lower_len: usize, compare: &impl Fn(&T, &T) -> Ordering) {
        let places = &mut self.places;
        while self.lower.items().len() < lower_len {
            H::checkpoint();
            let row = self.upper.remove(0, &mut Half::<_, _, false>(places, compare));
            self.lower.push(row, &mut Half::<_, _, true>(places, compare));
        }
        while self.lower.items().len() > lower_len {
            H::checkpoint();
            let row = self.lower.remove(0, &mut Half::<_, _, true>(places, compare));
            self.upper.push(row, &mut Half::<_, _, false>(places, compare));
        }
    }
}

struct Half<'a, F, H: Host, const LOWER: bool>(&'a mut Queue<(bool, usize), H>, &'a F);

impl<T, F: Fn(&T, &T) -> Ordering, H: Host, const LOWER: bool> Keeper<(T, usize)>
    for Half<'_, F, H, LOWER>
{
    #[inline(always)]
    fn above(&self, left: &(T, usize), right: &(T, usize)) -> bool {
        self.1(&left.0, &right.0) == if LOWER { Ordering::Greater } else { Ordering::Less }
    }

    #[inline(always)]
    fn placed(&mut self, (_, row): &(T, usize), position: usize) {
        self.0[*row] = (LOWER, position);
    }
}
