//! `listagg` and `listagg_distinct`: values as text, joined by a separator.

use kernel::Mode;
use kernel::list::Joined;

use super::Render;
use super::distinct::Distinct;
use super::keyed::InKeyOrder;
use crate::declare::{Aggregate, aggregates};
use crate::pg::{Bytes, Call, IntoResult, Postgres, Row, TextCast, Value, Varlena, check_size};

aggregates! {
    #[stable]
    #[state_bytes = 1024]
    impl Listagg {
        /// The values as text, in input order, joined by the separator.
        fn listagg(value: any, separator?: text) -> text;
    }

    #[stable]
    #[state_bytes = 1024]
    impl KeyedListagg {
        /// The values as text, in the order of the key, joined by the separator.
        fn listagg(value: any, const separator: text, key: any) -> text;
    }

    #[stable]
    #[state_bytes = 1024]
    impl DistinctListagg {
        /// Each distinct value as text, at its first place, joined by the separator.
        fn listagg_distinct(value: any, const separator?: text, key?: any) -> text;
    }
}

type KeyedListagg = InKeyOrder<Listagg>;
type DistinctListagg = Distinct<Listagg>;

struct Listagg {
    cast: TextCast,
    mode: Mode,
}

impl Listagg {
    #[inline(always)]
    fn push(&self, list: &mut Joined<Postgres>, mode: Mode, separator: &[u8], value: Value<'_>) {
        self.cast.with_text(
            value,
            #[inline(always)]
            |text| list.push(mode, separator, text),
        );
        check_size(list.size(), "result");
    }
}

impl Aggregate for Listagg {
    type State = Joined<Postgres>;

    fn new(call: &Call<'_>) -> Self {
        Self { cast: TextCast::new(call.types[0]), mode: call.mode }
    }

    #[inline(always)]
    fn takes(&self, row: Row<'_>) -> bool {
        self.cast.has_text(row, 0)
    }

    fn start(&self, _: Row<'_>) -> Self::State {
        Joined::default()
    }

    #[inline(always)]
    fn add(&self, list: &mut Self::State, row: Row<'_>) {
        if let Some(value) = row.get(0) {
            self.push(list, self.mode, row.bytes(1), value);
        }
    }

    fn merge(&self, list: &mut Self::State, later: &Self::State) {
        check_size(list.size() + later.size(), "result");
        list.merge(later);
    }

    fn remove(&self, list: &mut Self::State, _: Row<'_>) {
        list.remove_oldest();
    }

    fn finish(&self, list: &Self::State) -> impl IntoResult {
        list.text().map(|text| Varlena::new(&[text]))
    }
}

impl Render for Listagg {
    const KEY: usize = 2;

    /// The separator.
    type Options = Bytes;

    fn new(call: &Call<'_>) -> Self {
        Aggregate::new(call)
    }

    fn options(row: Row<'_>) -> Bytes {
        row.bytes(1).into()
    }

    fn render<'a>(
        &self,
        separator: &Bytes,
        values: impl Iterator<Item = Value<'a>>,
    ) -> impl IntoResult {
        let mut list = Joined::default();
        values.for_each(|value| self.push(&mut list, Mode::Group, separator, value));
        self.finish(&list).into_result()
    }
}
