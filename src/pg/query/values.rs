//! Making and reading the values that queries exchange. What is made lives in the current memory
//! context.

use std::ptr::null_mut;

use pgrx::pg_sys::{self, Datum};

use crate::pg::{IntoResult, Layout, Type, Value, Varlena, memory, text};

impl Type {
    pub const JSON: Self = Self { oid: pg_sys::JSONOID, layout: Layout::Varlena };
    pub const JSONB: Self = Self { oid: pg_sys::JSONBOID, layout: Layout::Varlena };
}

impl<'a> Value<'a> {
    #[inline]
    pub fn of_int4(integer: i32) -> Self {
        // SAFETY: the datum is of this type.
        unsafe { Self::new(integer.into(), Type::INT4) }
    }

    #[inline]
    pub fn of_int8(integer: i64) -> Self {
        // SAFETY: the datum is of this type.
        unsafe { Self::new(integer.into(), Type::INT8) }
    }

    /// Text that is `parts`, in the database's encoding, end to end.
    #[inline]
    pub fn of_text(parts: &[&[u8]]) -> Self {
        Self::of_bytes(parts, Type::TEXT)
    }

    pub fn of_str(string: &str) -> Self {
        Self::of_text(&[text::to_server(string).to_bytes()])
    }

    /// `json` is stored as its text, which must be valid.
    pub fn of_json(text: &[u8]) -> Self {
        Self::of_bytes(&[text], Type::JSON)
    }

    #[inline]
    fn of_bytes(parts: &[&[u8]], of: Type) -> Self {
        let datum = Varlena::new(parts).into_result().expect("a varlena is not NULL");
        // SAFETY: any bytes are safe to read as these types.
        unsafe { Self::new(datum, of) }
    }

    /// The content of a `text` or `json` value.
    pub fn to_utf8(self) -> String {
        text::to_utf8(self.bytes())
    }

    /// The elements of a `text[]` or a `json[]`.
    pub fn strings(self) -> impl Iterator<Item = Option<Value<'a>>> {
        let of = match self.type_oid() {
            pg_sys::TEXTARRAYOID => Type::TEXT,
            pg_sys::JSONARRAYOID => Type::JSON,
            other => panic!("type {other:?} is not an array of strings"),
        };
        let (mut values, mut nulls, mut count) = (null_mut(), null_mut(), 0);
        // SAFETY: both element types are varlenas with this alignment, and stay in the array.
        unsafe {
            let (array, align) = (self.aligned(), pg_sys::TYPALIGN_INT as _);
            let (values, nulls) = (&raw mut values, &raw mut nulls);
            pg_sys::deconstruct_array(array, of.oid, -1, false, align, values, nulls, &mut count);
        }
        // SAFETY: both results have `count` elements.
        (0..count as usize).map(move |index| unsafe {
            (!*nulls.add(index)).then(|| Value::new(*values.add(index), of))
        })
    }

    /// An array of `values`, which must be of type `of`.
    pub fn array_of<'b>(of: Type, values: impl ExactSizeIterator<Item = Value<'b>>) -> Datum {
        let count = values.len();
        let datums = memory::allocate_current(count * size_of::<Datum>()).cast::<Datum>();
        let (mut length, mut by_value, mut align) = (0, false, 0);
        // SAFETY: there is room for the datums, each of which is checked for its type.
        unsafe {
            for (index, value) in (0..count).zip(values) {
                assert_eq!(value.type_oid(), of.oid);
                datums.add(index).write(value.datum());
            }
            pg_sys::get_typlenbyvalalign(of.oid, &mut length, &mut by_value, &mut align);
            let (datums, count) = (datums.as_ptr(), count as i32);
            pg_sys::construct_array(datums, count, of.oid, length.into(), by_value, align).into()
        }
    }

    /// The value with a full header, as C's structs expect it.
    ///
    /// # Safety
    /// The value must be a varlena.
    #[inline]
    pub(super) unsafe fn aligned<T>(self) -> *mut T {
        // SAFETY: the caller's promise.
        unsafe { pg_sys::pg_detoast_datum(self.datum().cast_mut_ptr()).cast() }
    }
}
