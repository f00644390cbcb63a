//! `median`, `aggx.percentile_cont` and `aggx.percentile_disc`.

mod scalar;
mod value;

use kernel::rank::Fraction;

use crate::pg::{Error, Row, SqlState};

/// A call's fraction: a half for `median`, and `None` for NULL, which makes the result NULL.
fn fraction(row: Row<'_>) -> Option<Fraction> {
    if !row.has(1) {
        return Some(Fraction::HALF);
    }
    let fraction = row.get(1)?.float();
    Some(Fraction::new(fraction).unwrap_or_else(|| {
        let message = format!("percentile value {fraction:?} is not between 0 and 1");
        Error::new(SqlState::ERRCODE_NUMERIC_VALUE_OUT_OF_RANGE, message)
            .hint("Give argument \"fraction\" as 0.95 for the 95th percentile.")
            .raise()
    }))
}

/// Declares `median` and `aggx.percentile_cont` for each input and result type.
macro_rules! interpolated {
    ($aggregate:ident: $($($input:ident)|+ -> $result:ident),+ $(,)?) => {
        crate::declare::aggregates! {
            #[state_bytes = 1024]
            impl $aggregate {$(
                /// The middle value, or the mean of the two in the middle.
                fn median(x: $($input)|+) -> $result;
                /// The value at a fraction of the way through the sorted values, interpolated.
                fn aggx::percentile_cont(x: $($input)|+, const fraction: float8) -> $result;
            )+}
        }
    };
}
use interpolated;
