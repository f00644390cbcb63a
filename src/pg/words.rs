//! A varlena of 64-bit words that is changed in place.

use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;

use pgrx::pg_sys::Datum;

use super::{memory, varlena};

/// The storage of a flat state. The block's first word holds the varlena header.
pub struct Words {
    block: NonNull<u64>,
    len: usize,
    /// The words that the block has room for, or 0 if it is not ours to free.
    capacity: usize,
}

/// Room for most states, so that a new one grows without moving.
const FIRST_CAPACITY: usize = 31;

impl Words {
    /// Works on a value in place. If it has to grow it is copied, and the original is left alone.
    ///
    /// # Safety
    /// `value` must be a varlena made by [`into_datum`](Self::into_datum), and outlive the result.
    #[inline(always)]
    pub unsafe fn borrow(value: *mut u8) -> Self {
        // SAFETY: the caller's promise.
        unsafe {
            // The type has plain storage, but a tuple is free to hand over another form.
            if !value.addr().is_multiple_of(8) || *value & 3 != 0 {
                return Self::unpack(value);
            }
            let len = (value.cast::<u32>().read() >> 2) as usize / 8 - 1;
            Self { block: NonNull::new_unchecked(value.cast()), len, capacity: 0 }
        }
    }

    #[cold]
    unsafe fn unpack(value: *mut u8) -> Self {
        // SAFETY: the copy is aligned and has a four-byte header.
        unsafe { Self::borrow(pgrx::pg_sys::pg_detoast_datum_copy(value.cast()).cast()) }
    }

    /// The same address as was borrowed, unless the value grew.
    #[inline(always)]
    pub fn into_datum(self) -> Datum {
        std::mem::ManuallyDrop::new(self).block.as_ptr().into()
    }

    fn with_capacity(capacity: usize) -> Self {
        Self { block: memory::allocate_state(8 * (1 + capacity)).cast(), len: 0, capacity }
    }
}

impl Default for Words {
    fn default() -> Self {
        let mut words = Self::with_capacity(FIRST_CAPACITY);
        kernel::sums::Words::resize(&mut words, 0);
        words
    }
}

impl kernel::sums::Words for Words {
    fn resize(&mut self, len: usize) {
        varlena::check_size(8 * len, "state");
        if len > self.len.max(self.capacity) {
            let mut grown = Self::with_capacity(len.max(FIRST_CAPACITY));
            // SAFETY: the new block is longer than the old.
            unsafe { grown.block.copy_from_nonoverlapping(self.block, 1 + self.len) };
            grown.len = self.len;
            *self = grown;
        }
        // SAFETY: the block has room for the header and `len` words.
        unsafe {
            self.block.add(1 + self.len).write_bytes(0, len.saturating_sub(self.len));
            self.block.write(varlena::header(8 * (1 + len)).into());
        }
        self.len = len;
    }
}

impl Deref for Words {
    type Target = [u64];

    #[inline(always)]
    fn deref(&self) -> &[u64] {
        // SAFETY: `len` words after the header are initialised.
        unsafe { std::slice::from_raw_parts(self.block.add(1).as_ptr(), self.len) }
    }
}

impl DerefMut for Words {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u64] {
        // SAFETY: as for `deref`.
        unsafe { std::slice::from_raw_parts_mut(self.block.add(1).as_ptr(), self.len) }
    }
}

impl Drop for Words {
    #[inline(always)]
    fn drop(&mut self) {
        if self.capacity != 0 {
            // SAFETY: `with_capacity` allocated the block.
            unsafe { memory::free(self.block.as_ptr().cast()) }
        }
    }
}
