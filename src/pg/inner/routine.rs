//! One support function of an aggregate.

use std::ptr::null_mut;

use pgrx::pg_sys::{
    self, CoercionForm, Datum, FmgrInfo, FunctionCallInfo, FunctionCallInfoBaseData, NullableDatum,
    Oid,
};

use crate::pg::{guard, memory};

pub(super) type Node = *mut pg_sys::Node;

/// Unlike a `Function`, it is told its argument types and its caller, and may be given NULLs.
pub(super) struct Routine {
    fcinfo: FunctionCallInfo,
    pub is_strict: bool,
}

impl Routine {
    pub fn new(oid: Oid, takes: &[Oid], gives: Oid, collation: Oid) -> Self {
        let size = size_of::<FunctionCallInfoBaseData>() + takes.len() * size_of::<NullableDatum>();
        // SAFETY: the nodes are built as `parse_agg.c` builds them, and the frame has room for
        // every argument.
        unsafe {
            let parameters = list(takes.iter().map(|&of| parameter(-1, of, collation)));
            let form = CoercionForm::COERCE_EXPLICIT_CALL;
            let call = pg_sys::makeFuncExpr(oid, gives, parameters, Oid::INVALID, collation, form);
            let flinfo = memory::leak(FmgrInfo::default());
            pg_sys::fmgr_info(oid, flinfo);
            (*flinfo).fn_expr = call.cast();

            let fcinfo: FunctionCallInfo = pg_sys::palloc0(size).cast();
            (*fcinfo).flinfo = flinfo;
            (*fcinfo).fncollation = collation;
            (*fcinfo).nargs = takes.len() as i16;
            Self { fcinfo, is_strict: (*flinfo).fn_strict }
        }
    }

    /// Calls it in the current memory context. Arguments that are left out are NULL.
    ///
    /// # Safety
    /// The arguments must be of its types, and not NULL if it is strict. `caller` must be an
    /// aggregate's executor node.
    #[inline]
    pub unsafe fn call(
        &self,
        caller: Node,
        first: Option<Datum>,
        rest: &[NullableDatum],
    ) -> Option<Datum> {
        let fcinfo = self.fcinfo;
        // SAFETY: the caller's promise; no more than `nargs` arguments are written.
        unsafe {
            let arguments = (&raw mut (*fcinfo).args).cast::<NullableDatum>();
            arguments.write(nullable(first));
            for position in 1..(*fcinfo).nargs as usize {
                let argument = rest.get(position - 1).copied();
                arguments.add(position).write(argument.unwrap_or(nullable(None)));
            }
            (*fcinfo).context = caller;
            (*fcinfo).isnull = false;
            let address = (*(*fcinfo).flinfo).fn_addr.expect("fmgr_info finds an address");
            let result = guard::protect(|| address(fcinfo));
            (!(*fcinfo).isnull).then_some(result)
        }
    }

    /// Calls it with a state and NULLs, as a final function is called.
    ///
    /// # Safety
    /// As for [`call`](Self::call), but the state may be NULL.
    #[inline]
    pub unsafe fn call_unless_strict(&self, caller: Node, state: Option<Datum>) -> Option<Datum> {
        // SAFETY: a strict function gets no NULL.
        unsafe {
            let has_null = state.is_none() || (*self.fcinfo).nargs > 1;
            if self.is_strict && has_null { None } else { self.call(caller, state, &[]) }
        }
    }
}

#[inline]
pub(super) fn nullable(datum: Option<Datum>) -> NullableDatum {
    NullableDatum { value: datum.unwrap_or(Datum::null()), isnull: datum.is_none() }
}

/// An expression for the executor's parameter of this number.
pub(super) fn parameter(number: i32, of: Oid, collation: Oid) -> Node {
    memory::leak(pg_sys::Param {
        xpr: pg_sys::Expr { type_: pg_sys::NodeTag::T_Param },
        paramkind: pg_sys::ParamKind::PARAM_EXEC,
        paramid: number,
        paramtype: of,
        paramtypmod: -1,
        paramcollid: collation,
        location: -1,
    })
    .cast()
}

pub(super) fn list(nodes: impl IntoIterator<Item = Node>) -> *mut pg_sys::List {
    // SAFETY: a null pointer is the empty list.
    nodes.into_iter().fold(null_mut(), |list, node| unsafe { pg_sys::lappend(list, node.cast()) })
}
