//! Text in which `{col}` stands for a column.

use std::ops::Range;

/// A text and the places of its placeholders.
pub struct Template {
    text: String,
    placeholders: Vec<Range<usize>>,
}

impl Template {
    /// Finds every `{col}`, in any letter case and with any spaces inside its braces.
    pub fn new(text: &str) -> Self {
        let placeholder = |(start, _)| {
            let (word, rest) = text[start + 1..].trim_ascii_start().split_at_checked(3)?;
            let rest = rest.trim_ascii_start().strip_prefix('}')?;
            word.eq_ignore_ascii_case("col").then(|| start..text.len() - rest.len())
        };
        let placeholders = text.match_indices('{').filter_map(placeholder).collect();
        Self { text: text.to_owned(), placeholders }
    }

    /// One placeholder between two plain texts.
    pub fn between(before: &str, after: &str) -> Self {
        let placeholder = before.len()..before.len() + "{col}".len();
        Self { text: format!("{before}{{col}}{after}"), placeholders: vec![placeholder] }
    }

    /// The text with each placeholder as the SQL parameter `$1`, padded so that offsets stay.
    pub fn as_parameters(&self) -> String {
        self.replace(|length| format!("$1{}", " ".repeat(length - 2)))
    }

    /// Turns back into plain text the placeholders that start at none of these offsets.
    pub fn keep_only(&mut self, offsets: &[usize]) {
        self.placeholders.retain(|placeholder| offsets.contains(&placeholder.start));
    }

    /// Cuts the text after `length` bytes or at the end of a placeholder there, and adds `suffix`.
    pub fn end_with(&mut self, length: usize, suffix: &str) {
        self.placeholders.retain(|placeholder| placeholder.start < length);
        let end = self.placeholders.last().map_or(length, |last| last.end.max(length));
        self.text.truncate(self.text.floor_char_boundary(end));
        self.text += suffix;
    }

    /// The text with `column` in each place. What is filled in is not searched again.
    pub fn fill(&self, column: &str) -> String {
        self.replace(|_| column.to_owned())
    }

    fn replace(&self, replacement: impl Fn(usize) -> String) -> String {
        let (mut filled, mut done) = (String::new(), 0);
        for placeholder in &self.placeholders {
            filled += &self.text[done..placeholder.start];
            filled += &replacement(placeholder.len());
            done = placeholder.end;
        }
        filled + &self.text[done..]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fills_each_spelling_once() {
        let template = Template::new("{{col}} { COL }é{cols}{é}{");
        assert_eq!(template.fill("{col}"), "{{col}} {col}é{cols}{é}{");
        assert_eq!(template.as_parameters(), "{$1   } $1     é{cols}{é}{");
    }

    #[test]
    fn a_cut_keeps_placeholders_whole() {
        let mut template = Template::new("'{col}' || {col};");
        template.keep_only(&[11]);
        template.end_with(13, "!");
        assert_eq!(template.fill("x"), "'{col}' || x!");
    }
}
