//! The entry point of plain functions.

use pgrx::pg_sys::{Datum, FunctionCallInfo};

use crate::pg::{Row, Type};

/// Calls `body` with the function's arguments.
///
/// # Safety
/// The function's leading arguments must be of these types.
#[inline(always)]
pub unsafe fn call(
    fcinfo: FunctionCallInfo,
    types: &[Type],
    body: impl FnOnce(Row<'_>) -> Option<Datum>,
) -> Option<Datum> {
    // SAFETY: the caller's promise.
    body(unsafe { Row::of_call(fcinfo, 0, types) })
}
