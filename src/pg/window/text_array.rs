//! Arguments of type `text[]`.

use std::ptr::null_mut;

use pgrx::pg_sys;

use crate::pg::{Type, Value};

impl<'a> Value<'a> {
    /// The elements of a `text[]`, in the database's encoding.
    pub fn texts(self) -> impl Iterator<Item = Option<&'a [u8]>> {
        let (mut values, mut nulls, mut count) = (null_mut(), null_mut(), 0);
        assert!(Type::lookup(self.type_oid()).base().oid == pg_sys::TEXTARRAYOID);
        // SAFETY: the value is an array of text.
        unsafe {
            let array = pg_sys::pg_detoast_datum(self.datum().cast_mut_ptr()).cast();
            let (of, align) = (pg_sys::TEXTOID, pg_sys::TYPALIGN_INT as _);
            pg_sys::deconstruct_array(
                array,
                of,
                -1,
                false,
                align,
                &mut values,
                &mut nulls,
                &mut count,
            );
        }
        // SAFETY: both lists have `count` items, in the current context.
        (0..count as usize).map(move |at| unsafe {
            (!*nulls.add(at)).then(|| Value::new(*values.add(at), Type::TEXT).bytes())
        })
    }
}
