//! Functions that aggregate whole tables, documents and streams.
//!
//! Each writes SQL for PostgreSQL's executor to run. That SQL resolves by the caller's search path,
//! as the user's part of it must, so whatever aggx adds is qualified, operators included.

mod arguments;
mod columns;
mod documents;
mod streams;
