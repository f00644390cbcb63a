//! Entry points for aggregates whose state is `internal`: a Rust value in the executor's memory.
//!
//! Each function's safety condition is the same: the generated SQL calls it, in the role that its
//! name says, for an aggregate whose other support functions have the same `A`.

#![allow(clippy::missing_safety_doc)]

use kernel::{Host, Mode};
use pgrx::pg_sys::{self, Datum, FunctionCallInfo, MemoryContext, Oid};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::aggregate::{Caller, caller, pointer_argument};
use super::{Aggregate, constant};
use crate::pg::{self, Bytes, Call, Error, IntoResult, Kept, Row, SqlState, Type, Value, memory};

/// The positions and names of the arguments that may not change within a group.
pub type Constants = &'static [(usize, &'static str)];

/// What all the groups of one call site share.
struct Site<A> {
    aggregate: A,
    types: pg::Vec<Type>,
    collation: Oid,
}

impl<A: Aggregate> Site<A> {
    fn new(types: pg::Vec<Type>, collation: Oid, mode: Mode) -> Self {
        Self { aggregate: A::new(&Call { types: &types, collation, mode }), types, collation }
    }
}

/// One group's transition value.
struct Group<A: Aggregate> {
    /// In the memory of the function that made the group, which lasts as long as the query.
    site: &'static Site<A>,
    /// Where the group and all that it owns live.
    context: MemoryContext,
    constants: pg::Vec<Option<Kept>>,
    state: A::State,
}

impl<A: Aggregate> Group<A> {
    #[inline(always)]
    fn check_constants<'a>(&self, names: Constants, get: impl Fn(usize) -> Option<Value<'a>>) {
        for (index, ((_, name), first)) in names.iter().zip(&self.constants).enumerate() {
            constant::check_same(first.as_ref(), get(index), name);
        }
    }
}

/// The transition function, and with `slides` the moving one.
#[inline(always)]
pub unsafe fn add<A: Aggregate>(
    fcinfo: FunctionCallInfo,
    constants: Constants,
    slides: bool,
) -> Option<Datum> {
    // SAFETY: the first argument is NULL or a group, and the rest are of the site's types.
    unsafe {
        let pointer = pointer_argument::<Group<A>>(fcinfo, 0)
            .unwrap_or_else(|| start::<A>(fcinfo, constants, slides));
        let group = &mut *pointer;
        let row = Row::of_call(fcinfo, 1, &group.site.types);
        group.check_constants(constants, |index| row.get(constants[index].0));
        if group.site.aggregate.takes(row) {
            memory::within(
                group.context,
                #[inline(always)]
                || group.site.aggregate.add(&mut group.state, row),
            );
        }
        Some(pointer.into())
    }
}

#[inline(never)]
unsafe fn start<A: Aggregate>(
    fcinfo: FunctionCallInfo,
    names: Constants,
    slides: bool,
) -> *mut Group<A> {
    // SAFETY: as for `add`. The executor keeps its context for as long as it keeps the group.
    unsafe {
        let mode = match caller(fcinfo) {
            _ if slides => Mode::Sliding,
            Caller::Window => Mode::Growing,
            Caller::Group => Mode::Group,
        };
        let site = Call::cached(fcinfo, || {
            Site::<A>::new(Call::argument_types(fcinfo, 1), (*fcinfo).fncollation, mode)
        });
        let row = Row::of_call(fcinfo, 1, &site.types);
        let context = aggregate_context(fcinfo);
        memory::within(context, || {
            let mut constants = pg::Vec::with_capacity_in(names.len(), pg::Postgres);
            constants.extend(names.iter().map(|(position, _)| row.get(*position).map(Value::keep)));
            memory::leak(Group { site, context, constants, state: site.aggregate.start(row) })
        })
    }
}

/// The inverse transition function.
#[inline(always)]
pub unsafe fn remove<A: Aggregate>(fcinfo: FunctionCallInfo) -> Option<Datum> {
    // SAFETY: as for `add`.
    unsafe {
        let pointer = group_argument::<A>(fcinfo, 0)?;
        let group = &mut *pointer;
        let row = Row::of_call(fcinfo, 1, &group.site.types);
        if group.site.aggregate.takes(row) {
            memory::within(group.context, || group.site.aggregate.remove(&mut group.state, row));
        }
        Some(pointer.into())
    }
}

