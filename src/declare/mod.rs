//! The traits that functions implement, and the generic entry points behind them.

mod aggregate;
mod constant;
pub mod event;
pub mod exported;
pub mod function;
pub mod internal;
pub mod query;
pub mod sliding;

pub use aggregate::Aggregate;
pub use constant::Constant;
pub use macros::{aggregates, functions};

use pgrx::pg_sys::{Datum, FunctionCallInfo};

use crate::pg::{guard, memory};

/// Exports `$entry`, an `unsafe fn(FunctionCallInfo) -> Option<Datum>`, as the version-1 C function
/// `$symbol`. The SQL that names the symbol must give it the arguments that the entry expects.
macro_rules! export {
    ($symbol:literal, $entry:expr) => {
        #[allow(unsafe_code)]
        const _: () = {
            use pgrx::pg_sys::{Datum, FunctionCallInfo, Pg_finfo_record};

            #[unsafe(export_name = $symbol)]
            unsafe extern "C-unwind" fn entry_point(fcinfo: FunctionCallInfo) -> Datum {
                // SAFETY: PostgreSQL calls this as its SQL declares it.
                unsafe { $crate::declare::run(fcinfo, |fcinfo| ($entry)(fcinfo)) }
            }

            #[unsafe(export_name = concat!("pg_finfo_", $symbol))]
            extern "C" fn calling_convention() -> &'static Pg_finfo_record {
                &Pg_finfo_record { api_version: 1 }
            }
        };
    };
}
pub(crate) use export;

/// Runs an entry under the error guard. Its containers use the current memory context until it
/// chooses another.
///
/// # Safety
/// The caller must be a C function that PostgreSQL called with `fcinfo`.
#[inline(always)]
pub unsafe fn run(
    fcinfo: FunctionCallInfo,
    entry: impl FnOnce(FunctionCallInfo) -> Option<Datum>,
) -> Datum {
    // SAFETY: the current context outlives the call, and the caller owns nothing.
    unsafe {
        guard::enter(|| memory::within(memory::current(), || entry(fcinfo))).unwrap_or_else(|| {
            (*fcinfo).isnull = true;
            Datum::from(0usize)
        })
    }
}
