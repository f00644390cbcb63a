//! What functions may return.

use pgrx::pg_sys::Datum;

/// A Rust value that becomes a function's result, in the current memory context.
/// Its representation must be that of the declared SQL type.
pub trait IntoResult {
    /// `None` is SQL's NULL.
    fn into_result(self) -> Option<Datum>;
}

impl<T: IntoResult> IntoResult for Option<T> {
    #[inline]
    fn into_result(self) -> Option<Datum> {
        self?.into_result()
    }
}

/// A result that is made already, for a function whose branches return different Rust types.
impl IntoResult for Datum {
    #[inline]
    fn into_result(self) -> Option<Datum> {
        Some(self)
    }
}

impl IntoResult for bool {
    #[inline]
    fn into_result(self) -> Option<Datum> {
        Some(self.into())
    }
}

/// Also `time`, `timestamp` and `timestamptz`, as microseconds.
impl IntoResult for i64 {
    #[inline]
    fn into_result(self) -> Option<Datum> {
        Some(self.into())
    }
}

impl IntoResult for f32 {
    #[inline]
    fn into_result(self) -> Option<Datum> {
        Some(self.to_bits().cast_signed().into())
    }
}

impl IntoResult for f64 {
    #[inline]
    fn into_result(self) -> Option<Datum> {
        Some(self.to_bits().into())
    }
}

/// A `cstring`, from a type's output function.
impl IntoResult for String {
    fn into_result(self) -> Option<Datum> {
        Some(super::text::to_server(&self).as_ptr().into())
    }
}
