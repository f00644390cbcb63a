//! Event-by-event window functions.
