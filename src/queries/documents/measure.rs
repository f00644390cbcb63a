//! The seven functions: what each reads from a document, asks of the executor, and returns.

use std::num::NonZeroU64;

use kernel::query::moment::Moment;
use kernel::query::number::{self, Number};

use super::cell::{Cell, HAS_ZONE, Kind};
use super::field::{Fault, Field};
use crate::pg::query::Numeric;
use crate::pg::query::jsonb::{Document, Scalar};
use crate::pg::{Error, Row, SqlState, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Function {
    Count,
    Sum,
    Min,
    Max,
    Avg,
    Concat,
    UniqueConcat,
}

impl Function {
    pub const NAMES: &[(&str, Self)] = &[
        ("COUNT", Self::Count),
        ("SUM", Self::Sum),
        ("MIN", Self::Min),
        ("MAX", Self::Max),
        ("AVG", Self::Avg),
        ("CONCAT", Self::Concat),
        ("UNIQUE_CONCAT", Self::UniqueConcat),
    ];

    /// Whether a field of this function may have this type.
    pub fn allows(self, kind: Kind) -> bool {
        matches!(self, Self::Min | Self::Max) || (self == Self::Avg && kind != Kind::Text)
    }
}

/// One entry of `fields`.
pub struct Measure {
    pub field: Field,
    pub function: Function,
    pub kind: Option<Kind>,
}

/// A value as what it is compared or averaged as.
enum Typed<'a> {
    Number(Numeric<'a>),
    Text(&'a [u8]),
    Moment(Moment, &'a [u8]),
}

/// `MIN` and `MAX` see a moment as this many digits that sort by time, and then as it was written.
const SORT_DIGITS: usize = 32;

impl Measure {
    /// How many columns [`Self::aggregates`] has.
    pub const WIDTH: usize = Cell::WIDTH + 1;

    #[inline]
    pub fn read<'a>(&'a self, document: Document<'a>) -> Result<Cell<'a>, Fault<'a>> {
        let value = self.field.find(document)?;
        self.cell(value).ok_or_else(|| Fault::Unfit(&self.field, value, self.wanted()))
    }

    #[inline]
    fn cell<'a>(&self, value: Scalar<'a>) -> Option<Cell<'a>> {
        let mut cell = Cell::default();
        match (self.function, value) {
            (_, Scalar::Null) => {}
            (Function::Count, _) => cell.flags = Some(0),
            (Function::Concat | Function::UniqueConcat, _) => {
                cell.text = Some(Value::of_text(&[spelling(value)]));
            }
            (Function::Sum, _) => cell.number = Some(as_number(value)?),
            (Function::Min | Function::Max | Function::Avg, _) => {
                let typed = self.typed(value)?;
                cell.flags = Some(typed.flags());
                match typed {
                    Typed::Number(number) => cell.number = Some(number),
                    Typed::Text(text) => cell.text = Some(Value::of_text(&[text])),
                    Typed::Moment(moment, _) if self.function == Function::Avg => {
                        let mut digits = itoa::Buffer::new();
                        cell.number = Some(Numeric::parse(digits.format(moment.nanoseconds)));
                    }
                    Typed::Moment(moment, written) => {
                        let rank = format!("{:0SORT_DIGITS$x}", moment.nanoseconds ^ i128::MIN);
                        cell.text = Some(Value::of_text(&[rank.as_bytes(), written]));
                    }
                }
            }
        }
        Some(cell)
    }

    #[inline]
    fn typed<'a>(&self, value: Scalar<'a>) -> Option<Typed<'a>> {
        let number = || as_number(value).map(Typed::Number);
        let Scalar::String(text) = value else {
            return number().filter(|_| matches!(self.kind, None | Some(Kind::Number)));
        };
        let moment = || Some(Typed::Moment(Moment::parse(str::from_utf8(text).ok()?)?, text));
        match self.kind {
            Some(Kind::Number) => number(),
            Some(Kind::Text) => Some(Typed::Text(text)),
            Some(kind) => moment().filter(|moment| moment.flags() & kind.bit() != 0),
            None if self.function == Function::Avg => number().or_else(moment),
            None => moment().or(Some(Typed::Text(text))),
        }
    }

    fn wanted(&self) -> &'static str {
        match (self.kind, self.function) {
            (Some(kind), _) => kind.noun(),
            (None, Function::Sum) => Kind::Number.noun(),
            (None, Function::Avg) => "a number or an ISO 8601 date, time or timestamp",
            (None, _) => "a number or a string",
        }
    }

    /// The SQL that makes one cell and a count of a group's cells at `index`. aggx's own aggregates
    /// are in `schema`.
    pub fn aggregates(&self, index: usize, schema: &str) -> String {
        let [(flags, _), (number, _), (text, _)] = Cell::columns(index);
        let kinds = format!("pg_catalog.bit_or({flags})");
        let (sum, count) = (format!("aggx.sum({number})"), format!("pg_catalog.count({flags})"));
        let extreme = |name| {
            let text = format!("pg_catalog.{name}({text} COLLATE pg_catalog.\"C\")");
            format!("{kinds}, pg_catalog.{name}({number}), {text}, NULL")
        };
        let list = |name| format!("NULL, NULL, {schema}.{name}({text}, '|', position), NULL");
        match self.function {
            Function::Count => format!("NULL, {count}::pg_catalog.numeric, NULL, NULL"),
            Function::Sum => format!("NULL, {sum}, NULL, NULL"),
            Function::Avg => format!("{kinds}, {sum}, NULL, {count}"),
            Function::Min => extreme("min"),
            Function::Max => extreme("max"),
            Function::Concat => list("listagg"),
            Function::UniqueConcat => list("listagg_distinct"),
        }
    }

    /// The result, from a row that starts with the columns of [`Self::aggregates`].
    pub fn result<'a>(&self, row: Row<'a>) -> Scalar<'a> {
        let cell = Cell::of_row(row);
        let Some(flags) = cell.flags else { return cell.key() };
        let kind = self.only_kind(flags);
        let count = row.get(Cell::WIDTH).and_then(|count| NonZeroU64::new(count.integer() as u64));
        match (kind, cell.key(), count) {
            (Kind::Number, Scalar::Number(sum), Some(count)) => {
                Scalar::Number(Numeric::parse(&number::average(sum.text(), count)))
            }
            (Kind::Moment(form), Scalar::Number(sum), Some(count)) => {
                let nanoseconds = sum.text().parse().expect("a sum of moments fits 128 bits");
                let sum = Moment { form, nanoseconds, has_zone: flags & HAS_ZONE != 0 };
                let average = sum.average(count).expect("an average of moments is a moment");
                Scalar::String(Value::of_text(&[average.as_bytes()]).bytes())
            }
            (Kind::Moment(_), Scalar::String(ranked), _) => Scalar::String(&ranked[SORT_DIGITS..]),
            (_, extreme, _) => extreme,
        }
    }

    fn only_kind(&self, flags: i32) -> Kind {
        let mut kinds = Kind::NAMES.into_iter().filter(|(_, kind)| flags & kind.bit() != 0);
        let (first, kind) = kinds.next().expect("a value has a kind");
        if let Some((second, _)) = kinds.next() {
            let Field { written, name, .. } = &self.field;
            let message =
                format!("path {written} finds both {first} and {second} values in a group");
            Error::new(SqlState::ERRCODE_INVALID_PARAMETER_VALUE, message)
                .hint(format!(
                    "Give the field \"{name}\" a type, as in \"type\": \"{first}\". A value that \
                     does not read as that type then makes its document bad."
                ))
                .raise();
        }
        kind
    }
}

impl Typed<'_> {
    #[inline]
    fn flags(&self) -> i32 {
        match self {
            Self::Number(_) => Kind::Number.bit(),
            Self::Text(_) => Kind::Text.bit(),
            Self::Moment(it, _) => {
                Kind::Moment(it.form).bit() | if it.has_zone { HAS_ZONE } else { 0 }
            }
        }
    }
}

#[inline]
fn as_number(value: Scalar<'_>) -> Option<Numeric<'_>> {
    match value {
        Scalar::Number(number) => Some(number),
        Scalar::String(text) => Number::parse(str::from_utf8(text).ok()?).map(Numeric::of_number),
        Scalar::Null | Scalar::Bool(_) => None,
    }
}

/// As `->>` gives it.
fn spelling(value: Scalar<'_>) -> &[u8] {
    match value {
        Scalar::Null => b"",
        Scalar::Bool(true) => b"true",
        Scalar::Bool(false) => b"false",
        Scalar::Number(number) => number.text().as_bytes(),
        Scalar::String(text) => text,
    }
}
