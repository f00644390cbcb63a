//! Order statistics.

mod fraction;
mod heap;
mod leader;
mod ranks;

pub use fraction::Fraction;
pub use leader::Leader;
pub use ranks::Ranks;
