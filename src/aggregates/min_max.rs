//! `aggx.min` and `aggx.max`, for any type with an ordering.

use std::cmp::Ordering;

use kernel::Mode;
use kernel::extreme::Extreme;

use crate::declare::{Aggregate, aggregates};
use crate::pg::{Call, IntoResult, Kept, Order, Postgres, Row, Value};

aggregates! {
    #[state_bytes = 128]
    impl Min {
        /// The smallest value, of any type with an ordering.
        fn aggx::min(value: anyelement) -> anyelement;
    }

    #[state_bytes = 128]
    impl Max {
        /// The largest value, of any type with an ordering.
        fn aggx::max(value: anyelement) -> anyelement;
    }
}

pub type Min = Extremum<false>;
pub type Max = Extremum<true>;

pub struct Extremum<const LARGEST: bool> {
    order: Order,
    mode: Mode,
}

impl<const LARGEST: bool> Extremum<LARGEST> {
    #[inline(always)]
    fn versus(&self, new: Value<'_>, held: &Kept) -> Ordering {
        let ordering = self.order.compare_totally(new, held.value());
        if LARGEST { ordering } else { ordering.reverse() }
    }
}

impl<const LARGEST: bool> Aggregate for Extremum<LARGEST> {
    type State = Extreme<Kept, Postgres>;

    fn new(call: &Call<'_>) -> Self {
        Self { order: Order::required(call, 0, "value"), mode: call.mode }
    }

    fn start(&self, _: Row<'_>) -> Self::State {
        Extreme::default()
    }

    #[inline(always)]
    fn add(&self, state: &mut Self::State, row: Row<'_>) {
        let Some(value) = row.get(0) else { return };
        state.add(
            self.mode,
            #[inline(always)]
            |held| self.versus(value, held),
            || value.keep(),
        );
    }

    fn merge(&self, state: &mut Self::State, later: &Self::State) {
        state.merge(later, |new, held| self.versus(new.value(), held));
    }

    fn remove(&self, state: &mut Self::State, _: Row<'_>) {
        state.remove();
    }

    fn finish(&self, state: &Self::State) -> impl IntoResult {
        state.best().map(Kept::value)
    }
}
