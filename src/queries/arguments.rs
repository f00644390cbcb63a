//! Reading and checking the arguments that these functions have in common.

use std::collections::HashMap;

use kernel::name;

use crate::pg::query::{Column, Query, Rejection, names, syntax};
use crate::pg::{Error, Row, SqlState, Value};

/// A function's arguments, by their names.
#[derive(Clone, Copy)]
pub struct Arguments<'a> {
    row: Row<'a>,
    names: &'static [&'static str],
}

impl<'a> Arguments<'a> {
    pub fn new(row: Row<'a>, names: &'static [&'static str]) -> Self {
        Self { row, names }
    }

    pub fn position(self, argument: &str) -> usize {
        self.names.iter().position(|name| *name == argument).expect("the argument is declared")
    }

    pub fn optional(self, argument: &str) -> Option<Value<'a>> {
        self.row.get(self.position(argument))
    }

    pub fn required(self, argument: &str) -> Value<'a> {
        self.optional(argument).unwrap_or_else(|| Error::null_argument(argument).raise())
    }

    pub fn text(self, argument: &str) -> String {
        self.required(argument).to_utf8()
    }

    /// A `text[]`, which is empty for NULL.
    pub fn list(self, argument: &str) -> Vec<String> {
        let elements = self.optional(argument).into_iter().flat_map(Value::strings);
        let elements = elements.map(|element| element.map(Value::to_utf8)).collect::<Option<_>>();
        elements.unwrap_or_else(|| {
            let message = format!("argument \"{argument}\" must not contain nulls");
            Error::new(SqlState::ERRCODE_NULL_VALUE_NOT_ALLOWED, message).raise()
        })
    }

    /// Each of `aggregates`, with its element of `names` if those are given.
    pub fn named_aggregates(self) -> Vec<(String, Option<String>)> {
        self.required("aggregates");
        let (aggregates, names) = (self.list("aggregates"), self.list("names"));
        if aggregates.is_empty() {
            invalid("aggregates", "it must not be empty").raise();
        }
        if !names.is_empty() && names.len() != aggregates.len() {
            let counts =
                format!("it has {} names for {} aggregates", names.len(), aggregates.len());
            invalid("names", counts).hint("Give one name for each aggregate.").raise();
        }
        let mut names = names.into_iter();
        aggregates.into_iter().map(|aggregate| (aggregate, names.next())).collect()
    }

    /// An optional condition over the columns of `from`, in parentheses.
    pub fn condition(self, argument: &str, from: &str, hint: &str) -> Option<String> {
        let text = self.optional(argument)?.to_utf8();
        let checked = syntax::expression(&text).and_then(|expression| {
            let condition = format!("({})", expression.text);
            Query::new(&format!("SELECT FROM {from} WHERE {condition}")).describe()?;
            Ok(condition)
        });
        Some(checked.unwrap_or_else(|refused| refused.blame(argument, &text).hint(hint).raise()))
    }

    /// The query in `source`, in parentheses, and its columns.
    pub fn source(self) -> (String, Vec<Column>) {
        let text = self.text("source");
        let checked = syntax::query(&text)
            .map_err(|refused| Rejection {
                hint: Some("Pass one query, such as 'SELECT * FROM my_table'.".to_owned()),
                ..refused
            })
            .and_then(|query| Ok((format!("({query})"), Query::new(&query).describe()?)));
        checked.unwrap_or_else(|refused| refused.blame("source", &text).raise())
    }
}

pub fn invalid(argument: &str, problem: impl AsRef<str>) -> Error {
    let message = format!("invalid argument \"{argument}\": {}", problem.as_ref());
    Error::new(SqlState::ERRCODE_INVALID_PARAMETER_VALUE, message)
}

/// The option that `typed` names. `what` is its kind, such as "function".
pub fn choose<T: Copy>(argument: &str, what: &str, typed: &str, options: &[(&str, T)]) -> T {
    let found = options.iter().find(|(name, _)| name.eq_ignore_ascii_case(typed.trim()));
    found.map(|&(_, option)| option).unwrap_or_else(|| {
        let valid = listed(options.iter().map(|(name, _)| name));
        invalid(argument, format!("unknown {what} \"{typed}\""))
            .hint(format!("Valid {what}s are: {valid}."))
            .raise()
    })
}

/// The position of the column that `typed` names.
pub fn find_column(argument: &str, typed: &str, columns: &[&str]) -> usize {
    let (code, problem) = match name::matches(typed, columns)[..] {
        [position] => return position,
        [] => (SqlState::ERRCODE_UNDEFINED_COLUMN, "does not exist"),
        _ => (SqlState::ERRCODE_AMBIGUOUS_COLUMN, "is ambiguous"),
    };
    Error::new(code, format!("invalid argument \"{argument}\": column \"{typed}\" {problem}"))
        .hint(format!(
            "The columns are: {}.",
            listed(columns.iter().map(|it| names::identifier(it)))
        ))
        .raise()
}

/// Refuses two results of one name. Each comes with the words for where it is from.
pub fn check_distinct<'a>(results: impl Iterator<Item = (&'a str, String)>, hint: &str) {
    let mut origins = HashMap::new();
    for (name, origin) in results {
        if let Some(first) = origins.insert(name, origin) {
            let message = format!("{first} and {} are both named \"{name}\"", origins[name]);
            Error::new(SqlState::ERRCODE_DUPLICATE_COLUMN, message).hint(hint).raise();
        }
    }
}

/// Refuses names that PostgreSQL would cut short.
pub fn check_lengths<'a>(all: impl Iterator<Item = &'a str>, hint: &str) {
    let long: Vec<_> =
        all.filter(|name| !names::fits(name)).map(|it| format!("\"{it}\"")).collect();
    if !long.is_empty() {
        let message = format!("names longer than {} bytes: {}", names::MAX_LENGTH, listed(long));
        Error::new(SqlState::ERRCODE_NAME_TOO_LONG, message).hint(hint).raise();
    }
}

/// The error for an aggregate that gives no default name.
pub fn unnamed(aggregate: &str) -> Error {
    invalid("aggregates", format!("{aggregate} has no outermost function to be named after"))
        .hint("Name the results with argument \"names\".")
}

/// Why an expression cannot be one of `aggregates`.
pub fn not_an_aggregate() -> Rejection {
    Rejection::new(SqlState::ERRCODE_WRONG_OBJECT_TYPE, "it calls no aggregate function")
}

/// Items for a message, cut short if there are many.
pub fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    const SHOWN: usize = 20;
    let mut items = items.into_iter();
    let shown = joined(items.by_ref().take(SHOWN));
    match items.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

/// Items with commas between them.
pub fn joined(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// A clause such as ` GROUP BY a, b`, or nothing if it has no items.
pub fn clause(keyword: &str, items: &[String]) -> String {
    if items.is_empty() { String::new() } else { format!(" {keyword} {}", items.join(", ")) }
}
