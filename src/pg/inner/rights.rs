//! The privileges that a direct call of an aggregate would need.

use std::ffi::c_char;

use pgrx::pg_sys::{self, AclMode, AclResult, ObjectType, Oid};

use super::Definition;
use crate::pg::guard;

// Unguarded, because its message has a name in the database's encoding.
unsafe extern "C-unwind" {
    fn aclcheck_error(result: AclResult::Type, kind: ObjectType::Type, name: *const c_char);
}

/// The caller needs the aggregate, and its owner the support functions. The schema is checked as
/// well, because an OID can be passed without a name having been looked up.
pub(super) fn check(aggregate: &Definition) {
    // SAFETY: it only reads a global.
    let caller = unsafe { pg_sys::GetUserId() };
    check_usage(aggregate.schema, caller);
    check_execute(aggregate.oid, caller, ObjectType::OBJECT_AGGREGATE);
    let Definition { transition, combine, serialize, deserialize, finalize, .. } = *aggregate;
    for function in [transition, combine, serialize, deserialize, finalize] {
        if function != Oid::INVALID {
            check_execute(function, aggregate.owner, ObjectType::OBJECT_FUNCTION);
        }
    }
}

fn check_usage(schema: Oid, role: Oid) {
    let right = pg_sys::ACL_USAGE as AclMode;
    // SAFETY: catalog look-ups by OID.
    unsafe {
        #[cfg(any(feature = "pg14", feature = "pg15"))]
        let result = pg_sys::pg_namespace_aclcheck(schema, role, right);
        #[cfg(not(any(feature = "pg14", feature = "pg15")))]
        let result = pg_sys::object_aclcheck(pg_sys::NamespaceRelationId, schema, role, right);
        if result != AclResult::ACLCHECK_OK {
            let name = pg_sys::get_namespace_name(schema);
            guard::protect(|| aclcheck_error(result, ObjectType::OBJECT_SCHEMA, name));
        }
    }
}

fn check_execute(function: Oid, role: Oid, kind: ObjectType::Type) {
    let right = pg_sys::ACL_EXECUTE as AclMode;
    // SAFETY: catalog look-ups by OID, and `InvokeFunctionExecuteHook` written out.
    unsafe {
        #[cfg(any(feature = "pg14", feature = "pg15"))]
        let result = pg_sys::pg_proc_aclcheck(function, role, right);
        #[cfg(not(any(feature = "pg14", feature = "pg15")))]
        let result = pg_sys::object_aclcheck(pg_sys::ProcedureRelationId, function, role, right);
        if result != AclResult::ACLCHECK_OK {
            let name = pg_sys::get_func_name(function);
            guard::protect(|| aclcheck_error(result, kind, name));
        }
        if (&raw const pg_sys::object_access_hook).read().is_some() {
            pg_sys::RunFunctionExecuteHook(function);
        }
    }
}
