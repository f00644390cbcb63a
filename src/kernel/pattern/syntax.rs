//! The parser.
//!
//! ```text
//! choice     = sequence { "|" sequence }
//! sequence   = factor { factor }
//! factor     = primary [ quantifier [ "?" ] ]
//! quantifier = "*" | "+" | "?" | "{" count "}" | "{" [ count ] "," [ count ] "}"
//! primary    = name | "^" | "$" | "(" [ choice ] ")" | "PERMUTE" "(" choice { "," choice } ")"
//! ```

use std::collections::HashMap;

use super::{Error, MAX_BYTES, MAX_DEPTH};

const PRIMARY: &str = "a variable, \"(\", \"^\" or \"$\"";

#[derive(Debug, PartialEq, Eq)]
pub struct Pattern {
    pub(super) root: Node,
    /// In upper case, in order of first appearance.
    pub variables: Vec<String>,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Node {
    Empty,
    Start,
    End,
    Variable(usize),
    Sequence(Vec<Node>),
    Choice(Vec<Node>),
    Permute(Vec<Node>),
    Repeat(Box<Node>, Quantifier),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Quantifier {
    pub min: u64,
    pub max: Option<u64>,
    pub greedy: bool,
}

impl Pattern {
    /// The number of the variable with this name, in any letter case.
    pub fn variable(&self, name: &str) -> Option<usize> {
        let name = name.trim().to_uppercase();
        self.variables.iter().position(|variable| *variable == name)
    }
}

pub fn parse(text: &str) -> Result<Pattern, Error> {
    if text.len() > MAX_BYTES {
        return Err(Error::TooLong);
    }
    let mut parser = Parser { text, rest: text, depth: 0, numbers: HashMap::new() };
    let root = parser.choice()?;
    if parser.peek().is_some() {
        return Err(parser.unexpected("a variable or the end of the pattern"));
    }
    let mut variables = vec![String::new(); parser.numbers.len()];
    for (name, number) in parser.numbers {
        variables[number] = name;
    }
    Ok(Pattern { root, variables })
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    depth: usize,
    numbers: HashMap<String, usize>,
}

impl<'a> Parser<'a> {
    fn choice(&mut self) -> Result<Node, Error> {
        Ok(one_or(Node::Choice, self.separated('|', Self::sequence)?))
    }

    fn sequence(&mut self) -> Result<Node, Error> {
        let mut factors = vec![self.factor()?];
        while !matches!(self.peek(), None | Some('|' | ')' | ',')) {
            factors.push(self.factor()?);
        }
        Ok(one_or(Node::Sequence, factors))
    }

    fn factor(&mut self) -> Result<Node, Error> {
        let primary = self.primary()?;
        let (min, max) = if self.eat('*') {
            (0, None)
        } else if self.eat('+') {
            (1, None)
        } else if self.eat('?') {
            (0, Some(1))
        } else if self.peek() == Some('{') {
            self.bounds()?
        } else {
            return Ok(primary);
        };
        Ok(Node::Repeat(Box::new(primary), Quantifier { min, max, greedy: !self.eat('?') }))
    }

    fn bounds(&mut self) -> Result<(u64, Option<u64>), Error> {
        let opening = self.rest;
        self.eat('{');
        let (min, max) = match (self.count(), self.eat(',')) {
            (min, true) => (min.unwrap_or(0), self.count()),
            (Some(count), false) => (count, Some(count)),
            (None, false) => return Err(self.unexpected("a count or \",\"")),
        };
        self.expect('}', "\"}\"")?;
        if max.is_some_and(|max| max < min) {
            return Err(Error::ReversedBounds { position: self.position(opening) });
        }
        Ok((min, max))
    }

    /// A count too large to hold is also too large to compile.
    fn count(&mut self) -> Option<u64> {
        let digits = self.word(|next| next.is_ascii_digit());
        (!digits.is_empty()).then(|| digits.parse().unwrap_or(u64::MAX))
    }

    fn primary(&mut self) -> Result<Node, Error> {
        match self.peek() {
            _ if self.eat('^') => Ok(Node::Start),
            _ if self.eat('$') => Ok(Node::End),
            Some('(') => self.parenthesized(|parser| match parser.peek() {
                Some(')') => Ok(Node::Empty),
                _ => parser.choice(),
            }),
            Some(first) if first.is_alphabetic() || first == '_' => self.named(),
            _ => Err(self.unexpected(PRIMARY)),
        }
    }

    fn named(&mut self) -> Result<Node, Error> {
        let name = self.word(|next| next.is_alphanumeric() || next == '_').to_uppercase();
        if name == "PERMUTE" {
            return self
                .parenthesized(|parser| parser.separated(',', Self::choice).map(Node::Permute));
        }
        let unused = self.numbers.len();
        Ok(Node::Variable(*self.numbers.entry(name).or_insert(unused)))
    }

    /// The only way to recurse, so the depth of every tree is bounded here.
    fn parenthesized(
        &mut self,
        inside: impl FnOnce(&mut Self) -> Result<Node, Error>,
    ) -> Result<Node, Error> {
        self.expect('(', "\"(\"")?;
        if self.depth == MAX_DEPTH {
            return Err(Error::TooDeep);
        }
        self.depth += 1;
        let node = inside(self)?;
        self.depth -= 1;
        self.expect(')', "\")\"")?;
        Ok(node)
    }

    fn separated(
        &mut self,
        separator: char,
        item: fn(&mut Self) -> Result<Node, Error>,
    ) -> Result<Vec<Node>, Error> {
        let mut items = vec![item(self)?];
        while self.eat(separator) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// The next character that is not a space.
    fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start();
        self.rest.chars().next()
    }

    fn eat(&mut self, symbol: char) -> bool {
        self.peek();
        self.rest.strip_prefix(symbol).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, symbol: char, expected: &'static str) -> Result<(), Error> {
        if self.eat(symbol) { Ok(()) } else { Err(self.unexpected(expected)) }
    }

    fn word(&mut self, belongs: fn(char) -> bool) -> &'a str {
        self.peek();
        let length = self.rest.find(|next| !belongs(next)).unwrap_or(self.rest.len());
        let word;
        (word, self.rest) = self.rest.split_at(length);
        word
    }

    fn unexpected(&mut self, expected: &'static str) -> Error {
        let found = self.peek();
        Error::Syntax { position: self.position(self.rest), expected, found }
    }

    fn position(&self, rest: &str) -> usize {
        self.text[..self.text.len() - rest.len()].chars().count() + 1
    }
}

fn one_or(many: fn(Vec<Node>) -> Node, nodes: Vec<Node>) -> Node {
    <[Node; 1]>::try_from(nodes).map_or_else(many, |[only]| only)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_and_spacing_do_not_matter() {
        let clean = parse("STRT (É|UP_2){2,3}? PERMUTE(A,B+) $").unwrap();
        assert_eq!(clean.variables, ["STRT", "É", "UP_2", "A", "B"]);
        assert_eq!(clean.variable(" up_2 "), Some(2));
        assert_eq!(parse("\n strt( é | Up_2 ) { 2 , 3 } ?permute\t( a , b + )$ "), Ok(clean));
    }

    #[test]
    fn quantifiers_have_several_spellings() {
        for (short, long) in
            [("A*", "A{,}"), ("A+?", "A{1,}?"), ("A?", "A{,1}"), ("A{2}", "A{2,2}")]
        {
            assert_eq!(parse(short).unwrap(), parse(long).unwrap());
        }
    }

    #[test]
    fn errors_count_characters() {
        let cases = [
            ("", 1),
            ("A (B", 5),
            ("A B)", 4),
            ("É É ** B", 6),
            ("A | | B", 5),
            ("A, B", 2),
            ("A{}", 3),
            ("A{1 2}", 5),
            ("A{-1}", 3),
            ("A {3,2}", 3),
            ("1A", 1),
            ("PERMUTE A", 9),
            ("PERMUTE(A,)", 11),
        ];
        for (text, wanted) in cases {
            let Err(Error::Syntax { position, .. } | Error::ReversedBounds { position }) =
                parse(text)
            else {
                panic!("no syntax error in {text:?}");
            };
            assert_eq!(position, wanted, "{text:?}");
        }
    }

    #[test]
    fn depth_and_length_are_limited() {
        let nested = |depth| format!("{}A{}", "(".repeat(depth), ")".repeat(depth));
        assert!(parse(&nested(MAX_DEPTH)).is_ok());
        assert_eq!(parse(&nested(MAX_DEPTH + 1)), Err(Error::TooDeep));
        assert_eq!(parse(&"PERMUTE(".repeat(100_000)), Err(Error::TooDeep));
        assert_eq!(parse(&"A".repeat(MAX_BYTES + 1)), Err(Error::TooLong));
    }
}
