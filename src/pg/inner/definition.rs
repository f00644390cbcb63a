//! What the catalog says of an aggregate.

use std::ffi::{CStr, c_int};

use pgrx::pg_sys::{self, Datum, Oid, SysCacheIdentifier};

use crate::pg::{Error, SqlState, text};

/// The columns of `pg_aggregate`, for which pgrx has no bindings.
#[derive(Clone, Copy)]
enum Column {
    Kind = 2,
    Transition = 4,
    Final = 5,
    Combine = 6,
    Serial = 7,
    Deserial = 8,
    FinalExtra = 12,
    FinalModify = 14,
    StateType = 17,
    Initial = 21,
}

/// Types are as declared, so they may be polymorphic. A missing function is `Oid::INVALID`.
pub(super) struct Definition {
    pub oid: Oid,
    pub owner: Oid,
    pub schema: Oid,
    pub argument_types: Vec<Oid>,
    /// The type of each argument in the variadic tail, if there is one.
    pub variadic_type: Oid,
    pub state_type: Oid,
    pub result_type: Oid,
    /// A C string.
    pub initial: Option<Datum>,
    pub transition: Oid,
    pub combine: Oid,
    pub serialize: Oid,
    pub deserialize: Oid,
    pub finalize: Oid,
    pub final_extra: bool,
    pub final_is_read_only: bool,
    is_ordered_set: bool,
}

impl Definition {
    pub fn lookup(oid: Oid) -> Self {
        const AGGREGATES: c_int = SysCacheIdentifier::AGGFNOID as c_int;
        // SAFETY: each column is read as its own type, while its row is pinned.
        unsafe {
            let aggregate = pg_sys::SearchSysCache1(AGGREGATES, oid.into());
            let function =
                pg_sys::SearchSysCache1(SysCacheIdentifier::PROCOID as c_int, oid.into());
            if aggregate.is_null() || function.is_null() {
                not_an_aggregate(oid).raise();
            }
            let nullable = |column: Column| {
                let mut is_null = false;
                let value =
                    pg_sys::SysCacheGetAttr(AGGREGATES, aggregate, column as i16, &mut is_null);
                (!is_null).then_some(value)
            };
            let word = |column| nullable(column).expect("the column is NOT NULL").value();
            let oid_in = |column| Oid::from(word(column) as u32);
            let row = pg_sys::heap_tuple_get_struct::<pg_sys::FormData_pg_proc>(function);
            let definition = Self {
                oid,
                owner: (*row).proowner,
                schema: (*row).pronamespace,
                argument_types: (*row)
                    .proargtypes
                    .values
                    .as_slice((*row).pronargs as usize)
                    .to_vec(),
                variadic_type: (*row).provariadic,
                state_type: oid_in(Column::StateType),
                result_type: (*row).prorettype,
                initial: nullable(Column::Initial)
                    .map(|text| pg_sys::text_to_cstring(text.cast_mut_ptr()).into()),
                transition: oid_in(Column::Transition),
                combine: oid_in(Column::Combine),
                serialize: oid_in(Column::Serial),
                deserialize: oid_in(Column::Deserial),
                finalize: oid_in(Column::Final),
                final_extra: word(Column::FinalExtra) as u8 != 0,
                final_is_read_only: word(Column::FinalModify) as u8 == b'r',
                is_ordered_set: word(Column::Kind) as u8 != b'n',
            };
            pg_sys::ReleaseSysCache(function);
            pg_sys::ReleaseSysCache(aggregate);
            definition
        }
    }

    pub fn name(&self) -> String {
        signature(self.oid)
    }

    /// Refuses an aggregate whose states cannot be copied and combined.
    pub fn check_slides(&self) {
        const INTERNAL: Oid = pg_sys::INTERNALOID;
        let (reason, hint) = if self.is_ordered_set {
            (
                "it is an ordered-set aggregate",
                "Call median, aggx.percentile_cont, aggx.percentile_disc or aggx.mode, which slide.",
            )
        } else if self.combine == Oid::INVALID {
            ("it has no combine function", "Call it directly, or define it with a COMBINEFUNC.")
        } else if self.state_type == INTERNAL
            && [self.serialize, self.deserialize].contains(&Oid::INVALID)
        {
            (
                "its internal state has no serial functions",
                "Call it directly, or define it with a SERIALFUNC and a DESERIALFUNC.",
            )
        } else if self.result_type == INTERNAL || self.argument_types.contains(&INTERNAL) {
            ("it takes or returns type internal", "Name an aggregate over SQL types.")
        } else {
            return;
        };
        let message = format!("aggregate {} cannot slide: {reason}", self.name());
        Error::new(SqlState::ERRCODE_FEATURE_NOT_SUPPORTED, message).hint(hint).raise();
    }
}

fn not_an_aggregate(oid: Oid) -> Error {
    let message = format!("function {} is not an aggregate", signature(oid));
    Error::new(SqlState::ERRCODE_WRONG_OBJECT_TYPE, message)
        .hint("Name an aggregate with its argument types, such as 'bit_or(int4)'.")
}

fn signature(function: Oid) -> String {
    // SAFETY: it returns a C string, which is the number for an unknown OID.
    text::to_utf8(unsafe { CStr::from_ptr(pg_sys::format_procedure(function)) }.to_bytes())
}
