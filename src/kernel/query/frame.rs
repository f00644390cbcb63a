//! The frames of a continuous query, such as `range '5 minutes' slide '1 minute'`.

use rust_decimal::Decimal;

use super::number::Number;

/// The most rows that a frame or its slide may count.
pub const MAX_ROWS: u32 = 1_000_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Frame {
    Range {
        width: Span,
        slide: Option<Span>,
    },
    /// The columns are as typed, with any quotes.
    Rows {
        partition_by: Vec<String>,
        count: u32,
        slide: u32,
    },
    Unbounded,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Span {
    /// More than zero.
    Number(Decimal),
    /// For PostgreSQL to read.
    Interval(String),
}

impl Frame {
    /// Words ignore case. CQL's brackets may surround the frame, and a semicolon may follow it.
    /// The error says what was expected.
    pub fn parse(text: &str) -> Result<Self, String> {
        let text = text.trim().trim_end_matches(';').trim_end();
        let bare = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        let mut words = Words(bare.unwrap_or(text));
        let frame = words.frame()?;
        if words.peek().is_some() {
            return Err(words.expected("the end"));
        }
        Ok(frame)
    }
}

/// The text that is still to be read.
struct Words<'a>(&'a str);

impl<'a> Words<'a> {
    fn frame(&mut self) -> Result<Frame, String> {
        if self.take("unbounded") {
            Ok(Frame::Unbounded)
        } else if self.take("range") {
            if self.take("unbounded") {
                return Ok(Frame::Unbounded);
            }
            let width = self.span()?;
            Ok(Frame::Range { width, slide: self.take("slide").then(|| self.span()).transpose()? })
        } else if self.take("rows") {
            let count = self.count()?;
            let slide = if self.take("slide") { self.count()? } else { 1 };
            Ok(Frame::Rows { partition_by: Vec::new(), count, slide })
        } else if self.take("partition") {
            self.require("by")?;
            let mut partition_by = vec![self.column()?];
            while self.take(",") {
                partition_by.push(self.column()?);
            }
            self.require("rows")?;
            Ok(Frame::Rows { partition_by, count: self.count()?, slide: 1 })
        } else {
            Err(self.expected("range, rows, partition by or unbounded"))
        }
    }

    /// A number, a quoted interval, or as CQL has it, a number and its unit.
    fn span(&mut self) -> Result<Span, String> {
        self.take("interval");
        if let Ok(quoted) = self.read("", |word| word.strip_prefix('\'')?.strip_suffix('\'')) {
            return Ok(Span::Interval(quoted.to_owned()));
        }
        let number = self.read("a positive number or a quoted interval", |word| {
            decimal(word).filter(|number| *number > Decimal::ZERO)
        })?;
        let is_unit = |word: &&str| {
            word.chars().all(char::is_alphabetic) && !word.eq_ignore_ascii_case("slide")
        };
        Ok(match self.read("", |word| Some(word).filter(is_unit)) {
            Ok(unit) => Span::Interval(format!("{number} {unit}")),
            Err(_) => Span::Number(number),
        })
    }

    fn count(&mut self) -> Result<u32, String> {
        self.read(&format!("a whole number from 1 to {MAX_ROWS}"), |word| {
            let count = decimal(word).filter(Decimal::is_integer)?.try_into().ok()?;
            (1..=MAX_ROWS).contains(&count).then_some(count)
        })
    }

    fn column(&mut self) -> Result<String, String> {
        self.read("a column", |word| (word != ",").then(|| word.to_owned()))
    }

    fn take(&mut self, keyword: &str) -> bool {
        self.require(keyword).is_ok()
    }

    fn require(&mut self, keyword: &str) -> Result<(), String> {
        self.read(keyword, |word| word.eq_ignore_ascii_case(keyword).then_some(()))
    }

    /// Consumes the next word if `accept` does.
    fn read<T>(&mut self, what: &str, accept: impl Fn(&'a str) -> Option<T>) -> Result<T, String> {
        let accepted = self.peek().and_then(|word| Some((word.len(), accept(word)?)));
        let (length, result) = accepted.ok_or_else(|| self.expected(what))?;
        self.0 = &self.0.trim_start()[length..];
        Ok(result)
    }

    /// A comma, something in quotes, or a run of other characters.
    fn peek(&self) -> Option<&'a str> {
        let text = self.0.trim_start();
        let end = match text.chars().next()? {
            ',' => Some(1),
            quote @ ('\'' | '"') => {
                // A doubled quote closes and reopens, and so is passed over.
                let mut closings = text.match_indices(quote).skip(1).step_by(2);
                closings.find_map(|(at, _)| (!text[at + 1..].starts_with(quote)).then_some(at + 1))
            }
            _ => text.find(|next: char| next.is_whitespace() || matches!(next, ',' | '\'' | '"')),
        };
        Some(&text[..end.unwrap_or(text.len())])
    }

    fn expected(&self, what: &str) -> String {
        match self.peek() {
            Some(word) => format!("expected {what}, but found \"{word}\""),
            None => format!("expected {what}, but found the end"),
        }
    }
}

fn decimal(word: &str) -> Option<Decimal> {
    let number = Number::parse(word)?;
    number.narrow().or_else(|| Decimal::from_scientific(number.text()).ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_each_form() {
        let interval = |text: &str| Span::Interval(text.to_owned());
        assert_eq!(Frame::parse(" [RANGE Unbounded] ; "), Ok(Frame::Unbounded));
        assert_eq!(
            Frame::parse("range 5 minutes SLIDE interval'1 min'"),
            Ok(Frame::Range { width: interval("5 minutes"), slide: Some(interval("1 min")) })
        );
        assert_eq!(
            Frame::parse("range 1e3"),
            Ok(Frame::Range { width: Span::Number(1000.into()), slide: None })
        );
        let partition_by = vec!["rows".to_owned(), r#""a"" ,b""#.to_owned()];
        assert_eq!(
            Frame::parse(r#"partition  by rows,"a"" ,b" rows 3"#),
            Ok(Frame::Rows { partition_by, count: 3, slide: 1 })
        );
    }

    #[test]
    fn says_what_it_expected() {
        assert_eq!(Frame::parse("range 1,5").unwrap_err(), "expected the end, but found \",\"");
        for bad in ["", "range", "range 0", "range '", "rows 1.5", "rows -1", "partition by a"] {
            assert!(Frame::parse(bad).is_err(), "{bad}");
        }
    }
}
