//! The entry points of functions that run SQL.
