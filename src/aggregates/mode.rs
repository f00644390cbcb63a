//! `aggx.mode`: the most frequent value.

use kernel::Mode;
use kernel::distinct::Id;
use kernel::rank::Leader;
use serde::{Deserialize, Serialize};

use super::tally::{Teller, ValueTally};
use crate::declare::{Aggregate, aggregates};
use crate::pg::{Call, IntoResult, Kept, Postgres, Row};

aggregates! {
    #[state_bytes = 1024]
    impl MostFrequent {
        /// The most frequent value; the smallest wins a tie.
        fn aggx::mode(value: anyelement) -> anyelement;
    }
}

struct MostFrequent(Teller);

#[derive(Clone, Default, Serialize, Deserialize)]
struct Frequencies {
    tally: ValueTally,
    /// Kept only in a window. A group looks through its tally once, at the end.
    leader: Leader<Postgres>,
}

impl MostFrequent {
    fn beats(&self, (left, left_rows): (&Kept, u64), (right, right_rows): (&Kept, u64)) -> bool {
        let smaller = || self.0.equality.order.compare(right.value(), left.value());
        left_rows.cmp(&right_rows).then_with(smaller).is_gt()
    }

    fn ranking(&self, tally: &ValueTally) -> impl Fn(Id, Id) -> bool {
        |left, right| self.beats(tally.get(left), tally.get(right))
    }
}

impl Aggregate for MostFrequent {
    type State = Frequencies;

    fn new(call: &Call<'_>) -> Self {
        Self(Teller::new(call))
    }

    fn start(&self, _: Row<'_>) -> Frequencies {
        Frequencies::default()
    }

    fn add(&self, Frequencies { tally, leader }: &mut Frequencies, row: Row<'_>) {
        let Some(value) = row.get(0) else { return };
        let id = self.0.add(tally, value);
        if self.0.mode != Mode::Group {
            leader.update(id, self.ranking(tally));
        }
    }

    fn merge(&self, state: &mut Frequencies, later: &Frequencies) {
        self.0.merge(&mut state.tally, &later.tally);
    }

    fn remove(&self, Frequencies { tally, leader }: &mut Frequencies, _: Row<'_>) {
        match self.0.remove_oldest(tally) {
            Some((id, 0)) => leader.remove(id, self.ranking(tally)),
            Some((id, _)) => leader.update(id, self.ranking(tally)),
            None => {}
        }
    }

    fn finish(&self, Frequencies { tally, leader }: &Frequencies) -> impl IntoResult {
        let better = |best, next| if self.beats(next, best) { next } else { best };
        let winner = leader.get().map(|id| tally.get(id)).or_else(|| tally.iter().reduce(better));
        winner.map(|(value, _)| value.value())
    }
}
