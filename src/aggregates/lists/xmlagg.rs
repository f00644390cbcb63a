//! `aggx.xmlagg`: the built-in's result, in linear time.

use kernel::Mode;
use kernel::xml::{Concatenation, XmlError};

use super::Render;
use super::keyed::InKeyOrder;
use crate::declare::{Aggregate, aggregates};
use crate::pg::{Call, Error, IntoResult, Postgres, Row, SqlState, Value, Varlena, check_size};

aggregates! {
    #[state_bytes = 1024]
    impl Xmlagg {
        /// The fragments end to end, in input order.
        fn aggx::xmlagg(fragment: xml) -> xml;
    }

    #[state_bytes = 1024]
    impl KeyedXmlagg {
        /// The fragments end to end, in the order of the key.
        fn aggx::xmlagg(fragment: xml, key: any) -> xml;
    }
}

type KeyedXmlagg = InKeyOrder<Xmlagg>;

struct Xmlagg(Mode);

#[inline(always)]
fn push(list: &mut Concatenation<Postgres>, mode: Mode, fragment: &[u8]) {
    list.push(mode, fragment).unwrap_or_else(|cause| refuse(cause));
    check_size(list.size(), "result");
}

#[cold]
pub(super) fn refuse(cause: XmlError) -> ! {
    let error = Error::new(SqlState::ERRCODE_INVALID_XML_CONTENT, "invalid XML content");
    match cause {
        XmlError::Malformed => error.detail("Argument \"fragment\" is not well-formed."),
        XmlError::DocumentType => error
            .detail("Argument \"fragment\" has a DOCTYPE, which cannot stand inside an element.")
            .hint("Take its root element with (xpath('/*', fragment))[1]."),
    }
    .raise()
}

impl Aggregate for Xmlagg {
    type State = Concatenation<Postgres>;

    fn new(call: &Call<'_>) -> Self {
        Self(call.mode)
    }

    fn start(&self, _: Row<'_>) -> Self::State {
        Concatenation::default()
    }

    #[inline]
    fn add(&self, list: &mut Self::State, row: Row<'_>) {
        push(list, self.0, row.bytes(0));
    }

    fn merge(&self, list: &mut Self::State, later: &Self::State) {
        check_size(list.size() + later.size(), "result");
        list.merge(later);
    }

    fn remove(&self, list: &mut Self::State, _: Row<'_>) {
        list.remove_oldest();
    }

    fn finish(&self, list: &Self::State) -> impl IntoResult {
        list.parts().map(|(declaration, content)| Varlena::new(&[&declaration, content]))
    }
}

impl Render for Xmlagg {
    const KEY: usize = 1;

    type Options = ();

    fn new(call: &Call<'_>) -> Self {
        Aggregate::new(call)
    }

    fn options(_: Row<'_>) {}

    fn render<'a>(&self, (): &(), fragments: impl Iterator<Item = Value<'a>>) -> impl IntoResult {
        let mut list = Concatenation::default();
        fragments.for_each(|fragment| push(&mut list, Mode::Group, fragment.bytes()));
        self.finish(&list).into_result()
    }
}
