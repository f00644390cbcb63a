//! Percentiles that keep their values whole: the discrete one, and those of numerics and intervals.

use std::cmp::Ordering;
use std::marker::PhantomData;

use kernel::Mode;
use kernel::number::Number;
use kernel::rank::{Fraction, Ranks};
use serde::{Deserialize, Serialize};

use super::{fraction, interpolated};
use crate::aggregates::tally::{Teller, ValueTally};
use crate::declare::{Aggregate, aggregates};
use crate::pg::datetime::Interval;
use crate::pg::{Call, IntoResult, Kept, Postgres, Row};

aggregates! {
    #[state_bytes = 1024]
    impl DiscretePercentile {
        /// The first of the sorted values that has this fraction of them at or before it.
        fn aggx::percentile_disc(value: anyelement, const fraction: float8) -> anyelement;
    }
}
interpolated!(NumericPercentile: numeric -> numeric);
interpolated!(IntervalPercentile: interval -> interval);

type DiscretePercentile = Percentile<Discrete>;
type NumericPercentile = Percentile<OfNumerics>;
type IntervalPercentile = Percentile<OfIntervals>;

/// How a result is made of the sorted values.
trait Method: Sized + 'static {
    /// Whether the result shows which of several equal values it came from.
    const SHOWS_VARIANTS: bool = true;

    /// `at` gives the values at a rank and after it.
    fn result(fraction: Fraction, count: usize, at: impl Fn(usize) -> [Kept; 2])
    -> impl IntoResult;
}

struct Discrete;

impl Method for Discrete {
    fn result(
        fraction: Fraction,
        count: usize,
        at: impl Fn(usize) -> [Kept; 2],
    ) -> impl IntoResult {
        at(fraction.discrete(count))[0].value().into_result()
    }
}

struct OfNumerics;

impl Method for OfNumerics {
    const SHOWS_VARIANTS: bool = false;

    fn result(
        fraction: Fraction,
        count: usize,
        at: impl Fn(usize) -> [Kept; 2],
    ) -> impl IntoResult {
        let (rank, weight) = fraction.exactly_continuous::<Postgres>(count);
        let [low, high] = at(rank).map(|it| it.value().numeric().map(|it| it.to_decimal()));
        // What low + weight × (high − low) gives, as for floats.
        match (low, high) {
            (low, _) if weight.is_zero() => low,
            (Number::Finite(low), high) => high.map(|high| low.interpolate(&high, &weight)),
            _ => Number::NaN,
        }
        .map(|exact| exact.trimmed())
    }
}

struct OfIntervals;

impl Method for OfIntervals {
    fn result(
        fraction: Fraction,
        count: usize,
        at: impl Fn(usize) -> [Kept; 2],
    ) -> impl IntoResult {
        let (rank, weight) = fraction.continuous(count);
        let [low, high] = at(rank).map(|it| Interval::read(it.value()));
        if weight == 0.0 { low } else { low.interpolate(high, weight) }
    }
}

struct Percentile<M> {
    teller: Teller,
    /// Equal values can differ, and the one with the smallest bytes has to be found.
    has_variants: bool,
    method: PhantomData<M>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Values {
    fraction: Option<Fraction>,
    ranks: Ranks<Kept, Postgres>,
    /// Kept only in a window. A group looks through its values once, at the end.
    variants: ValueTally,
}

impl<M> Percentile<M> {
    fn order(&self) -> impl Fn(&Kept, &Kept) -> Ordering {
        |left, right| self.teller.equality.order.compare(left.value(), right.value())
    }

    fn smallest_variant(&self, state: &Values, mut value: Kept) -> Kept {
        if let Some(smallest) = self.teller.find(&state.variants, value.value()) {
            return smallest.clone();
        }
        state.ranks.for_each(|other| {
            let bytes = self.teller.equality.order.compare_bytes(other.value(), value.value());
            if bytes.is_lt() && self.order()(other, &value).is_eq() {
                value = other.clone();
            }
        });
        value
    }
}

impl<M: Method> Aggregate for Percentile<M> {
    type State = Values;

    fn new(call: &Call<'_>) -> Self {
        let teller = Teller::new(call);
        let has_variants = M::SHOWS_VARIANTS && teller.equality.has_variants();
        Self { teller, has_variants, method: PhantomData }
    }

    fn start(&self, row: Row<'_>) -> Values {
        let ranks = Ranks::new(self.teller.mode);
        Values { fraction: fraction(row), ranks, variants: ValueTally::default() }
    }

    fn add(&self, state: &mut Values, row: Row<'_>) {
        let Some(value) = row.get(0) else { return };
        state.ranks.add(value.keep(), self.order());
        if self.has_variants && self.teller.mode != Mode::Group {
            self.teller.add(&mut state.variants, value);
        }
    }

    fn merge(&self, state: &mut Values, later: &Values) {
        later.ranks.for_each(|value| state.ranks.add(value.clone(), self.order()));
    }

    fn remove(&self, state: &mut Values, _: Row<'_>) {
        state.ranks.remove_oldest(self.order());
        self.teller.remove_oldest(&mut state.variants);
    }

    fn finish(&self, state: &Values) -> impl IntoResult {
        let count = Some(state.ranks.count()).filter(|count| *count > 0)?;
        Some(M::result(state.fraction?, count, |rank| {
            let pair: [Kept; 2] = state.ranks.at(rank, self.order()).into();
            pair.map(|it| if self.has_variants { self.smallest_variant(state, it) } else { it })
        }))
    }
}
