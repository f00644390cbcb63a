//! `first` and `last`, in input order and by key.

use std::cmp::Ordering;

use kernel::Mode;
use kernel::extreme::Extreme;
use serde::{Deserialize, Serialize};

use crate::declare::{Aggregate, aggregates};
use crate::pg::{Call, IntoResult, Kept, Order, Postgres, Row, Value};

aggregates! {
    #[state_bytes = 128]
    impl First {
        /// The first value that is not NULL, in input order.
        fn first(value: anyelement) -> anyelement;
    }

    #[state_bytes = 128]
    impl Last {
        /// The last value that is not NULL, in input order.
        fn last(value: anyelement) -> anyelement;
    }

    #[state_bytes = 160]
    impl KeyedFirst {
        /// The value at the smallest key.
        fn first(value: anyelement, key: any) -> anyelement;
    }

    #[state_bytes = 160]
    impl KeyedLast {
        /// The value at the largest key.
        fn last(value: anyelement, key: any) -> anyelement;
    }
}

type First = InInputOrder<false>;
type Last = InInputOrder<true>;
type KeyedFirst = ByKey<false>;
type KeyedLast = ByKey<true>;

struct InInputOrder<const LAST: bool>(Mode);

impl<const LAST: bool> InInputOrder<LAST> {
    const NEWER: Ordering = if LAST { Ordering::Greater } else { Ordering::Less };
}

impl<const LAST: bool> Aggregate for InInputOrder<LAST> {
    type State = Extreme<Kept, Postgres>;

    fn new(call: &Call<'_>) -> Self {
        Self(call.mode)
    }

    fn start(&self, _: Row<'_>) -> Self::State {
        Extreme::default()
    }

    fn add(&self, state: &mut Self::State, row: Row<'_>) {
        // Read only if it is kept, as reading detoasts.
        state.add(self.0, |_| Self::NEWER, || row.get(0).expect("NULLs are skipped").keep());
    }

    fn merge(&self, state: &mut Self::State, later: &Self::State) {
        state.merge(later, |_, _| Self::NEWER);
    }

    fn remove(&self, state: &mut Self::State, _: Row<'_>) {
        state.remove();
    }

    fn finish(&self, state: &Self::State) -> impl IntoResult {
        state.best().map(Kept::value)
    }
}

struct ByKey<const LAST: bool> {
    values: Order,
    keys: Order,
    mode: Mode,
}

#[derive(Clone, Serialize, Deserialize)]
struct Keyed {
    value: Option<Kept>,
    key: Kept,
}

impl Keyed {
    fn value(&self) -> Option<Value<'_>> {
        self.value.as_ref().map(Kept::value)
    }
}

impl<const LAST: bool> ByKey<LAST> {
    /// `value` is read only on a tie, as reading detoasts.
    #[inline(always)]
    fn versus<'a>(
        &self,
        key: Value<'_>,
        value: impl FnOnce() -> Option<Value<'a>>,
        held: &Keyed,
    ) -> Ordering {
        Self::toward_end(self.keys.compare(key, held.key.value()))
            .then_with(|| self.break_tie(value(), held.value()))
    }

    #[inline(never)]
    fn break_tie(&self, new: Option<Value<'_>>, held: Option<Value<'_>>) -> Ordering {
        match (new, held) {
            (Some(new), Some(held)) => Self::toward_end(self.values.compare_totally(new, held)),
            _ => new.is_some().cmp(&held.is_some()),
        }
    }

    #[inline(always)]
    fn toward_end(ordering: Ordering) -> Ordering {
        if LAST { ordering } else { ordering.reverse() }
    }
}

impl<const LAST: bool> Aggregate for ByKey<LAST> {
    type State = Extreme<Keyed, Postgres>;

    fn new(call: &Call<'_>) -> Self {
        let keys = Order::required(call, 1, "key");
        Self { values: Order::optional(call, 0, "value"), keys, mode: call.mode }
    }

    fn takes(&self, row: Row<'_>) -> bool {
        !row.is_null(1)
    }

    fn start(&self, _: Row<'_>) -> Self::State {
        Extreme::default()
    }

    #[inline(always)]
    fn add(&self, state: &mut Self::State, row: Row<'_>) {
        let Some(key) = row.get(1) else { return };
        state.add(
            self.mode,
            #[inline(always)]
            |held| self.versus(key, || row.get(0), held),
            || Keyed { value: row.get(0).map(Value::keep), key: key.keep() },
        );
    }

    fn merge(&self, state: &mut Self::State, later: &Self::State) {
        state.merge(later, |new, held| self.versus(new.key.value(), || new.value(), held));
    }

    fn remove(&self, state: &mut Self::State, _: Row<'_>) {
        state.remove();
    }

    fn finish(&self, state: &Self::State) -> impl IntoResult {
        state.best().and_then(Keyed::value)
    }
}
