//! The results as JSON objects, which have no limit on their width or on the length of a name.

use super::plan::{Output, Plan};
use crate::pg::query::{Query, Table};
use crate::pg::{Bytes, Error, SqlState, Value, text};
use crate::queries::arguments::{clause, joined};

/// Partial aggregates pass between workers as the columns of a row, so a scan can have only so many.
const COLUMNS_A_SCAN: usize = 1600;

pub fn write(plan: &Plan, results: &mut Table) {
    let scans = scans(plan);
    let keys: Vec<_> = plan.groups.iter().chain(&plan.results).map(key).collect();
    let (mut object, mut members, mut next_scan, mut group) = (Bytes::default(), 0, 0, 1);
    Query::new(&query(plan, &scans)).for_each(|row| {
        let differs = |column, from| row.get(column).is_some_and(|it| it.integer() != from);
        if differs(0, next_scan as i64) || differs(2, group) {
            groups_changed().raise();
        }
        for value in row.get(1).into_iter().flat_map(Value::strings) {
            object.push(if members == 0 { b"{" } else { b"," });
            object.push(&keys[members]);
            object.push(value.map_or(b"null", Value::bytes));
            members += 1;
        }
        next_scan += 1;
        if next_scan == scans.len() {
            object.push(b"}");
            results.push(&[Some(Value::of_json(&object))]);
            object.discard(object.len());
            (members, next_scan, group) = (0, 0, group + 1);
        }
    });
    if next_scan != 0 {
        groups_changed().raise();
    }
}

/// The outputs of each scan. The first has the group columns too.
fn scans(plan: &Plan) -> Vec<Vec<&Output>> {
    let room = COLUMNS_A_SCAN.saturating_sub(plan.groups.len());
    let (mut scans, mut scan, mut used) = (Vec::new(), Vec::from_iter(&plan.groups), 0);
    for result in &plan.results {
        if used > 0 && used + result.aggregates > room {
            scans.push(std::mem::take(&mut scan));
            used = 0;
        }
        scan.push(result);
        used += result.aggregates;
    }
    scans.push(scan);
    scans
}

/// For each group in turn, a row from each scan: its number, its values as `json[]`, and, if there
/// are several scans, the group's rank.
fn query(plan: &Plan, scans: &[Vec<&Output>]) -> String {
    let select = |number: usize, groups: &[Output]| {
        let values = scans[number].iter().map(|it| format!("pg_catalog.to_json({})", it.sql));
        let groups: String = groups.iter().map(|group| format!(", {}", group.sql)).collect();
        plan.select(&format!("{number}, ARRAY[{}]{groups}", joined(values)))
    };
    if scans.len() == 1 {
        return select(0, &[]);
    }
    let selects: Vec<_> = (0..scans.len()).map(|number| select(number, &plan.groups)).collect();
    let groups: Vec<_> = (0..plan.groups.len()).map(|index| format!("group_{index}")).collect();
    let columns: String = groups.iter().map(|group| format!(", {group}")).collect();
    format!(
        "SELECT scan, results, pg_catalog.dense_rank() OVER ({}) AS rank
         FROM ({}) AS scans (scan, results{columns}) ORDER BY rank, scan",
        clause("ORDER BY", &groups),
        selects.join(" UNION ALL ")
    )
}

fn key(output: &Output) -> Vec<u8> {
    let key = format!("{}:", serde_json::Value::from(output.name.as_str()));
    text::to_server(&key).to_bytes().to_vec()
}

fn groups_changed() -> Error {
    Error::new(SqlState::ERRCODE_CARDINALITY_VIOLATION, "the source's groups differ between scans")
        .detail("So many results take several scans, and each must give one row for each group.")
        .hint("Copy a volatile view to a table first.")
}
