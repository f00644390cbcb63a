//! Integers, with the built-ins' values and scales.

use kernel::number::{Number, Overflow};
use kernel::sums::{Change, DecimalTotals, IntegerSums};

use super::numeric::NumericSpreads;
use super::{Spreads, Summing, Totals, spreads};
use crate::declare::aggregates;
use crate::pg::{Error, IntoResult, Postgres, SqlState, Type, Value, Words, datetime};

aggregates! {
    #[exported]
    #[state_bytes = 64]
    impl IntegerSum {
        /// The sum.
        fn aggx::sum(x: int2 | int4) -> int8 = narrow_sum;
        /// The sum.
        fn aggx::sum(x: int8) -> numeric;
        /// The average.
        fn aggx::avg(x: int2 | int4 | int8) -> numeric = Totals::avg;
    }
}

spreads!(IntegerSquares, 128 bytes: int2 | int4 | int8 -> numeric, numeric_moments);

pub type IntegerSum = Summing<IntegerSums<Words, false>>;
type IntegerSquares = Summing<IntegerSums<Words, true>>;

impl<const SQUARES: bool> Totals for IntegerSums<Words, SQUARES> {
    #[inline(always)]
    fn apply(&mut self, value: Value<'_>, of: Type, change: Change) {
        self.apply(datetime::classify(value.integer(), of).map(|finite| [finite]), change);
    }

    fn merge(&mut self, other: &Self) -> Result<(), Overflow> {
        self.merge(other)
    }

    fn sum(&self) -> impl IntoResult {
        DecimalTotals::<Postgres>::sum(self)
    }

    fn avg(&self) -> impl IntoResult {
        DecimalTotals::<Postgres>::mean(self)
    }
}

impl NumericSpreads for IntegerSums<Words, true> {}

/// The sum as a `bigint`.
#[inline]
pub fn narrow_sum(state: &IntegerSums<Words, false>) -> Option<i64> {
    match state.totals_and_count()?.map(|([total], _)| i64::try_from(total)) {
        Number::Finite(Ok(total)) => Some(total),
        _ => Error::new(SqlState::ERRCODE_NUMERIC_VALUE_OUT_OF_RANGE, "bigint out of range")
            .hint("Cast the values to bigint, whose sum is a numeric.")
            .raise(),
    }
}
