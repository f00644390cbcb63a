//! Interpolated percentiles of the types that sort as an integer.

use kernel::Mode;
use kernel::number::{Decimal, Number, float};
use kernel::rank::{Fraction, Ranks};
use serde::{Deserialize, Serialize};

use super::{fraction, interpolated};
use crate::declare::Aggregate;
use crate::pg::datetime::{self, Instant, MICROS_PER_DAY};
use crate::pg::{Call, IntoResult, Postgres, Row, Type};

interpolated! {
    ScalarPercentile:
    float4 | float8 -> float8,
    int2 | int4 | int8 -> numeric,
    date | timestamp -> timestamp,
    timestamptz -> timestamptz,
    time -> time,
}

struct ScalarPercentile {
    of: Type,
    is_float: bool,
    mode: Mode,
}

#[derive(Clone, Serialize, Deserialize)]
struct Ordinals {
    fraction: Option<Fraction>,
    ranks: Ranks<i64, Postgres>,
}

impl Aggregate for ScalarPercentile {
    type State = Ordinals;

    fn new(call: &Call<'_>) -> Self {
        let of = call.types[0].base();
        Self { of, is_float: matches!(of, Type::FLOAT4 | Type::FLOAT8), mode: call.mode }
    }

    fn start(&self, row: Row<'_>) -> Ordinals {
        Ordinals { fraction: fraction(row), ranks: Ranks::new(self.mode) }
    }

    #[inline]
    fn add(&self, state: &mut Ordinals, row: Row<'_>) {
        let Some(value) = row.get(0) else { return };
        let ordinal = if self.is_float { float::ordinal(value.float()) } else { value.integer() };
        state.ranks.add(ordinal, i64::cmp);
    }

    fn merge(&self, state: &mut Ordinals, later: &Ordinals) {
        later.ranks.for_each(|ordinal| state.ranks.add(*ordinal, i64::cmp));
    }

    fn remove(&self, state: &mut Ordinals, _: Row<'_>) {
        state.ranks.remove_oldest(i64::cmp);
    }

    fn finish(&self, Ordinals { fraction, ranks }: &Ordinals) -> impl IntoResult {
        let (fraction, count) = ((*fraction)?, Some(ranks.count()).filter(|count| *count > 0)?);
        if self.is_float {
            let (rank, weight) = fraction.continuous(count);
            let (low, high) = ranks.at(rank, i64::cmp);
            let (low, high) = (float::from_ordinal(low), float::from_ordinal(high));
            return if weight == 0.0 { low } else { float::interpolate(low, high, weight) }
                .into_result();
        }
        let (rank, weight) = fraction.exactly_continuous(count);
        let (low, high) = ranks.at(rank, i64::cmp);
        if let Type::INT2 | Type::INT4 | Type::INT8 = self.of {
            let [low, high] = [low, high].map(|it| Decimal::from_integer(it.into()));
            return Number::Finite(low.interpolate(&high, &weight).trimmed()).into_result();
        }
        self.instant(low, if weight.is_zero() { low } else { high }, &weight).into_result()
    }
}

impl ScalarPercentile {
    /// To the nearest microsecond, halves going to the later one.
    fn instant(&self, low: i64, high: i64, weight: &Decimal<Postgres>) -> Instant {
        let unit = i128::from(if self.of == Type::DATE { MICROS_PER_DAY } else { 1 });
        let micros = |integer| datetime::classify(integer, self.of).map(|it| i128::from(it) * unit);
        Instant(match (micros(low), micros(high)) {
            (Number::Finite(low), Number::Finite(high)) => {
                let span = Decimal::from_integer(high - low);
                let step = Decimal::sum_of_products(&[(1, &span, weight)]).round(0).whole_part();
                Number::Finite(low + step.expect("it is within the span") as i128)
            }
            (Number::NegativeInfinity, Number::Infinity) => Number::NaN,
            (Number::Finite(_), infinite) | (infinite, _) => infinite,
        })
    }
}
