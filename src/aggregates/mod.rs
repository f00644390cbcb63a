//! The aggregates, one file a family.

mod first_last;
pub mod min_max;
pub mod sums;
