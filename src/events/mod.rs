//! The event functions, one file a family, and row patterns.

mod acc;
mod baseline;
mod changed;
mod changed_cols;
mod lag;
mod latest;
mod match_pattern;

use crate::pg::{Error, Row};

/// The argument `ignore_null`, for which a NULL could mean either.
#[inline]
fn ignore_null(row: Row<'_>, position: usize) -> bool {
    let flag = row.get(position);
    flag.unwrap_or_else(|| Error::null_argument("ignore_null").hint("Pass true or false.").raise())
        .boolean()
}
