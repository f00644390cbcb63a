//! A queue that knows the combination of its items, for any associative operation.

use allocator_api2::vec::Vec;

use crate::Host;

/// Each item costs at most two calls of `combine`, whose first operand is always the earlier one.
/// The operation needs no inverse and no identity.
pub struct TwoStacks<T, H: Host> {
    /// For each of the older items, its combination with the older items after it. Oldest last.
    older: Vec<T, H>,
    /// The newer items themselves. Newest last.
    newer: Vec<T, H>,
    newer_combined: Option<T>,
}

impl<T, H: Host> Default for TwoStacks<T, H> {
    fn default() -> Self {
        let stack = || Vec::new_in(H::default());
        Self { older: stack(), newer: stack(), newer_combined: None }
    }
}

impl<T: Clone, H: Host> TwoStacks<T, H> {
    #[inline]
    pub fn push(&mut self, item: T, combine: impl FnOnce(&T, &T) -> T) {
        self.newer_combined = Some(match &self.newer_combined {
            Some(earlier) => combine(earlier, &item),
            None => item.clone(),
        });
        self.newer.push(item);
    }

    /// Drops the oldest item, if there is one.
    #[inline]
    pub fn pop(&mut self, combine: impl FnMut(&T, &T) -> T) {
        if self.older.pop().is_none() {
            self.turn_over_without_oldest(combine);
        }
    }

    /// An earlier and a later part, which combine to the whole queue.
    #[inline]
    pub fn parts(&self) -> [Option<&T>; 2] {
        [self.older.last(), self.newer_combined.as_ref()]
    }

    fn turn_over_without_oldest(&mut self, mut combine: impl FnMut(&T, &T) -> T) {
        self.newer_combined = None;
        for item in self.newer.drain(..).skip(1).rev() {
            H::checkpoint();
            let suffix = match self.older.last() {
                Some(later) => combine(&item, later),
                None => item,
            };
            self.older.push(suffix);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::collections::VecDeque;

    use super::*;
    use crate::Heap;

    /// Concatenation shows any item that is lost, repeated or out of order.
    #[test]
    fn every_short_history_matches_a_plain_queue() {
        const STEPS: u32 = 12;
        for history in 0..1u32 << STEPS {
            let calls = Cell::new(0);
            let concatenate = |earlier: &std::vec::Vec<u32>, later: &std::vec::Vec<u32>| {
                calls.set(calls.get() + 1);
                [earlier.as_slice(), later].concat()
            };
            let mut stacks = TwoStacks::<_, Heap>::default();
            let mut plain = VecDeque::new();
            for step in 0..STEPS {
                if history >> step & 1 == 1 {
                    stacks.push(vec![step], concatenate);
                    plain.push_back(step);
                } else {
                    stacks.pop(concatenate);
                    plain.pop_front();
                }
                assert!(stacks.parts().into_iter().flatten().flatten().eq(&plain), "{history:b}");
            }
            assert!(calls.get() <= 2 * history.count_ones(), "{history:b}");
        }
    }
}
