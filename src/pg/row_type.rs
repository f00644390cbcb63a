//! The type of a row value, which an anonymous row shows only in its header.

use pgrx::PgTupleDesc;
use pgrx::pg_sys::{self, HeapTupleHeaderData, Oid};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct RowType {
    oid: Oid,
    modifier: i32,
}

impl RowType {
    pub fn named(oid: Oid) -> Self {
        Self { oid, modifier: -1 }
    }

    /// # Safety
    /// `header` must be that of a fully detoasted row value.
    pub unsafe fn of(header: *const HeapTupleHeaderData) -> Self {
        // SAFETY: the caller's promise.
        let fields = unsafe { (*header).t_choice.t_datum };
        Self { oid: fields.datum_typeid, modifier: fields.datum_typmod }
    }

    /// Its columns, in the current memory context.
    pub fn describe(self) -> PgTupleDesc<'static> {
        // SAFETY: the descriptor is a copy, which the wrapper frees.
        unsafe {
            PgTupleDesc::from_pg_is_copy(pg_sys::lookup_rowtype_tupdesc_copy(
                self.oid,
                self.modifier,
            ))
        }
    }
}
