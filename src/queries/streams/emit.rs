//! From each group's tuples to the rows of the result.

use super::replay;
use super::request::Request;
use super::sql::*;
use crate::pg::query::{Query, Table, names};
use crate::pg::{self, Kept, Postgres, Value, guard, text};
use crate::queries::arguments::clause;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Emit {
    Changes,
    Inserted,
    Deleted,
    Relation,
}

impl Emit {
    pub const NAMES: &[(&str, Self)] = &[
        ("changes", Self::Changes),
        ("istream", Self::Inserted),
        ("dstream", Self::Deleted),
        ("rstream", Self::Relation),
    ];
}

pub fn write(request: &Request<'_>, results: &mut Table) {
    let empty = empty_tuple(request);
    if request.emit != Emit::Deleted {
        report(
            results,
            None,
            b"+",
            empty.as_deref().map(|it| Value::of_json(text::to_server(it).to_bytes())),
        );
    }
    let empty =
        format!("{}::pg_catalog.json", empty.map_or("NULL".into(), |it| names::literal(&it)));
    let tuples = replay::tuples(request, &empty);
    match request.emit {
        Emit::Relation => write_relations(request, &tuples, results),
        _ => write_differences(request, &tuples, &empty, results),
    }
}

/// The JSON for an empty window. Only a query without groups has any.
fn empty_tuple(request: &Request<'_>) -> Option<String> {
    if !request.groups.is_empty() {
        return None;
    }
    let values = request.tuple_columns(|_, call| call.sql.clone());
    let sql =
        request.tuple(&format!("SELECT {values} FROM {} AS stream WHERE false", request.source));
    Query::new(&sql).collect(|row| row.get(0).map(Value::to_utf8)).pop()?
}

fn write_differences(request: &Request<'_>, tuples: &str, empty: &str, results: &mut Table) {
    let window = format!("{} ORDER BY {EDGE}", clause("PARTITION BY", &request.groups));
    let old = format!("pg_catalog.lag({NEW}, 1, {empty}) OVER ({window})");
    let pairs = layer(tuples, "true", &[(OLD, old)], "");
    // As jsonb, numbers are equal whatever their scale.
    let condition = match request.emit {
        Emit::Changes => "true".to_owned(),
        _ => format!("({OLD}::pg_catalog.jsonb {EQUALS} {NEW}::pg_catalog.jsonb) IS NOT TRUE"),
    };
    let sql = in_time_order(
        request,
        &format!("{OLD}, {NEW}"),
        &format!("{pairs} AS stream WHERE {condition}"),
    );
    Query::new(&sql).with_parameter(request.until).for_each(|row| {
        if request.emit != Emit::Inserted {
            report(results, row.get(0), b"-", row.get(1));
        }
        if request.emit != Emit::Deleted {
            report(results, row.get(0), b"+", row.get(2));
        }
    });
}

fn write_relations(request: &Request<'_>, tuples: &str, results: &mut Table) {
    let rank = format!("pg_catalog.dense_rank() OVER ({})", clause("ORDER BY", &request.groups));
    let sql = in_time_order(request, &format!("{rank}, {NEW}"), &format!("{tuples} AS stream"));
    let mut relation = Relation::new();
    Query::new(&sql).with_parameter(request.until).for_each(|row| {
        let (Some(at), Some(group)) = (row.get(0), row.get(1)) else { return };
        if relation.at.as_ref().is_none_or(|last| last.value().compare_bytes(at).is_ne()) {
            relation.write(results);
            relation.at = Some(at.keep());
        }
        relation.set(group.integer(), row.get(2));
    });
    relation.write(results);
}

/// Selects the time and `columns`, by time and then group.
fn in_time_order(request: &Request<'_>, columns: &str, from: &str) -> String {
    // A bare name in ORDER BY would mean an output of that name first.
    let groups: String = request.groups.iter().map(|name| format!(", stream.{name}")).collect();
    format!(
        "SELECT {}, {columns} FROM {from} ORDER BY stream.{AT}{groups}",
        request.clock.report(AT)
    )
}

fn report(results: &mut Table, at: Option<Value<'_>>, kind: &[u8], tuple: Option<Value<'_>>) {
    if tuple.is_some() {
        results.push(&[at, Some(Value::of_text(&[kind])), tuple]);
    }
}

/// Every group's current tuple. One time's changes come in the groups' order, so they are merged
/// with the tuples of the time before.
struct Relation {
    at: Option<Kept>,
    /// Each with its group's rank: those up to the last change, ascending, and the rest, descending.
    merged: pg::Vec<(i64, Kept)>,
    earlier: pg::Vec<(i64, Kept)>,
}

impl Relation {
    fn new() -> Self {
        Self { at: None, merged: pg::Vec::new_in(Postgres), earlier: pg::Vec::new_in(Postgres) }
    }

    fn set(&mut self, group: i64, tuple: Option<Value<'_>>) {
        while self.earlier.last().is_some_and(|(rank, _)| *rank <= group) {
            self.merged.extend(self.earlier.pop().filter(|(rank, _)| *rank != group));
        }
        self.merged.extend(tuple.map(|tuple| (group, tuple.keep())));
    }

    /// Ends a time, by reporting every tuple.
    fn write(&mut self, results: &mut Table) {
        self.earlier.extend(self.merged.drain(..).rev());
        let (at, kind) = (self.at.as_ref().map(Kept::value), Value::of_text(&[b"+"]));
        for (_, tuple) in self.earlier.iter().rev() {
            guard::check_for_interrupts();
            results.push(&[at, Some(kind), Some(tuple.value())]);
        }
    }
}
