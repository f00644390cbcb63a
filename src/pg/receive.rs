//! The argument of a type's binary input function.

use pgrx::pg_sys::{self, StringInfoData};

use super::Value;

impl<'a> Value<'a> {
    /// Takes all that is left of the message that a receive function was given.
    pub fn take_message(self) -> &'a [u8] {
        assert_eq!(self.type_oid(), pg_sys::INTERNALOID);
        // SAFETY: only a receive function declares `Type::MESSAGE`, and SQL cannot call one.
        unsafe {
            let message = &mut *self.datum().cast_mut_ptr::<StringInfoData>();
            let start = std::mem::replace(&mut message.cursor, message.len);
            let length = (message.len - start) as usize;
            std::slice::from_raw_parts(message.data.add(start as usize).cast(), length)
        }
    }
}
