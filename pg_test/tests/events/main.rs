//! Event functions and row patterns.

mod accumulators;
mod errors;
mod executor;
mod models;
mod patterns;
mod resources;
mod values;
