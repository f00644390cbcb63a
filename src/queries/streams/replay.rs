//! Each group's tuple at each time when the group gains or loses a row.
//!
//! Every row becomes an event for its entry and one for its exit. In a group's events, ordered by
//! the window's edge, a window frame then holds just the rows that the stream's window holds.

use super::request::{Call, Request};
use super::schedule::Schedule;
use super::sql::*;
use crate::pg::query::names::identifier;
use crate::pg::query::syntax::Form;
use crate::queries::arguments::{clause, joined};

/// A row's events. `STAY` carries it at its own place, where that is not the edge at its entry.
const STAY: u8 = 0;
const ENTER: u8 = 1;
const LEAVE: u8 = 2;

/// A query with the group columns, [`AT`], [`EDGE`] and [`NEW`], ordered by group and edge.
/// `empty` is the tuple of a group that has no rows.
pub fn tuples(request: &Request<'_>, empty: &str) -> String {
    let schedule = Schedule::new(request);
    let slides = request.aggregates.iter().all(|call| matches!(call.form, Form::Call { .. }));
    let (events, tuple) = if slides && schedule.is_queue {
        sliding(request, &schedule)
    } else {
        recomputed(request, &schedule)
    };
    let tuple = request.tuple(&format!("SELECT {tuple}"));
    let tuple = format!("CASE WHEN {SIZE} {EQUALS} 0 THEN {empty} ELSE {tuple} END");
    let is_last_at_its_time =
        format!("{AT} IS NOT NULL AND ({NEXT_EDGE} {EQUALS} {EDGE}) IS NOT TRUE");
    layer(&events, &is_last_at_its_time, &[(NEW, tuple)], &order_by(request, &[EDGE]))
}

/// ` ORDER BY` the group columns and then these.
fn order_by(request: &Request<'_>, columns: &[&str]) -> String {
    format!(" ORDER BY {}", joined(request.groups.iter().map(|it| &**it).chain(columns.to_vec())))
}

/// The user's aggregates as window functions, which add and remove a row at a time.
/// Gives the events, and the select list of a tuple.
fn sliding(request: &Request<'_>, schedule: &Schedule) -> (String, String) {
    let carrier = if schedule.enters_in_place { ENTER } else { STAY };
    let edge = format!("CASE {} ELSE {PLACE} END", by_role(ENTRY_EDGE, EXIT_EDGE));
    let events = events(request, schedule, carrier, edge);

    let is_row = has_role(carrier);
    let name = |index: usize| format!("\"aggx value {index}\"");
    let names: Vec<_> = (0..request.aggregates.len()).map(name).collect();
    let values = request.aggregates.iter().map(|call| filtered(call, &is_row));
    let mut columns = vec![(SIZE, format!("pg_catalog.count(*) FILTER (WHERE {is_row})"))];
    columns.extend(names.iter().map(String::as_str).zip(values));
    let events = over_window(request, &events, columns, &schedule.depth);
    (events, request.tuple_columns(|index, _| name(index)))
}

/// The user's aggregates over an array of the window's rows, from scratch each time.
/// Gives the events, and the select list of a tuple.
fn recomputed(request: &Request<'_>, schedule: &Schedule) -> (String, String) {
    let events = events(request, schedule, ENTER, format!("CASE {} END", by_role(ENTERS, LEAVES)));

    // No aggregate can name a column whose name is ambiguous.
    let namesakes = |name| request.columns.iter().filter(|other| other.name == name).count();
    let columns = request.columns.iter().filter(|column| namesakes(column.name.as_str()) == 1);
    let row = joined(columns.clone().map(|column| identifier(&column.name)));
    let definitions =
        joined(columns.map(|it| format!("{} {}", identifier(&it.name), it.definition)));

    let enters = has_role(ENTER);
    let columns = vec![
        (SIZE, format!("pg_catalog.sum(CASE WHEN {enters} THEN 1 ELSE -1 END)")),
        (
            ROWS,
            format!("aggx_internal.window_rows(CASE WHEN {enters} THEN ROW({row}) END, {NUMBER})"),
        ),
    ];
    // A query each, because one aggregate's ORDER BY may reorder the input of its neighbours.
    let value = |_, call: &Call| {
        format!("(SELECT {} FROM pg_catalog.unnest({ROWS}) AS stream ({definitions}))", call.sql)
    };
    (over_window(request, &events, columns, "UNBOUNDED"), request.tuple_columns(value))
}

/// Each row's events from `first_role` on, in order. Rows that no look at the window sees have none.
fn events(request: &Request<'_>, schedule: &Schedule, first_role: u8, edge: String) -> String {
    let clock = &request.clock;
    let is_seen =
        format!("{} AND ({ENTERS} {EQUALS} {LEAVES}) IS NOT TRUE", clock.has_come(ENTERS));
    let roles = format!("pg_catalog.generate_series({first_role}, {LEAVE})");
    let copies = layer(&schedule.rows, &is_seen, &[(ROLE, roles)], "");
    layer(
        &copies,
        &format!("NOT {} OR {}", has_role(LEAVE), clock.has_come(LEAVES)),
        &[(AT, format!("CASE {} END", by_role(ENTERS, LEAVES))), (EDGE, edge)],
        // A frame with an offset has one sort key, so the order of arrival is settled here.
        &order_by(request, &[EDGE, ROLE, TIME, NUMBER]),
    )
}

/// Adds to each event the results of `calls` over its group's events, from `depth` before its edge.
fn over_window(
    request: &Request<'_>,
    events: &str,
    mut calls: Vec<(&str, String)>,
    depth: &str,
) -> String {
    calls.push((NEXT_EDGE, format!("pg_catalog.lead({EDGE})")));
    calls.iter_mut().for_each(|(_, call)| *call += " OVER frame");
    let groups = clause("PARTITION BY", &request.groups);
    let window = format!("WINDOW frame AS ({groups} ORDER BY {EDGE} RANGE {depth} PRECEDING)");
    layer(events, "true", &calls, &window)
}

/// The call, for only the events that meet `condition` as well as any `FILTER` of its own.
fn filtered(call: &Call, condition: &str) -> String {
    let Form::Call { filter: Some(operand) } = call.form else {
        return format!("{} FILTER (WHERE {condition})", call.sql);
    };
    let keyword = call.sql[..operand].to_ascii_lowercase().rfind("where");
    let (head, own) = call.sql.split_at(keyword.expect("FILTER has a WHERE") + "where".len());
    format!("{head} {condition} AND ({own})")
}

fn has_role(role: u8) -> String {
    format!("({ROLE} {EQUALS} {role})")
}

/// The arms of a `CASE`.
fn by_role(entering: &str, leaving: &str) -> String {
    format!("WHEN {} THEN {entering} WHEN {} THEN {leaving}", has_role(ENTER), has_role(LEAVE))
}
