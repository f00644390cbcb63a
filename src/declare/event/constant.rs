//! Arguments that may not change within a partition.

use crate::pg::{Error, Kept, Value};

/// An argument's value in the first row that showed it.
#[derive(Default)]
pub struct Constant(Option<Option<Kept>>);

impl Constant {
    /// Refuses a value other than the first. `name` is for the error.
    pub fn check(&mut self, value: Option<Value<'_>>, name: &str) {
        let same = match (self.0.get_or_insert_with(|| value.map(Value::keep)), value) {
            (Some(first), Some(now)) => first.value().compare_bytes(now).is_eq(),
            (first, now) => first.is_none() && now.is_none(),
        };
        if !same {
            Error::changed_constant(name).raise();
        }
    }

    pub fn value(&self) -> Option<Value<'_>> {
        self.0.as_ref()?.as_ref().map(Kept::value)
    }
}
