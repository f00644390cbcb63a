//! `xmlagg_document`: the fragments inside one root element.

use kernel::list::Joined;
use kernel::{Mode, xml};
use serde::{Deserialize, Serialize};

use super::Render;
use super::keyed::InKeyOrder;
use super::xmlagg::refuse;
use crate::declare::{Aggregate, aggregates};
use crate::pg::{
    Bytes, Call, Error, IntoResult, Postgres, Row, SqlState, Value, Varlena, check_size, text,
};

aggregates! {
    #[state_bytes = 1024]
    impl Document {
        /// One XML document: the fragments, in input order, inside the element root.
        fn xmlagg_document(fragment: xml, const root: text, const indent?: bool) -> xml;
    }

    #[state_bytes = 1024]
    impl KeyedDocument {
        /// One XML document: the fragments, in the order of the key, inside the element root.
        fn xmlagg_document(fragment: xml, const root: text, const indent: bool, key: any) -> xml;
    }
}

type KeyedDocument = InKeyOrder<Document>;

struct Document(Mode);

#[derive(Clone, Serialize, Deserialize)]
struct Wrapper {
    root: Bytes,
    indent: bool,
}

impl Wrapper {
    fn around(&self, content: &Joined<Postgres>) -> Varlena {
        let (root, content) = (&*self.root, content.text().unwrap_or_default());
        if content.is_empty() {
            return Varlena::new(&[b"<", root, b"/>"]);
        }
        let parts = [b"<", root, b">", content, b"</", root, b">"];
        if !self.indent {
            return Varlena::new(&parts);
        }
        let (mut document, mut indented) = (Bytes::default(), Bytes::default());
        parts.into_iter().for_each(|part| document.push(part));
        let write = |part: &[u8]| {
            check_size(indented.len() + part.len(), "result");
            indented.push(part);
        };
        xml::indent::<Postgres>(&document, write).unwrap_or_else(|cause| refuse(cause));
        Varlena::new(&[&indented])
    }
}

fn push(content: &mut Joined<Postgres>, mode: Mode, fragment: &[u8]) {
    xml::as_content::<Postgres>(fragment, |text| content.push(mode, &[], text))
        .unwrap_or_else(|cause| refuse(cause));
    check_size(content.size(), "result");
}

impl Aggregate for Document {
    type State = (Wrapper, Joined<Postgres>);

    fn new(call: &Call<'_>) -> Self {
        Self(call.mode)
    }

    fn start(&self, row: Row<'_>) -> Self::State {
        (Self::options(row), Joined::default())
    }

    fn add(&self, (_, content): &mut Self::State, row: Row<'_>) {
        push(content, self.0, row.bytes(0));
    }

    fn merge(&self, (_, content): &mut Self::State, (_, later): &Self::State) {
        check_size(content.size() + later.size(), "result");
        content.merge(later);
    }

    fn remove(&self, (_, content): &mut Self::State, _: Row<'_>) {
        content.remove_oldest();
    }

    fn finish(&self, (wrapper, content): &Self::State) -> impl IntoResult {
        wrapper.around(content)
    }
}

impl Render for Document {
    const KEY: usize = 3;

    type Options = Wrapper;

    fn new(call: &Call<'_>) -> Self {
        Aggregate::new(call)
    }

    fn options(row: Row<'_>) -> Wrapper {
        let name = text::to_utf8(row.bytes(1));
        if !xml::is_name(&name) {
            let shown = if row.is_null(1) { "NULL".into() } else { format!("\"{name}\"") };
            let message = format!("argument \"root\" is not an XML name: {shown}");
            Error::new(SqlState::ERRCODE_INVALID_NAME, message)
                .hint("Start it with a letter or \"_\", and go on with letters, digits, \"_\", \"-\" or \".\".")
                .raise();
        }
        Wrapper { root: row.bytes(1).into(), indent: row.is_true(2) }
    }

    fn render<'a>(
        &self,
        wrapper: &Wrapper,
        fragments: impl Iterator<Item = Value<'a>>,
    ) -> impl IntoResult {
        let mut content = Joined::default();
        fragments.for_each(|fragment| push(&mut content, Mode::Group, fragment.bytes()));
        wrapper.around(&content)
    }
}
