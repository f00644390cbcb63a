//! Sets of distinct values.

mod dictionary;
mod integers;
mod sorted_ids;
mod tally;

pub use dictionary::{Hash, Id};
pub use integers::DistinctIntegers;
pub use tally::Tally;
