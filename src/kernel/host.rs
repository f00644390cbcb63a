//! What the algorithms need from the program around them.

use allocator_api2::alloc::Allocator;
use allocator_api2::vec::Vec;

/// A source of memory and of cancel requests. Both may unwind.
pub trait Host: Allocator + Clone + Default + 'static {
    /// Gives the host a chance to stop a long computation. Cheap enough for inner loops.
    fn checkpoint();

    /// Stops a sort whose comparison has contradicted itself.
    fn refuse_comparison() -> ! {
        panic!("the comparison is no total order")
    }

    /// Stops a group that has more than 2³² distinct values.
    fn refuse_distinct_values() -> ! {
        panic!("too many distinct values")
    }

    /// `extend_from_slice`, which `allocator_api2` runs a byte at a time.
    /// A host that may use `unsafe` replaces it with one copy.
    fn append(bytes: &mut Vec<u8, Self>, more: &[u8]) {
        bytes.extend_from_slice(more);
    }
}

/// The Rust heap, never cancelled: the host of tests and fuzzers.
pub type Heap = allocator_api2::alloc::Global;

impl Host for Heap {
    fn checkpoint() {}
}
