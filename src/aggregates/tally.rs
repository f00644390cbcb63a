//! Counting the rows of each distinct value, for the aggregates that need it.

use kernel::Mode;
use kernel::distinct::{Id, Tally};

use crate::pg::{Call, Equality, Kept, Postgres, Value};

/// Among equal values, the one with the smallest bytes stands for all.
pub type ValueTally = Tally<Kept, Postgres>;

/// Tallies a call's first argument.
pub struct Teller {
    pub equality: Equality,
    pub mode: Mode,
}

impl Teller {
    pub fn new(call: &Call<'_>) -> Self {
        Self { equality: Equality::new(call, 0, "value"), mode: call.mode }
    }

    #[inline]
    pub fn add(&self, tally: &mut ValueTally, value: Value<'_>) -> Id {
        tally.add(
            self.mode,
            self.equality.hash(value),
            |held| self.equality.compare(value, held.value()),
            |held| self.equality.order.compare_bytes(held.value(), value),
            || value.keep(),
        )
    }

    pub fn merge(&self, tally: &mut ValueTally, later: &ValueTally) {
        tally.merge(
            later,
            |new, held| self.equality.compare(new.value(), held.value()),
            |new, held| self.equality.order.compare_bytes(held.value(), new.value()),
        );
    }

    #[inline]
    pub fn remove_oldest(&self, tally: &mut ValueTally) -> Option<(Id, u64)> {
        tally.remove_oldest(|left, right| self.equality.compare(left.value(), right.value()))
    }

    pub fn find<'a>(&self, tally: &'a ValueTally, value: Value<'_>) -> Option<&'a Kept> {
        tally.find(self.equality.hash(value), |held| self.equality.compare(value, held.value()))
    }
}
