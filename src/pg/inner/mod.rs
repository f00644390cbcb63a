//! Calls into another aggregate.
