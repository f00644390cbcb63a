//! The parsers and arithmetic behind the functions that run SQL.

pub mod frame;
pub mod moment;
pub mod number;
pub mod path;
pub mod template;
