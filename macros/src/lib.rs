//! Declarations that generate entry points and their SQL.
