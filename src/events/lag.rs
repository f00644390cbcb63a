//! `aggx.lag`, which can pass over NULLs.

use kernel::queue::Queue;

use super::ignore_null;
use crate::declare::event::{EventFunction, events};
use crate::pg::{Call, Error, IntoResult, Kept, Postgres, Row, SqlState, Value};

events! {
    /// The value some events ago, passing over NULLs unless told not to.
    fn aggx::lag(
        value: anycompatible,
        const steps: int4 = 1,
        default_value: anycompatible = NULL,
        ignore_null: bool = true,
    ) -> anycompatible = Lag::new;
}

struct Lag;

impl Lag {
    fn new(_: &Call<'_>) -> Self {
        Self
    }
}

impl EventFunction for Lag {
    /// The last `steps` events.
    type State = Queue<Option<Kept>, Postgres>;

    #[inline]
    fn step(&mut self, recent: &mut Self::State, row: Row<'_>) -> impl IntoResult {
        let is_full = recent.len() == steps(row);
        let result = match recent.front() {
            Some(oldest) if is_full => oldest.as_ref().map(Kept::value).into_result(),
            _ => row.get(2).into_result(),
        };
        if !(ignore_null(row, 3) && row.is_null(0)) {
            if is_full {
                recent.pop_front();
            }
            recent.push_back(row.get(0).map(Value::keep));
        }
        result
    }
}

#[inline]
fn steps(row: Row<'_>) -> usize {
    match row.get(1).map(Value::integer) {
        Some(steps @ 1..) => steps as usize,
        Some(steps) => Error::new(
            SqlState::ERRCODE_INVALID_PARAMETER_VALUE,
            format!("argument \"steps\" must be 1 or more, not {steps}"),
        )
        .hint("Use latest to include the current row, or lead to look ahead.")
        .raise(),
        None => Error::null_argument("steps").hint("Pass 1 or more.").raise(),
    }
}
