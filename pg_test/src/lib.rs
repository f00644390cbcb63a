//! Shared helpers for the tests that run in a real server.
