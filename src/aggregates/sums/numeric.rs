//! `numeric` and `numeric_moments`, with the built-ins' values and scales.

use kernel::number::{Overflow, Scaled};
use kernel::sums::{Change, DecimalSums, DecimalTotals, Spread};

use super::{Spreads, Summing, Totals, counted, moments, spreads};
use crate::declare::aggregates;
use crate::pg::{IntoResult, Postgres, Type, Value, Words};

aggregates! {
    #[exported]
    #[state_bytes = 128]
    #[requires = "moments"]
    impl NumericSum {
        /// The sum.
        fn aggx::sum(x: numeric | numeric_moments) -> numeric;
        /// The average.
        fn aggx::avg(x: numeric | numeric_moments) -> numeric = Totals::avg;
        /// The number of values in the states.
        fn aggx::count(x: numeric_moments) -> int8 = count else 0;
    }
}

spreads!(NumericSquares, 256 bytes: numeric | numeric_moments -> numeric, numeric_moments);

pub type NumericSum = Summing<DecimalSums<Words, Postgres, false>>;
type NumericSquares = Summing<DecimalSums<Words, Postgres, true>>;

impl<const SQUARES: bool> Totals for DecimalSums<Words, Postgres, SQUARES> {
    #[inline(always)]
    fn apply(&mut self, value: Value<'_>, of: Type, change: Change) {
        match of {
            Type::NUMERIC => self.apply(value.numeric(), change),
            _ => counted(self.apply_moments(&moments::read(value), change)),
        }
    }

    fn merge(&mut self, other: &Self) -> Result<(), Overflow> {
        self.merge(other)
    }

    fn sum(&self) -> impl IntoResult {
        DecimalTotals::sum(self)
    }

    fn avg(&self) -> impl IntoResult {
        self.mean()
    }
}

/// The states whose spreads are `numeric`.
pub(super) trait NumericSpreads: DecimalTotals<Postgres> {}

impl NumericSpreads for DecimalSums<Words, Postgres, true> {}

impl<S: NumericSpreads> Spreads for S {
    fn spread(&self, spread: Spread, root: bool) -> impl IntoResult {
        DecimalTotals::spread(self, spread).map(|it| if root { it.map(Scaled::sqrt) } else { it })
    }

    fn moments(&self) -> impl IntoResult {
        DecimalTotals::moments(self).map(moments::write)
    }
}

fn count(state: &DecimalSums<Words, Postgres, false>) -> i64 {
    counted(state.counts().total())
}
