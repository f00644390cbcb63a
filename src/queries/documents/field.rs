//! A place in a document, and what can be wrong there.

use kernel::query::path;

use crate::pg::query::jsonb::{Document, Miss, Path, Scalar};
use crate::pg::text;

pub struct Field {
    /// The path as the user wrote it.
    pub written: String,
    path: Path,
    /// What the result calls it, and the same in the database's encoding.
    pub name: String,
    pub key: Vec<u8>,
}

impl Field {
    pub fn new(argument: &str, written: &str, name: &str) -> Self {
        let path = Path::new(&path::standard(written)).unwrap_or_else(|refused| {
            let hint = "Write an SQL/JSON path, such as $.price or $.\"unit price\".";
            refused.blame(argument, written).hint(hint).raise()
        });
        let key = text::to_server(name).to_bytes().to_vec();
        Self { written: written.to_owned(), path, name: name.to_owned(), key }
    }

    #[inline]
    pub fn find<'a>(&'a self, document: Document<'a>) -> Result<Scalar<'a>, Fault<'a>> {
        self.path.find(document).map_err(|miss| Fault::Missing(self, miss))
    }
}

/// Why a document is bad.
pub enum Fault<'a> {
    NoDocument,
    Missing(&'a Field, Miss),
    /// The value, and the words for what it should have been.
    Unfit(&'a Field, Scalar<'a>, &'static str),
}

impl Fault<'_> {
    pub fn reason(&self, position: i64) -> String {
        let (field, found) = match *self {
            Self::NoDocument => return format!("document {position} is NULL"),
            Self::Missing(field, Miss::Nothing) => (field, "nothing".to_owned()),
            Self::Missing(field, Miss::Several) => (field, "several values".to_owned()),
            Self::Missing(field, Miss::List) => (field, "a list".to_owned()),
            Self::Missing(field, Miss::Object) => (field, "an object".to_owned()),
            Self::Unfit(field, value, wanted) => {
                (field, format!("{}, which is not {wanted}", excerpt(value)))
            }
        };
        format!("in document {position}, path {} finds {found}", field.written)
    }
}

/// A value for a message.
pub fn excerpt(value: Scalar<'_>) -> String {
    const SHOWN: usize = 60;
    let mut json = match value {
        Scalar::Null => "null".to_owned(),
        Scalar::Bool(boolean) => boolean.to_string(),
        Scalar::Number(number) => number.text().to_owned(),
        Scalar::String(bytes) => serde_json::Value::from(text::to_utf8(bytes)).to_string(),
    };
    if let Some((end, _)) = json.char_indices().nth(SHOWN) {
        json.replace_range(end.., "...");
    }
    json
}
