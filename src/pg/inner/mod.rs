//! Runs another aggregate's support functions, by the rules of `nodeAgg.c`.

mod arguments;
mod definition;
mod partial;
mod rights;
mod routine;
mod running;
mod stand_in;

pub use partial::Partial;
pub use running::Running;

use pgrx::pg_sys::{self, Datum, NullableDatum, Oid};

use super::{Error, Function, IntoResult, Kept, SqlState, Type, Value};
use arguments::Arguments;
use definition::Definition;
use routine::{Node, Routine};
use stand_in::StandIn;

/// An aggregate, made ready for one call site. It lives as long as the memory context that it was
/// made in.
pub struct Inner {
    oid: Oid,
    arguments: Arguments,
    state_type: Type,
    result_type: Type,
    initial: Option<Kept>,
    transition: Routine,
    combine: Routine,
    /// Only an `internal` state has them.
    serial: Option<Serial>,
    finalize: Option<Routine>,
    finalize_is_read_only: bool,
    stand_in: StandIn,
}

struct Serial {
    serialize: Routine,
    deserialize: Routine,
}

impl Inner {
    /// Refuses an aggregate that cannot slide, that the current role may not call, or that does not
    /// take arguments of the types `given` to a result of exactly the type `expected`.
    pub fn new(oid: Oid, given: &[Oid], expected: Oid, collation: Oid) -> Self {
        let definition = Definition::lookup(oid);
        rights::check(&definition);
        definition.check_slides();
        let arguments = Arguments::new(&definition, given, collation);
        let state = arguments.resolve(&definition, definition.state_type);
        let result = arguments.resolve(&definition, definition.result_type);
        if result != expected {
            wrong_result(&definition, result, expected).raise();
        }

        let routine =
            |oid, takes: &[Oid], gives| Routine::new(oid, takes, gives, arguments.collation);
        let state_and_row = [&[state], &arguments.types[..]].concat();
        let final_takes = if definition.final_extra { &state_and_row[..] } else { &[state] };
        let inner = Self {
            oid,
            state_type: Type::lookup(state),
            result_type: Type::lookup(result),
            initial: definition.initial.and_then(|text| read_initial(text, state)),
            transition: routine(definition.transition, &state_and_row, state),
            combine: routine(definition.combine, &[state, state], state),
            serial: (state == pg_sys::INTERNALOID).then(|| Serial {
                serialize: routine(definition.serialize, &[state], pg_sys::BYTEAOID),
                deserialize: routine(definition.deserialize, &[pg_sys::BYTEAOID, state], state),
            }),
            finalize: (definition.finalize != Oid::INVALID)
                .then(|| routine(definition.finalize, final_takes, result)),
            finalize_is_read_only: definition.final_is_read_only,
            stand_in: StandIn::new(oid, &arguments, state, result),
            arguments,
        };
        inner.check_strictness(&definition);
        inner
    }

    #[inline]
    pub fn oid(&self) -> Oid {
        self.oid
    }

    /// `CREATE AGGREGATE` checked this, but `ALTER FUNCTION` may have undone it.
    fn check_strictness(&self, definition: &Definition) {
        let can_adopt = |&first| {
            // SAFETY: a catalog look-up by OID.
            unsafe { pg_sys::IsBinaryCoercible(first, self.state_type.oid) }
        };
        if self.adopts_first_value() && !self.arguments.types.first().is_some_and(can_adopt)
            || self.serial.is_some() && self.combine.is_strict
        {
            let message = format!(
                "aggregate {} has a strict support function that cannot start its state",
                definition.name()
            );
            Error::new(SqlState::ERRCODE_INVALID_FUNCTION_DEFINITION, message).raise();
        }
    }

    #[inline]
    fn skips(&self, arguments: &[NullableDatum]) -> bool {
        self.transition.is_strict && arguments.iter().any(|argument| argument.isnull)
    }

    /// Whether the first row's first argument becomes the state, without a call.
    #[inline]
    fn adopts_first_value(&self) -> bool {
        self.transition.is_strict && self.initial.is_none()
    }

    /// A copy of the initial state, in the current memory context.
    #[inline]
    fn initial_state(&self) -> Option<Datum> {
        self.initial.as_ref().map(Kept::value).into_result()
    }

    /// The result for a state, which it may point into.
    ///
    /// # Safety
    /// `state` must be one of this aggregate's, and outlive the result.
    #[inline]
    unsafe fn result_of<'a>(&self, caller: Node, state: Option<Datum>) -> Option<Value<'a>> {
        // SAFETY: without a final function, the state's type is the result's.
        unsafe {
            let result = match &self.finalize {
                Some(finalize) => finalize.call_unless_strict(caller, state),
                None => state,
            };
            Some(Value::new(result?, self.result_type))
        }
    }
}

fn read_initial(text: Datum, state: Oid) -> Option<Kept> {
    let (mut input, mut parameter) = (Oid::INVALID, Oid::INVALID);
    // SAFETY: every input function may be given a C string, its type's parameter and a modifier.
    unsafe {
        pg_sys::getTypeInputInfo(state, &mut input, &mut parameter);
        let arguments = [text, parameter.into(), (-1i32).into()];
        let initial = Function::lookup(input).call(Oid::INVALID, arguments)?;
        Some(Value::new(initial, Type::lookup(state)).keep())
    }
}

fn wrong_result(definition: &Definition, result: Oid, expected: Oid) -> Error {
    let (result, expected) = (type_name(result), type_name(expected));
    Error::new(
        SqlState::ERRCODE_DATATYPE_MISMATCH,
        format!("aggregate {} returns {result}, not {expected}", definition.name()),
    )
    .hint(format!("Pass NULL::{result} as argument \"result\"."))
}

/// Unlike `Type::lookup`, this leaves `unknown` as it is.
fn type_name(oid: Oid) -> String {
    Type { oid, ..Type::OWN }.name()
}
