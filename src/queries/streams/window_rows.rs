//! The rows that are in a window, for aggregates that cannot slide over it.

use crate::declare::{Aggregate, aggregates};
use crate::pg::{self, ArrayMaker, Call, Error, IntoResult, Kept, Postgres, Row, SqlState, Value};

aggregates! {
    #[state_bytes = 1024]
    impl WindowRows {
        /// The values that entered and have not left. A NULL makes the value of that number leave.
        fn aggx_internal::window_rows(value: anyelement, number: int8) -> anyarray;
    }
}

pub struct WindowRows(ArrayMaker);

impl Aggregate for WindowRows {
    type State = pg::Vec<(i64, Kept)>;

    fn new(call: &Call<'_>) -> Self {
        if call.mode != kernel::Mode::Growing {
            let message = "aggx_internal.window_rows only serves window_changes";
            Error::new(SqlState::ERRCODE_FEATURE_NOT_SUPPORTED, message).raise();
        }
        Self(ArrayMaker::new(call.types[0]))
    }

    fn takes(&self, row: Row<'_>) -> bool {
        !row.is_null(1)
    }

    fn start(&self, _: Row<'_>) -> Self::State {
        pg::Vec::new_in(Postgres)
    }

    fn add(&self, rows: &mut Self::State, row: Row<'_>) {
        let Some(number) = row.get(1).map(Value::integer) else { return };
        if let Some(value) = row.get(0) {
            rows.push((number, value.keep()));
        } else if let Some(index) = rows.iter().position(|(held, _)| *held == number) {
            rows.remove(index);
        }
    }

    fn merge(&self, _: &mut Self::State, _: &Self::State) {
        unreachable!("a growing frame does not merge")
    }

    fn remove(&self, _: &mut Self::State, _: Row<'_>) {
        unreachable!("a growing frame does not remove")
    }

    fn finish(&self, rows: &Self::State) -> impl IntoResult {
        self.0.make(rows.iter().map(|(_, value)| Some(value.value())))
    }
}
