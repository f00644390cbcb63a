//! A JSON scalar as three SQL columns, which the executor can group and aggregate quickly.

use kernel::query::moment::Form;

use crate::pg::query::Numeric;
use crate::pg::query::jsonb::Scalar;
use crate::pg::{Row, Type, Value};

#[derive(Clone, Copy, Default)]
pub struct Cell<'a> {
    /// A key's boolean, or a measured value's [`Kind::bit`] and [`HAS_ZONE`].
    pub flags: Option<i32>,
    pub number: Option<Numeric<'a>>,
    pub text: Option<Value<'a>>,
}

impl<'a> Cell<'a> {
    pub const WIDTH: usize = 3;

    /// The names and types of the columns of a row's cell at `index`.
    pub fn columns(index: usize) -> [(String, Type); Cell::WIDTH] {
        [("flags", Type::INT4), ("number", Type::NUMERIC), ("text", Type::TEXT)]
            .map(|(name, of)| (format!("{name}_{index}"), of))
    }

    #[inline]
    pub fn values(self) -> [Option<Value<'a>>; Cell::WIDTH] {
        [self.flags.map(Value::of_int4), self.number.map(Numeric::value), self.text]
    }

    /// From a row's first columns.
    pub fn of_row(row: Row<'a>) -> Self {
        let flags = row.get(0).map(|flags| flags.integer() as i32);
        Self { flags, number: row.get(1).map(Numeric::new), text: row.get(2) }
    }

    /// Cells are equal when their keys are equal as `jsonb`.
    #[inline]
    pub fn of_key(key: Scalar<'a>) -> Self {
        match key {
            Scalar::Null => Self::default(),
            Scalar::Bool(boolean) => Self { flags: Some(boolean.into()), ..Self::default() },
            Scalar::Number(number) => Self { number: Some(number), ..Self::default() },
            Scalar::String(it) => Self { text: Some(Value::of_text(&[it])), ..Self::default() },
        }
    }

    pub fn key(self) -> Scalar<'a> {
        (self.number.map(Scalar::Number))
            .or(self.text.map(|text| Scalar::String(text.bytes())))
            .or(self.flags.map(|boolean| Scalar::Bool(boolean != 0)))
            .unwrap_or(Scalar::Null)
    }
}

/// What a value is compared or averaged as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Number,
    Text,
    Moment(Form),
}

/// The flag of a time or a timestamp that has a zone.
pub const HAS_ZONE: i32 = 1 << Kind::NAMES.len();

impl Kind {
    pub const NAMES: [(&str, Self); 5] = [
        ("number", Self::Number),
        ("text", Self::Text),
        ("date", Self::Moment(Form::Date)),
        ("time", Self::Moment(Form::Time)),
        ("timestamp", Self::Moment(Form::Timestamp)),
    ];

    #[inline]
    pub fn bit(self) -> i32 {
        1 << match self {
            Self::Number => 0,
            Self::Text => 1,
            Self::Moment(form) => 2 + form as u32,
        }
    }

    /// For "which is not ...".
    pub fn noun(self) -> &'static str {
        match self {
            Self::Number => "a number",
            Self::Text => "a string",
            Self::Moment(Form::Date) => "an ISO 8601 date",
            Self::Moment(Form::Time) => "an ISO 8601 time",
            Self::Moment(Form::Timestamp) => "an ISO 8601 timestamp",
        }
    }
}
