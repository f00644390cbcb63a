//! The executor node that an inner aggregate's functions see as their caller.

use pgrx::pg_sys::{self, AggState, Aggref, ExprContext, NodeTag, Oid};

use super::Arguments;
use super::routine::{Node, list, parameter};
use crate::pg::{guard, memory};

// Unguarded, because it runs the callbacks that an aggregate has registered.
unsafe extern "C-unwind" {
    fn ReScanExprContext(context: *mut ExprContext);
}

/// The `AggState` of a plain `GROUP BY`, with only what the `Agg*` functions of `fmgr.h` read.
///
/// Support functions allocate in the memory that their caller names, and never free it. This caller
/// names memory that is emptied after each use.
pub(super) struct StandIn {
    node: *mut AggState,
    scratch: *mut ExprContext,
}

impl StandIn {
    pub fn new(aggregate: Oid, arguments: &Arguments, state: Oid, result: Oid) -> Self {
        let aggref = memory::leak(describe(aggregate, arguments, state, result));
        let mut node = AggState::default();
        node.ss.ps.type_ = NodeTag::T_AggState;
        node.curpertrans = memory::leak(pg_sys::AggStatePerTransData {
            aggref,
            aggshared: true,
            ..Default::default()
        });
        // SAFETY: each makes a child of the current memory context.
        let scratch = unsafe {
            node.tmpcontext = pg_sys::CreateStandaloneExprContext();
            pg_sys::CreateStandaloneExprContext()
        };
        Self { node: memory::leak(node), scratch }
    }

    /// Runs `body` with the scratch memory as both the current and the aggregate's context.
    ///
    /// # Safety
    /// Nothing that `body` returns may point into that memory.
    #[inline]
    pub unsafe fn in_scratch<T>(&self, body: impl FnOnce(Node) -> T) -> T {
        // SAFETY: after an error, PostgreSQL's handler chooses the current context itself.
        unsafe {
            (*self.node).curaggcontext = self.scratch;
            let previous = pg_sys::MemoryContextSwitchTo((*self.scratch).ecxt_per_tuple_memory);
            let result = body(self.node.cast());
            pg_sys::MemoryContextSwitchTo(previous);
            empty(self.scratch);
            empty((*self.node).tmpcontext);
            result
        }
    }

    /// A caller for a state that lives in the memory of the real one. A real `AggState` will not do,
    /// as its `Aggref` describes the outer aggregate; a window has none.
    ///
    /// # Safety
    /// `real` must be the executor node that is calling.
    pub unsafe fn sharing_memory_with(&self, real: Node) -> Node {
        // SAFETY: the tag tells the node's type.
        unsafe {
            if (*real).type_ != NodeTag::T_AggState {
                return real;
            }
            empty((*self.node).tmpcontext);
            (*self.node).curaggcontext = (*real.cast::<AggState>()).curaggcontext;
            self.node.cast()
        }
    }
}

#[inline]
unsafe fn empty(context: *mut ExprContext) {
    // SAFETY: the caller has a live context, whose contents it no longer needs.
    unsafe {
        let memory = (*context).ecxt_per_tuple_memory;
        let is_empty = (*memory).isReset && (*memory).firstchild.is_null();
        if !is_empty || !(*context).ecxt_callbacks.is_null() {
            guard::protect(|| ReScanExprContext(context));
        }
    }
}

/// The direct call that `AggGetAggref` would show.
fn describe(aggregate: Oid, arguments: &Arguments, state: Oid, result: Oid) -> Aggref {
    let mut aggref = Aggref {
        xpr: pg_sys::Expr { type_: NodeTag::T_Aggref },
        aggfnoid: aggregate,
        aggtype: result,
        inputcollid: arguments.collation,
        aggtranstype: state,
        aggkind: b'n' as _,
        location: -1,
        ..Default::default()
    };
    aggref.args = list((1..).zip(&arguments.types).map(|(number, &of)| {
        let value = parameter(-1, of, arguments.collation);
        // SAFETY: the nodes are built as the parser would.
        unsafe {
            aggref.aggargtypes = pg_sys::lappend_oid(aggref.aggargtypes, of);
            pg_sys::makeTargetEntry(value.cast(), number, std::ptr::null_mut(), false).cast()
        }
    }));
    aggref
}
