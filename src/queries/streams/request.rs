//! The arguments of `window_changes`, checked.

use kernel::query::frame::Frame;

use super::clock::Clock;
use super::emit::Emit;
use crate::pg::query::names::identifier;
use crate::pg::query::syntax::{self, Form};
use crate::pg::query::{Column, Query};
use crate::pg::{Row, Value};
use crate::queries::arguments::{
    Arguments, check_distinct, check_lengths, choose, clause, find_column, invalid, joined, listed,
    not_an_aggregate, unnamed,
};

const ARGUMENTS: &[&str] = &[
    "source",
    "time_column",
    "frame",
    "aggregates",
    "until",
    "names",
    "group_by",
    "group_filter",
    "emit",
];

const FRAMES: &str = "A frame is \"range W [slide S]\", \"rows N [slide M]\", \
                      \"partition by c[, ...] rows N\" or \"unbounded\".";

/// Names and texts are ready to go into SQL.
pub struct Request<'a> {
    pub source: String,
    pub columns: Vec<Column>,
    pub clock: Clock,
    pub until: Option<Value<'a>>,
    pub frame: Frame,
    pub groups: Vec<String>,
    pub aggregates: Vec<Call>,
    pub group_filter: Option<String>,
    pub emit: Emit,
}

/// One element of `aggregates`.
pub struct Call {
    pub name: String,
    pub sql: String,
    /// [`Form::Call`] only for an aggregate that can be a window function.
    pub form: Form,
}

impl<'a> Request<'a> {
    pub fn new(row: Row<'a>) -> Self {
        let arguments = Arguments::new(row, ARGUMENTS);
        let (source, columns) = arguments.source();
        let names: Vec<_> = columns.iter().map(|column| column.name.as_str()).collect();
        let find = |argument, typed: &str| &columns[find_column(argument, typed, &names)];
        let check_keys = |argument, keys: &[String]| {
            let clauses = clause("GROUP BY", keys) + &clause("ORDER BY", keys);
            if let Err(refused) = Query::new(&format!("SELECT FROM {source} s{clauses}")).describe()
            {
                refused.blame(argument, &joined(keys)).raise();
            }
        };

        let until = arguments.optional("until");
        let time = find("time_column", &arguments.text("time_column"));
        let clock = Clock::new(time, row.types()[arguments.position("until")], until.is_some());

        let mut frame = Frame::parse(&arguments.text("frame"))
            .unwrap_or_else(|problem| invalid("frame", problem).hint(FRAMES).raise());
        if let Frame::Rows { partition_by, .. } = &mut frame {
            partition_by.iter_mut().for_each(|it| *it = identifier(&find("frame", it).name));
            check_keys("frame", partition_by);
        }

        let group_names: Vec<_> = arguments
            .list("group_by")
            .iter()
            .map(|it| find("group_by", it).name.as_str())
            .collect();
        let groups: Vec<_> = group_names.iter().map(|name| identifier(name)).collect();
        check_keys("group_by", &groups);

        let calls = arguments.named_aggregates().into_iter();
        let aggregates: Vec<_> = calls.map(|call| Call::new(call, &source)).collect();
        let origins = group_names.iter().map(|&name| (name, format!("group column \"{name}\"")));
        let origins = origins.chain(aggregates.iter().map(|it| (&*it.name, it.sql.clone())));
        check_lengths(origins.clone().map(|(name, _)| name), "Give the results shorter names.");
        check_distinct(origins.clone(), "Name the results with argument \"names\".");
        let hint = format!("The filter can use: {}.", listed(origins.map(|it| identifier(it.0))));

        let emit = choose("emit", "option", &arguments.text("emit"), Emit::NAMES);
        let group_filter = None;
        let request =
            Self { source, columns, clock, until, frame, groups, aggregates, group_filter, emit };
        let tuples = format!(
            "(SELECT {} FROM {} AS stream{}) AS tuple",
            request.tuple_columns(|_, call| call.sql.clone()),
            request.source,
            clause("GROUP BY", &request.groups)
        );
        Self { group_filter: arguments.condition("group_filter", &tuples, &hint), ..request }
    }

    /// A tuple's select list, given the SQL for each aggregate's value.
    pub fn tuple_columns(&self, value: impl Fn(usize, &Call) -> String) -> String {
        let named = |(index, call)| format!("{} AS {}", value(index, call), identifier(&call.name));
        joined(self.groups.iter().cloned().chain(self.aggregates.iter().enumerate().map(named)))
    }

    /// A query for the one row of `select` as JSON, or for no row if the filter refuses it.
    pub fn tuple(&self, select: &str) -> String {
        let filter = self.group_filter.as_deref().unwrap_or("true");
        format!("(SELECT pg_catalog.row_to_json(tuple.*) FROM ({select}) AS tuple WHERE {filter})")
    }
}

impl Call {
    fn new((written, name): (String, Option<String>), source: &str) -> Self {
        let checked = syntax::expression(&written).and_then(|parsed| {
            let select = format!("SELECT ({}) FROM {source} AS stream", parsed.text);
            match &Query::new(&select).describe()?[..] {
                [output] if output.aggregates > 0 => Ok((parsed, output.is_aggregate)),
                _ => Err(not_an_aggregate()),
            }
        });
        let (parsed, is_aggregate) =
            checked.unwrap_or_else(|refused| refused.blame("aggregates", &written).raise());
        Self {
            name: name.or(parsed.name).unwrap_or_else(|| unnamed(&written).raise()),
            sql: parsed.text,
            form: if is_aggregate { parsed.form } else { Form::Other },
        }
    }
}
