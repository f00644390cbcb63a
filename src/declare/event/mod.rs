//! The trait and entry point behind every event function.
