//! States at rest: flat values that can be kept, combined any number of times, and freed.
//!
//! A support function may change, keep or free any state that it is given. So it only ever gets a
//! copy in scratch memory, and what it returns is copied out.

use pgrx::pg_sys::{Datum, NullableDatum};

use super::Inner;
use super::routine::{Node, nullable};
use crate::pg::{IntoResult, Kept, Type, Value, memory};

/// The state of some consecutive rows.
#[derive(Clone)]
pub enum Partial {
    /// The aggregate skipped them all.
    Untouched,
    Null,
    /// The state itself, or the `bytea` that an `internal` one serializes to.
    Flat(Kept),
}

impl Inner {
    /// The state of one row.
    ///
    /// # Safety
    /// The values must be of the types given to `new`.
    #[inline]
    pub unsafe fn of_row(&self, given: &[NullableDatum]) -> Partial {
        // SAFETY: once fitted, the values are what the transition function takes.
        unsafe {
            let fitted = self.arguments.fit(given);
            let arguments = fitted.values();
            if self.skips(arguments) {
                return Partial::Untouched;
            }
            self.stand_in.in_scratch(|caller| {
                let state = if self.adopts_first_value() {
                    Some(arguments[0].value)
                } else {
                    self.transition.call(caller, self.initial_state(), arguments)
                };
                self.freeze(caller, state)
            })
        }
    }

    /// # Safety
    /// Both must come from this `Inner`.
    #[inline]
    pub unsafe fn combine(&self, earlier: &Partial, later: &Partial) -> Partial {
        match self.without_a_call(earlier, later) {
            Some(combined) => combined.clone(),
            // SAFETY: the caller's promise.
            None => unsafe {
                self.stand_in
                    .in_scratch(|caller| self.freeze(caller, self.merge(caller, earlier, later)))
            },
        }
    }

    /// The result for the rows of both, in the current memory context.
    ///
    /// # Safety
    /// Both must come from this `Inner`.
    #[inline]
    pub unsafe fn finish(&self, earlier: &Partial, later: &Partial) -> Option<Datum> {
        let outside = memory::current();
        // SAFETY: the caller's promise. The result is copied before the scratch memory is emptied.
        unsafe {
            self.stand_in.in_scratch(|caller| {
                let state = match self.without_a_call(earlier, later) {
                    Some(combined) => self.thaw(caller, combined),
                    None => self.merge(caller, earlier, later),
                };
                let result = self.result_of(caller, state);
                memory::entirely_within(outside, || result.into_result())
            })
        }
    }

    /// The combination, where the executor's rules for NULL settle it.
    #[inline]
    fn without_a_call<'a>(&self, earlier: &'a Partial, later: &'a Partial) -> Option<&'a Partial> {
        use Partial::{Null, Untouched};
        match (earlier, later) {
            (Untouched, other) | (other, Untouched) => Some(other),
            // A strict transition never recovers from a NULL state.
            (null @ Null, _) | (_, null @ Null) if self.transition.is_strict => Some(null),
            (Null, other) | (other, Null) if self.combine.is_strict || self.serial.is_some() => {
                Some(other)
            }
            _ => None,
        }
    }

    #[inline]
    unsafe fn merge(&self, caller: Node, earlier: &Partial, later: &Partial) -> Option<Datum> {
        // SAFETY: `without_a_call` has left no NULL for a strict function.
        unsafe {
            let (earlier, later) = (self.thaw(caller, earlier), self.unpack(caller, later));
            self.combine.call(caller, earlier, &[nullable(later)])
        }
    }

    /// Copies a live state into the memory that `Postgres` is using.
    #[inline]
    pub(super) unsafe fn freeze(&self, caller: Node, state: Option<Datum>) -> Partial {
        // SAFETY: the caller has one of this aggregate's states.
        let flat = unsafe {
            match &self.serial {
                None => state.map(|state| Value::new(state, self.state_type)),
                // Built-ins return a null pointer, too, for a state without rows.
                Some(serial) => state
                    .filter(|pointer| !pointer.is_null())
                    .and_then(|state| serial.serialize.call(caller, Some(state), &[]))
                    .map(|bytes| Value::new(bytes, Type::OWN)),
            }
        };
        flat.map_or(Partial::Null, |flat| Partial::Flat(flat.keep()))
    }

    /// A copy that is fit to be a combine function's second argument.
    #[inline]
    unsafe fn unpack(&self, caller: Node, partial: &Partial) -> Option<Datum> {
        let flat = match partial {
            Partial::Untouched => return self.initial_state(),
            Partial::Null => return None,
            Partial::Flat(flat) => flat.value().into_result(),
        };
        let Some(serial) = &self.serial else { return flat };
        // SAFETY: the bytes are the serial function's. The second argument is a dummy.
        unsafe { serial.deserialize.call(caller, flat, &[nullable(Some(Datum::null()))]) }
    }

    /// A copy that is fit for any use. The executor gives a deserialized state to nothing but the
    /// combine function, so it may lack what the other functions need.
    #[inline]
    unsafe fn thaw(&self, caller: Node, partial: &Partial) -> Option<Datum> {
        // SAFETY: the combine function of an `internal` state is not strict.
        unsafe {
            match self.unpack(caller, partial) {
                state @ Some(_) if self.serial.is_some() => {
                    self.combine.call(caller, None, &[nullable(state)])
                }
                state => state,
            }
        }
    }
}
