//! `acc_*`: running aggregates that can start and reset, on the states of their `aggx.` twins.

use kernel::number::Number;
use pgrx::IntoDatum;
use pgrx::pg_sys::Datum;

use crate::aggregates::min_max::{Max, Min};
use crate::aggregates::sums::Totals;
use crate::aggregates::sums::datetime::{self, InstantSum, IntervalSum};
use crate::aggregates::sums::float::{self, FloatSum};
use crate::aggregates::sums::integer::{self, IntegerSum};
use crate::aggregates::sums::numeric::NumericSum;
use crate::declare::Aggregate;
use crate::declare::event::{EventFunction, events};
use crate::pg::datetime::Interval;
use crate::pg::{Call, IntoResult, Row};

/// Declares `name(value, start, reset)` for each list of types.
macro_rules! accumulators {
    ($(#[doc = $comment:tt] $name:ident { $($($input:ident)|+ -> $result:ident = $new:path;)+ })+) => {
        events! {
            #![requires = "moments"]
            $($(
                #[doc = $comment]
                fn $name(value: $($input)|+, start: bool = true, reset: bool = false) -> $result = $new;
            )+)+
            /// The number of rows so far.
            fn acc_count() -> int8 = finished::<Count>;
        }
    };
}

accumulators! {
    /// The exact sum since the start, or 0.
    acc_sum {
        int2 | int4 -> int8 = narrow_integer_sum;
        int8 -> numeric = numeric_sum::<IntegerSum>;
        numeric | numeric_moments -> numeric = numeric_sum::<NumericSum>;
        float4 -> float4 = narrow_float_sum;
        float8 | float_moments -> float8 = float_sum;
        interval -> interval = interval_sum;
    }
    /// The exact average since the start.
    acc_avg {
        int2 | int4 | int8 -> numeric = average::<IntegerSum>;
        numeric | numeric_moments -> numeric = average::<NumericSum>;
        float4 | float8 | float_moments -> float8 = average::<FloatSum>;
        interval -> interval = average::<IntervalSum>;
        date -> timestamp = date_average;
        time -> time = time_average;
        timestamp -> timestamp = time_average;
        timestamptz -> timestamptz = time_average;
    }
    /// The smallest value since the start.
    acc_min {
        anyelement -> anyelement = finished::<Min>;
    }
    /// The largest value since the start.
    acc_max {
        anyelement -> anyelement = finished::<Max>;
    }
    /// The number of values since the start that are not NULL.
    acc_count {
        any -> int8 = finished::<Count>;
    }
}

/// Any aggregate of one argument, and how to read its result.
struct Running<A, R> {
    aggregate: A,
    result: R,
}

impl<A, R> EventFunction for Running<A, R>
where
    A: Aggregate,
    R: Fn(&A, &A::State) -> Option<Datum> + 'static,
{
    type State = Option<Run<A::State>>;

    #[inline]
    fn step(&mut self, run: &mut Self::State, row: Row<'_>) -> impl IntoResult {
        let Self { aggregate, result } = self;
        let empty = || Run { state: aggregate.start(row), has_started: false };
        let run = run.get_or_insert_with(empty);
        if !row.is_true(2) {
            run.has_started |= !row.has(1) || row.is_true(1);
            if run.has_started && aggregate.takes(row) {
                aggregate.add(&mut run.state, row);
            }
        } else if run.has_started {
            *run = empty();
        }
        result(aggregate, &run.state)
    }
}

struct Run<S> {
    state: S,
    has_started: bool,
}

fn running<A: Aggregate, R: Fn(&A, &A::State) -> Option<Datum>>(
    call: &Call<'_>,
    result: R,
) -> Running<A, R> {
    Running { aggregate: A::new(call), result }
}

fn finished<A: Aggregate>(call: &Call<'_>) -> impl EventFunction + use<A> {
    running(call, |aggregate: &A, state| aggregate.finish(state).into_result())
}

fn narrow_integer_sum(call: &Call<'_>) -> impl EventFunction + use<> {
    running(call, |_: &IntegerSum, state| integer::narrow_sum(state).unwrap_or(0).into_result())
}

fn numeric_sum<A: Aggregate>(call: &Call<'_>) -> impl EventFunction + use<A> {
    let zero = || pgrx::AnyNumeric::from(0).into_datum();
    running(call, move |sum: &A, state| sum.finish(state).into_result().or_else(zero))
}

fn narrow_float_sum(call: &Call<'_>) -> impl EventFunction + use<> {
    running(call, |_: &FloatSum, state| float::narrow_sum(state).unwrap_or(0.0).into_result())
}

fn float_sum(call: &Call<'_>) -> impl EventFunction + use<> {
    running(call, |sum: &FloatSum, state| sum.finish(state).into_result().or(0f64.into_result()))
}

fn interval_sum(call: &Call<'_>) -> impl EventFunction + use<> {
    let zero = || Interval::from_fields(Number::Finite([0; 3])).into_result();
    running(call, move |sum: &IntervalSum, state| sum.finish(state).into_result().or_else(zero))
}

fn average<A: Aggregate<State: Totals>>(call: &Call<'_>) -> impl EventFunction + use<A> {
    running(call, |_: &A, state| state.avg().into_result())
}

fn date_average(call: &Call<'_>) -> impl EventFunction + use<> {
    running(call, |_: &InstantSum, state| datetime::date_avg(state).into_result())
}

fn time_average(call: &Call<'_>) -> impl EventFunction + use<> {
    running(call, |_: &InstantSum, state| datetime::time_avg(state).into_result())
}

/// `count`, which needs no twin as an aggregate. Without arguments it is `count(*)`.
struct Count;

impl Aggregate for Count {
    type State = i64;

    fn new(_: &Call<'_>) -> Self {
        Self
    }

    fn takes(&self, row: Row<'_>) -> bool {
        !row.has(0) || !row.is_null(0)
    }

    fn start(&self, _: Row<'_>) -> i64 {
        0
    }

    fn add(&self, count: &mut i64, _: Row<'_>) {
        *count += 1;
    }

    fn merge(&self, count: &mut i64, later: &i64) {
        *count += later;
    }

    fn remove(&self, count: &mut i64, _: Row<'_>) {
        *count -= 1;
    }

    fn finish(&self, count: &i64) -> impl IntoResult {
        *count
    }
}
