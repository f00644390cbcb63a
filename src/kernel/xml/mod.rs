//! Joining XML fragments. They are well-formed already, and in any ASCII-compatible encoding.

mod concat;
mod document;
mod indent;

use std::ops::Range;

use quick_xml::Reader;
use quick_xml::events::Event;

pub use concat::Concatenation;
pub use document::{as_content, is_name};
pub use indent::indent;

use crate::Host;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum XmlError {
    Malformed,
    DocumentType,
}

/// Calls `visit` with each token from the first markup on, and the bytes that it covers.
fn for_each_token<H: Host>(
    xml: &[u8],
    mut visit: impl FnMut(Event<'_>, Range<usize>) -> Result<(), XmlError>,
) -> Result<(), XmlError> {
    // The reader would pass over a leading byte order mark without counting it.
    let offset = xml.iter().position(|byte| *byte == b'<').unwrap_or(xml.len());
    let (mut reader, mut start) = (Reader::from_reader(&xml[offset..]), offset);
    loop {
        H::checkpoint();
        match reader.read_event().or(Err(XmlError::Malformed))? {
            Event::Eof => return Ok(()),
            token => {
                let end = offset + reader.buffer_position() as usize;
                visit(token, std::mem::replace(&mut start, end)..end)?;
            }
        }
    }
}
