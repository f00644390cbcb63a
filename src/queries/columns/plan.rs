//! From the arguments to a checked list of named outputs.

use std::collections::HashMap;

use kernel::query::template::Template;

use super::catalog::{self, TableColumn};
use crate::pg::query::names::{Relation, identifier};
use crate::pg::query::syntax::{self, Form};
use crate::pg::query::{Query, Rejection};
use crate::pg::{Error, SqlState, guard};
use crate::queries::arguments::{
    Arguments, check_distinct, clause, find_column, invalid, joined, listed, not_an_aggregate,
    unnamed,
};

/// Far more than all of a table's columns need, and few enough to plan.
const MAX_RESULTS: usize = 100_000;

pub struct Plan {
    table: Relation,
    pub groups: Vec<Output>,
    /// By column, then by aggregate.
    pub results: Vec<Output>,
}

pub struct Output {
    pub name: String,
    pub sql: String,
    /// How many aggregates the executor computes for it.
    pub aggregates: usize,
    /// The words for it in a message.
    origin: String,
}

/// One element of `aggregates`, with its element of `names`.
struct Recipe {
    written: String,
    sql: Template,
    name: Template,
}

impl Plan {
    pub fn new(arguments: Arguments<'_>) -> Self {
        let table = Relation::of(arguments.required("source"));
        let recipes: Vec<_> = arguments.named_aggregates().into_iter().map(Recipe::new).collect();
        let columns = catalog::columns(&table, arguments);
        let chosen: Vec<_> = columns.iter().filter(|column| column.is_chosen).collect();
        if chosen.is_empty() {
            invalid("condition", format!("no column of {} meets it", table.name))
                .detail(format!("The columns are: {}.", listed(&columns)))
                .raise();
        }
        if chosen.len() * recipes.len() > MAX_RESULTS {
            let message = format!("aggregate_columns can have at most {MAX_RESULTS} results");
            Error::new(SqlState::ERRCODE_PROGRAM_LIMIT_EXCEEDED, message).raise();
        }

        let mut plan = Self { table, groups: Vec::new(), results: Vec::new() };
        plan.group_by(&arguments.list("group_by"), &columns);
        let counts: Vec<_> = recipes.iter().map(|recipe| plan.check(recipe, &chosen)).collect();
        for column in chosen {
            guard::check_for_interrupts();
            let reference = plan.reference(column);
            plan.results.extend(recipes.iter().zip(&counts).map(|(recipe, &aggregates)| Output {
                name: recipe.name.fill(&column.name),
                sql: recipe.sql.fill(&reference),
                aggregates,
                origin: format!("{} of {column}", recipe.written),
            }));
        }
        let outputs = plan.groups.iter().chain(&plan.results);
        check_distinct(
            outputs.map(|output| (output.name.as_str(), output.origin.clone())),
            "Give each aggregate a template of its own in \"names\", with {col} in it.",
        );
        plan
    }

    /// The query that has these outputs for each group.
    pub fn select(&self, list: &str) -> String {
        let Relation { schema, name, .. } = &self.table;
        let groups: Vec<_> = self.groups.iter().map(|group| group.sql.clone()).collect();
        format!("SELECT {list}\nFROM {schema}.{name}{}", clause("GROUP BY", &groups))
    }

    /// Qualified, so that a subquery in an aggregate cannot capture it.
    fn reference(&self, column: &TableColumn) -> String {
        format!("{}.{}", self.table.name, identifier(&column.name))
    }

    fn group_by(&mut self, typed: &[String], columns: &[TableColumn]) {
        let names: Vec<_> = columns.iter().map(|column| column.name.as_str()).collect();
        for name in typed {
            let column = &columns[find_column("group_by", name, &names)];
            let (name, origin) = (column.name.clone(), format!("group column {column}"));
            self.groups.push(Output { name, sql: self.reference(column), aggregates: 0, origin });
        }
        if let Err(refused) = Query::new(&self.select("")).describe() {
            match typed {
                [] => refused.blame("source", &self.table.name).raise(),
                _ => refused.blame("group_by", &joined(typed)).raise(),
            }
        }
    }

    /// Refuses a recipe that does not fit every column, and counts its aggregates. One column
    /// stands for all those of its type.
    fn check(&self, recipe: &Recipe, columns: &[&TableColumn]) -> usize {
        let mut verdicts = HashMap::new();
        for column in columns {
            verdicts.entry(&column.type_name).or_insert_with(|| self.try_on(recipe, column));
        }
        let misfits: Vec<_> =
            columns.iter().filter(|it| verdicts[&it.type_name].is_err()).collect();
        let first = misfits.first().copied().unwrap_or(&columns[0]);
        match &verdicts[&first.type_name] {
            Ok(aggregates) => *aggregates,
            Err(Rejection { code, message, .. }) => {
                let noun = if misfits.len() == 1 { "column" } else { "columns" };
                let (written, misfits) = (&recipe.written, listed(misfits));
                Error::new(*code, format!("aggregate {written} does not fit {noun} {misfits}"))
                    .detail(format!("For \"{}\": {message}.", first.name))
                    .hint("Change the aggregate, or leave columns out with argument \"condition\".")
                    .raise()
            }
        }
    }

    fn try_on(&self, recipe: &Recipe, column: &TableColumn) -> Result<usize, Rejection> {
        let sql = self.select(&recipe.sql.fill(&self.reference(column)));
        match &Query::new(&sql).describe()?[..] {
            [output] if output.aggregates > 0 => Ok(output.aggregates),
            _ => Err(not_an_aggregate()),
        }
    }
}

impl Recipe {
    fn new((written, name): (String, Option<String>)) -> Self {
        // The parser tells which placeholders are code. In a string or a comment, a column's name
        // could end it and go on as SQL, so those stay as they are.
        let mut sql = Template::new(&written);
        let parsed = syntax::expression(&sql.as_parameters())
            .unwrap_or_else(|refused| refused.blame("aggregates", &written).raise());
        sql.keep_only(&parsed.parameters);
        let code = parsed.text.trim_ascii_end();
        sql.end_with(code.len(), &parsed.text[code.len()..]);
        if parsed.form == Form::Name {
            sql = Template::between(&format!("{}(", parsed.text), ")");
        }
        let name = match (name, parsed.name) {
            (Some(name), _) => Template::new(&name),
            (None, Some(function)) => Template::between("", &format!("_{function}")),
            (None, None) => unnamed(&written).raise(),
        };
        Self { written: written.trim().to_owned(), sql, name }
    }
}
