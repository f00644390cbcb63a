//! `listagg_truncate`: Oracle's `ON OVERFLOW TRUNCATE`.

use kernel::Mode;
use kernel::list::{NoRoom, Truncated, Truncation};

use crate::declare::{Aggregate, aggregates};
use crate::pg::{Call, Error, IntoResult, Postgres, Row, SqlState, TextCast, Varlena};

aggregates! {
    #[stable]
    #[state_bytes = 1024]
    impl ListaggTruncate {
        /// As listagg, cut at a whole value to fit max_bytes, with a filler and the number left out.
        fn listagg_truncate(
            value: any,
            const separator: text,
            const max_bytes: int4,
            const filler?: text,
            const with_count?: bool,
        ) -> text;
    }
}

struct ListaggTruncate {
    cast: TextCast,
    mode: Mode,
}

impl Aggregate for ListaggTruncate {
    type State = Truncated<Postgres>;

    fn new(call: &Call<'_>) -> Self {
        Self { cast: TextCast::new(call.types[0]), mode: call.mode }
    }

    fn takes(&self, row: Row<'_>) -> bool {
        self.cast.has_text(row, 0)
    }

    fn start(&self, row: Row<'_>) -> Self::State {
        let max_bytes = row.get(2).unwrap_or_else(|| Error::null_argument("max_bytes").raise());
        let max_bytes = usize::try_from(max_bytes.integer()).unwrap_or_else(|_| {
            let message = "argument \"max_bytes\" must not be negative";
            Error::new(SqlState::ERRCODE_INVALID_PARAMETER_VALUE, message).raise()
        });
        Truncated::new(Truncation {
            separator: row.bytes(1).into(),
            max_bytes,
            filler: if row.has(3) { row.bytes(3) } else { b"..." }.into(),
            with_count: !row.has(4) || row.is_true(4),
        })
    }

    fn add(&self, list: &mut Self::State, row: Row<'_>) {
        if !list.count_if_full()
            && let Some(value) = row.get(0)
        {
            self.cast.with_text(value, |text| list.push(self.mode, text));
        }
    }

    fn merge(&self, list: &mut Self::State, later: &Self::State) {
        list.merge(later);
    }

    fn remove(&self, list: &mut Self::State, _: Row<'_>) {
        list.remove_oldest();
    }

    fn finish(&self, list: &Self::State) -> impl IntoResult {
        let text = list.text().unwrap_or_else(|NoRoom(needed)| {
            let message = format!("list cannot be truncated to {} bytes", list.rule.max_bytes);
            Error::new(SqlState::ERRCODE_STRING_DATA_RIGHT_TRUNCATION, message)
                .detail(format!("With every value left out, it still takes {needed} bytes."))
                .hint("Raise argument \"max_bytes\", or shorten the filler.")
                .raise()
        });
        text.map(|text| Varlena::new(&[&text]))
    }
}
