//! `had_changed` and `changed_col`.

use super::baseline::Baseline;
use super::ignore_null;
use crate::declare::event::{EventFunction, events};
use crate::pg::window::ChangeTest;
use crate::pg::{Call, IntoResult, Postgres, Row, Vec};

events! {
    /// True on the first row, and whenever any of the values changes.
    fn had_changed(ignore_null: bool, variadic value: any) -> bool = HadChanged::new;
    /// The value when it is the first or has changed, else NULL.
    fn changed_col(ignore_null: bool, value: anycompatible) -> anycompatible = ChangedCol::new;
}

struct HadChanged {
    values: Vec<ChangeTest>,
}

impl HadChanged {
    fn new(call: &Call<'_>) -> Self {
        let mut values = Vec::new_in(Postgres);
        values.extend(call.types[1..].iter().map(|of| ChangeTest::new(*of, call.collation)));
        Self { values }
    }

    #[inline]
    fn changed(&self, state: &mut Option<Vec<Baseline>>, row: Row<'_>) -> bool {
        let mut changed = state.is_none();
        let baselines = state.get_or_insert_with(|| {
            let mut baselines = Vec::new_in(Postgres);
            baselines.resize_with(self.values.len(), Baseline::default);
            baselines
        });
        let ignore_null = ignore_null(row, 0);
        for (at, (baseline, test)) in baselines.iter_mut().zip(&self.values).enumerate() {
            changed |= baseline.update(test, row.get(1 + at), ignore_null);
        }
        changed
    }
}

impl EventFunction for HadChanged {
    /// A baseline for each value, once there has been a row.
    type State = Option<Vec<Baseline>>;

    #[inline]
    fn step(&mut self, state: &mut Self::State, row: Row<'_>) -> impl IntoResult {
        self.changed(state, row)
    }
}

struct ChangedCol(HadChanged);

impl ChangedCol {
    fn new(call: &Call<'_>) -> Self {
        Self(HadChanged::new(call))
    }
}

impl EventFunction for ChangedCol {
    type State = <HadChanged as EventFunction>::State;

    #[inline]
    fn step(&mut self, state: &mut Self::State, row: Row<'_>) -> impl IntoResult {
        self.0.changed(state, row).then(|| row.get(1))
    }
}
