//! The arguments of `aggregate_documents`, checked.

use std::cmp::Ordering;

use serde_json::Value as Json;

use super::cell::Kind;
use super::field::Field;
use super::measure::{Function, Measure};
use crate::pg::{Error, SqlState, TextCast, Type, text};
use crate::queries::arguments::{Arguments, check_distinct, choose, invalid};

/// Each takes up to four of a query's columns.
const MAX_FIELDS: usize = 400;

pub struct Request {
    pub keys: Vec<Field>,
    pub measures: Vec<Measure>,
    pub integer_mode: bool,
    /// How each group's key compares with the one before, if the input is sorted.
    pub sorted: Option<Ordering>,
    pub on_error: OnError,
}

#[derive(Clone, Copy)]
pub enum OnError {
    Stop,
    Discard,
    Route,
}

const ON_ERROR: &[(&str, OnError)] =
    &[("stop", OnError::Stop), ("discard", OnError::Discard), ("route", OnError::Route)];

const SORTED: &[(&str, Option<Ordering>)] = &[
    ("unsorted", None),
    ("ascending", Some(Ordering::Greater)),
    ("descending", Some(Ordering::Less)),
];

impl Request {
    pub fn new(arguments: Arguments<'_>) -> Self {
        arguments.required("fields");
        let keys = entries(arguments, "group_by", &["field", "output"]);
        let measures = entries(arguments, "fields", &["function", "field", "result", "type"]);
        match keys.len() + measures.len() {
            0 => invalid("fields", "it must not be empty").raise(),
            1..=MAX_FIELDS => {}
            _ => {
                let message = format!("fields and group_by can have {MAX_FIELDS} entries in all");
                Error::new(SqlState::ERRCODE_PROGRAM_LIMIT_EXCEEDED, message).raise()
            }
        }
        let request = Self {
            keys: keys.iter().map(key).collect(),
            measures: measures.iter().map(measure).collect(),
            integer_mode: arguments.required("integer_mode").boolean(),
            sorted: choose("sorted", "option", &arguments.text("sorted"), SORTED),
            on_error: choose("on_error", "option", &arguments.text("on_error"), ON_ERROR),
        };
        let origins = keys.iter().chain(&measures);
        let origins = origins.map(|entry| format!("entry {} of {}", entry.number, entry.argument));
        let names = request.fields().map(|field| field.name.as_str());
        check_distinct(names.zip(origins), "Give each a \"result\" or an \"output\" of its own.");
        request
    }

    /// The members of a result, in order.
    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.keys.iter().chain(self.measures.iter().map(|measure| &measure.field))
    }
}

fn key(entry: &Entry) -> Field {
    let path = entry.required("field");
    Field::new(entry.argument, path, entry.optional("output").unwrap_or(path))
}

fn measure(entry: &Entry) -> Measure {
    let written = entry.required("function");
    let function = choose(entry.argument, "function", written, Function::NAMES);
    let kind = entry.optional("type").map(|kind| {
        let allowed: Vec<_> = Kind::NAMES.into_iter().filter(|it| function.allows(it.1)).collect();
        if allowed.is_empty() {
            entry
                .invalid(&format!("has a \"type\", which {written} does not take"))
                .hint("Only MIN, MAX and AVG take a type.")
                .raise();
        }
        choose(entry.argument, "type", kind, &allowed)
    });
    let field = Field::new(entry.argument, entry.required("field"), entry.required("result"));
    Measure { field, function, kind }
}

/// One object of `fields` or `group_by`.
struct Entry {
    argument: &'static str,
    number: usize,
    members: Vec<(&'static str, String)>,
}

/// A list of objects, or one alone, that have only these keys.
fn entries(arguments: Arguments<'_>, argument: &'static str, keys: &[&'static str]) -> Vec<Entry> {
    let json = (arguments.optional(argument))
        .and_then(|jsonb| TextCast::new(Type::JSONB).with_text(jsonb, text::to_utf8));
    let objects = match json.as_deref().map_or(Ok(Json::Null), serde_json::from_str) {
        Ok(Json::Null) => Vec::new(),
        Ok(Json::Array(objects)) => objects,
        Ok(object) => vec![object],
        Err(cause) => invalid(argument, cause.to_string()).raise(),
    };
    let keys: Vec<_> = keys.iter().map(|&key| (key, key)).collect();
    let entry = |(object, number)| {
        let mut entry = Entry { argument, number, members: Vec::new() };
        let Json::Object(members) = object else {
            entry
                .invalid("is not an object")
                .hint("Write it as {\"field\": \"$.name\", ...}.")
                .raise()
        };
        for (key, value) in members {
            let key = choose(argument, "key", &key, &keys);
            match value {
                _ if entry.optional(key).is_some() => {
                    entry.invalid(&format!("has \"{key}\" twice")).raise()
                }
                Json::String(value) => entry.members.push((key, value)),
                Json::Null => {}
                _ => entry.invalid(&format!("has a \"{key}\" that is not a string")).raise(),
            }
        }
        entry
    };
    objects.into_iter().zip(1..).map(entry).collect()
}

impl Entry {
    fn optional(&self, key: &str) -> Option<&str> {
        self.members.iter().find(|member| member.0 == key).map(|member| member.1.as_str())
    }

    fn required(&self, key: &str) -> &str {
        self.optional(key).unwrap_or_else(|| self.invalid(&format!("has no \"{key}\"")).raise())
    }

    fn invalid(&self, problem: &str) -> Error {
        invalid(self.argument, format!("entry {} {problem}", self.number))
    }
}
