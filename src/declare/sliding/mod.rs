//! The entry points of `sliding`.
