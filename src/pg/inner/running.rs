//! One live state, for rows that are only ever added.

use pgrx::pg_sys::{self, Datum, MemoryContext, NullableDatum};

use super::routine::Node;
use super::{Inner, Partial};
use crate::pg::{IntoResult, Layout, Value, memory};

/// A state that is kept as the executor would keep it in a direct call.
pub struct Running {
    state: Option<Datum>,
    awaits_first_value: bool,
    context: MemoryContext,
}

impl Running {
    /// # Safety
    /// `context` must be the calling node's aggregate context.
    pub unsafe fn new(inner: &Inner, context: MemoryContext) -> Self {
        // SAFETY: the executor keeps that context for as long as it keeps the state.
        let state = unsafe { memory::entirely_within(context, || inner.initial_state()) };
        Self { state, awaits_first_value: inner.adopts_first_value(), context }
    }

    /// # Safety
    /// `inner` must be the one given to `new`, `caller` the calling node, and the values of the
    /// types given to `inner`.
    pub unsafe fn add(&mut self, inner: &Inner, caller: Node, given: &[NullableDatum]) {
        // SAFETY: once fitted, the values are what the transition function takes.
        unsafe {
            let fitted = inner.arguments.fit(given);
            let arguments = fitted.values();
            if inner.skips(arguments) {
                return;
            }
            if std::mem::take(&mut self.awaits_first_value) {
                self.replace(inner, Some(arguments[0].value));
            } else if self.state.is_some() || !inner.transition.is_strict {
                let caller = inner.stand_in.sharing_memory_with(caller);
                self.replace(inner, inner.transition.call(caller, self.state, arguments));
            }
        }
    }

    /// The result, in the current memory context. Rows may still be added afterwards.
    ///
    /// # Safety
    /// As for [`add`](Self::add).
    pub unsafe fn finish(&self, inner: &Inner, caller: Node) -> Option<Datum> {
        // SAFETY: a final function that may change its state gets a copy.
        unsafe {
            if !inner.finalize_is_read_only {
                let copy = inner.stand_in.in_scratch(|caller| inner.freeze(caller, self.state));
                return inner.finish(&copy, &Partial::Untouched);
            }
            let state = self.state.map(|state| match is_expanded(inner, state) {
                true => pg_sys::MakeExpandedObjectReadOnlyInternal(state),
                false => state,
            });
            inner.result_of(inner.stand_in.sharing_memory_with(caller), state).into_result()
        }
    }

    /// Moves a new state to the aggregate's memory and frees the old, as `ExecAggCopyTransValue`.
    unsafe fn replace(&mut self, inner: &Inner, new: Option<Datum>) {
        let old = std::mem::replace(&mut self.state, new);
        if old == new || matches!(inner.state_type.layout, Layout::ByValue(_)) {
            return;
        }
        // SAFETY: both are states of this type, and the old one is in the aggregate's memory.
        unsafe {
            let is_in_place = |state| {
                is_expanded(inner, state)
                    && (*(*pg_sys::DatumGetEOHP(state)).eoh_context).parent == self.context
            };
            if let Some(new) = new.filter(|&new| !is_in_place(new)) {
                let value = Value::new(new, inner.state_type);
                self.state = memory::entirely_within(self.context, || value.into_result());
            }
            match old {
                Some(old) if is_expanded(inner, old) => pg_sys::DeleteExpandedObject(old),
                Some(old) => memory::free(old.cast_mut_ptr()),
                None => {}
            }
        }
    }
}

/// `DatumIsReadWriteExpandedObject`.
unsafe fn is_expanded(inner: &Inner, state: Datum) -> bool {
    const READ_WRITE: u8 = pg_sys::vartag_external::VARTAG_EXPANDED_RW as u8;
    let header = state.cast_mut_ptr::<u8>();
    // SAFETY: a varlena whose first byte is 1 has a tag after it.
    inner.state_type.layout == Layout::Varlena
        && unsafe { *header == 1 && *header.add(1) == READ_WRITE }
}
