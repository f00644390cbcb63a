//! The algebra that every aggregate implements.

use pgrx::pg_sys::{FunctionCallInfo, NodeTag, NullableDatum};

use crate::pg::{Call, Error, IntoResult, Row, SqlState};

/// An aggregate: start, add, merge, remove, finish. List its SQL signatures with
/// [`aggregates!`](super::aggregates).
///
/// `Self` is what one call site needs, such as its comparisons, and is shared by all its groups.
/// Neither it nor a state is ever dropped, so both keep to `pg`'s containers.
pub trait Aggregate: Sized + 'static {
    type State: 'static;

    /// Looks up what the call needs, and refuses types that do not fit.
    fn new(call: &Call<'_>) -> Self;

    /// Whether a row counts. Rows that do not are neither added nor removed.
    #[inline(always)]
    fn takes(&self, row: Row<'_>) -> bool {
        !row.is_null(0)
    }

    /// An empty state. `row` is the group's first, for its constant arguments.
    fn start(&self, row: Row<'_>) -> Self::State;

    fn add(&self, state: &mut Self::State, row: Row<'_>);

    /// Adds the rows of `later`, which may be empty and is gone after the call.
    fn merge(&self, state: &mut Self::State, later: &Self::State);

    /// Takes out the oldest row. `row` has its arguments, evaluated again.
    /// Only called in `Mode::Sliding`.
    fn remove(&self, state: &mut Self::State, row: Row<'_>);

    /// The result. It may be asked for many times, and for a state that is empty.
    fn finish(&self, state: &Self::State) -> impl IntoResult;
}

/// The executor node that is calling a support function.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Caller {
    Group,
    Window,
}

/// Refuses a direct call: only the executor's states may be trusted or changed in place.
///
/// # Safety
/// `fcinfo` must be a live call.
#[inline(always)]
pub(super) unsafe fn caller(fcinfo: FunctionCallInfo) -> Caller {
    #[cold]
    fn refuse() -> ! {
        Error::new(
            SqlState::ERRCODE_FEATURE_NOT_SUPPORTED,
            "aggregate support function called outside an aggregate",
        )
        .hint("Call the aggregate, not the functions in schema aggx_internal.")
        .raise()
    }
    // SAFETY: a call's context is null or a node. This is `AggCheckCallContext`'s test, in line.
    match unsafe { (*fcinfo).context.as_ref() }.map(|node| node.type_) {
        Some(NodeTag::T_AggState) => Caller::Group,
        Some(NodeTag::T_WindowAggState) => Caller::Window,
        _ => refuse(),
    }
}

/// A by-reference argument, or `None` for NULL.
///
/// # Safety
/// The call must have an argument at this position.
#[inline(always)]
pub(super) unsafe fn pointer_argument<T>(
    fcinfo: FunctionCallInfo,
    position: usize,
) -> Option<*mut T> {
    // SAFETY: the caller's promise.
    let argument = unsafe { *(&raw const (*fcinfo).args).cast::<NullableDatum>().add(position) };
    (!argument.isnull).then(|| argument.value.cast_mut_ptr())
}
