//! The window function API, and what functions need to compare and report rows.

mod composite;
mod equality;
mod json;
mod partition;
mod remembered;
mod result_row;
mod text_array;

pub use composite::{Column, Composite};
pub use equality::Equality;
pub use json::JsonObject;
pub use partition::Partition;
pub use remembered::Remembered;
pub use result_row::ResultRow;
