//! The rows that good documents became, and the query that groups them.

use super::cell::Cell;
use super::measure::Measure;
use super::request::Request;
use crate::pg::query::jsonb::{Document, Scalar};
use crate::pg::query::{Query, Table};
use crate::pg::{Type, Value, text};
use crate::queries::arguments::{clause, joined};

pub struct Groups<'a> {
    request: &'a Request,
    /// A document's position, then a cell for each key and for each measure.
    rows: Table,
    query: String,
}

impl<'a> Groups<'a> {
    pub fn new(request: &'a Request) -> Self {
        let mut columns = vec![("position".to_owned(), Type::INT8)];
        columns.extend((0..request.fields().count()).flat_map(Cell::columns));

        let keys: Vec<_> = (0..request.keys.len()).flat_map(Cell::columns).map(|it| it.0).collect();
        let schema = extension_schema();
        let measures = request.measures.iter().zip(request.keys.len()..);
        let measures = measures.map(|(measure, index)| measure.aggregates(index, &schema));
        let list = joined(keys.iter().cloned().chain(measures));
        let mut query = format!("SELECT {list} FROM documents{}", clause("GROUP BY", &keys));
        if request.sorted.is_some() {
            query += " ORDER BY pg_catalog.min(position)";
        }
        Self { request, rows: Table::new(&columns), query }
    }

    #[inline]
    pub fn add(&mut self, position: i64, keys: &[Scalar<'_>], cells: &[Cell<'_>]) {
        let mut row = Vec::with_capacity(1 + (keys.len() + cells.len()) * Cell::WIDTH);
        row.push(Some(Value::of_int8(position)));
        for cell in keys.iter().copied().map(Cell::of_key).chain(cells.iter().copied()) {
            row.extend(cell.values());
        }
        self.rows.push(&row);
    }

    /// How many documents were added since the last [`Self::finish`].
    pub fn waiting(&self) -> usize {
        self.rows.row_count()
    }

    /// Writes the result of each group so far, and forgets its rows.
    pub fn finish(&mut self, results: &mut Table) {
        let Request { keys, measures, integer_mode, .. } = self.request;
        Query::new(&self.query).with_table("documents", &self.rows).for_each(|row| {
            let groups = (0..keys.len()).map(|key| Cell::of_row(row.skip(key * Cell::WIDTH)).key());
            let row = row.skip(keys.len() * Cell::WIDTH);
            let values = measures.iter().enumerate().map(|(index, measure)| {
                match measure.result(row.skip(index * Measure::WIDTH)) {
                    Scalar::Number(number) if *integer_mode => Scalar::Number(number.round()),
                    result => result,
                }
            });
            let names = self.request.fields().map(|field| &field.key[..]);
            let document = Document::object(names.zip(groups.chain(values)));
            results.push(&[Some(document.value()), None]);
        });
        self.rows.clear();
    }
}

/// Quoted.
fn extension_schema() -> String {
    let sql = "SELECT extnamespace::pg_catalog.regnamespace::pg_catalog.text
               FROM pg_catalog.pg_extension WHERE extname OPERATOR(pg_catalog.=) 'aggx'";
    Query::new(sql).collect(|row| text::to_utf8(row.bytes(0))).concat()
}
