//! Conversion between the database's encoding and Rust's UTF-8.
//!
//! Text that is only copied stays in the database's encoding, as bytes.

use std::ffi::{CStr, c_char, c_int};

use pgrx::pg_sys;

const UTF8: c_int = pg_sys::pg_enc::PG_UTF8 as c_int;

/// Text in the database's encoding, as UTF-8.
pub fn to_utf8(bytes: &[u8]) -> String {
    // SAFETY: given a NUL-terminated string, the conversion returns one.
    let converted = unsafe {
        CStr::from_ptr(pg_sys::pg_server_to_any(terminated(bytes), bytes.len() as c_int, UTF8))
    };
    converted.to_string_lossy().into_owned()
}

/// UTF-8 in the database's encoding. It lives until the current memory context is reset.
pub fn to_server(text: &str) -> &CStr {
    let bytes = text.as_bytes();
    // SAFETY: given a NUL-terminated string, the conversion returns one.
    unsafe {
        CStr::from_ptr(pg_sys::pg_any_to_server(terminated(bytes), bytes.len() as c_int, UTF8))
    }
}

fn terminated(bytes: &[u8]) -> *mut c_char {
    // SAFETY: the copy has room for the bytes and a NUL, and `palloc` refuses 1 GB or more.
    unsafe {
        let copy = pg_sys::palloc0(bytes.len() + 1).cast::<u8>();
        copy.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
        copy.cast()
    }
}
