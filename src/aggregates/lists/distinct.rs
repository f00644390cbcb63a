//! Any list, with each value once: at its first place in input order, or in the order of a key.

use std::cmp::Ordering;

use kernel::distinct::Tally;
use kernel::{Mode, sort};
use serde::{Deserialize, Serialize};

use super::keyed::Entry;
use super::{KeyOrder, Keyed, Render};
use crate::declare::Aggregate;
use crate::pg::{Call, Equality, IntoResult, Postgres, Row, Vec, guard};

pub(super) struct Distinct<R> {
    equality: Equality,
    order: Option<KeyOrder>,
    mode: Mode,
    renderer: R,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Occurrences<Options> {
    options: Options,
    /// For each value, its first place: a row's number, and the row.
    first: Tally<(i64, Entry), Postgres>,
    rows: i64,
}

impl<R> Distinct<R> {
    /// Whether a newer row takes the place of a held row of the same value.
    #[inline]
    fn versus(&self, new: Keyed<'_>, held: &Entry) -> Ordering {
        self.order.as_ref().map_or(Ordering::Less, |order| order.compare(held.keyed(), new))
    }

    fn compare(&self) -> impl Fn(&(i64, Entry), &(i64, Entry)) -> Ordering {
        |left, right| self.equality.compare(left.1.value(), right.1.value())
    }
}

impl<R: Render> Aggregate for Distinct<R> {
    type State = Occurrences<R::Options>;

    fn new(call: &Call<'_>) -> Self {
        Self {
            equality: Equality::new(call, 0, "value"),
            order: (R::KEY < call.types.len()).then(|| KeyOrder::new(call, R::KEY)),
            mode: call.mode,
            renderer: R::new(call),
        }
    }

    fn start(&self, row: Row<'_>) -> Self::State {
        Occurrences { options: R::options(row), first: Tally::default(), rows: 0 }
    }

    fn add(&self, state: &mut Self::State, row: Row<'_>) {
        let Some(value) = row.get(0) else { return };
        let keyed = (row.get(R::KEY), value);
        state.first.add(
            self.mode,
            self.equality.hash(value),
            |(_, held)| self.equality.compare(value, held.value()),
            |(_, held)| self.versus(keyed, held),
            || (state.rows, Entry::keep(keyed)),
        );
        state.rows += 1;
    }

    fn merge(&self, state: &mut Self::State, later: &Self::State) {
        let versus = |new: &(_, Entry), held: &(_, Entry)| self.versus(new.1.keyed(), &held.1);
        state.first.merge(&later.first, self.compare(), versus);
    }

    fn remove(&self, state: &mut Self::State, _: Row<'_>) {
        state.first.remove_oldest(self.compare());
    }

    fn finish(&self, state: &Self::State) -> impl IntoResult {
        if self.order.is_none() && self.mode != Mode::Sliding {
            // Only removals disturb the tally's own order, and only merges the rows' numbers.
            let values = state.first.iter().map(|((_, entry), _)| entry.value());
            return self.renderer.render(&state.options, values).into_result();
        }
        let mut places = Vec::with_capacity_in(state.first.count(), Postgres);
        places.extend(state.first.iter().map(|((row, entry), _)| (*row, entry)));
        if let Some(order) = &self.order {
            for (abbreviation, entry) in &mut places {
                *abbreviation = order.abbreviate(entry.keyed().0);
            }
            sort::by_abbreviation::<_, Postgres>(&mut places, |left, right| {
                order.compare(left.keyed(), right.keyed())
            });
        } else {
            places.sort_unstable_by_key(|(row, _)| *row);
        }
        let places = places.into_iter().inspect(|_| guard::check_for_interrupts());
        self.renderer.render(&state.options, places.map(|(_, entry)| entry.value())).into_result()
    }
}
