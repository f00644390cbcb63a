//! Texts joined by separators, in one piece.

use serde::{Deserialize, Serialize};

use crate::bytes::Bytes;
use crate::queue::Queue;
use crate::{Host, Mode};

/// Each text follows its own separator. The first separator is kept, for merging, but not shown.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Joined<H: Host> {
    bytes: Bytes<H>,
    /// The length of the first separator, unless the list is empty.
    lead: Option<usize>,
    /// In a sliding frame, the lengths of each separator and text.
    lengths: Queue<(u32, u32), H>,
}

impl<H: Host> Joined<H> {
    /// Each part must be under 4 GB.
    #[inline(always)]
    pub fn push(&mut self, mode: Mode, separator: &[u8], text: &[u8]) {
        self.lead.get_or_insert(separator.len());
        if !separator.is_empty() {
            self.bytes.push(separator);
        }
        self.bytes.push(text);
        if mode == Mode::Sliding {
            self.lengths.push_back((separator.len() as u32, text.len() as u32));
        }
    }

    pub fn merge(&mut self, later: &Self) {
        self.lead = self.lead.or(later.lead);
        self.bytes.push(&later.bytes);
    }

    pub fn remove_oldest(&mut self) {
        if let Some((separator, text)) = self.lengths.pop_front() {
            self.bytes.discard(separator as usize + text as usize);
            self.lead = self.lengths.front().map(|(separator, _)| *separator as usize);
        }
    }

    /// The length of the text.
    #[inline]
    pub fn size(&self) -> usize {
        self.bytes.len() - self.lead.unwrap_or(0)
    }

    /// `None` for an empty list.
    pub fn text(&self) -> Option<&[u8]> {
        self.lead.map(|lead| &self.bytes[lead..])
    }
}