/// The combine function.
pub unsafe fn merge<A: Aggregate<State: Clone>>(
    fcinfo: FunctionCallInfo,
    constants: Constants,
) -> Option<Datum> {
    // SAFETY: each argument is NULL or a group of its own. The second may be in per-tuple memory,
    // so nothing of it is kept but its site.
    unsafe {
        let first = group_argument::<A>(fcinfo, 0);
        let Some(later) = group_argument::<A>(fcinfo, 1).map(|later| &*later) else {
            return first.map(Datum::from);
        };
        let Some(pointer) = first else {
            let context = aggregate_context(fcinfo);
            return memory::within(context, || {
                let (constants, state) = (later.constants.clone(), later.state.clone());
                Some(memory::leak(Group { site: later.site, context, constants, state }).into())
            });
        };
        let group = &mut *pointer;
        group.check_constants(constants, |index| later.constants[index].as_ref().map(Kept::value));
        memory::within(group.context, || {
            group.site.aggregate.merge(&mut group.state, &later.state);
        });
        Some(pointer.into())
    }
}

/// The final function. It gives `empty` for a group without rows.
#[inline(always)]
pub unsafe fn finish<A: Aggregate>(
    fcinfo: FunctionCallInfo,
    empty: Option<i64>,
    result: impl FnOnce(&A, &A::State) -> Option<Datum>,
) -> Option<Datum> {
    // SAFETY: the first argument is NULL or a group. A state may cache work for the next call,
    // hence its own context.
    unsafe {
        let Some(group) = group_argument::<A>(fcinfo, 0).map(|group| &*group) else {
            return empty.into_result();
        };
        memory::within(group.context, || result(&group.site.aggregate, &group.state))
    }
}

/// The serial function. The deserial function is told no types or collation, so they go along.
pub unsafe fn serialize<A: Aggregate<State: Serialize>>(fcinfo: FunctionCallInfo) -> Option<Datum> {
    // SAFETY: the argument is a group.
    let group = unsafe { &*group_argument::<A>(fcinfo, 0)? };
    let message = (&group.site.types, group.site.collation, &group.constants, &group.state);
    let bytes = postcard::serialize_with_flavor(&message, Sink::default());
    pg::Varlena::new(&[&bytes.expect("states have only sized sequences")]).into_result()
}

/// The deserial function. The group is made in the current memory context.
pub unsafe fn deserialize<A: Aggregate<State: DeserializeOwned>>(
    fcinfo: FunctionCallInfo,
) -> Option<Datum> {
    // SAFETY: SQL cannot supply the `internal` argument, so the bytes come from `serialize`, and
    // those of one call site all have the same types.
    unsafe {
        caller(fcinfo);
        let bytes = Row::of_call(fcinfo, 0, &[Type::OWN]).bytes(0);
        let (types, collation, constants, state): (pg::Vec<Type>, _, _, _) =
            postcard::from_bytes(bytes).unwrap_or_else(|cause| {
                let message = format!("invalid serialized aggregate state: {cause}");
                Error::new(SqlState::ERRCODE_INVALID_BINARY_REPRESENTATION, message).raise()
            });
        let site = Call::cached(fcinfo, || Site::<A>::new(types.clone(), collation, Mode::Group));
        Some(memory::leak(Group::<A> { site, context: memory::current(), constants, state }).into())
    }
}

#[inline(always)]
unsafe fn group_argument<A: Aggregate>(
    fcinfo: FunctionCallInfo,
    position: usize,
) -> Option<*mut Group<A>> {
    // SAFETY: the caller's promise.
    unsafe {
        caller(fcinfo);
        pointer_argument(fcinfo, position)
    }
}

unsafe fn aggregate_context(fcinfo: FunctionCallInfo) -> MemoryContext {
    let mut context = std::ptr::null_mut();
    // SAFETY: `caller` has accepted the call, so there is a context.
    unsafe { pg_sys::AggCheckCallContext(fcinfo, &mut context) };
    context
}

/// Collects a serialized state, up to the size that can pass between workers.
#[derive(Default)]
struct Sink(Bytes);

impl postcard::ser_flavors::Flavor for Sink {
    type Output = Bytes;

    #[inline]
    fn try_extend(&mut self, more: &[u8]) -> postcard::Result<()> {
        pg::Postgres::checkpoint();
        pg::check_size(self.0.len() + more.len(), "state passed between parallel workers");
        self.0.push(more);
        Ok(())
    }

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    fn finalize(self) -> postcard::Result<Bytes> {
        Ok(self.0)
    }
}
