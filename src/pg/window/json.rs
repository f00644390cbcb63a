//! `jsonb` objects from values of any type.

use std::ptr::null_mut;

use pgrx::pg_sys::{self, Datum, FmgrInfo, FunctionCallInfoBaseData, NullableDatum, Oid};

use crate::pg::{IntoResult, Value, Varlena, guard, memory};

/// An object's members so far, as the arguments of a call to `jsonb_build_object`.
/// All of it is in the current memory context.
pub struct JsonObject {
    arguments: *mut pg_sys::List,
}

impl Default for JsonObject {
    fn default() -> Self {
        Self { arguments: null_mut() }
    }
}

impl JsonObject {
    /// Adds a member whose key is the parts of `key`, end to end. The value is copied.
    pub fn insert(&mut self, key: &[&[u8]], value: Option<Value<'_>>) {
        self.push(pg_sys::TEXTOID, Varlena::new(key).into_result());
        self.push(value.map_or(pg_sys::TEXTOID, Value::type_oid), value.into_result());
    }

    fn push(&mut self, of: Oid, value: Option<Datum>) {
        let constant = memory::allocate_current(size_of::<pg_sys::Const>()).cast();
        // SAFETY: the block has room for the node, and the list is null or made here.
        unsafe {
            constant.write(pg_sys::Const {
                xpr: pg_sys::Expr { type_: pg_sys::NodeTag::T_Const },
                consttype: of,
                constvalue: value.unwrap_or(Datum::null()),
                constisnull: value.is_none(),
                ..Default::default()
            });
            self.arguments = pg_sys::lappend(self.arguments, constant.as_ptr().cast());
        }
    }
}

/// NULL for an object without members.
impl IntoResult for JsonObject {
    fn into_result(self) -> Option<Datum> {
        // SAFETY: the list holds `Const`s. The function reads their types from the call's
        // expression, and their values from a frame that has room for all of them.
        unsafe {
            let list = self.arguments.as_ref()?;
            let cells = std::slice::from_raw_parts(list.elements, list.length as usize);
            let mut call = pg_sys::FuncExpr { args: self.arguments, ..Default::default() };
            call.xpr.type_ = pg_sys::NodeTag::T_FuncExpr;
            let mut function = FmgrInfo::default();
            pg_sys::fmgr_info(pg_sys::F_JSONB_BUILD_OBJECT_ANY.into(), &mut function);
            function.fn_expr = (&raw mut call).cast();

            let size =
                size_of::<FunctionCallInfoBaseData>() + cells.len() * size_of::<NullableDatum>();
            let frame = memory::allocate_current(size).cast::<FunctionCallInfoBaseData>().as_ptr();
            let nargs = cells.len().try_into().expect("a row has at most 1,664 columns");
            frame.write(FunctionCallInfoBaseData {
                flinfo: &mut function,
                nargs,
                ..Default::default()
            });
            let arguments = (&raw mut (*frame).args).cast::<NullableDatum>();
            for (at, cell) in cells.iter().enumerate() {
                let constant = &*cell.ptr_value.cast::<pg_sys::Const>();
                let (value, isnull) = (constant.constvalue, constant.constisnull);
                arguments.add(at).write(NullableDatum { value, isnull });
            }
            let build = function.fn_addr.expect("fmgr_info finds an address");
            Some(guard::protect(|| build(frame)))
        }
    }
}
