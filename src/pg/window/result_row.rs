//! Results of a composite type.

use pgrx::pg_sys::{self, Datum, TupleDesc};

use crate::pg::row_type::RowType;
use crate::pg::{Type, Value};

/// Makes values of one composite type. It lives as long as the memory context that it was made in.
pub struct ResultRow<const N: usize> {
    descriptor: TupleDesc,
    types: [Type; N],
}

impl<const N: usize> ResultRow<N> {
    /// `types` must be those of the type's columns.
    pub fn new(of: Type, types: [Type; N]) -> Self {
        let descriptor = RowType::named(of.oid).describe();
        let unaltered = descriptor.iter().map(|column| column.atttypid).eq(types.map(Type::oid));
        assert!(unaltered, "type {} has been altered", of.name());
        Self { descriptor: descriptor.into_pg(), types }
    }

    /// A row in the current memory context.
    pub fn make(&self, columns: [Value<'_>; N]) -> Datum {
        assert!(columns.map(Value::type_oid) == self.types.map(Type::oid));
        let (mut values, mut nulls) = (columns.map(Value::datum), [false; N]);
        // SAFETY: there is a value of the right type for each column.
        unsafe {
            let tuple =
                pg_sys::heap_form_tuple(self.descriptor, values.as_mut_ptr(), nulls.as_mut_ptr());
            pg_sys::heap_copy_tuple_as_datum(tuple, self.descriptor)
        }
    }
}
