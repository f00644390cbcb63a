//! Memory for work whose garbage would otherwise pile up.

use pgrx::pg_sys::{self, MemoryContext};

use crate::pg::memory;

/// A child of the current memory context.
pub(super) struct Scratch(MemoryContext);

impl Scratch {
    pub fn new() -> Self {
        // SAFETY: the name is static, and the sizes are PostgreSQL's defaults.
        Self(unsafe {
            pg_sys::AllocSetContextCreateInternal(
                memory::current(),
                c"aggx scratch".as_ptr(),
                pg_sys::ALLOCSET_DEFAULT_MINSIZE as usize,
                pg_sys::ALLOCSET_DEFAULT_INITSIZE as usize,
                pg_sys::ALLOCSET_DEFAULT_MAXSIZE as usize,
            )
        })
    }

    /// Runs `body` with `palloc` allocating here, and then frees it all. `pg`'s containers are not
    /// affected.
    ///
    /// # Safety
    /// Nothing that `body` gets from `palloc` may be used afterwards.
    #[inline]
    pub unsafe fn run<T>(&self, body: impl FnOnce() -> T) -> T {
        // SAFETY: after an error, PostgreSQL's handler chooses the current context itself.
        unsafe {
            let previous = pg_sys::MemoryContextSwitchTo(self.0);
            let result = body();
            pg_sys::MemoryContextSwitchTo(previous);
            pg_sys::MemoryContextReset(self.0);
            result
        }
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // A failed executor's memory must outlast the abort, which deletes it with its parent.
        if !std::thread::panicking() {
            // SAFETY: the context is this value's alone, and is not current.
            unsafe { pg_sys::MemoryContextDelete(self.0) }
        }
    }
}
