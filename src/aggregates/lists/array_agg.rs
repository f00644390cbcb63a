//! `aggx.array_agg` and `array_agg_distinct`.

use kernel::queue::Queue;

use super::Render;
use super::distinct::Distinct;
use crate::declare::{Aggregate, aggregates};
use crate::pg::{ArrayMaker, Call, IntoResult, Kept, Postgres, Row, Value, guard};

aggregates! {
    #[state_bytes = 1024]
    impl ArrayAgg {
        /// The values in input order, NULLs included.
        fn aggx::array_agg(value: anynonarray) -> anyarray;
    }

    #[state_bytes = 1024]
    impl DistinctArrayAgg {
        /// Each distinct value that is not NULL, in order of first appearance.
        fn array_agg_distinct(value: anynonarray) -> anyarray;
    }
}

type DistinctArrayAgg = Distinct<ArrayAgg>;

struct ArrayAgg(ArrayMaker);

impl Aggregate for ArrayAgg {
    type State = Queue<Option<Kept>, Postgres>;

    fn new(call: &Call<'_>) -> Self {
        Self(ArrayMaker::new(call.types[0]))
    }

    fn takes(&self, _: Row<'_>) -> bool {
        true
    }

    fn start(&self, _: Row<'_>) -> Self::State {
        Queue::default()
    }

    #[inline]
    fn add(&self, values: &mut Self::State, row: Row<'_>) {
        values.push_back(row.get(0).map(Value::keep));
    }

    fn merge(&self, values: &mut Self::State, later: &Self::State) {
        for value in later.iter() {
            guard::check_for_interrupts();
            values.push_back(value.clone());
        }
    }

    fn remove(&self, values: &mut Self::State, _: Row<'_>) {
        values.pop_front();
    }

    fn finish(&self, values: &Self::State) -> impl IntoResult {
        self.0.make(values.iter().map(|value| value.as_ref().map(Kept::value)))
    }
}

impl Render for ArrayAgg {
    const KEY: usize = 1;

    type Options = ();

    fn new(call: &Call<'_>) -> Self {
        Aggregate::new(call)
    }

    fn options(_: Row<'_>) {}

    fn render<'a>(&self, (): &(), values: impl Iterator<Item = Value<'a>>) -> impl IntoResult {
        self.0.make(values.map(Some))
    }
}
