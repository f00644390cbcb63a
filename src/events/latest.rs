//! `latest`: the last good value.

use crate::declare::event::{EventFunction, events};
use crate::pg::{Call, IntoResult, Kept, Row};

events! {
    /// The newest value that is not NULL, this row included.
    fn latest(value: anycompatible, default_value: anycompatible = NULL) -> anycompatible
        = Latest::new;
}

struct Latest;

impl Latest {
    fn new(_: &Call<'_>) -> Self {
        Self
    }
}

impl EventFunction for Latest {
    type State = Option<Kept>;

    #[inline]
    fn step(&mut self, newest: &mut Option<Kept>, row: Row<'_>) -> impl IntoResult {
        if let Some(value) = row.get(0) {
            *newest = Some(value.keep());
        }
        newest.as_ref().map(Kept::value).or_else(|| row.get(1)).into_result()
    }
}
