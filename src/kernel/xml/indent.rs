//! Indentation that changes no text.

use allocator_api2::vec::Vec;
use quick_xml::events::{BytesStart, Event};

use super::{XmlError, for_each_token};
use crate::Host;

/// What is known of an element once its end tag is read.
#[derive(Clone, Copy, Default)]
struct Element {
    has_children: bool,
    /// It holds text, or asks for its white space to be kept.
    is_literal: bool,
    end: usize,
}

/// Writes a document with each element on its own line, two spaces a level.
pub fn indent<H: Host>(document: &[u8], mut write: impl FnMut(&[u8])) -> Result<(), XmlError> {
    let mut elements = survey::<H>(document)?.into_iter();
    let (mut depth, mut written) = (0, 0);
    for_each_token::<H>(document, |token, mut span| {
        let element = if let Event::Start(_) = token { elements.next() } else { None };
        if span.start < written || matches!(token, Event::Text(_)) {
            return Ok(());
        }
        depth -= usize::from(matches!(token, Event::End(_)));
        if written > 0 {
            write(b"\n");
            (0..depth).for_each(|_| write(b"  "));
        }
        match element {
            Some(Element { has_children: true, is_literal: false, .. }) => depth += 1,
            Some(whole) => span.end = whole.end,
            None => {}
        }
        written = span.end;
        write(&document[span]);
        Ok(())
    })
}

/// The elements that have an end tag, in the order of their start tags.
fn survey<H: Host>(document: &[u8]) -> Result<Vec<Element, H>, XmlError> {
    let mut elements: Vec<Element, H> = Vec::new_in(H::default());
    let mut open: Vec<usize, H> = Vec::new_in(H::default());
    for_each_token::<H>(document, |token, span| {
        if let Some(parent) = open.last().map(|index| &mut elements[*index]) {
            match &token {
                Event::Text(text) => parent.is_literal |= !text.trim_ascii().is_empty(),
                Event::CData(_) | Event::GeneralRef(_) => parent.is_literal = true,
                Event::End(_) => parent.end = span.end,
                _ => parent.has_children = true,
            }
        }
        match token {
            Event::Start(tag) => {
                open.push(elements.len());
                elements.push(Element { is_literal: preserves_space(&tag), ..Element::default() });
            }
            Event::End(_) => drop(open.pop()),
            _ => {}
        }
        Ok(())
    })?;
    if open.is_empty() { Ok(elements) } else { Err(XmlError::Malformed) }
}

fn preserves_space(tag: &BytesStart<'_>) -> bool {
    matches!(tag.try_get_attribute("xml:space"), Ok(Some(space)) if *space.value == *b"preserve")
}
