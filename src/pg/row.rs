//! The arguments of one call.

use pgrx::pg_sys::{FunctionCallInfo, NullableDatum};

use super::{Type, Value};

/// One row's arguments, numbered from 0. An optional argument that was left out reads as NULL.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    arguments: &'a [NullableDatum],
    types: &'a [Type],
}

impl<'a> Row<'a> {
    /// # Safety
    /// Each argument must be of the type at its position, and live for `'a`.
    #[inline(always)]
    pub unsafe fn new(arguments: &'a [NullableDatum], types: &'a [Type]) -> Self {
        Self { arguments: &arguments[..types.len()], types }
    }

    /// A function's arguments from position `first` on.
    ///
    /// # Safety
    /// The call must have arguments of these types there.
    #[inline(always)]
    pub unsafe fn of_call(fcinfo: FunctionCallInfo, first: usize, types: &'a [Type]) -> Self {
        // SAFETY: the caller's promise.
        unsafe {
            let arguments = (&raw const (*fcinfo).args).cast::<NullableDatum>().add(first);
            Self::new(std::slice::from_raw_parts(arguments, types.len()), types)
        }
    }

    /// The arguments after the first `count`.
    #[inline]
    pub fn skip(self, count: usize) -> Self {
        Self { arguments: &self.arguments[count..], types: &self.types[count..] }
    }

    #[inline(always)]
    pub fn types(self) -> &'a [Type] {
        self.types
    }

    /// Whether the call has this argument, NULL or not.
    #[inline(always)]
    pub fn has(self, position: usize) -> bool {
        position < self.types.len()
    }

    #[inline(always)]
    pub fn is_null(self, position: usize) -> bool {
        self.arguments.get(position).is_none_or(|argument| argument.isnull)
    }

    /// The argument, detoasted anew on each call.
    #[inline(always)]
    pub fn get(self, position: usize) -> Option<Value<'a>> {
        let (argument, of) = (self.arguments.get(position)?, self.types.get(position)?);
        // SAFETY: `new` was promised the type and the lifetime.
        (!argument.isnull).then(|| unsafe { Value::new(argument.value, *of) })
    }

    /// A text argument's bytes, empty for NULL.
    #[inline(always)]
    pub fn bytes(self, position: usize) -> &'a [u8] {
        self.get(position).map_or(&[], Value::bytes)
    }

    /// A condition: false for NULL.
    #[inline(always)]
    pub fn is_true(self, position: usize) -> bool {
        self.get(position).is_some_and(Value::boolean)
    }
}
