//! Any list, in the order of a key.

use kernel::list::SortedQueue;
use serde::{Deserialize, Serialize};

use super::{KeyOrder, Keyed, Render};
use crate::declare::Aggregate;
use crate::pg::{Call, IntoResult, Kept, Postgres, Row, Value, Vec, guard};

pub(super) struct InKeyOrder<R> {
    order: KeyOrder,
    renderer: R,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Entry {
    key: Option<Kept>,
    value: Kept,
}

impl Entry {
    pub fn keep((key, value): Keyed<'_>) -> Self {
        Self { key: key.map(Value::keep), value: value.keep() }
    }

    #[inline]
    pub fn keyed(&self) -> Keyed<'_> {
        (self.key.as_ref().map(Kept::value), self.value.value())
    }

    #[inline]
    pub fn value(&self) -> Value<'_> {
        self.value.value()
    }
}

impl<R: Render> Aggregate for InKeyOrder<R> {
    type State = (R::Options, SortedQueue<Entry, Postgres>);

    fn new(call: &Call<'_>) -> Self {
        Self { order: KeyOrder::new(call, R::KEY), renderer: R::new(call) }
    }

    fn start(&self, row: Row<'_>) -> Self::State {
        (R::options(row), SortedQueue::default())
    }

    #[inline]
    fn add(&self, (_, list): &mut Self::State, row: Row<'_>) {
        if let Some(value) = row.get(0) {
            list.rows.push_back(Entry::keep((row.get(R::KEY), value)));
        }
    }

    fn merge(&self, (_, list): &mut Self::State, (_, later): &Self::State) {
        for entry in later.rows.iter() {
            guard::check_for_interrupts();
            list.rows.push_back(entry.clone());
        }
    }

    fn remove(&self, (_, list): &mut Self::State, _: Row<'_>) {
        list.rows.pop_front();
    }

    fn finish(&self, (options, list): &Self::State) -> impl IntoResult {
        let sorted = list.sorted(
            |entry| self.order.abbreviate(entry.keyed().0),
            |left, right| self.order.compare(left.keyed(), right.keyed()),
        );
        // Key order visits memory at random. In a loop of their own, the cache misses overlap.
        let mut values = Vec::new_in(Postgres);
        values.extend(sorted.inspect(|_| guard::check_for_interrupts()).map(Entry::value));
        self.renderer.render(options, values.into_iter().inspect(|_| guard::check_for_interrupts()))
    }
}
