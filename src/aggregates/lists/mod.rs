//! Aggregates that make a list of their values.
//!
//! In input order, a list is built as its rows arrive. Any other order needs the rows first, and is
//! one of two generic aggregates, [`keyed::InKeyOrder`] and [`distinct::Distinct`], over a [`Render`].

mod array_agg;
mod distinct;
mod keyed;
mod listagg;
mod listagg_truncate;
mod xmlagg;
mod xmlagg_document;

use std::cmp::Ordering;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::pg::{Call, IntoResult, Order, Row, Value};

/// Makes a list of values that are in order already.
trait Render: 'static {
    /// The position of the key among the arguments, if the call has one.
    const KEY: usize;

    /// What it needs of the constant arguments.
    type Options: Clone + Serialize + DeserializeOwned;

    fn new(call: &Call<'_>) -> Self;

    fn options(row: Row<'_>) -> Self::Options;

    fn render<'a>(
        &self,
        options: &Self::Options,
        values: impl Iterator<Item = Value<'a>>,
    ) -> impl IntoResult;
}

/// The order of a keyed list: by key with NULLs last, then by value, then by the value's bytes.
struct KeyOrder {
    keys: Order,
    values: Order,
}

/// A key and a value.
type Keyed<'a> = (Option<Value<'a>>, Value<'a>);

impl KeyOrder {
    fn new(call: &Call<'_>, key: usize) -> Self {
        Self { keys: Order::required(call, key, "key"), values: Order::optional(call, 0, "value") }
    }

    #[inline]
    fn compare(&self, left: Keyed<'_>, right: Keyed<'_>) -> Ordering {
        let by_key = match (left.0, right.0) {
            (Some(left), Some(right)) => self.keys.compare(left, right),
            (left, right) => left.is_none().cmp(&right.is_none()),
        };
        by_key.then_with(|| self.values.compare_totally(left.1, right.1))
    }

    /// An integer that, where it differs, sorts as the key does.
    #[inline]
    fn abbreviate(&self, key: Option<Value<'_>>) -> i64 {
        key.map_or(i64::MAX, |key| self.keys.ordinal(key).unwrap_or(0))
    }
}
