//! Functions that aggregate whole tables, documents and streams.
