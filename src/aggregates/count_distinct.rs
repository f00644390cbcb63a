//! `count_distinct`: `count(DISTINCT value)` that slides and runs in parallel.

use kernel::Mode;
use kernel::distinct::DistinctIntegers;
use serde::{Deserialize, Serialize};

use super::tally::{Teller, ValueTally};
use crate::declare::{Aggregate, aggregates};
use crate::pg::{Call, IntoResult, Postgres, Row};

aggregates! {
    #[state_bytes = 1024]
    impl CountDistinct {
        /// The number of distinct values that are not NULL.
        fn count_distinct(value: any) -> int8 else 0;
    }
}

struct CountDistinct(Teller);

#[derive(Clone, Serialize, Deserialize)]
enum Seen {
    /// Faster, but it cannot remove, and each count takes a sort.
    Ordinals(DistinctIntegers<Postgres>),
    Values(ValueTally),
}

impl Aggregate for CountDistinct {
    type State = Seen;

    fn new(call: &Call<'_>) -> Self {
        Self(Teller::new(call))
    }

    fn start(&self, _: Row<'_>) -> Seen {
        if self.0.mode == Mode::Group && self.0.equality.order.has_ordinals() {
            Seen::Ordinals(DistinctIntegers::default())
        } else {
            Seen::Values(ValueTally::default())
        }
    }

    #[inline]
    fn add(&self, state: &mut Seen, row: Row<'_>) {
        let Some(value) = row.get(0) else { return };
        match (state, self.0.equality.order.ordinal(value)) {
            (Seen::Ordinals(seen), Some(ordinal)) => seen.add(ordinal),
            (Seen::Values(tally), _) => _ = self.0.add(tally, value),
            (Seen::Ordinals(_), None) => unreachable!("the type has ordinals"),
        }
    }

    fn merge(&self, state: &mut Seen, later: &Seen) {
        match (state, later) {
            (Seen::Ordinals(seen), Seen::Ordinals(later)) => seen.merge(later),
            (Seen::Values(tally), Seen::Values(later)) => self.0.merge(tally, later),
            _ => unreachable!("one call makes one kind of state"),
        }
    }

    fn remove(&self, state: &mut Seen, _: Row<'_>) {
        if let Seen::Values(tally) = state {
            self.0.remove_oldest(tally);
        }
    }

    fn finish(&self, state: &Seen) -> impl IntoResult {
        match state {
            Seen::Ordinals(seen) => seen.count() as i64,
            Seen::Values(tally) => tally.count() as i64,
        }
    }
}
