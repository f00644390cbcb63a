//! Exact sums, averages and spreads. Their states have SQL types, so that Citus can pass them on.

pub mod datetime;
pub mod float;
pub mod integer;
mod moments;
pub mod numeric;

use std::marker::PhantomData;

use kernel::number::Overflow;
use kernel::sums::{Change, Flat, Spread};

use crate::declare::Aggregate;
use crate::pg::{Call, Error, IntoResult, Row, SqlState, Type, Value, Words};

/// A state of exact totals, for one family of types.
pub trait Totals: Flat<Words> + 'static {
    fn apply(&mut self, value: Value<'_>, of: Type, change: Change);

    fn merge(&mut self, other: &Self) -> Result<(), Overflow>;

    fn sum(&self) -> impl IntoResult;

    fn avg(&self) -> impl IntoResult;
}

/// The aggregate over any [`Totals`]. Its own result is the sum.
pub struct Summing<S>(PhantomData<S>);

impl<S: Totals> Aggregate for Summing<S> {
    type State = S;

    #[inline(always)]
    fn new(_: &Call<'_>) -> Self {
        Self(PhantomData)
    }

    #[inline(never)]
    fn start(&self, _: Row<'_>) -> S {
        S::empty()
    }

    #[inline(always)]
    fn add(&self, state: &mut S, row: Row<'_>) {
        if let Some(value) = row.get(0) {
            state.apply(value, row.types()[0], Change::Add);
        }
    }

    fn merge(&self, state: &mut S, later: &S) {
        counted(state.merge(later));
    }

    #[inline(always)]
    fn remove(&self, state: &mut S, row: Row<'_>) {
        if let Some(value) = row.get(0) {
            state.apply(value, row.types()[0], Change::Remove);
        }
    }

    #[inline]
    fn finish(&self, state: &S) -> impl IntoResult {
        state.sum()
    }
}

/// Stored states can bring more values than a count holds.
fn counted<T>(result: Result<T, Overflow>) -> T {
    result.unwrap_or_else(|_| {
        Error::new(SqlState::ERRCODE_NUMERIC_VALUE_OUT_OF_RANGE, "bigint out of range")
            .detail("The states hold more than 9223372036854775807 values between them.")
            .raise()
    })
}

/// Totals that include Σx².
trait Spreads {
    /// The spread, or with `root` its square root.
    fn spread(&self, spread: Spread, root: bool) -> impl IntoResult;

    fn moments(&self) -> impl IntoResult;

    fn sumsq(&self) -> impl IntoResult {
        self.spread(Spread::SumOfSquares, false)
    }

    fn var_pop(&self) -> impl IntoResult {
        self.spread(Spread::Population, false)
    }

    fn var_samp(&self) -> impl IntoResult {
        self.spread(Spread::Sample, false)
    }

    fn stddev_pop(&self) -> impl IntoResult {
        self.spread(Spread::Population, true)
    }

    fn stddev_samp(&self) -> impl IntoResult {
        self.spread(Spread::Sample, true)
    }
}

/// Declares every aggregate of a state that implements [`Spreads`].
macro_rules! spreads {
    ($aggregate:ident, $bytes:literal bytes: $($input:ident)|+ -> $result:ident, $stored:ident) => {
        crate::declare::aggregates! {
            #[exported]
            #[state_bytes = $bytes]
            #[requires = "moments"]
            impl $aggregate {
                /// The exact centred sum of squares: the sum of (x - mean) squared.
                fn sumsq(x: $($input)|+) -> $result = Spreads::sumsq;
                /// The exact population variance.
                fn aggx::var_pop(x: $($input)|+) -> $result = Spreads::var_pop;
                /// The exact sample variance.
                fn aggx::var_samp(x: $($input)|+) -> $result = Spreads::var_samp;
                /// The exact sample variance.
                fn aggx::variance(x: $($input)|+) -> $result = Spreads::var_samp;
                /// The square root of the exact population variance.
                fn aggx::stddev_pop(x: $($input)|+) -> $result = Spreads::stddev_pop;
                /// The square root of the exact sample variance.
                fn aggx::stddev_samp(x: $($input)|+) -> $result = Spreads::stddev_samp;
                /// The square root of the exact sample variance.
                fn aggx::stddev(x: $($input)|+) -> $result = Spreads::stddev_samp;
                /// The count and exact sums, as a state that can be stored and merged.
                fn moments(x: $($input)|+) -> $stored = Spreads::moments;
            }
        }
    };
}
use spreads;
