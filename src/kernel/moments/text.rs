//! The text format: `(version=1, count=4, sum=10, squares=30, nan=0, infinity=0, -infinity=0)`,
//! with `scale=…` after the squares for numerics.

use std::fmt;
use std::str::FromStr;

use super::{Damage, Digit, Moments, UNKNOWN_VERSION, VERSION, ensure};
use crate::Host;

const MALFORMED: Damage = Damage("A field is missing, unknown or out of order.");

impl<D: Digit, H: Host> fmt::Display for Moments<D, H> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [count, nan, infinity, negative_infinity] = self.stored_counts();
        let (sum, squares) = (D::to_text(&self.sum), D::to_text(&self.squares));
        write!(out, "(version={VERSION}, count={count}, sum={sum}, squares={squares}, ")?;
        if D::HAS_SCALE {
            write!(out, "scale={}, ", self.scale)?;
        }
        write!(out, "nan={nan}, infinity={infinity}, -infinity={negative_infinity})")
    }
}

/// Letter case and the spaces around names and values make no difference.
impl<D: Digit, H: Host> FromStr for Moments<D, H> {
    type Err = Damage;

    fn from_str(text: &str) -> Result<Self, Damage> {
        let inside = text.trim().strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        let mut fields = inside.ok_or(Damage("It is not enclosed in parentheses."))?.split(',');
        let mut field = |name: &str| match fields.next().and_then(|field| field.split_once('=')) {
            Some((found, value)) if found.trim().eq_ignore_ascii_case(name) => Ok(value.trim()),
            _ => Err(MALFORMED),
        };
        let exact = |text| D::from_text(text).ok_or(Damage("A sum is not a number of this type."));

        ensure(field("version")?.parse() == Ok(VERSION), UNKNOWN_VERSION)?;
        let count = whole(field("count")?)?;
        let (sum, squares) = (exact(field("sum")?)?, exact(field("squares")?)?);
        let scale = if D::HAS_SCALE { whole(field("scale")?)? } else { 0 };
        let (nan, infinity) = (whole(field("nan")?)?, whole(field("infinity")?)?);
        let negative_infinity = whole(field("-infinity")?)?;
        ensure(fields.next().is_none(), MALFORMED)?;
        Self::new([count, nan, infinity, negative_infinity], scale, sum, squares)?.possible()
    }
}

fn whole<T: FromStr>(text: &str) -> Result<T, Damage> {
    text.parse().or(Err(Damage("A count or the scale is not a whole number in range.")))
}
