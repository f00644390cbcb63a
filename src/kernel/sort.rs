//! Sorting by a comparison that a user may have written.

use std::cell::Cell;
use std::cmp::Ordering;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use crate::Host;

/// Sorts by each item's abbreviation, and by `compare` where two are equal. It can be cancelled.
pub fn by_abbreviation<T, H: Host>(items: &mut [(i64, T)], compare: impl Fn(&T, &T) -> Ordering) {
    items.sort_unstable_by(|left, right| {
        H::checkpoint();
        left.0.cmp(&right.0)
    });
    for ties in items.chunk_by_mut(|left, right| left.0 == right.0).filter(|ties| ties.len() > 1) {
        // The standard sort panics when it notices that a comparison is no total order.
        let comparing = Cell::new(false);
        let sorted = catch_unwind(AssertUnwindSafe(|| {
            ties.sort_unstable_by(|left, right| {
                comparing.set(true);
                H::checkpoint();
                let ordering = compare(&left.1, &right.1);
                comparing.set(false);
                ordering
            });
        }));
        match sorted {
            Ok(()) => {}
            Err(error) if comparing.get() => resume_unwind(error),
            Err(_) => H::refuse_comparison(),
        }
    }
}
