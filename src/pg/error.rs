//! Errors with a SQLSTATE, a detail and a hint.

use std::ffi::{c_char, c_int};

use pgrx::pg_sys;
pub use pgrx::pg_sys::errcodes::PgSqlErrorCode as SqlState;

use super::{guard, text};

unsafe extern "C-unwind" {
    fn errstart(level: c_int, domain: *const c_char) -> bool;
    fn errcode(code: c_int) -> c_int;
    fn errmsg_internal(format: *const c_char, ...) -> c_int;
    fn errdetail_internal(format: *const c_char, ...) -> c_int;
    fn errhint(format: *const c_char, ...) -> c_int;
    fn errfinish(file: *const c_char, line: c_int, function: *const c_char);
}

/// An error for the user. The message is lower case without a full stop; the detail and the hint
/// are sentences.
#[must_use = "an error does nothing until it is raised"]
#[derive(Clone, Debug)]
pub struct Error {
    code: SqlState,
    message: String,
    detail: Option<String>,
    hint: Option<String>,
}

impl Error {
    #[cold]
    pub fn new(code: SqlState, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), detail: None, hint: None }
    }

    pub fn detail(self, detail: impl Into<String>) -> Self {
        Self { detail: Some(detail.into()), ..self }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// Ends the query, as `ereport(ERROR)` does, after unwinding Rust's frames.
    #[cold]
    #[track_caller]
    pub fn raise(self) -> ! {
        let place = std::panic::Location::caller();
        let message = text::to_server(&self.message).as_ptr();
        let detail = self.detail.as_deref().map(|detail| text::to_server(detail).as_ptr());
        let hint = self.hint.as_deref().map(|hint| text::to_server(hint).as_ptr());
        // SAFETY: each string is NUL-terminated and is only ever an argument of "%s".
        // The file's name is static, as PostgreSQL requires.
        unsafe {
            guard::protect(|| {
                errstart(pg_sys::elog::PgLogLevel::ERROR as c_int, std::ptr::null());
                errcode(self.code as c_int);
                errmsg_internal(c"%s".as_ptr(), message);
                if let Some(detail) = detail {
                    errdetail_internal(c"%s".as_ptr(), detail);
                }
                if let Some(hint) = hint {
                    errhint(c"%s".as_ptr(), hint);
                }
                errfinish(place.file_as_c_str().as_ptr(), place.line() as c_int, std::ptr::null());
            });
        }
        unreachable!("errfinish does not return from an error")
    }

    /// The error for a NULL where a value is needed.
    pub fn null_argument(argument: &str) -> Self {
        Self::new(
            SqlState::ERRCODE_NULL_VALUE_NOT_ALLOWED,
            format!("argument \"{argument}\" must not be null"),
        )
    }
}
