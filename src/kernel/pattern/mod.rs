//! Row patterns: the parser and the matcher.
