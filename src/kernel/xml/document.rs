//! What it takes to put fragments inside a root element.

use quick_xml::events::Event;

use super::{XmlError, for_each_token};
use crate::Host;
use crate::bytes::Bytes;

/// Gives `consume` a fragment without its declarations. PostgreSQL's XML functions can leave one,
/// or a DOCTYPE, anywhere in a value.
#[inline]
pub fn as_content<H: Host>(fragment: &[u8], consume: impl FnOnce(&[u8])) -> Result<(), XmlError> {
    if !fragment.windows(2).any(|pair| matches!(pair, b"<?" | b"<!")) {
        consume(fragment);
        return Ok(());
    }
    let (mut content, mut copied) = (Bytes::<H>::default(), 0);
    for_each_token::<H>(fragment, |token, span| match token {
        Event::DocType(_) => Err(XmlError::DocumentType),
        Event::Decl(_) => {
            content.push(&fragment[std::mem::replace(&mut copied, span.end)..span.start]);
            Ok(())
        }
        _ => Ok(()),
    })?;
    content.push(&fragment[copied..]);
    consume(&content);
    Ok(())
}

/// Whether it is a `Name` in the grammar of XML 1.0, fifth edition.
pub fn is_name(name: &str) -> bool {
    let may_start = |c| {
        matches!(c, ':' | '_' | 'A'..='Z' | 'a'..='z'
            | '\u{C0}'..='\u{D6}' | '\u{D8}'..='\u{F6}' | '\u{F8}'..='\u{2FF}'
            | '\u{370}'..='\u{37D}' | '\u{37F}'..='\u{1FFF}' | '\u{200C}'..='\u{200D}'
            | '\u{2070}'..='\u{218F}' | '\u{2C00}'..='\u{2FEF}' | '\u{3001}'..='\u{D7FF}'
            | '\u{F900}'..='\u{FDCF}' | '\u{FDF0}'..='\u{FFFD}' | '\u{10000}'..='\u{EFFFF}')
    };
    let may_follow = |c| matches!(c, '-' | '.' | '0'..='9' | '\u{B7}' | '\u{300}'..='\u{36F}' | '\u{203F}'..='\u{2040}');
    name.starts_with(may_start) && name.chars().all(|c| may_start(c) || may_follow(c))
}
