//! Floats and `float_moments`: accumulated exactly, rounded once.

use kernel::number::float::Unrounded;
use kernel::number::{Number, Overflow};
use kernel::sums::{Change, FloatSums, Spread};

use super::{Spreads, Summing, Totals, counted, moments, spreads};
use crate::declare::aggregates;
use crate::pg::{Error, IntoResult, Layout, SqlState, Type, Value, Words};

aggregates! {
    #[exported]
    #[state_bytes = 128]
    #[requires = "moments"]
    impl FloatSum {
        /// The exact sum, rounded once.
        fn aggx::sum(x: float4) -> float4 = narrow_sum;
        /// The exact sum, rounded once.
        fn aggx::sum(x: float8 | float_moments) -> float8;
        /// The exact average, rounded once.
        fn aggx::avg(x: float4 | float8 | float_moments) -> float8 = Totals::avg;
        /// The number of values in the states.
        fn aggx::count(x: float_moments) -> int8 = count else 0;
    }
}

spreads!(FloatSquares, 128 bytes: float4 | float8 | float_moments -> float8, float_moments);

pub type FloatSum = Summing<FloatSums<Words, false>>;
type FloatSquares = Summing<FloatSums<Words, true>>;

impl<const SQUARES: bool> Totals for FloatSums<Words, SQUARES> {
    #[inline(always)]
    fn apply(&mut self, value: Value<'_>, of: Type, change: Change) {
        match of.layout() {
            Layout::Varlena => counted(self.apply_moments(&moments::read(value), change)),
            _ => self.apply(value.float(), change),
        }
    }

    fn merge(&mut self, other: &Self) -> Result<(), Overflow> {
        self.merge(other)
    }

    #[inline]
    fn sum(&self) -> impl IntoResult {
        self.sum().map(|sum| round(sum, Unrounded::to_f64))
    }

    #[inline]
    fn avg(&self) -> impl IntoResult {
        self.mean().map(|mean| round(mean, Unrounded::to_f64))
    }
}

impl Spreads for FloatSums<Words, true> {
    #[inline]
    fn spread(&self, spread: Spread, root: bool) -> impl IntoResult {
        let finish = |exact: Unrounded| if root { exact.sqrt() } else { exact }.to_f64();
        self.spread(spread).map(|spread| round(spread, finish))
    }

    fn moments(&self) -> impl IntoResult {
        self.moments().map(moments::write)
    }
}

/// The sum as a `float4`.
pub fn narrow_sum(state: &FloatSums<Words, false>) -> Option<f32> {
    state.sum().map(|sum| round(sum, Unrounded::to_f32))
}

fn count(state: &FloatSums<Words, false>) -> i64 {
    counted(state.counts().total())
}

#[inline(always)]
fn round<F: From<f32>>(
    exact: Number<Unrounded>,
    finish: impl FnOnce(Unrounded) -> Result<F, Overflow>,
) -> F {
    match exact.map(finish) {
        Number::Finite(Ok(rounded)) => rounded,
        Number::Finite(Err(Overflow)) => overflow(),
        Number::NaN => f32::NAN.into(),
        Number::Infinity => f32::INFINITY.into(),
        Number::NegativeInfinity => f32::NEG_INFINITY.into(),
    }
}

#[cold]
fn overflow() -> ! {
    Error::new(SqlState::ERRCODE_NUMERIC_VALUE_OUT_OF_RANGE, "value out of range: overflow")
        .detail("The exact result is too large for its floating-point type.")
        .hint("Cast the values to numeric.")
        .raise()
}
