//! Entry points for aggregates whose state has an SQL type, so that it can leave the server.
//!
//! The state is changed in place. A new or grown one is returned in per-tuple memory, and the
//! executor copies it and frees the old. Nothing relies on the call's expression or on `fn_extra`,
//! as Citus calls these functions without them.
//!
//! Each function's safety condition is the same: the generated SQL calls it, in the role that its
//! name says, with `A`'s state type and arguments of the given types.

#![allow(clippy::missing_safety_doc)]

use kernel::Mode;
use kernel::sums::{Flat, Words as _};
use pgrx::pg_sys::{Datum, FunctionCallInfo, Oid};

use super::Aggregate;
use super::aggregate::{caller, pointer_argument};
use crate::pg::{Call, Error, IntoResult, Row, SqlState, Type, Words};

/// An aggregate with a flat state. It is made anew for each row, so it must look nothing up.
pub trait Exported: Aggregate<State: Flat<Words>> {}

impl<A: Aggregate<State: Flat<Words>>> Exported for A {}

#[inline(always)]
fn aggregate<A: Aggregate>(types: &[Type]) -> A {
    A::new(&Call { types, collation: Oid::INVALID, mode: Mode::Sliding })
}

#[inline(always)]
unsafe fn state<A: Exported>(fcinfo: FunctionCallInfo, position: usize) -> Option<A::State> {
    // SAFETY: every value of the type was made here or has passed `input`.
    unsafe { Some(Flat::from_words(Words::borrow(pointer_argument(fcinfo, position)?))) }
}

/// The transition function, plain and moving.
#[inline(always)]
pub unsafe fn add<A: Exported>(fcinfo: FunctionCallInfo, types: &[Type]) -> Option<Datum> {
    // SAFETY: in an aggregate, the first argument may be changed.
    let (state, row) = unsafe {
        caller(fcinfo);
        (state::<A>(fcinfo, 0), Row::of_call(fcinfo, 1, types))
    };
    let aggregate = aggregate::<A>(types);
    let mut state = state.unwrap_or_else(|| aggregate.start(row));
    if aggregate.takes(row) {
        aggregate.add(&mut state, row);
    }
    Some(state.into_words().into_datum())
}

/// The inverse transition function.
#[inline(always)]
pub unsafe fn remove<A: Exported>(fcinfo: FunctionCallInfo, types: &[Type]) -> Option<Datum> {
    // SAFETY: as for `add`.
    let (mut state, row) = unsafe {
        caller(fcinfo);
        (state::<A>(fcinfo, 0)?, Row::of_call(fcinfo, 1, types))
    };
    let aggregate = aggregate::<A>(types);
    if aggregate.takes(row) {
        aggregate.remove(&mut state, row);
    }
    Some(state.into_words().into_datum())
}

/// The combine function.
pub unsafe fn merge<A: Exported>(fcinfo: FunctionCallInfo) -> Option<Datum> {
    // SAFETY: as for `add`. The second state is only read, and is never the first.
    let (first, later) = unsafe {
        caller(fcinfo);
        (state::<A>(fcinfo, 0), state::<A>(fcinfo, 1))
    };
    let Some(later) = later else { return Some(first?.into_words().into_datum()) };
    let mut state = first.unwrap_or_else(Flat::empty);
    aggregate::<A>(&[]).merge(&mut state, &later);
    Some(state.into_words().into_datum())
}

/// The final function. It gives `empty` for a group without rows.
#[inline(always)]
pub unsafe fn finish<A: Exported>(
    fcinfo: FunctionCallInfo,
    empty: Option<i64>,
    result: impl FnOnce(&A, &A::State) -> Option<Datum>,
) -> Option<Datum> {
    // SAFETY: the state is only read.
    let state = unsafe {
        caller(fcinfo);
        state::<A>(fcinfo, 0)
    };
    state.map_or(empty.into_result(), |state| result(&aggregate(&[]), &state))
}

/// The state type's output function: its words in hexadecimal.
pub unsafe fn output<A: Exported>(fcinfo: FunctionCallInfo) -> Option<Datum> {
    // SAFETY: the state is only read.
    let words = unsafe { state::<A>(fcinfo, 0) }?.into_words();
    words.iter().map(|word| format!("{word:x}")).collect::<Vec<_>>().join(" ").into_result()
}

/// The state type's input function.
pub unsafe fn input<A: Exported>(fcinfo: FunctionCallInfo) -> Option<Datum> {
    /// More than the sums of the longest `numeric`s take.
    const MAX_WORDS: usize = 1 << 19;
    // SAFETY: the argument is a C string.
    let text = unsafe { Row::of_call(fcinfo, 0, &[Type::CSTRING]) }.get(0)?.c_string();
    let parse = || {
        let fields = str::from_utf8(text).ok()?.split_ascii_whitespace();
        let mut words = Words::default();
        words.resize(Some(fields.clone().count()).filter(|count| *count <= MAX_WORDS)?);
        for (word, field) in words.iter_mut().zip(fields) {
            *word = u64::from_str_radix(field, 16).ok()?;
        }
        Some(A::State::from_words(words)).filter(Flat::is_valid)
    };
    let state = parse().unwrap_or_else(|| {
        Error::new(SqlState::ERRCODE_INVALID_TEXT_REPRESENTATION, "invalid aggx transition state")
            .hint("Transition states pass only between servers with the same release of aggx. To store a state, use moments().")
            .raise()
    });
    Some(state.into_words().into_datum())
}
