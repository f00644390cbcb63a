//! Entries that are found by a hash or by comparison, and keep a small id while they live.

use std::cmp::Ordering;
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

use allocator_api2::vec::Vec;
use hashbrown::HashTable;
use serde::{Deserialize, Serialize};

use super::sorted_ids::{Position, SortedIds};
use crate::Host;

/// Below the most entries that were ever held at once.
pub type Id = usize;

/// A short hash: the time to fill a large dictionary is mostly that of touching new memory.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hash(NonZeroU32);

impl Hash {
    #[inline]
    pub fn new(full: u64) -> Self {
        Self(NonZeroU32::new(full as u32).unwrap_or(NonZeroU32::MAX))
    }

    /// The table takes a place from the low bits and a tag from the high ones.
    #[inline]
    fn widened(self) -> u64 {
        u64::from(self.0.get()) << 32 | u64::from(self.0.get())
    }
}

/// Either every entry has a hash or none has.
#[derive(Clone, Serialize, Deserialize)]
#[serde(bound(serialize = "T: Serialize", deserialize = "T: Deserialize<'de>"))]
pub(super) struct Dictionary<T, H: Host> {
    slots: Vec<Option<(Option<Hash>, T)>, H>,
    free: Vec<Id, H>,
    sorted: SortedIds<H>,
    /// Not serialized: the first insertion or look-up through [`entry`](Self::entry) rebuilds it.
    /// It repeats the hashes, so that growing does not visit the slots at random.
    #[serde(skip)]
    hashed: HashTable<(Hash, u32), H>,
}

impl<T, H: Host> Dictionary<T, H> {
    pub fn new() -> Self {
        let (slots, free) = (Vec::new_in(H::default()), Vec::new_in(H::default()));
        Self { slots, free, sorted: SortedIds::new(), hashed: HashTable::default() }
    }

    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    /// Each entry and its hash. Without removals, they come in order of insertion.
    pub fn iter(&self) -> impl Iterator<Item = &(Option<Hash>, T)> {
        self.slots.iter().inspect(|_| H::checkpoint()).flatten()
    }

    /// `probe` compares what is sought with an entry.
    #[inline]
    pub fn find(&self, hash: Option<Hash>, probe: impl Fn(&T) -> Ordering) -> Result<Id, Position> {
        match hash {
            Some(hash) => {
                let is_sought = |&(other, id): &_| other == hash && probe(&self[id as Id]).is_eq();
                self.hashed.find(hash.widened(), is_sought).map(|(_, id)| *id as Id).ok_or((0, 0))
            }
            None => self.sorted.search(|id| probe(&self[id])),
        }
    }

    /// Finds an entry, or inserts what `make` returns.
    #[inline]
    pub fn entry(
        &mut self,
        hash: Option<Hash>,
        probe: impl Fn(&T) -> Ordering,
        make: impl FnOnce() -> T,
    ) -> Id {
        if hash.is_some() && self.hashed.len() != self.len() {
            self.rebuild_hashes();
        }
        self.find(hash, probe).unwrap_or_else(|position| {
            let id = self.free.pop().unwrap_or_else(|| {
                self.slots.push(None);
                self.slots.len() - 1
            });
            self.slots[id] = Some((hash, make()));
            match hash {
                Some(hash) => self.index_hash(hash, id),
                None => self.sorted.insert(position, id),
            }
            id
        })
    }

    /// `compare` orders two entries.
    #[inline]
    pub fn remove(&mut self, id: Id, compare: impl Fn(&T, &T) -> Ordering) {
        let Some((hash, entry)) = &self.slots[id] else { return };
        match hash {
            Some(hash) => drop(
                self.hashed.find_entry(hash.widened(), |it| it.1 as Id == id).map(|it| it.remove()),
            ),
            None => self.sorted.remove(id, |other| compare(entry, live(&self.slots[other]))),
        }
        self.slots[id] = None;
        self.free.push(id);
    }

    #[inline]
    fn index_hash(&mut self, hash: Hash, id: Id) {
        let id = id.try_into().unwrap_or_else(|_| H::refuse_distinct_values());
        self.hashed.insert_unique(hash.widened(), (hash, id), |(hash, _)| {
            H::checkpoint();
            hash.widened()
        });
    }

    #[cold]
    fn rebuild_hashes(&mut self) {
        for id in 0..self.slots.len() {
            H::checkpoint();
            if let Some((Some(hash), _)) = self.slots[id] {
                self.index_hash(hash, id);
            }
        }
    }
}

#[inline]
fn live<T>(slot: &Option<(Option<Hash>, T)>) -> &T {
    &slot.as_ref().expect("the id is in use").1
}

impl<T, H: Host> Index<Id> for Dictionary<T, H> {
    type Output = T;

    #[inline]
    fn index(&self, id: Id) -> &T {
        live(&self.slots[id])
    }
}

impl<T, H: Host> IndexMut<Id> for Dictionary<T, H> {
    #[inline]
    fn index_mut(&mut self, id: Id) -> &mut T {
        &mut self.slots[id].as_mut().expect("the id is in use").1
    }
}
