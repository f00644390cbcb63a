//! Parsing and running SQL.
